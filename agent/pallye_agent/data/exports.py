"""From an ad platform's table to campaign rows. Each platform's columns are listed in a file in layouts/."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import pandas as pd

from pallye_agent.contracts.base import Name, Text
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.campaign import AMOUNTS, COLUMNS, NAMES, Vat
from pallye_agent.workspace.files import DataFile, read_named
from pallye_agent.workspace.tables.table import TOTAL, Table, header_key, read_table
from pallye_agent.workspace.tables.values import MISSING, DateOrder, period_in_title, read_dates, read_numbers

Column = Literal[
    "day", "week", "start", "end", "campaign", "group", "ad", "currency",
    "spend", "impressions", "clicks", "conversions", "revenue", "reach", "results", "result_type",
]  # fmt: skip
_CURRENCY_IN_NAME = re.compile(r"[(\[]([a-z]{3})[)\]]$")


def _key(name: str) -> str:
    return _CURRENCY_IN_NAME.sub("", header_key(name))


class Platform(DataFile):
    name: Name
    # Names for each column, the preferred one first.
    columns: dict[Column, list[Text]]
    currency: Text | None = None
    vat: Vat
    # Columns that the platform leaves blank when nothing happened.
    blank_is_zero: list[Column] = []
    # Result types that count as conversions, where there is no column for conversions.
    conversion_results: re.Pattern[str] | None = None

    def locate(self, header: list[str]) -> dict[Column, list[int]]:
        keys = list(map(_key, header))
        found = {}
        for column, names in self.columns.items():
            if key := next((key for key in map(_key, names) if key in keys), None):
                found[column] = [position for position, each in enumerate(keys) if each == key]
        return found


def currency_in(name: str) -> str | None:
    match = _CURRENCY_IN_NAME.search(header_key(name))
    return match[1].upper() if match else None


@cache
def platforms() -> dict[str, Platform]:
    return read_named(Platform, Path(__file__).parent / "layouts")


def known_platforms(own: Path | None, mapped: Mapping[Column, str]) -> list[Platform]:
    """Return the shipped platforms and the workspace's own, each with the column names that the user has mapped."""
    taken, known = set(map(_key, mapped.values())), []
    for each in (platforms() | (read_named(Platform, own) if own else {})).values():
        free = {column: [name for name in names if _key(name) not in taken] for column, names in each.columns.items()}
        known.append(each.model_copy(update={"columns": free | {column: [name] for column, name in mapped.items()}}))
    return known


def closest_platform(header: list[str], known: Iterable[Platform]) -> Platform:
    """The platform that knows the most columns. On a tie the generic table wins: it assumes nothing."""
    return max(known, key=lambda platform: (len(platform.locate(header)), platform.name == "table"))


Positions = dict[Column, int]


@dataclass(frozen=True)
class Export:
    source: str
    currency: str
    vat: Vat
    rows: pd.DataFrame
    skipped: int
    # Columns of the file that nothing was read from.
    unread: list[str]


def _positions(table: Table, platform: Platform) -> Positions:
    found = platform.locate(table.header)
    for positions in found.values():
        if any(not table.cells[other].equals(table.cells[positions[0]]) for other in positions[1:]):
            raise InputError(f"{table.path}: two columns are called {table.header[positions[0]]!r}; remove one")
    dated = found.keys() & {"day", "week"} or found.keys() >= {"start", "end"} or period_in_title(table.title)
    lacking = [name for name, present in (("spend", "spend" in found), ("dates", dated)) if not present]
    if lacking:
        hint = f". If it has another name, give it: --column {'spend' if 'spend' in lacking else 'day'}=NAME"
        seen = ", ".join(table.header[:8])[:200]
        raise InputError(
            f"{table.path}: not a campaign export: no column for {' or '.join(lacking)} among {seen}{hint}",
            "광고비와 날짜 열이 있는 광고 보고서가 아닙니다.",
        )
    return {column: positions[0] for column, positions in found.items()}


def _blank(cells: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {position: column.map(lambda cell: cell.lower() in MISSING).astype(bool) for position, column in cells.items()}
    )


