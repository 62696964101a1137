"""Making a new workspace from the files that ship with pallye."""

import re
import shutil
from pathlib import Path
from secrets import token_hex

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text, write_text
from pallye_agent.workspace.layout import MARKER, Workspace

# File by file, because a clone is also a workspace, and its folders gather private data.
_SHIPPED = Path(__file__).with_name("shipped.txt")
_INDEX = re.compile(r'^index = ".*"', re.MULTILINE)
_IGNORED = """\
# Private: keys, campaign data and run output.
.env
.lock
/campaigns/*
!/campaigns/sample/
/inbox/
/logs/
/*.csv
/*.xls
/*.xlsx
/reports/runs/
"""


def starter() -> Workspace:
    """The shipped files as a workspace: the copies in a wheel, or the originals in a checkout."""
    packaged = Path(__file__).parents[1] / "_starter"
    return Workspace(packaged if packaged.is_dir() else Path(__file__).parents[3])


def create_workspace(folder: Path) -> Workspace:
    names = _SHIPPED.read_text(encoding="utf-8").splitlines()
    if taken := [name for name in (MARKER, *names) if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} already exists; nothing was changed")
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(starter().root / name, folder / name)
    # Workspaces that share a search server must not rebuild each other's index.
    write_text(folder / MARKER, _INDEX.sub(f'index = "pallye_{token_hex(3)}"', read_text(folder / MARKER)))
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write(("\n" if ignored.tell() else "") + _IGNORED)
    return Workspace(folder)
