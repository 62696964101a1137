"""From an ad platform's file to the reports in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from pallye_agent.contracts.errors import InputError
from pallye_agent.data.columns import IDENTIFIES, ExportColumns, Positions, is_empty, read_columns_of
from pallye_agent.data.platforms import Column, Platform, Platforms, column_key, currency_in
from pallye_agent.data.repeats import CERTAIN_TOTAL, DASHES, POSSIBLE_TOTAL, WITH_A_COLON, Repeats, RowLabels, Sorter
from pallye_agent.workspace.imports.overlap import Ints, combined
from pallye_agent.workspace.imports.report import Report, schema_of
from pallye_agent.workspace.imports.stored import BREAKDOWNS, Import, Vat
from pallye_agent.workspace.imports.view import day_number
from pallye_agent.workspace.tables.table import (
    WORKBOOKS,
    Table,
    by_column,
    coded,
    matches,
    no_rows,
    read_table,
    two_columns_called,
)
from pallye_agent.workspace.tables.values import MISSING, DateOrder, Length, period_in_title, read_dates, read_spans

_LENGTHS: tuple[Length, ...] = ("day", "week", "month")
_LABELS_WITHIN = 4
_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)


@dataclass(frozen=True)
class ReadOptions:
    """What the user says where a file does not."""

    own_platforms: Path | None = None
    columns: Mapping[Column, str] = field(default_factory=dict)
    source: str | None = None
    currency: str | None = None
    vat: Vat | None = None
    date_order: DateOrder | None = None
    repeats: Repeats | None = None


@dataclass(frozen=True)
class Export:
    path: Path
    reports: list[Report]
    # How many rows hold data, and how many totals, notes or copies.
    rows: int
    skipped: int


def _positions(table: Table, platforms: Platforms, options: ReadOptions) -> Positions:
    found = platforms.locate(table.header)
    if absent := options.columns.keys() - found.keys():
        raise InputError(f"{table.path}: --column: no column is called {options.columns[min(absent)]!r}")
    for positions in found.values():
        if any(not table.cells[other].equals(table.cells[positions[0]]) for other in positions[1:]):
            raise two_columns_called(table.header[positions[0]], table.path)
    for length in (each for each in _LENGTHS[1:] if each in found and each not in options.columns):
        # 1주차 and 6월 are labels, where something else gives the dates.
        if not table.cells[found[length][0]][:1].str.contains(r"\d{4}|\d+\D\d+").all():
            del found[length]
    dated = found.keys() & set(_LENGTHS) or found.keys() >= {"start", "end"} or period_in_title(table.title)
    has_money = found.keys() & {"spend", "shop_revenue"}
    if lacking := [name for name, present in (("spend", has_money), ("dates", dated)) if not present]:
        hint = f". If it has another name, give it: --column {'spend' if 'spend' in lacking else 'day'}=NAME"
        seen = ", ".join(table.header[:8])[:200]
        raise InputError(
            f"{table.path}: not a campaign export: no column for {' or '.join(lacking)} among {seen}{hint}",
            "광고비와 날짜 열이 있는 광고 보고서가 아닙니다.",
        )
    return {column: positions[0] for column, positions in found.items()}


def _dated_by(at: Positions) -> Column | None:
    """The column that gives a row's period. A week or a month may be cut short, which its start and end show."""
    if "day" not in at and at.keys() >= {"start", "end"}:
        return "start"
    return next((length for length in _LENGTHS if length in at), None)


def _matching(cells: "pd.Series[str]", pattern: str) -> "pd.Series[bool]":
    codes, distinct = coded(cells)
    return pd.Series(matches(distinct, pattern)[codes], cells.index)


def _without_notes(table: Table, at: Positions) -> Table:
    """Drop footnotes, and the totals that say so in place of a date or in a column that is no breakdown."""
    cells, dropped = table.cells, list[int]()
    if (unspent := cells[at.get("spend", at.get("shop_revenue", 0))] == "").any():
        dropped += list(cells.index[unspent][(cells[unspent] != "").sum(axis="columns") == 1])
    if (dated := _dated_by(at)) and (blank := _matching(cells[at[dated]], rf"{POSSIBLE_TOTAL}|\D*")).any():
        undated = cells[blank]
        dropped += list(undated.index[_matching(undated[at[dated]], POSSIBLE_TOTAL)])
        for _, column in undated.items():
            dropped += list(undated.index[_matching(column, f"{CERTAIN_TOTAL}|totals?|전체|sum")])
    # Google puts its label in the first column that can hold text, which is often a status.
    for position in set(cells.columns[:_LABELS_WITHIN]) - set(at.values()):
        dropped += list(
            cells.index[_matching(cells[position], WITH_A_COLON if position else f"{CERTAIN_TOTAL}|totals?")]
        )
    return replace(table, cells=cells.drop(dropped)) if dropped else table


