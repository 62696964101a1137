"""Intervals with days as the unit, because the clicks of one day are not independent of each other."""

import math
from dataclasses import dataclass
from datetime import date

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.metrics import RATIOS, Period, daily_parts, rests_on_conversions

COMPARISON_DAYS = 5
COMPARISON_LEVEL = 0.95
# Below this a rate is mostly chance, however many days it took.
COMPARISON_CONVERSIONS = 10
FORECAST_DAYS = 14
FORECAST_LEVEL = 0.80


@dataclass(frozen=True)
class Estimate:
    value: float
    # The standard deviation of one day's contribution, by the delta method.
    spread: float
    days: int


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


def _estimate(rows: pd.DataFrame, metric: Metric, least_days: int) -> Estimate | None:
    parts = daily_parts(rows, metric)
    if len(parts) < least_days or parts["bottom"].sum() <= 0:
        return None
    value = parts["top"].sum() / parts["bottom"].sum()
    residuals = (parts["top"] - value * parts["bottom"]) / parts["bottom"].mean()
    return Estimate(float(value), float(residuals.std()), len(parts))


def _around(centre: float, error: float, level: float, freedom: float) -> Interval:
    from scipy.special import stdtrit

    margin = float(stdtrit(freedom, (1 + level) / 2)) * error
    return Interval(centre - margin, centre + margin)


def own_interval(rows: pd.DataFrame, metric: Metric) -> Interval | None:
    if (found := _estimate(rows, metric, COMPARISON_DAYS)) is None or not found.spread:
        return None
    around = _around(found.value, found.spread / math.sqrt(found.days), COMPARISON_LEVEL, found.days - 1)
    return Interval(max(0.0, around.low), around.high)


def difference(rows: pd.DataFrame, base: pd.DataFrame, metric: Metric) -> Interval | None:
    """Welch's interval for `rows` minus `base`, or None while it is too early to tell."""
    new, old = _estimate(rows, metric, COMPARISON_DAYS), _estimate(base, metric, COMPARISON_DAYS)
    conversions = pd.concat([rows["conversions"], base["conversions"]]).dropna()
    if (
        not new
        or not old
        or (rests_on_conversions(metric) and len(conversions) and conversions.sum() < COMPARISON_CONVERSIONS)
    ):
        return None
    new_variance, old_variance = new.spread**2 / new.days, old.spread**2 / old.days
    variance = new_variance + old_variance
    if variance == 0:
        return None
    freedom = variance**2 / (new_variance**2 / (new.days - 1) + old_variance**2 / (old.days - 1))
    return _around(new.value - old.value, math.sqrt(variance), COMPARISON_LEVEL, freedom)


def forecast_basis(rows: pd.DataFrame, last_day: date, metric: Metric) -> Period | None:
    """Return the last three weeks, or the last one if the level has shifted, or None with too little history."""
    recent, week = Period.ending(last_day, 21), Period.ending(last_day, 7)
    if len(daily_parts(recent.select(rows), metric)) < FORECAST_DAYS:
        return None
    shift = difference(week.select(rows), Period(recent.start, week.before.end).select(rows), metric)
    recent = Period(recent.select(rows)["start"].min().date(), last_day)
    return week if shift and not shift.low <= 0 <= shift.high else recent


def prediction(history: pd.DataFrame, metric: Metric, days: int) -> Interval | None:
    """Return the prediction interval for the next `days` if nothing changes, or None with too little history."""
    past = _estimate(history, metric, COMPARISON_DAYS)
    if not past or past.spread == 0:
        return None
    daily = _around(past.value, past.spread * math.sqrt(1 / days + 1 / past.days), FORECAST_LEVEL, past.days - 1)
    scale = 1 if metric in RATIOS else days
    return Interval(max(0.0, daily.low) * scale, daily.high * scale)
