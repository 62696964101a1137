"""How long a test has to run, and what a change of budget may bring."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.forecasting import FORECAST_DAYS, FORECAST_LEVEL
from pallye_agent.data.uncertainty import COMPARISON_DAYS, COMPARISON_LEVEL, Estimate, Interval, around

POWER = 0.8
Effect = Literal["conversions", "revenue", "clicks"]
# How far beyond the days that were seen a budget may lie, and the largest standard error of a useful elasticity.
_BEYOND, _MOST_ERROR = 1.1, 0.4


def days_needed(one: Estimate, other: Estimate, difference: float) -> int:
    """The days after which a comparison finds this relative difference, if it is there, four times in five."""
    from scipy.special import stdtrit

    days, noise = 1000.0, (one.spread**2 + other.spread**2) / (difference * (one.value + other.value) / 2) ** 2
    for _ in range(20):
        freedom = 2 * days - 2
        days = max(
            COMPARISON_DAYS, noise * (stdtrit(freedom, (1 + COMPARISON_LEVEL) / 2) + stdtrit(freedom, POWER)) ** 2
        )
    return math.ceil(days)


@dataclass(frozen=True)
class BudgetEffect:
    # The least and the most that was spent in a day.
    seen: Interval | None
    # The outcome's range over the coming days, or why there is none.
    outcome: Interval | Literal["too_few_days", "never_tried", "too_noisy"]


def budget_effect(history: pd.DataFrame, metric: Metric, daily_spend: float, days: int) -> BudgetEffect:
    """Fit the day's outcome to a power of its spend, allowing for drift and weekends, by quasi-Poisson regression."""
    daily = history[history["start"] == history["end"]].dropna(subset=["spend", metric])
    daily = daily.groupby("start")[["spend", metric]].sum().query("spend > 0")
    if len(daily) < FORECAST_DAYS or (daily[metric] > 0).sum() < FORECAST_DAYS / 2:
        return BudgetEffect(None, "too_few_days")
    seen, dates = Interval(daily["spend"].min(), daily["spend"].max()), pd.DatetimeIndex(daily.index)
    if not seen.low / _BEYOND <= daily_spend <= seen.high * _BEYOND:
        return BudgetEffect(seen, "never_tried")
    # Each term is zero on an average coming day at the new budget, so that the intercept is the prediction.
    terms = [np.log(daily["spend"] / daily_spend), (dates - dates[-1]).days / 7, (dates.day_of_week >= 5) - 2 / 7]
    x, y = np.column_stack([np.ones(len(daily)), *terms]), daily[metric].clip(lower=0).to_numpy() / daily[metric].mean()
    if np.linalg.matrix_rank(x, tol=1e-3) < x.shape[1]:
        return BudgetEffect(seen, "too_noisy")
    beta = np.zeros(x.shape[1])
    for _ in range(25):
        mean = np.exp(x @ beta)
        beta += (inverse := np.linalg.pinv(x.T @ (x * mean[:, None]))) @ x.T @ (y - mean)
    freedom = len(y) - x.shape[1]
    dispersion = float(((y - mean) ** 2 / mean).sum() / freedom)
    if not math.sqrt(dispersion * inverse[1, 1]) <= _MOST_ERROR:
        return BudgetEffect(seen, "too_noisy")
    error = math.sqrt(dispersion * (inverse[0, 0] + 1 / (days * math.exp(beta[0]))))
    logged, scale = around(beta[0], error, FORECAST_LEVEL, freedom), days * daily[metric].mean()
    return BudgetEffect(seen, Interval(math.exp(logged.low) * scale, math.exp(logged.high) * scale))