def _without_totals(table: Table, at: Positions) -> tuple[Table, "pd.Series[bool]"]:
    """Drop labelled totals and footnotes. Also returns which remaining rows have neither a name nor a day."""
    cells = table.cells
    no_rows = InputError(f"{table.path}: a header with no rows of data")
    if cells.empty:
        raise no_rows
    days = [position for column, position in at.items() if column in ("day", "week")]
    labels = days + [position for column, position in at.items() if column in NAMES]
    undated = ~cells[days[0]].str.contains(r"\d") if days else True
    total = cells[sorted({0, *labels})].apply(lambda column: column.str.fullmatch(TOTAL)).any(axis="columns") & undated
    footnote = (cells[cells[at["spend"]] == ""] != "").sum(axis="columns").eq(1).reindex(cells.index, fill_value=False)
    kept = cells[~(total | footnote)]
    if kept.empty:
        raise no_rows
    unlabelled = _blank(kept[labels]).all(axis="columns") if labels else pd.Series(False, kept.index)
    return replace(table, cells=kept), unlabelled & (not unlabelled.all())


def _amounts(table: Table, at: Positions, platform: Platform) -> pd.DataFrame:
    wanted = {column: position for column, position in at.items() if column in (*AMOUNTS, "results")}
    whole = [position for column, position in at.items() if column in ("impressions", "reach")]
    numbers = read_numbers(table, wanted.values(), whole)
    values: dict[str, pd.Series[float]] = {}
    for column, position in wanted.items():
        values[column] = numbers[position].fillna(0) if column in platform.blank_is_zero else numbers[position]
        if column != "revenue" and (negative := values[column] < 0).any():
            raise table.error(negative.idxmax(), position, "cannot be negative")
    if "conversions" not in at and platform.conversion_results and at.keys() >= {"results", "result_type"}:
        kinds = table.cells[at["result_type"]]
        if (counts := kinds.str.contains(platform.conversion_results)).any():
            values["conversions"] = values["results"].where(counts | (values["results"] == 0))
    return pd.DataFrame(values).reindex(columns=AMOUNTS)


def _spans(table: Table, at: Positions, order: DateOrder | None) -> pd.DataFrame:
    titled = period_in_title(table.title)
    if "day" in at:
        days = read_dates(table, at["day"], order)
        return pd.DataFrame({"start": days, "end": days})
    if "week" in at:
        start = read_dates(table, at["week"], order)
        weeks = pd.DataFrame({"start": start, "end": start + pd.Timedelta(days=6)})
        return weeks.clip(pd.Timestamp(titled[0]), pd.Timestamp(titled[1])) if titled else weeks
    if titled and not at.keys() >= {"start", "end"}:
        return pd.DataFrame({"start": pd.Timestamp(titled[0]), "end": pd.Timestamp(titled[1])}, index=table.cells.index)
    return pd.DataFrame({"start": read_dates(table, at["start"], order), "end": read_dates(table, at["end"], order)})


def _currency(table: Table, at: Positions, platform: Platform, given: str | None) -> str:
    stated = {currency_in(table.header[at["spend"]])}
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


def read_export(
    path: Path,
    own_platforms: Path | None = None,
    currency: str | None = None,
    date_order: DateOrder | None = None,
    mapped: Mapping[Column, str] = {},
) -> Export:
    known = known_platforms(own_platforms, mapped)
    whole = read_table(path, lambda header: len(closest_platform(header, known).locate(header)), large=True)
    platform = closest_platform(whole.header, known)
    if absent := mapped.keys() - platform.locate(whole.header).keys():
        raise InputError(f"{path}: --column: no column is called {mapped[min(absent)]!r}")
    at = _positions(whole, platform)
    table, unlabelled = _without_totals(whole, at)
    amounts = _amounts(table, at, platform)
    # Meta's total row has no label. Anything else without a name or a day is money that would go missing.
    for line, spend in amounts.loc[unlabelled, "spend"].items():
        if not abs(spend - amounts.loc[~unlabelled, "spend"].sum()) <= 0.005 * spend:
            raise table.error(line, at["spend"], "a row with no name and no date that is not the total of the others")
    table = replace(table, cells=table.cells[~unlabelled])
    names = {name: table.cells[position].map(_tidy) for name, position in at.items() if name in NAMES}
    rows = _spans(table, at, date_order).assign(**dict.fromkeys(NAMES, "") | names).join(amounts)[COLUMNS]
    if (backwards := rows["start"] > rows["end"]).any():
        raise InputError(f"{path}: line {backwards.idxmax()}: the period ends before it starts")
    skipped = len(whole.cells) - len(rows)
    unread = [name for position, name in enumerate(whole.header) if name and position not in at.values()]
    return Export(platform.name, _currency(table, at, platform, currency), platform.vat, rows, skipped, unread)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
