"""Interest in a term over time: reading it from a download, and the stage of life that it shows."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.files import DataFile
from pallye_agent.workspace.knowledge import Stage
from pallye_agent.workspace.tables.table import TOTAL, header_key, read_table
from pallye_agent.workspace.tables.values import DateOrder, read_dates, read_numbers

_DATES = {"날짜", "일자", "일", "주", "월", "date", "day", "week", "month", "time"}
_REGION = re.compile(r": \(.*\)$")


def _is_date(name: str) -> bool:
    return header_key(name) in _DATES


def read_series(path: Path, order: DateOrder | None = None) -> dict[str, "pd.Series[float]"]:
    """Read one series for each term, dated by the date column to its left and running to the file's last date."""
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
    """Whether the values look like a 0-100 index, where 35.340 is a decimal, and not like counts in thousands."""
    return not cells.stack().str.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{4,}.*").any()


_WEEK = 7


class StagePolicy(DataFile):
    least_weeks: int = Field(ge=3)
    window_weeks: int = Field(ge=4)
    spike: float = Field(gt=1)
    lift: float = Field(gt=1)
    noise_multiple: float = Field(ge=0)
    fallen: float = Field(gt=0, lt=1)
    still_climbing: float = Field(gt=0)
    emerging_weeks: float = Field(gt=0)
    settled_weeks: float = Field(gt=0)
    forgotten_weeks: float = Field(gt=0)
    expires_days: int = Field(gt=0)


def _without_rhythm(daily: "pd.Series[float]") -> "pd.Series[float]":
    level = daily.rolling(_WEEK, center=True).mean()
    usual = (daily / level.where(level > 0)).groupby(pd.DatetimeIndex(daily.index).day_of_week).transform("median")
    return daily / usual.where(usual > 0.1, 1)


def _without_spikes(values: "pd.Series[float]", spike: float) -> "pd.Series[float]":
    """Lower each point far above its neighbours to their level, even the last, which has yet to prove lasting."""
    beside = pd.concat([values.shift(1), values.shift(-1)], axis="columns", sort=False).max(axis="columns")
    return values.mask(values > spike * beside, beside)


def cleaned(series: "pd.Series[float]", policy: StagePolicy) -> "pd.Series[float]":
    """Return the series with gaps filled and its weekly rhythm and one-day spikes removed, or empty if too sparse."""
    known = series.dropna()
    if len(known) < policy.least_weeks:
        return known[:0]
    step = max(1, int(pd.Series(known.index).diff().dt.days.median()))
    recent = known[known.index > series.index[-1] - pd.Timedelta(days=max(_WEEK, step) * policy.window_weeks)]
    daily = step < _WEEK
    if len(recent) < policy.least_weeks * (0.7 * _WEEK / step if daily else 1) or (
        series.index[-1] - known.index[-1]
    ).days > max(3, step):
        return known[:0]
    return _without_spikes(_without_rhythm(recent.asfreq("D").interpolate()) if daily else recent, policy.spike)


def stage_of(series: "pd.Series[float]", policy: StagePolicy) -> Stage:
    if (values := cleaned(series, policy)).empty:
        return "unknown"
    # Time is counted in weeks, or in points where those are longer.
    per_week = _WEEK if (values.index[1] - values.index[0]).days == 1 else 1
    if len(values) < policy.least_weeks * per_week:
        return "unknown"
    level = values.rolling(5 if per_week > 1 else 1, center=True, min_periods=1).median().to_numpy()
    top, floor = int(level.argmax()), float(np.quantile(level, 0.2))
    height, since_top = level[top] - floor, (len(level) - 1 - top) / per_week
    quiet = np.abs(np.diff(values.to_numpy()))[level[1:] <= np.median(level)]
    if level[top] <= policy.lift * floor or height <= policy.noise_multiple * (quiet.mean() if len(quiet) else 0):
        return "steady"

    share = (level - floor) / height
    left_floor = max(np.flatnonzero(share[: top + 1] <= 0.1), default=0)
    climb_weeks = max(1.0, (top - left_floor) / per_week)
    last = values.to_numpy()[-max(4, min(3 * per_week, round(climb_weeks * per_week))) :]
    curve = np.polynomial.Polynomial.fit(np.arange(1 - len(last), 1) / per_week, last, 2)
    climbing = curve.deriv()(0) / height >= policy.still_climbing / climb_weeks and share[-1] > share[-1 - per_week]
    if share[-1] < 1 - policy.fallen:
        if climbing and share[-1] - share[top:].min() > policy.fallen:
            return "rising"
        return "steady" if since_top > policy.forgotten_weeks else "fatigue"
    if climbing:
        return "emerging" if (len(level) - 1 - left_floor) / per_week <= policy.emerging_weeks else "rising"
    high_weeks = (len(level) - 1 - max(np.flatnonzero(share < 1 - policy.fallen), default=0)) / per_week
    return "steady" if high_weeks > max(policy.settled_weeks, climb_weeks) else "peak"
