"""`pallye import` and `pallye metrics`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from pallye.cli.terminal import (
    AsJson,
    CampaignId,
    DateOrder,
    counted,
    open_workspace,
    say,
    say_either,
    say_json,
    say_table,
)
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from pallye_agent.exports.platforms import Column


def _totals(rows: "pd.DataFrame") -> dict[str, float | None]:
    from pallye_agent.analysis.metrics import totals

    def tidy(value: float) -> float:
        # Summing cents in binary leaves dust in the last digits.
        return int(value) if value.is_integer() else float(f"{value:.14g}")

    return {metric: None if value is None else tidy(value) for metric, value in totals(rows).items()}


def _period(rows: "pd.DataFrame") -> dict[str, str]:
    return {"start": str(rows["start"].min().date()), "end": str(rows["end"].max().date())}


def _say_totals(totals: Mapping[str, float | None], period: Mapping[str, str], currency: str, vat: str) -> None:
    def shown(metric: str, value: float | None) -> str:
        if value is None:
            return "no data"
        return format(value, {"ctr": ".3%", "cvr": ".3%", "roas": ".3f"}.get(metric, ",.2f")).removesuffix(".00")

    say(f"{period['start']} to {period['end']}, in {currency}, VAT {vat}")
    say_table(("", ""), ((metric, shown(metric, value)) for metric, value in totals.items()))


def _mapped(pairs: list[str]) -> dict["Column", str]:
    from pallye_agent.exports.platforms import Column

    fields: dict[str, Column] = {"date": "day", **{field: field for field in get_args(Column)}}
    mapped: dict[Column, str] = {}
    for field, _, name in (pair.partition("=") for pair in pairs):
        if field.casefold() not in fields or not name:
            raise InputError(f"--column takes FIELD=NAME, where FIELD is one of {', '.join(get_args(Column))}")
        mapped[fields[field.casefold()]] = name
    return mapped


def import_export(
    campaign: CampaignId,
    file: Annotated[Path | None, typer.Argument(help="An ad platform's export, as CSV or Excel.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=NAME", help="Such as spend=집행액. Repeatable.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keeps a second account of one platform apart.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the campaign's latest import.")] = False,
    currency: Annotated[str | None, typer.Option(help="Such as KRW, if the file does not say.")] = None,
    vat: Annotated[Literal["included", "excluded"] | None, typer.Option(help="Whether its spend includes VAT.")] = None,
    date_order: DateOrder = None,
    as_json: AsJson = False,
) -> None:
    """Read an ad platform's export into a campaign."""
    from pallye_agent.exports import store
    from pallye_agent.exports.export import read_export

    workspace = open_workspace()
    if undo == (file is not None):
        raise InputError("give a FILE, or --undo")
    if file is None:
        entry = store.undo(workspace.campaigns, campaign)
        said = f"Took back the import from {entry.source} for {entry.start} to {entry.end}."
        say_either(as_json, {"undone": entry}, said)
        return
    export = read_export(file, workspace.platforms, currency, date_order, _mapped(column or []))
    export = replace(export, vat=vat or export.vat, source=source or export.source)
    replaced = store.store(export, workspace.campaigns, campaign)
    totals, period = _totals(export.rows), _period(export.rows)
    if as_json:
        counts = {"rows": len(export.rows), "skipped": export.skipped, "totals": totals, "period": period}
        basis = {"source": export.source, "currency": export.currency, "vat": export.vat}
        say_json(counts | basis | {"replaced": replaced or 0, "unchanged": replaced is None})
        return
    read, skipped = counted(len(export.rows), "row"), counted(export.skipped, "row")
    say(f"Read {read} from {export.source}, and skipped {skipped} of totals or notes.")
    _say_totals(totals, period, export.currency, export.vat)
    if export.unread and None in totals.values():
        say(f"Not read: {', '.join(export.unread)[:300]}. --column FIELD=NAME reads one.")
    if replaced is None:
        say(f"Campaign {campaign} already has this file; nothing changed.")
    elif replaced:
        say(f"They replace {replaced:,} earlier rows for the same days. --undo brings those back.")


def metrics(campaign: CampaignId, as_json: AsJson = False) -> None:
    """Print a campaign's totals over all its data."""
    from pallye_agent.world.world import find_campaign

    found = find_campaign(open_workspace().campaigns, campaign)
    totals, period = _totals(found.rows), _period(found.rows)
    if as_json:
        say_json(totals | {"period": period, "currency": found.currency, "vat": found.vat})
    else:
        _say_totals(totals, period, found.currency, found.vat + (" (taken out where included)" * found.mixes_vat))
