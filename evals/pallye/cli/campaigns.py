"""`pallye import` and `metrics`."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pallye import api
from pallye.cli.terminal import AsJson, CampaignId, DateOrder, pairs, say, say_either, say_json, say_table
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.progress import counted

if TYPE_CHECKING:
    from pallye.api.campaigns import Metrics, Totals

_DAY = ["%Y-%m-%d"]
_IN_A_ROW = ("spend", "impressions", "clicks", "all_clicks", "conversions", "leads", "ctr", "all_ctr", "cpa", "roas")
_KEPT = {"breakdowns": "to split by", "measures": "to add up", "attributes": "as they are, and never added up"}


def _shown(name: str, value: Any) -> str:
    if isinstance(value, list):
        return " to ".join(_shown(name, end) for end in value)
    if value is None:
        return "no data"
    is_rate = name.endswith(("ctr", "cvr", "_rate"))
    return format(value, ".3%" if is_rate else ".3f" if "roas" in name or "/" in name else ",.2f").removesuffix(".00")


def _change(name: str, values: Mapping[str, Any], base: Mapping[str, Any] | None) -> str:
    return f"{_shown(name, base[name])} -> {_shown(name, values[name])}" if base else _shown(name, values[name])


def _say_totals(found: "Totals", base: Mapping[str, Any] | None = None) -> None:
    mixed = " (taken out where included)" if found.mixes_vat else ""
    periods = " -> ".join(
        f"{each['start']} to {each['end']}" for each in (base and base["period"], found.period) if each
    )
    say(f"{periods}, in {found.currency}, VAT {found.vat}{mixed}")
    say_table(
        ("", "", ""), ((name, _change(name, found.totals, base), found.basis.get(name, "")) for name in found.totals)
    )


def import_exports(
    campaign: CampaignId,
    files: Annotated[list[Path] | None, typer.Argument(help="Exports as CSV or Excel, or folders of them.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=NAME", help="Such as spend=집행액. Repeatable.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keeps a second account of one platform apart.")
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="On days that are stored, update these names and keep the others.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="On days that are stored, keep these rows alone in their campaigns.")
    ] = False,
    repeats: Annotated[
        Literal["drop", "keep"] | None, typer.Option(help="For rows that may repeat others' spend.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the campaign's latest import.")] = False,
    currency: Annotated[str | None, typer.Option(help="Such as KRW, if the file does not say.")] = None,
    vat: Annotated[Literal["included", "excluded"] | None, typer.Option(help="Whether its spend includes VAT.")] = None,
    date_order: DateOrder = None,
    as_json: AsJson = False,
) -> None:
    """Read ad platforms' exports, or a shop's daily sales, into a campaign as one step."""
    if undo == bool(files):
        raise InputError("give a FILE, or --undo")
    if merge and replace:
        raise InputError("give --merge or --replace, not both")
    if not files:
        entry = api.campaigns.undo_import(campaign)
        said = f"Took back the import from {entry.source} for {entry.start} to {entry.end}."
        say_either(as_json, {"undone": entry}, said)
        return
    options = {"source": source, "currency": currency, "vat": vat, "date_order": date_order, "repeats": repeats}
    overlap: Literal["merge", "replace"] | None = "merge" if merge else "replace" if replace else None
    found = api.campaigns.import_exports(files, campaign, pairs(column), overlap, **options)
    if as_json:
        say_json(found.model_dump(exclude={"mixes_vat"}))
        return
    read, skipped = counted(found.rows, "row"), counted(found.skipped, "row")
    say(f"Read {read} of {counted(found.files, 'file')} from {found.source}, and skipped {skipped} of totals or notes.")
    if names := [f"{name} ({header})" for name, header in found.columns.items() if name not in found.basis]:
        say(f"Understood: {', '.join(names)}")
    for kind, kept in ((kind, kept) for kind, kept in found.kept.items() if kept):
        say(f"Kept under their own names, {_KEPT[kind]}: {', '.join(kept)}")
    say("\nCheck these against the ad manager. The last column is the export's name for each.")
    _say_totals(found)
    if found.totals["conversions"] is None and found.kept["measures"]:
        say(
            "No column is known to count purchases alone. If one does, give --column conversions=NAME and revenue=NAME."
        )
    if found.unchanged:
        say(f"Campaign {campaign} already has this; nothing changed.")
    elif found.replaced:
        say(f"They replace {found.replaced:,} earlier rows for the same days. --undo brings those back.")
    say(f"The campaign's spend is now {_shown('spend', found.campaign_spend)}.")


def _say_rows(found: "Metrics", by: list[str], asked: list[str]) -> None:
    known = [name for name, value in found.totals.items() if value is not None]
    names = [name for name in known if not asked or name in asked]
    rows = (
        [*(row[name] for name in by), *(_change(name, row, row.get("base")) for name in names)] for row in found.rows
    )
    say()
    say_table([*by, *names], rows)


def metrics(
    campaign: CampaignId,
    start: Annotated[datetime | None, typer.Option("--from", formats=_DAY)] = None,
    end: Annotated[datetime | None, typer.Option("--to", formats=_DAY)] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Such as ad, age, week or any column. Repeatable.")
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="TEST", help="Such as 'spend>=100000' or 'ad~후기'. Repeatable.")
    ] = None,
    measure: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A measure, or a ratio A/B. Repeatable.")
    ] = None,
    sort: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as --sort=-roas, or --sort=-change:spend.")
    ] = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N rows.")] = None,
    base_start: Annotated[
        datetime | None, typer.Option("--base-from", formats=_DAY, help="A period to set beside it.")
    ] = None,
    base_end: Annotated[datetime | None, typer.Option("--base-to", formats=_DAY)] = None,
    as_json: AsJson = False,
) -> None:
    """Query a campaign's data, as the consultant does."""
    first, last, base_first, base_last = (each and each.date() for each in (start, end, base_start, base_end))
    found = api.campaigns.metrics(
        campaign, (first, last), (base_first, base_last), measure or (), by or (), where or (), sort, top
    )
    if as_json:
        say_json(found.totals | found.model_dump(exclude={"totals", "mixes_vat"}))
        return
    _say_totals(found, found.base)
    if by:
        tested = " ".join([sort or "", *(where or ())]).casefold()
        _say_rows(
            found,
            by,
            []
            if measure
            else [name for name in found.totals if name in _IN_A_ROW or name.removeprefix("all_").casefold() in tested],
        )
    if found.notes:
        say("\n".join(["", *found.notes]))