def _spans(table: Table, at: Positions, order: DateOrder | None) -> pd.DataFrame:
    """Each row's `start` and `end`, or NaT where its date is blank."""
    titled, dated = period_in_title(table.title), _dated_by(at)
    if dated is None:
        assert titled
        return pd.DataFrame({"start": pd.Timestamp(titled[0]), "end": pd.Timestamp(titled[1])}, index=table.cells.index)
    blank = table.cells[at[dated]].isin(MISSING)
    known = replace(table, cells=table.cells[~blank]) if blank.any() and not blank.all() else table
    if dated == "start":
        spans = pd.DataFrame(
            {"start": read_dates(known, at["start"], order), "end": read_dates(known, at["end"], order)}
        )
    else:
        spans = read_spans(
            known, at[dated], order, "week" if dated == "week" else "month" if dated == "month" else "day"
        )
    if titled and dated != "start":
        first, last = map(pd.Timestamp, titled)
        spans = spans.mask((spans["start"] <= last) & (spans["end"] >= first), spans.clip(first, last), axis="index")
    if (backwards := spans["start"] > spans["end"]).any():
        raise InputError(
            f"{table.path}: line {backwards.idxmax()}: the period ends before it starts",
            f"{backwards.idxmax()}행의 종료일이 시작일보다 앞섭니다.",
        )
    return spans.reindex(table.cells.index)


def _currency(table: Table, at: Positions, platform: Platform, given: str | None) -> str:
    stated = {currency_in(table.header[at.get("spend", at.get("shop_revenue", 0))])}
    if "currency" in at:
        stated |= {code.upper() for code in table.cells[at["currency"]].unique() if code.lower() not in MISSING}
    codes = sorted(filter(None, stated | {given and given.upper()})) or sorted(filter(None, [platform.currency]))
    if len(codes) != 1:
        problem = (
            f"currencies are never mixed: {', '.join(codes)}" if codes else "name its currency with --currency KRW"
        )
        raise InputError(
            f"{table.path}: {problem}", "여러 통화가 섞여 있습니다." if codes else "읽기 설정에서 통화를 골라 주세요."
        )
    if not re.fullmatch("[A-Z]{3}", codes[0]):
        raise InputError(f"{table.path}: {codes[0]!r} is not a currency code such as KRW")
    return codes[0]


def _not_purchases(table: Table, at: Positions, platform: Platform, spans: pd.DataFrame) -> list[Column]:
    rule = platform.not_purchases
    has_types = "conversion_type" in at and not is_empty(table.cells[at["conversion_type"]])
    if not rule or has_types or spans["end"].max() < pd.Timestamp(rule.since):
        return []
    return [name for name in at if column_key(table.header[at[name]]) in map(column_key, rule.columns)]


def _sorted_rows(
    table: Table, found: ExportColumns, spans: pd.DataFrame, answer: Repeats | None
) -> tuple[list[Ints], list[Ints]]:
    start, end = (day_number(spans[name].fillna(pd.Timestamp(0))) for name in spans)
    labels = [RowLabels.of_periods(start, end, spans["start"].isna().to_numpy())]
    labels += by_column(
        pd.DataFrame(dict(enumerate(found.texts[name] for name in found.labels)), copy=False),
        range(len(found.labels)),
        lambda place, cells: RowLabels.of(cells, found.labels[place] in ("keyword", "search_term")),
    ).values()
    compared = ("spend", "shop_revenue", "impressions", "clicks")
    figures = np.nan_to_num(np.stack([found.measures[name] for name in compared if name in found.measures], axis=1))
    amounts = [np.asarray(values, np.float64) for values in found.measures.values()]
    return Sorter(table.path, table.cells.index.to_numpy(), (start, end), labels, figures, amounts, answer).reports()


