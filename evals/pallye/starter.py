"""Making a new workspace from the files that ship with pallye."""

import shutil
from pathlib import Path

from pallye_agent.errors import InputError
from pallye_agent.workspace.layout import Workspace

SHIPPED = (
    "agent/prompts",
    "agent/policies",
    "campaigns/sample",
    "collection",
    "failure_catalog",
    "golden/cases",
    "golden/examples",
    "golden/probes.yaml",
    "golden/retrieval",
    "golden/worlds",
    "knowledge",
    "rubrics",
    "pallye.toml",
)
_IGNORED = """\
# Private: keys, campaign data and run output.
.env
.lock
/campaigns/*
!/campaigns/sample/
/logs/
/*.csv
/*.xls
/*.xlsx
/reports/runs/
"""


def starter() -> Workspace:
    """A wheel carries copies. In a checkout the originals are used."""
    packaged = Path(__file__).parent / "_starter"
    return Workspace(packaged if packaged.is_dir() else Path(__file__).parents[2])


def create_workspace(folder: Path) -> Workspace:
    if taken := [name for name in SHIPPED if (folder / name).exists()]:
        raise InputError(f"{folder / taken[-1]} already exists; nothing was changed")
    for name in SHIPPED:
        source, target = starter().root / name, folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target)
        else:
            shutil.copyfile(source, target)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(("\n" if ignored.tell() else "") + _IGNORED)
    return Workspace(folder)
