"""Importing exports, and a campaign's totals."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pandas as pd

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.data import imports
from pallye_agent.data.exports import Column, read_export
from pallye_agent.data.metrics import totals
from pallye_agent.workspace.campaign import Import, Vat
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.tables.values import DateOrder
from pallye_agent.workspace.world import find_campaign


class Totals(Strict):
    totals: dict[str, float | int | None]
    period: dict[str, str]
    currency: str
    vat: str
    # Whether some sources include VAT, which is then taken out.
    mixes_vat: bool = False

    @classmethod
    def of(cls, rows: pd.DataFrame, currency: str, vat: str) -> "Totals":
        def tidy(value: float) -> float:
            # Summing cents in binary leaves dust in the last digits.
            return int(value) if value.is_integer() else float(f"{value:.14g}")

        sums = {metric: None if value is None else tidy(value) for metric, value in totals(rows).items()}
        period = {"start": str(rows["start"].min().date()), "end": str(rows["end"].max().date())}
        return cls(totals=sums, period=period, currency=currency, vat=vat)


class Imported(Totals):
    rows: int
    skipped: int
    source: str
    # How many earlier rows it replaces.
    replaced: int
    unchanged: bool
    # The columns that were passed over.
    unread: list[str]


def _columns(named: Mapping[str, str]) -> dict[Column, str]:
    fields: dict[str, Column] = {"date": "day", **{name: name for name in get_args(Column)}}
    if not all(name.casefold() in fields and header for name, header in named.items()):
        raise InputError(f"--column takes FIELD=NAME, where FIELD is one of {', '.join(get_args(Column))}")
    return {fields[name.casefold()]: header for name, header in named.items()}


def import_export(
    file: Path, campaign: str, columns: Mapping[str, str], source: str | None, currency: str | None, vat: Vat | None,
    date_order: DateOrder | None,
) -> Imported:  # fmt: skip
    workspace = Workspace.open()
    export = read_export(file, workspace.platforms, currency, date_order, _columns(columns))
    export = replace(export, vat=vat or export.vat, source=source or export.source)
    replaced = imports.store(export, workspace.campaigns, campaign)
    return Imported(
        **dict(Totals.of(export.rows, export.currency, export.vat)),
        rows=len(export.rows),
        skipped=export.skipped,
        source=export.source,
        replaced=replaced or 0,
        unchanged=replaced is None,
        unread=list(export.unread),
    )


def undo_import(campaign: str) -> Import:
    return imports.undo(Workspace.open().campaigns, campaign)


def metrics(campaign: str) -> Totals:
    found = find_campaign(Workspace.open().campaigns, campaign)
    return Totals.of(found.rows, found.currency, found.vat).model_copy(update={"mixes_vat": found.mixes_vat})