def _breakdowns(frame: pd.DataFrame, labels: list[str]) -> list[str]:
    """The known breakdowns and IDs, and each other label that tells apart rows which those do not."""
    found = [name for name in labels if name in BREAKDOWNS or IDENTIFIES.search(name)]
    if others := [name for name in labels if name not in found]:
        key = combined((frame[name].factorize()[0] for name in ("start", *found)), len(frame))
        for name in others:
            if (
                key.max() + 1 < len(frame)
                and (finer := combined([key, frame[name].factorize()[0]], len(frame))).max() > key.max()
            ):
                key, found = finer, [*found, name]
    return found


def _report(frame: pd.DataFrame, found: ExportColumns, about: Import, is_one_of_several: bool) -> Report:
    frame = frame if frame["start"].is_monotonic_increasing else frame.sort_values("start", kind="stable")
    texts = [name for name in found.texts if (frame[name] != "").any()]
    if is_one_of_several:
        texts = [name for name in texts if not _matching(frame[name], f"{POSSIBLE_TOTAL}|{DASHES}").all()]
    measures = [name for name in found.measures if name == "spend" or frame[name].notna().any()]
    breakdowns = _breakdowns(frame, [name for name in found.labels if name in texts])
    entry = about.model_copy(
        update={
            "start": min(about.start, frame["start"].min().date()),
            "end": max(about.end, frame["end"].max().date()),
            "breakdowns": breakdowns,
            "attributes": [name for name in texts if name not in breakdowns],
            "measures": measures,
            "headers": {name: header for name, header in found.headers.items() if name in (*texts, *measures)},
            "basis": {name: basis for name, basis in found.basis.items() if name in measures},
        }
    )
    schema = schema_of(entry)
    return Report(entry, pa.Table.from_pandas(frame[schema.names], preserve_index=False).cast(schema))


def _reports(table: Table, at: Positions, platform: Platform, options: ReadOptions) -> Iterator[tuple[Report, bool]]:
    """Each report in a table, and whether it is made of totals."""
    spans = _spans(table, at, options.date_order)
    unsure = [name for name in _not_purchases(table, at, platform, spans) if name not in options.columns]
    found = read_columns_of(table, {name: place for name, place in at.items() if name not in unsure}, platform)
    if (
        "account" not in found.texts
        and platform.account_in_title
        and (named := platform.account_in_title.search(table.title))
    ):
        found.texts["account"] = pd.Series(named[1], table.cells.index, "str")
        found.labels.insert(0, "account")
    frame = pd.DataFrame({"start": spans["start"], "end": spans["end"], **found.texts, **found.measures}, copy=False)
    cuts, totals = _sorted_rows(table, found, spans, options.repeats)
    for number, rows in enumerate([*totals, *cuts]):
        part: pd.DataFrame = frame if len(rows) == len(frame) else frame.take(rows)
        if (undated := part["start"].isna()).any():
            if number < len(totals):
                continue
            raise InputError(
                f"{table.path}: line {undated.idxmax()}: a row with no date that is not the total of the others",
                f"{undated.idxmax()}행에 날짜가 없습니다.",
            )
        # A report covers the days in its title, even those on which nothing was spent.
        first, last = period_in_title(table.title) or (part["start"].min().date(), part["end"].max().date())
        currency = _currency(table, at, platform, options.currency)
        about = Import(
            source=options.source or platform.name,
            currency=currency,
            vat=options.vat or platform.vat,
            start=first,
            end=last,
        )
        yield _report(part, found, about, len(cuts) + len(totals) > 1), number < len(totals)


def read_export(path: Path, options: ReadOptions) -> Export:
    platforms = Platforms(options.own_platforms, options.columns)
    whole = read_table(path, platforms.known_in)
    platform, at = platforms.closest(whole.header), _positions(whole, platforms, options)
    sections = [table for section in whole.sections() if len((table := _without_notes(section, at)).cells)]
    if not sections:
        raise no_rows(path)
    reports = [report for table in sections for report in _reports(table, at, platform, options)]
    rows = sum(len(report.rows) for report, are_totals in reports if not are_totals)
    return Export(path, [report for report, _ in reports], rows, len(whole.cells) - rows)


def files_in(paths: list[Path]) -> list[Path]:
    """The files, and the tables in each folder."""
    found: list[Path] = []
    for path in paths:
        inside = sorted(each for each in path.rglob("[!.~]*") if each.suffix.lower() in _SUFFIXES)
        if path.is_dir() and not inside:
            raise InputError(f"{path}: no CSV or Excel file in this folder")
        found += inside or [path]
    return list(dict.fromkeys(found))
