"""The files that ship with pallye, and making a new workspace from them."""

import json
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path
from secrets import token_hex

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, packed, read_text, write_bytes, write_text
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


class Shipped(DataFile):
    """The files of one version of pallye, by their place in a workspace."""

    version: str
    files: dict[str, str]


def starter() -> Workspace:
    """The shipped files as a workspace: the copies in a wheel, or the originals in a checkout."""
    packaged = Path(__file__).parents[1] / "_starter"
    return Workspace(packaged if packaged.is_dir() else Path(__file__).parents[3])


def shipped_names() -> list[str]:
    return _SHIPPED.read_text(encoding="utf-8").splitlines()


@cache
def shipped() -> Shipped:
    files = {name: read_text(starter().root / name).replace("\r\n", "\n") for name in shipped_names()}
    return Shipped(format=1, version=version("pallye"), files=files)


@cache
def packed_shipped() -> bytes:
    return packed(shipped())


def _settings(model: str | None, judge: str | None) -> str:
    # Workspaces that share a search server must not rebuild each other's index.
    text = _INDEX.sub(f'index = "pallye_{token_hex(3)}"', shipped().files[MARKER])
    for key, name in (("default", model), ("judge", judge)):
        if name is not None:
            if "/" not in name:
                raise InputError(f"{name!r} is not a model's name; give PROVIDER/MODEL")
            text = text.replace(f'# {key} = "PROVIDER/MODEL"', f"{key} = {json.dumps(name, ensure_ascii=False)}", 1)
    return text


def create_workspace(folder: Path, model: str | None = None, judge: str | None = None) -> Workspace:
    files, workspace = shipped().files | {MARKER: _settings(model, judge)}, Workspace(folder)
    if taken := [name for name in (MARKER, *files) if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} already exists; nothing was changed")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    write_bytes(workspace.shipped, packed_shipped())
    ignored = read_text(path) + "\n" if (path := folder / ".gitignore").exists() else ""
    write_text(path, ignored + _IGNORED)
    return workspace
