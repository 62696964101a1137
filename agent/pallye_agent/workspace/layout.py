"""Finding the workspace, and the place of each kind of file in it."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pallye_agent.errors import InputError
from pallye_agent.workspace.files import read_text, validate
from pallye_agent.workspace.settings import Settings

MARKER = "pallye.toml"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def around(cls, start: Path | None = None) -> "Workspace | None":
        here = (start or Path.cwd()).resolve()
        return next((cls(folder) for folder in (here, *here.parents) if (folder / MARKER).is_file()), None)

    @classmethod
    def find(cls, start: Path | None = None) -> "Workspace":
        if found := cls.around(start):
            return found
        raise InputError(f"no {MARKER} in {start or Path.cwd()} or above; make a workspace with `pallye init DIR`")

    @cached_property
    def settings(self) -> Settings:
        path = self.root / MARKER
        try:
            return validate(Settings, tomllib.loads(read_text(path)), path)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{path}: {error}") from error

    @property
    def prompts(self) -> Path:
        return self.root / "agent" / "prompts"

    @property
    def policies(self) -> Path:
        return self.root / "agent" / "policies"

    @property
    def glossary(self) -> Path:
        return self.root / "agent" / "glossary.yaml"

    @property
    def rubrics(self) -> Path:
        return self.root / "rubrics"

    @property
    def catalog(self) -> Path:
        return self.root / "failure_catalog"

    @property
    def cases(self) -> Path:
        return self.root / "golden" / "cases"

    @property
    def worlds(self) -> Path:
        return self.root / "golden" / "worlds"

    @property
    def recordings(self) -> Path:
        return self.root / "golden" / "recordings"

    @property
    def labels(self) -> Path:
        return self.root / "golden" / "labels"

    @property
    def examples(self) -> Path:
        return self.root / "golden" / "examples"

    @property
    def probes(self) -> Path:
        return self.root / "golden" / "probes.yaml"

    @property
    def retired(self) -> Path:
        return self.root / "golden" / "retired.yaml"

    @property
    def campaigns(self) -> Path:
        return self.root / "campaigns"

    @property
    def knowledge(self) -> Path:
        return self.root / "knowledge"

    @property
    def collection(self) -> Path:
        return self.root / "collection"

    @property
    def retrieval(self) -> Path:
        return self.root / "golden" / "retrieval"

    @property
    def platforms(self) -> Path:
        return self.root / "platforms"

    @property
    def conversations(self) -> Path:
        return self.root / "conversations"

    @property
    def outbox(self) -> Path:
        return self.root / "outbox"

    @property
    def runs(self) -> Path:
        return self.root / "reports" / "runs"

    @property
    def receipts(self) -> Path:
        return self.root / "reports" / "receipts"

    @property
    def promoted(self) -> Path:
        return self.root / "reports" / "promoted.json"

    @property
    def readings(self) -> Path:
        return self.root / "reports" / "judges"
