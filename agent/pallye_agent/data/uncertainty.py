"""Intervals with days as the unit, because the clicks of one day are not independent of each other."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.metrics import daily_parts, rests_on_conversions

COMPARISON_DAYS = 5
COMPARISON_LEVEL = 0.95
# Below this a rate is mostly chance, however many days it took.
COMPARISON_CONVERSIONS = 10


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


def measured_days(rows: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """The daily parts without the days of 0 over 0. Exports list a paused ad, and such days say nothing of a rate."""
    parts = daily_parts(rows, metric)
    return parts[parts.any(axis="columns")]


def estimate(rows: pd.DataFrame, metric: Metric, least_days: int) -> Estimate | None:
    parts = measured_days(rows, metric)
    if len(parts) < least_days or parts["bottom"].sum() <= 0:
        return None
    value = parts["top"].sum() / parts["bottom"].sum()
    residuals = (parts["top"] - value * parts["bottom"]) / parts["bottom"].mean()
    return Estimate(float(value), float(np.nan_to_num(residuals.std())), len(parts))


def around(centre: float, error: float, level: float, freedom: float) -> Interval:
    from scipy.special import stdtrit

    margin = float(stdtrit(freedom, (1 + level) / 2)) * error
    return Interval(centre - margin, centre + margin)


def own_interval(rows: pd.DataFrame, metric: Metric) -> Interval | None:
    if (found := estimate(rows, metric, COMPARISON_DAYS)) is None or not found.spread:
        return None
    ends = around(found.value, found.spread / math.sqrt(found.days), COMPARISON_LEVEL, found.days - 1)
    return Interval(max(0.0, ends.low), ends.high)


def difference(rows: pd.DataFrame, base: pd.DataFrame, metric: Metric) -> Interval | None:
    """Welch's interval for `rows` minus `base`, or None while it is too early to tell."""
    new, old = estimate(rows, metric, COMPARISON_DAYS), estimate(base, metric, COMPARISON_DAYS)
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
    return around(new.value - old.value, math.sqrt(variance), COMPARISON_LEVEL, freedom)
