"""Options, exit codes and output that the commands share."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from datetime import datetime
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from pallye_agent.workspace.layout import Workspace

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
ModelName = Annotated[str | None, typer.Option("--model", help="An Inspect model name for every role, or litellm/...")]
JudgeName = Annotated[
    str | None, typer.Option("--judge", help="The judge's model. It never falls back to the candidate.")
]
RoleModels = Annotated[
    list[str] | None, typer.Option("--role", metavar="ROLE=MODEL", help="One role's model. Repeatable.")
]
CaseIds = Annotated[
    list[str] | None, typer.Option("--case", metavar="ID", help="Only this case or scenario. Repeatable.")
]
ShowHoldout = Annotated[bool, typer.Option("--show-holdout", help="Show the holdout's cases, and not just its totals.")]
Today = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Act as if this were the date.")]
DateOrder = Annotated[Literal["ymd", "dmy", "mdy"] | None, typer.Option(help="For dates like 01/02/25.")]
Host = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 opens it to the network.")]
Port = Annotated[int, typer.Option(min=0, max=65535)]
Aliases = Annotated[
    list[str] | None, typer.Option("--alias", metavar="NAME", help="This machine's name or address in links.")
]
CampaignId = Annotated[str, typer.Option("--campaign", metavar="ID", help="The campaign, such as sample.")]

# Text from a model or a file must not move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PLAIN_PROGRESS_SECONDS = 10


class Exit(IntEnum):
    DONE = 0
    FINDINGS = 1
    BAD_INPUT = 2
    INSUFFICIENT = 3
    BROKEN = 4


EXITS = (
    dict.fromkeys(("promote", "promoted", "certified", "no_worse"), Exit.DONE)
    | dict.fromkeys(("reject", "void", "uncertified", "worse"), Exit.FINDINGS)
    | dict.fromkeys(("insufficient", "outdated", "none"), Exit.INSUFFICIENT)
    | {"broken": Exit.BROKEN}
)


def say(text: str = "") -> None:
    print(_CONTROL.sub("", text), flush=True)


def note(text: str) -> None:
    print(_CONTROL.sub("", text), file=sys.stderr)


def note_exposure(local: bool) -> None:
    reach = "Links open on this machine alone; --host 0.0.0.0 shares them." if local else "Traffic is not encrypted."
    note(f"A link is its holder's key. {reach} Stop with Ctrl+C.")


def _plain(value: object) -> object:
    return value.model_dump() if hasattr(value, "model_dump") else str(value)


def say_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain), flush=True)


def say_either(as_json: bool, value: object, text: str) -> None:
    if as_json:
        say_json(value)
    else:
        say(text)


def listed(links: Mapping[str, str]) -> str:
    return "\n".join(f"{name}: {link}" for name, link in links.items())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=None, pad_edge=False, show_header=any(header))
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(_CONTROL.sub("", str(cell)) for cell in row))
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 120).print(table)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and a line now and then in a log. Whatever libraries print meanwhile goes there too."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True)
    task, shown = bar.add_task(label, total=total), time.monotonic()

    def advance() -> None:
        nonlocal shown
        bar.advance(task)
        done = int(bar.tasks[0].completed)
        if not console.is_terminal and (done == total or time.monotonic() - shown > _PLAIN_PROGRESS_SECONDS):
            note(f"{label}: {done}/{total}")
            shown = time.monotonic()

    bar.disable = not console.is_terminal
    with redirect_stdout(sys.stderr), bar:
        yield advance


def open_workspace() -> "Workspace":
    from dotenv import find_dotenv, load_dotenv

    from pallye_agent.workspace.layout import Workspace

    workspace = Workspace.find()
    load_dotenv(workspace.root / ".env")
    # Inspect would load the nearest one midway, after a run's endpoints have been hashed.
    load_dotenv(find_dotenv(usecwd=True))
    _ = workspace.settings
    return workspace
