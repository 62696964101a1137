"""`pallye links`, `backup` and `restore`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from pallye import api
from pallye.cli.terminal import AsJson, note, say_either
from pallye_agent.contracts.progress import counted

commands = typer.Typer()
links = typer.Typer(help="List, revoke and reissue the links to the consultant's page.", no_args_is_help=True)
commands.add_typer(links, name="links")
UserName = Annotated[str, typer.Argument(metavar="NAME")]


def _say_links(found: Mapping[str, str], as_json: bool) -> None:
    lines = [f"{name}: {link}" for name, link in found.items()]
    say_either(as_json, {"links": found}, "\n".join(lines) or "Nobody has a link; `pallye serve` gives them out.")
    if found:
        note("A link opens on a server that was started with its holder's name.")


@links.command("list")
def list_links(as_json: AsJson = False) -> None:
    """Print each user's link."""
    _say_links(api.serving.links(), as_json)


@links.command()
def revoke(user: UserName, as_json: AsJson = False) -> None:
    """End a user's link at once, on a running server too."""
    name = api.serving.revoke(user)
    say_either(as_json, {"revoked": name}, f"The link of {name} no longer opens. Their conversations and memory stay.")


@links.command()
def reissue(user: UserName, as_json: AsJson = False) -> None:
    """Give a user a new link, and end the old one."""
    _say_links(api.serving.reissue(user), as_json)


@commands.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="A new ZIP file. By default, one in backups/.")] = None,
    as_json: AsJson = False,
) -> None:
    """Back up all private data as it is at one moment. The server may be running."""
    made = api.serving.back_up(file)
    say_either(as_json, made, f"{made.path}: {counted(made.files, 'file')}, {decimal(made.bytes)}")
    note("It holds campaign data, conversations and everyone's link, and is not encrypted.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `pallye backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Move private data that the backup lacks into backups/.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Put a backup's private data into this workspace. The server has to be stopped."""
    done = api.serving.restore(file, replace)
    at = done.at.astimezone(api.workspace.settings().zone)
    lines = [f"Restored {counted(done.files, 'file')}, as of {at:%Y-%m-%d %H:%M}."]
    if done.set_aside:
        lines.append(f"What they replaced is in {done.set_aside}.")
    if done.uncertain:
        lines.append(f"{counted(len(done.uncertain), 'queued message')} may have gone since: see `pallye outbox list`.")
    say_either(as_json, done, "\n".join(lines))
    note("The links are those of that time. Revoke again any that you have revoked since.")
