"""Options, exit codes and output that the commands share."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from datetime import date, datetime
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pallye import api
from pallye.cli.wait_notice import stop_waiting
from pallye.stats.formatting import Rows
from pallye_agent.contracts.progress import Progress

if TYPE_CHECKING:
    from pallye_agent.app.pages.server import Site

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
    | dict.fromkeys(("reject", "void", "withdrawn", "uncertified", "worse"), Exit.FINDINGS)
    | dict.fromkeys(("insufficient", "outdated", "none"), Exit.INSUFFICIENT)
    | {"broken": Exit.BROKEN}
)


def say(text: str = "") -> None:
    stop_waiting()
    print(_CONTROL.sub("", text), flush=True)


def note(text: str) -> None:
    stop_waiting()
    print(_CONTROL.sub("", text), file=sys.stderr)


def _plain(value: object) -> object:
    return value.model_dump() if hasattr(value, "model_dump") else str(value)


def say_json(value: object) -> None:
    stop_waiting()
    print(json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain), flush=True)


def say_either(as_json: bool, value: object, text: str) -> None:
    if as_json:
        say_json(value)
    else:
        say(text)


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=None, pad_edge=False, show_header=any(header))
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(_CONTROL.sub("", str(cell)) for cell in row))
    stop_waiting()
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 120).print(table)


def say_rows(rows: Rows) -> None:
    """Print a table whose first row is its header, and a blank line. One with no other row is left out."""
    if rows[1:]:
        say_table(rows[0], rows[1:])
        say()


class TerminalProgress(Progress):
    def note(self, text: str) -> None:
        note(text)

    @contextmanager
    def bar(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """A bar on a terminal, and a line now and then in a log. What libraries print meanwhile goes there too."""
        import rich.progress

        if (console := rich.console.Console(stderr=True)).is_terminal:
            stop_waiting()
        columns = (*rich.progress.Progress.get_default_columns(), rich.progress.MofNCompleteColumn())
        bar = rich.progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        task, shown = bar.add_task(label, total=total), time.monotonic()

        def advance() -> None:
            nonlocal shown
            bar.advance(task)
            done = int(bar.tasks[0].completed)
            if not console.is_terminal and (done == total or time.monotonic() - shown > _PLAIN_PROGRESS_SECONDS):
                note(f"{label}: {done}/{total}")
                shown = time.monotonic()

        with redirect_stdout(sys.stderr), bar:
            yield advance


PROGRESS = TerminalProgress()


def pairs(given: Iterable[str] | None) -> dict[str, str]:
    """Repeated KEY=VALUE options. One with no `=` gets an empty value."""
    return {key: value for key, _, value in (each.partition("=") for each in given or ())}


def day(given: datetime | None) -> date:
    return given.date() if given else api.workspace.settings().today()


def serve_site(site: "Site", as_json: bool, **more: object) -> None:
    """Print the links, and serve the page until it is stopped."""
    say_either(as_json, {"links": site.links} | more, "\n".join(f"{name}: {link}" for name, link in site.links.items()))
    local = "Links open on this machine alone; --host 0.0.0.0 shares them."
    reach = local if site.listener.is_local else "Traffic is not encrypted."
    if site.listener.url:
        reach = "Point the proxy at {}, port {}.".format(*site.listener.socket.getsockname())
    note(f"A link is its holder's key. {reach} Stop with Ctrl+C.")
    with site.listener.socket:
        site.listener.serve(site.app)
