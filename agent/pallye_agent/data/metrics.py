"""Periods, and the totals and pooled ratios of their rows. A blank is unknown, never zero."""

import math
from datetime import date, timedelta
from functools import reduce
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pallye_agent.contracts.base import Metric
from pallye_agent.contracts.facts import Span
from pallye_agent.contracts.printing import span_label


class Period(Span):
    @classmethod
    def ending(cls, end: date, days: int) -> "Period":
        return cls(end - timedelta(days - 1), end)

    @property
    def before(self) -> "Period":
        return Period.ending(self.start - timedelta(1), self.days)

    def holds(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        """Return a mask of the rows wholly inside the period. A total over a longer span cannot be divided."""
        return self._bounds(rows["start"].to_numpy(), rows["end"].to_numpy())

    def touches(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        return self._bounds(rows["end"].to_numpy(), rows["start"].to_numpy())

    def _bounds(self, later: NDArray[np.datetime64], earlier: NDArray[np.datetime64]) -> NDArray[np.bool_]:
        return (later >= np.datetime64(self.start)) & (earlier <= np.datetime64(self.end))

    def select(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[self.holds(rows)]

    def __str__(self) -> str:
        return span_label(self)


def calendar(today: date) -> dict[str, Period]:
    """Return the dates of words such as 지난주 as of `today`, so that no model counts days. Weeks start on Monday."""
    yesterday = today - timedelta(1)
    last_week = Period.ending(today - timedelta(today.weekday() + 1), 7)
    month_end = today.replace(day=1) - timedelta(1)
    return {
        "어제": Period.ending(yesterday, 1),
        "최근 7일": Period.ending(yesterday, 7),
        "지난 주말": Period.ending(last_week.end, 2),
        "이번 주": Period(last_week.end + timedelta(1), today),
        "지난주": last_week,
        "지지난주": last_week.before,
        "다음 주": Period.ending(last_week.end + timedelta(14), 7),
        "이번 달": Period(today.replace(day=1), today),
        "지난달": Period(month_end.replace(day=1), month_end),
    }


METRICS: tuple[Metric, ...] = get_args(Metric)


class Ratio(NamedTuple):
    numerator: Metric
    denominator: Metric
    scale: float = 1


RATIOS: dict[Metric, Ratio] = {
    "ctr": Ratio("clicks", "impressions"),
    "cvr": Ratio("conversions", "clicks"),
    "cpc": Ratio("spend", "clicks"),
    "cpm": Ratio("spend", "impressions", 1000),
    "cpa": Ratio("spend", "conversions"),
    "roas": Ratio("revenue", "spend"),
    "aov": Ratio("revenue", "conversions"),
}


def rests_on_conversions(metric: Metric) -> bool:
    return bool({"conversions", "revenue"} & set(RATIOS.get(metric, (metric,))))


def sums_of(rows: pd.DataFrame, *parts: Metric) -> list[float] | None:
    """Return each part's sum over the rows that have every part, or None if no row does."""
    columns = [rows[part].to_numpy(float) for part in parts]
    sums = [float(column.sum()) for column in columns]
    if not math.isnan(sum(sums)):
        return sums if len(rows) else None
    known = ~np.isnan(sum(columns))
    return [float(column[known].sum()) for column in columns] if known.any() else None


def blank(rows: pd.DataFrame, *parts: str) -> NDArray[np.bool_]:
    """Return a mask of the rows that lack any of these columns."""
    return reduce(np.logical_or, (np.isnan(rows[part].to_numpy(float)) for part in parts), np.zeros(len(rows), bool))


def total(rows: pd.DataFrame, metric: Metric) -> float | None:
    if metric not in RATIOS:
        return sums[0] if (sums := sums_of(rows, metric)) else None
    numerator, denominator, scale = RATIOS[metric]
    top, bottom = sums_of(rows, numerator, denominator) or (0, 0)
    return top / bottom * scale if bottom > 0 else None


def totals(rows: pd.DataFrame) -> dict[Metric, float | None]:
    return {metric: total(rows, metric) for metric in METRICS}


def daily_parts(rows: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """A metric's `top` and `bottom` for each day that has both. For a plain total the bottom is one day."""
    days = rows[rows["start"] == rows["end"]]
    if metric not in RATIOS:
        return days.dropna(subset=metric).groupby("start")[metric].sum().to_frame("top").assign(bottom=1.0)
    top, bottom, scale = RATIOS[metric]
    sums = days.dropna(subset=[top, bottom]).groupby("start")[[top, bottom]].sum()
    return pd.DataFrame({"top": sums[top] * scale, "bottom": sums[bottom]})
