"""Packs the files that `pallye init` copies, and nothing that a user has put beside them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShippedFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        folder = "pallye/_starter/" if self.target_name == "wheel" else ""
        names = Path(self.root, "evals/pallye/suite/shipped.txt").read_text(encoding="utf-8").splitlines()
        for name in (*names, "constraints.txt"):
            build_data["force_include"][name] = folder + name
