"""`pallye init`."""

from pathlib import Path
from typing import Annotated

import typer

from pallye import api
from pallye.cli.terminal import AsJson, say_either


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: AsJson = False) -> None:
    """Make a workspace, with the golden cases and the campaign `sample`."""
    api.workspace.create_workspace(folder)
    said = f'Made {folder.resolve()}. In it, try:\n  pallye ask "지난주 성과 어때?" --campaign sample\n  pallye eval'
    say_either(as_json, {"workspace": folder.resolve()}, said)
