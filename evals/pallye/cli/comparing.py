"""`pallye compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import EXITS, AsJson, ShowHoldout, say, say_json, say_table

if TYPE_CHECKING:
    from pallye.promotion.comparison import Comparison

_RUN = "A run's name or folder, a receipt, an Inspect log, or a table of case,passed."
_MOST_LINES = 40


def say_comparison(comparison: "Comparison") -> None:
    from pallye.report import wording

    (header, *rows), besides = wording.flips(comparison), wording.besides_flips(comparison)
    say_table(header, rows[:_MOST_LINES])
    more = len(rows[_MOST_LINES:]) + len(besides[_MOST_LINES:])
    say("\n".join([*besides[:_MOST_LINES], *[f"--json lists {more} more."] * bool(more), ""]))


def compare(
    base: Annotated[Path, typer.Argument(help=_RUN)],
    new: Annotated[Path, typer.Argument(help=_RUN)],
    show_holdout: ShowHoldout = False,
    as_json: AsJson = False,
) -> None:
    """Compare two runs case by case. Exits 0 if NEW is no worse, 1 if it is worse, and 3 if that cannot be told."""
    from pallye.promotion import comparison
    from pallye.promotion.retired import read_retired
    from pallye.promotion.sources import read_outcomes
    from pallye_agent.workspace.layout import Workspace
    from pallye_agent.workspace.settings import Settings

    workspace = Workspace.around()
    settings = workspace.settings if workspace else Settings(format=1)
    if workspace:
        base, new = (
            each if each.exists() or not (workspace.runs / each).exists() else workspace.runs / each
            for each in (base, new)
        )
    runs = read_outcomes(base, settings.prices), read_outcomes(new, settings.prices)
    found = comparison.compare(*runs, read_retired(workspace), settings.promotion, show_holdout)
    if as_json:
        say_json(found.model_dump())
    else:
        say_comparison(found)
        say("\n".join([*found.notes, found.detail, f"Status: {found.status}"]))
    raise typer.Exit(EXITS[found.status])
