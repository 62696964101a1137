"""Interest over time, from a Naver DataLab or Google Trends download or a plain table."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.tables.dates import DateOrder, read_dates
from pallye_agent.workspace.tables.numbers import read_numbers
from pallye_agent.workspace.tables.table import TOTAL, header_key, read_table

_DATES = {"날짜", "일자", "일", "주", "월", "date", "day", "week", "month", "time"}
_REGION = re.compile(r": \(.*\)$")


def _is_date(name: str) -> bool:
    return header_key(name) in _DATES


def read_series(path: Path, order: DateOrder | None = None) -> dict[str, "pd.Series[float]"]:
    """By term. Each is dated by the date column to its left, and runs to the file's last date."""
    table = read_table(path, lambda header: sum(map(_is_date, header)) * sum(map(bool, header)))
    dated = [position for position, name in enumerate(table.header) if _is_date(name)]
    if dated:
        table = replace(table, cells=table.cells[~table.cells[dated[0]].str.fullmatch(TOTAL)])
    named = {p: _REGION.sub("", normalise(name)) for p, name in enumerate(table.header) if name and p not in dated}
    # A column of remarks has words and no digit.
    words = table.cells.apply(
        lambda cells: cells.str.contains(r"[^\W\d]{4}|[가-힣]").any() and not cells.str.contains(r"\d").any()
    )
    named = {position: name for position, name in named.items() if table.cells.empty or not words[position]}
    if not dated or not named or table.cells.empty:
        raise InputError(f"{path}: not a trend series: it needs rows under a date column and a column for each term")
    if len(set(named.values())) < len(named):
        raise InputError(f"{path}: two columns have the same term")
    table.cells[list(named)] = table.cells[list(named)].replace(r"^< ?1$", "0", regex=True)
    table.cells[dated] = table.cells[dated].replace(r"^(\d{4})[-./](\d\d?)$", r"\1-\2-01", regex=True)
    values, found = read_numbers(table, named, small=_are_relative(table.cells[list(named)])), {}
    for position, term in named.items():
        column, known = max((each for each in dated if each < position), default=dated[0]), values[position].dropna()
        if (known < 0).any():
            raise table.error((known < 0).idxmax(), position, "cannot be negative")
        days = read_dates(replace(table, cells=table.cells.loc[known.index]), column, order) if len(known) else known
        if (clash := known.groupby(days).transform("nunique") > 1).any():
            raise table.error(clash.idxmax(), position, "this date has two different values")
        found[term] = known.groupby(days).first()
    last = max((series.index[-1] for series in found.values() if len(series)), default=None)
    return {
        term: series.reindex(series.index.union([last])) if last and len(series) else series
        for term, series in found.items()
    }


def _are_relative(cells: pd.DataFrame) -> bool:
    """Downloads run from 0 to 100, so 35.340 is no thousands. Counts in a plain table may be."""
    return not cells.stack().str.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{4,}.*").any()
