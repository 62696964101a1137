"""`pallye agreement`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import EXITS, AsJson, ShowHoldout, open_workspace, progress, say, say_json, say_table
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye.certification.card import Card
    from pallye.certification.ratings import Ratings
    from pallye.certification.readings import Hearing
    from pallye.labels.label import Item
    from pallye_agent.workspace.layout import Workspace

_NO_JUDGE = "no judge"


@dataclass(frozen=True)
class _Measured:
    judge: str
    dimensions: dict[str, tuple["Card", "Ratings"]]
    report: Path | None
    items: Mapping[str, "Item"] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # Dimensions that are no condition of promotion.
    advisory: Collection[str] = ()


def _from_table(file: Path, judge: str | None) -> _Measured:
    from pallye.certification.card import report_card
    from pallye.certification.table import read_ratings
    from pallye_agent.judge.rubric import Rubric
    from pallye_agent.workspace.files import digest, read_named
    from pallye_agent.workspace.layout import Workspace
    from pallye_agent.workspace.settings import Certification

    workspace = Workspace.around()
    rule = workspace.settings.certification if workspace else Certification()
    rubrics = read_named(Rubric, workspace.rubrics) if workspace else {}
    ratings = read_ratings(file, judge, {name: rubric.pass_mark for name, rubric in rubrics.items()}, rule)
    return _Measured(
        judge or file.name,
        {name: (report_card(each, rule), each) for name, each in ratings.items()},
        workspace.runs / f"table-{digest(str(file.resolve()))}" / "card.html" if workspace else None,
        notes=["A table gets one look and no probes. `pallye gate` goes by the workspace's own labels."],
    )


def hear(
    workspace: "Workspace", judge: str | None, pending: Collection["Item"] = ()
) -> tuple[dict[str, "Hearing"], Path]:
    """Have the judge read what it has not. Also returns the folder of this run."""
    import asyncio

    from pallye.certification.readings import open_hearings
    from pallye.runs.lineup import Lineup
    from pallye.runs.models import check_lineup
    from pallye.runs.runner import Runner
    from pallye_agent.turn.agent import Agent

    runner = Runner(workspace, Agent.load(workspace), Lineup(roles={}, judge=judge))
    if not (hearings := open_hearings(workspace, judge, pending)):
        raise InputError(f"{workspace.rubrics}: no rubric to judge by")
    if judge and (unread := sum(len(hearing.unread) for hearing in hearings.values())):
        with progress("Judgements", unread) as advance:
            asyncio.run(check_lineup(runner.lineup, runner.agent.limits))
            runner.judge(list(hearings.values()), advance)
    return hearings, runner.folder


def _from_workspace(name: str | None) -> _Measured:
    from pallye.runs.lineup import SAME_MODEL, Lineup

    workspace = open_workspace()
    lineup = Lineup.choose(workspace.settings.models, None, [], name)
    hearings, folder = hear(workspace, lineup.judge)
    unnamed = "No judge is named. Name one with --judge PROVIDER/MODEL, or as models.judge in pallye.toml."
    return _Measured(
        lineup.judge or _NO_JUDGE,
        {name: (hearing.card(), hearing.ratings) for name, hearing in hearings.items()},
        folder / "card.html",
        next(iter(hearings.values())).docket.items,
        [SAME_MODEL] * lineup.judges_itself + [unnamed] * (not lineup.judge),
        [name for name, hearing in hearings.items() if hearing.docket.rubric.applies_to != "answer"],
    )


def agreement(
    file: Annotated[Path | None, typer.Argument(help="A table of item,dimension,rater,kind,score.")] = None,
    judge: Annotated[str | None, typer.Option(help="The judge's model, or in a table its name as a rater.")] = None,
    disagreements: Annotated[
        int, typer.Option(min=0, metavar="N", help="Show N a dimension. One that is shown certifies no later judge.")
    ] = 3,
    report: Annotated[Path | None, typer.Option(help="Where to write the page, in place of reports/runs/.")] = None,
    show_holdout: ShowHoldout = False,
    as_json: AsJson = False,
) -> None:
    """The judge's report card. Exits 0 if it is certified on every dimension, 1 if it is ruled out on any, else 3."""
    from pallye.labels.store import LabelStore
    from pallye.report import wording
    from pallye.report.html import CardSection, card_report
    from pallye_agent.workspace.files import write_text

    found = _from_table(file, judge) if file else _from_workspace(judge)
    hidden = {key for key, item in found.items.items() if item.split == "holdout" and not show_holdout}
    sections = {name: CardSection.of(*each, disagreements, hidden) for name, each in found.dimensions.items()}
    cards = {name: section.card for name, section in sections.items()}
    notes = found.notes + wording.probe_warnings(cards)
    if not file:
        shown = (rated.item for section in sections.values() for rated in section.disagreements)
        LabelStore(open_workspace().labels).mark_shown(shown)
    if report := report or found.report:
        write_text(report, card_report(found.judge, sections, found.items, notes))
    statuses = {card.status for name, card in cards.items() if name not in found.advisory} or {"insufficient"}
    status = next(each for each in ("uncertified", "insufficient", "certified") if each in statuses)
    if as_json:
        dimensions = {name: card.model_dump() for name, card in cards.items()}
        say_json({"status": status, "dimensions": dimensions, "notes": notes, "report": report})
    else:
        for header, *rows in filter(None, (wording.cards(cards), wording.probes(cards))):
            say_table(header, rows)
            say()
        if found.judge != _NO_JUDGE:
            say_table(("", ""), ((name, " ".join([card.detail, *card.notes])) for name, card in cards.items()))
        say("\n".join(["", *notes, f"Status: {status}", *[f"Report: {report}"] * bool(report)]))
    raise typer.Exit(EXITS[status])
