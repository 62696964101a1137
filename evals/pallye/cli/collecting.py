"""`pallye trends ...` and `pallye cards ...`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pallye.cli.terminal import (
    AsJson,
    DateOrder,
    Exit,
    Today,
    counted,
    note,
    open_workspace,
    progress,
    say_either,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError, SearchUnavailable

if TYPE_CHECKING:
    from pallye.collection.shelf import TrendShelf
    from pallye_agent.workspace.layout import Workspace

trends = typer.Typer(help="Collect trends from downloaded files. Nothing is scraped.", no_args_is_help=True)
cards = typer.Typer(help="The team's heuristic cards.", no_args_is_help=True)
SeriesFile = Annotated[
    Path, typer.Argument(help="A Naver DataLab or Google Trends download, or a table of date and terms.")
]


def _reindex_saved(workspace: "Workspace") -> None:
    from pallye_agent.search.index import reindex

    try:
        reindex(workspace)
    except SearchUnavailable:
        note("The files are saved. Run `pallye trends index` once the search server is back.")
        raise


def _say_stages(stages: dict[str, str], as_json: bool) -> None:
    if as_json:
        say_json(stages)
    else:
        say_table(("term", "stage"), stages.items())


@trends.command()
def stage(file: SeriesFile, date_order: DateOrder = None, as_json: AsJson = False) -> None:
    """Print each term's stage as of the file's last date."""
    from pallye.collection.series import read_series
    from pallye.collection.shelf import stage_policy
    from pallye.collection.stages import stage_of
    from pallye.starter import starter
    from pallye_agent.workspace.layout import Workspace

    policy = stage_policy(Workspace.around() or starter())
    _say_stages({term: stage_of(series, policy) for term, series in read_series(file, date_order).items()}, as_json)


@trends.command("import")
def import_series(file: SeriesFile, date_order: DateOrder = None, as_json: AsJson = False) -> None:
    """Give each term's digest its series and stage, making the digest if there is none."""
    from pallye.collection.series import read_series
    from pallye.collection.shelf import TrendShelf, stage_policy

    workspace, stages = open_workspace(), {}
    shelf, policy = TrendShelf(workspace), stage_policy(workspace)
    for term, series in read_series(file, date_order).items():
        if found := shelf.add_signal(term, series, f"검색량 자료 {file.name}", policy):
            stages[term] = str(found.stage)
        else:
            note(f"{term}: left as it was; the file has nothing newer.")
    _reindex_saved(workspace)
    _say_stages(stages, as_json)


async def _digest_all(
    shelf: "TrendShelf", name: str, groups: dict[str, list[Path]], today: datetime
) -> tuple[dict[str, list[str]], dict[str, str]]:
    from pallye.collection.digests import Digester
    from pallye.runs.models import opened_model

    outcomes: dict[str, list[str]] = {"written": [], "unchanged": [], "failed": []}
    unreadable: dict[str, str] = {}
    async with opened_model(name) as model:
        digester = Digester(shelf, model, today.date())
        with progress("Trends", len(groups)) as advance:
            for trend, files in groups.items():
                outcome, problems = await digester.digest(trend, files)
                outcomes[outcome].append(trend)
                unreadable |= {str(path): why for path, why in problems.items()}
                advance()
    return outcomes, unreadable


@trends.command()
def digest(
    folder: Annotated[Path, typer.Argument(help="A sub-folder for each trend: videos, images, captions, origin.txt.")],
    model: Annotated[str | None, typer.Option(help="A multimodal model, in place of models.digest.")] = None,
    today: Today = None,
    as_json: AsJson = False,
) -> None:
    """Have a multimodal model write a digest of each trend that has changed. Exits 1 if anything was left out."""
    import asyncio

    from pallye.collection.media import trends_in
    from pallye.collection.shelf import TrendShelf

    workspace = open_workspace()
    if not (model := model or workspace.settings.models.digest or workspace.settings.models.default):
        raise InputError("name a multimodal model with --model, or as models.digest in pallye.toml")
    if not (groups := trends_in(folder)):
        raise InputError(f"{folder}: it holds no files")
    outcomes, unreadable = asyncio.run(_digest_all(TrendShelf(workspace), model, groups, today or datetime.now()))
    lines = [f"{outcome}: {', '.join(names)}" for outcome, names in outcomes.items() if names]
    if outcomes["failed"]:
        lines.append("A trend fails if it has no picture or caption, or if the model's reply is off contract.")
    lines += (f"unreadable: {path}: {why}" for path, why in unreadable.items())
    _reindex_saved(workspace)
    say_either(as_json, {**outcomes, "unreadable": unreadable}, "\n".join(lines))
    raise typer.Exit(Exit.FINDINGS if outcomes["failed"] or unreadable else Exit.DONE)


@trends.command("list")
def list_digests(today: Today = None, as_json: AsJson = False) -> None:
    """List the digests, with what keeps each from being recommended."""
    from pallye.collection.shelf import TrendShelf

    day, header = (today or datetime.now()).date(), ("id", "title", "stage", "expires", "barred_as", "risk")
    rows = [
        (d.id, d.title, d.stage, d.expires, d.staleness(day), d.risk)
        for d in TrendShelf(open_workspace()).digests.values()
    ]
    if as_json:
        say_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        say_table(header, ([cell or "" for cell in row] for row in rows))


@trends.command()
def clear(
    name: Annotated[str, typer.Argument(metavar="ID")],
    by: Annotated[str, typer.Option(metavar="NAME", help="The person who looked into it.")],
    why: Annotated[str, typer.Option(metavar="TEXT", help="What they found of its origin.")],
    as_json: AsJson = False,
) -> None:
    """Record that a person has checked a digest's origin, and lift its flag."""
    from pallye.collection.shelf import TrendShelf

    found = TrendShelf(open_workspace()).clear(name, by, why, datetime.now().date())
    say_either(as_json, {"cleared": found.id}, f"Cleared {found.id}.")


@trends.command()
def index(as_json: AsJson = False) -> None:
    """Check the knowledge files, and rebuild the search server's index from them."""
    from pallye_agent.search.index import reindex

    workspace = open_workspace()
    count, where = reindex(workspace), workspace.settings.search.url or "the embedded index"
    say_either(as_json, {"documents": count}, f"Indexed {counted(count, 'document')} in {where}.")


@cards.command("import")
def import_cards(
    file: Annotated[Path, typer.Argument(help="A table of 조건, 행동, 예외, 출처 and 날짜.")],
    date_order: DateOrder = None,
    as_json: AsJson = False,
) -> None:
    """Add heuristic cards from a spreadsheet. A row with the same condition and action replaces its card."""
    from pallye.collection.cards import read_cards_table
    from pallye_agent.world.knowledge import save_card

    workspace = open_workspace()
    found = read_cards_table(file, date_order)
    for card in found:
        save_card(workspace.knowledge, card)
    _reindex_saved(workspace)
    say_either(as_json, {"cards": found}, f"Saved {counted(len(found), 'card')}.")
