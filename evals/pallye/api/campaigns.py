"""Importing exports, and querying a campaign."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, get_args

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.data import imports
from pallye_agent.data.exports import ReadOptions, files_in, read_export
from pallye_agent.data.filters import Filter
from pallye_agent.data.measures import KNOWN, CampaignColumns
from pallye_agent.data.metrics import Period, total
from pallye_agent.data.platforms import Column
from pallye_agent.data.query import Answered, Bounds, DataQuery, Group, GroupFigures, run_query
from pallye_agent.workspace.imports.data import CampaignData
from pallye_agent.workspace.imports.stored import Import, Overlap, distinct_vat_bases
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import find_campaign

_FILTER = re.compile(r"\s*(.+?)\s*(>=|<=|!=|!~|[=<>~])\s*(.+?)\s*")
_ON_ALL_CLICKS = {"clicks": "all_clicks", "ctr": "all_ctr", "cpc": "all_cpc", "cvr": "all_cvr"}
Number = float | int | list[float | int] | None


class Totals(Strict):
    totals: dict[str, Number]
    period: dict[str, str]
    currency: str
    vat: str
    # The exports' own names for the measures, which say what each counts.
    basis: dict[str, str]
    # Whether some sources include VAT, which is then taken out.
    mixes_vat: bool


class Imported(Totals):
    files: int
    rows: int
    skipped: int
    source: str
    # The columns that were understood, with the exports' names for them, and those kept under their own.
    columns: dict[str, str]
    kept: dict[str, list[str]]
    # How many earlier rows it replaces.
    replaced: int
    unchanged: bool
    campaign_spend: Number


class Metrics(Totals):
    base: dict[str, Any] | None
    rows: list[dict[str, Any]]
    # How many groups pass the filters, whether or not `rows` has them all.
    count: int
    notes: list[str]


def _tidy(value: float | Bounds | None) -> Number:
    if isinstance(value, Bounds):
        return [_tidy(end) for end in value]  # type: ignore[misc]
    # Summing cents in binary leaves dust in the last digits.
    return None if value is None else int(value) if value.is_integer() else float(f"{value:.14g}")


def _values(data: CampaignData, figures: GroupFigures) -> dict[str, Number]:
    values = {name: _tidy(value) for name, value in figures.values.items()}
    # A program that reads `clicks` gets link clicks or nothing.
    for name in (name for name in _ON_ALL_CLICKS if data.clicks_are_all and name in values):
        values[_ON_ALL_CLICKS[name]], values[name] = values[name], None
    return values


def _headers(entries: Sequence[Import]) -> dict[str, str]:
    found: dict[str, dict[str, None]] = {}
    for name, header in (pair for entry in entries for pair in entry.headers.items()):
        found.setdefault(name, {})[header] = None
    return {name: ", ".join(headers) for name, headers in found.items()}


def _dates(period: Period) -> dict[str, str]:
    return {"start": str(period.start), "end": str(period.end)}


def _totals(data: CampaignData, found: Answered) -> Totals:
    bases = distinct_vat_bases(data.entries)
    return Totals(
        totals=_values(data, found.total.now),
        period=_dates(found.query.period),
        currency=data.entries[0].currency,
        vat="excluded" if len(bases) > 1 else min(bases, default="unknown"),
        basis={name: header for name, header in _headers(data.entries).items() if name in KNOWN},
        mixes_vat=len(bases) > 1,
    )


def _everything(data: CampaignData) -> DataQuery:
    return DataQuery(Period(*data.period), further=CampaignColumns(data).further, groups_have_further=True)


def _columns(named: Mapping[str, str]) -> dict[Column, str]:
    fields: dict[str, Column] = {"date": "day", "ad_set": "group", **{name: name for name in get_args(Column)}}
    if not all(name.casefold() in fields and header for name, header in named.items()):
        raise InputError(f"--column takes FIELD=NAME, where FIELD is one of {', '.join(get_args(Column))}")
    return {fields[name.casefold()]: header for name, header in named.items()}


def import_exports(
    paths: list[Path], campaign: str, columns: Mapping[str, str], overlap: Overlap | None, **given: Any
) -> Imported:
    """`given` are the other fields of `ReadOptions`."""
    workspace = Workspace.open()
    options = ReadOptions(workspace.platforms, _columns(columns), **given)
    exports = [read_export(path, options) for path in files_in(paths)]
    stored = imports.store(exports, workspace.campaigns, campaign, overlap=overlap, is_named=bool(options.source))
    read, whole, understood = stored.read, stored.campaign, _headers(stored.read.entries)
    kinds = {"breakdowns": read.breakdowns, "measures": read.measures, "attributes": read.attributes}
    return Imported(
        **dict(_totals(read, run_query(read, _everything(read)))),
        files=len(exports),
        rows=sum(export.rows for export in exports),
        skipped=sum(export.skipped for export in exports),
        source=", ".join(dict.fromkeys(entry.source for entry in read.entries)),
        columns=understood,
        kept={kind: [n for n in names if n not in (*understood, *get_args(Column))] for kind, names in kinds.items()},
        replaced=stored.replaced,
        unchanged=stored.unchanged,
        campaign_spend=_tidy(total(whole.view().frame, "spend")),
    )


def undo_import(campaign: str) -> Import:
    return imports.undo(Workspace.open().campaigns, campaign)


def _filters(texts: Sequence[str]) -> list[Filter]:
    """Parse NAME OP VALUE. Several `=` on one name mean any of them, since no row could meet them all."""
    found: dict[object, Filter] = {}
    for text in texts:
        if not (match := _FILTER.fullmatch(text)):
            raise InputError(f"--where {text!r}: write NAME, one of = != > >= < <= ~ !~, and a value")
        name, op, value = match.groups()
        condition = Filter.model_validate(
            {"name": name, "op": {"~": "contains", "!~": "lacks"}.get(op, op), "values": value.lstrip("=") or value}
        )
        if (first := found.setdefault(name if op == "=" else text, condition)) is not condition and op == "=":
            first.values += condition.values
    return list(found.values())


def _period(start: date, end: date) -> Period:
    if not date(1990, 1, 1) <= start <= end <= date(2200, 1, 1):
        raise InputError(f"{start} to {end} is no period")
    return Period(start, end)


def _listed(days: Sequence[date]) -> str:
    return ", ".join(map(str, days[:10])) + (f" and {len(days) - 10} more days" if len(days) > 10 else "")


def _notes(found: Answered) -> Iterator[str]:
    if found.cut and found.cut.cut_for:
        yield f"Both periods were cut to the days that {', '.join(found.cut.cut_for)} has data for."
    if found.cut and found.cut.dropped:
        yield f"{', '.join(found.cut.dropped)} is left out of both periods, since it has too little data in one."
    if found.is_uneven:
        yield "The two periods have data on different numbers of days, so their sums cannot be compared."
    for gaps in found.gaps:
        yield from (f"The data from {source} starts on {day}." for source, day in gaps.starts.items())
        yield from (f"The data from {source} ends on {day}." for source, day in gaps.ends.items())
        yield from (f"No data from {source} on {_listed(days)}." for source, days in gaps.missing.items())
        if gaps.blank:
            yield f"Some values are blank on {_listed(gaps.blank)}. A ratio counts the rows that have both its parts."
        if gaps.straddles:
            yield "Totals that reach beyond the period are left out, since they cannot be split by day."
    if found.unknown:
        yield f"Groups with no value to filter or sort by: {found.unknown:,}, with spend of {found.unknown_spend:,.2f}."
    if found.unplaced:
        yield f"Spend of {found.unplaced:,.2f} is in no row: its report is not split by {', '.join(found.query.names)}."
    if found.query.by and len(found.groups) < found.count:
        yield f"Groups shown: {len(found.groups):,} of {found.count:,}. Passing the filters: {found.passing:,}."


def metrics(
    campaign: str,
    period: tuple[date | None, date | None] = (None, None),
    base: tuple[date | None, date | None] = (None, None),
    measures: Sequence[str] = (),
    by: Sequence[str] = (),
    where: Sequence[str] = (),
    sort: str | None = None,
    top: int | None = None,
) -> Metrics:
    """`sort` is a name, after `-` for the largest first and after `change:` for its change since `base`."""
    data = find_campaign(Workspace.open().campaigns, campaign).data
    whole, name = _everything(data), (sort or "").lstrip("-+")
    if any(base) and not all(base):
        raise InputError("give both --base-from and --base-to")
    start, end = (
        period[0] or min(whole.period.start, period[1] or date.max),
        period[1] or max(whole.period.end, period[0] or date.min),
    )
    query = DataQuery(
        _period(start, end),
        _period(base[0], base[1]) if base[0] and base[1] else None,
        measures,
        () if measures else whole.further,
        groups_have_further=True,
        by=by,
        where=_filters(where),
        sort=name.removeprefix("change:") or None,
        ascending=bool(sort and not sort.startswith("-")),
        by_change=name.startswith("change:"),
        top=top,
    )
    found, columns = run_query(data, query), CampaignColumns(data)

    def row(group: Group) -> dict[str, Any]:
        spend, total = group.now.number("spend"), found.total.now.number("spend")
        more = {
            "spend_share": _tidy(spend / total) if spend is not None and total else None,
            "days": group.now.days or None,
        }
        before = {"base": _values(data, group.before)} if group.before else {}
        return (
            {given: group.labels[columns.breakdown(given)] for given in by} | _values(data, group.now) | more | before
        )

    before = found.total.before
    return Metrics(
        **dict(_totals(data, found)),
        base=_values(data, before) | {"period": _dates(found.query.base)} if before and found.query.base else None,
        rows=list(map(row, found.groups)),
        count=found.passing,
        notes=list(dict.fromkeys(_notes(found))),
    )
