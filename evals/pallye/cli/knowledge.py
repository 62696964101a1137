"""`pallye trends ...` and `pallye cards ...`."""

from pathlib import Path
from typing import Annotated

import typer

from pallye import api
from pallye.cli.terminal import PROGRESS, AsJson, DateOrder, Exit, Today, day, say_either, say_json, say_table
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import counted

trends = typer.Typer(help="Collect trends from downloaded files. Nothing is scraped.", no_args_is_help=True)
cards = typer.Typer(help="The team's heuristic cards.", no_args_is_help=True)
CardId = Annotated[str, typer.Argument(metavar="ID", help="As `cards list` prints it.")]
By = Annotated[str, typer.Option(metavar="NAME", help="The person who makes the change.")]
NewText = Annotated[str | None, typer.Option(metavar="TEXT")]
SeriesFile = Annotated[
    Path, typer.Argument(help="A Naver DataLab or Google Trends download, or a table of date and terms.")
]


def _say_stages(stages: dict[str, str], as_json: bool) -> None:
    if as_json:
        say_json(stages)
    else:
        say_table(("term", "stage"), stages.items())


@trends.command()
def stage(file: SeriesFile, date_order: DateOrder = None, as_json: AsJson = False) -> None:
    """Print each term's stage as of the file's last date."""
    _say_stages(api.knowledge.stages(file, date_order), as_json)


@trends.command("import")
def import_series(file: SeriesFile, date_order: DateOrder = None, as_json: AsJson = False) -> None:
    """Give each term's digest its series and stage, making the digest if there is none."""
    _say_stages(api.knowledge.import_series(file, date_order, PROGRESS), as_json)


@trends.command()
def digest(
    folder: Annotated[Path, typer.Argument(help="A sub-folder for each trend: videos, images, captions, origin.txt.")],
    model: Annotated[str | None, typer.Option(help="A multimodal model, in place of models.digest.")] = None,
    today: Today = None,
    as_json: AsJson = False,
) -> None:
    """Have a multimodal model write a digest of each trend that has changed. Exits 1 if anything was left out."""
    outcomes, unreadable = api.knowledge.write_digests(folder, model, day(today), PROGRESS)
    lines = [f"{outcome}: {', '.join(names)}" for outcome, names in outcomes.items() if names]
    if outcomes["failed"]:
        lines.append("A trend fails if it has no picture or caption, or if the model's reply is off contract.")
    lines += (f"unreadable: {path}: {why}" for path, why in unreadable.items())
    say_either(as_json, {**outcomes, "unreadable": unreadable}, "\n".join(lines))
    raise typer.Exit(Exit.FINDINGS if outcomes["failed"] or unreadable else Exit.DONE)


@trends.command("list")
def list_digests(today: Today = None, as_json: AsJson = False) -> None:
    """List the digests, with what keeps each from being recommended."""
    header = ("id", "title", "stage", "expires", "barred_as", "risk")
    rows = [(d.id, d.title, d.stage, d.expires, d.staleness(day(today)), d.risk) for d in api.knowledge.digests()]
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
    found = api.knowledge.clear_digest(name, by, why)
    say_either(as_json, {"cleared": found.id}, f"Cleared {found.id}.")


@trends.command()
def index(as_json: AsJson = False) -> None:
    """Check the knowledge files, and rebuild the search server's index from them."""
    count, url = api.knowledge.rebuild_index()
    say_either(as_json, {"documents": count}, f"Indexed {counted(count, 'document')} in {url or 'the embedded index'}.")


@cards.command("import")
def import_cards(
    file: Annotated[Path, typer.Argument(help="A table of 조건, 행동, 예외, 출처 and 날짜.")],
    date_order: DateOrder = None,
    as_json: AsJson = False,
) -> None:
    """Add heuristic cards from a spreadsheet. A row with a card's condition and action becomes its new version."""
    done = api.knowledge.import_cards(file, date_order, PROGRESS)
    replaced = list(dict.fromkeys(card.id for card, outcome in done if outcome == "replaced"))
    lines = [f"Replaced {name}; `pallye cards show {name}` has the earlier version." for name in replaced]
    found = {"cards": [card for card, _ in done], "replaced": replaced}
    say_either(as_json, found, "\n".join([f"Saved {counted(len(done), 'card')}.", *lines]))


@cards.command("list")
def list_cards(
    retired: Annotated[bool, typer.Option("--retired", help="List the retired ones instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the cards that the strategist can find."""
    found = api.knowledge.cards(retired)
    if as_json or not found:
        say_either(as_json, {"cards": found}, "No cards.")
    else:
        say_table(("id", "title", "source", "written"), ((c.id, c.title, c.source, c.written or "") for c in found))


@cards.command("show")
def show_card(name: CardId, as_json: AsJson = False) -> None:
    """Show a card and its earlier versions."""
    card, history = api.knowledge.card_history(name)
    if as_json:
        say_json({"card": card, "history": history})
        return
    versions = [*((f"{v.change} by {v.by}", v.card) for v in history), *([("in use", card)] if card else [])]
    rows = ((state, each.condition, each.action, each.exception, each.source) for state, each in versions)
    say_table(("version", "condition", "action", "exception", "source"), rows)


@cards.command("edit")
def edit_card(
    name: CardId,
    by: By,
    title: NewText = None,
    condition: NewText = None,
    action: NewText = None,
    exception: NewText = None,
    as_json: AsJson = False,
) -> None:
    """Change a card's words. The earlier version is kept."""
    given = {"title": title, "condition": condition, "action": action, "exception": exception}
    if not (fields := {key: text for key, text in given.items() if text is not None}):
        raise InputError("give --title, --condition, --action or --exception")
    say_either(as_json, {"card": api.knowledge.edit_card(name, fields, by, PROGRESS)}, f"Saved {name}.")


@cards.command("retire")
def retire_card(name: CardId, by: By, as_json: AsJson = False) -> None:
    """Take a card out of the search, and keep it."""
    say_either(as_json, {"card": api.knowledge.retire_card(name, by, PROGRESS)}, f"Retired {name}.")


@cards.command("restore")
def restore_card(name: CardId, as_json: AsJson = False) -> None:
    """Bring a retired card back."""
    say_either(as_json, {"card": api.knowledge.restore_card(name, PROGRESS)}, f"Restored {name}.")
