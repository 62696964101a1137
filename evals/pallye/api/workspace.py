"""Making a workspace, its settings, and the schemas of its hand-offs."""

from pathlib import Path
from typing import Any

from pallye.suite.starter import create_workspace
from pallye.upgrade.pin import pin
from pallye_agent.contracts.handoffs import HANDOFFS
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Settings


def init(folder: Path, model: str | None, judge: str | None) -> None:
    pin(create_workspace(folder, model, judge))


def handoff_schemas() -> dict[str, dict[str, Any]]:
    return {name: contract.model_json_schema() for name, contract in HANDOFFS.items()}


def settings() -> Settings:
    """The settings of the workspace around the current folder, or the defaults outside one."""
    return found.settings if (found := Workspace.around()) else Settings(format=1)
