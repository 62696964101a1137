"""Splitting a change in CPA or ROAS among the rates that it is a product of."""

import math
from typing import Literal

import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.metrics import RATIOS, total

Outcome = Literal["cpa", "roas"]
_EXPONENTS: dict[Outcome, dict[Metric, int]] = {
    "cpa": {"cpm": 1, "ctr": -1, "cvr": -1},
    "roas": {"cpm": -1, "ctr": 1, "cvr": 1, "aov": 1},
}


def needed(outcome: Outcome) -> list[Metric]:
    parts: list[Metric] = ["spend", "impressions", "clicks", "conversions"]
    return [*parts, "revenue"] if outcome == "roas" else parts


def complete(rows: pd.DataFrame, outcome: Outcome) -> pd.DataFrame:
    return rows.dropna(subset=needed(outcome))


def ads_of(rows: pd.DataFrame) -> "pd.Series[str]":
    """Each row's ad, or "" if its report has none."""
    return rows["ad"].astype("str").fillna("")


def decompose(rows: pd.DataFrame, base: pd.DataFrame, outcome: Outcome) -> dict[Metric, float] | None:
    """Each rate's part of the change, by the log-mean Divisia split. None if a rate is missing or zero."""
    rows, base = complete(rows, outcome), complete(base, outcome)
    values: dict[Metric, tuple[float, float]] = {}
    for metric in (outcome, *_EXPONENTS[outcome]):
        before, after = total(base, metric), total(rows, metric)
        if before is None or after is None or min(before, after) <= 0:
            return None
        values[metric] = (before, after)
    before, after = values.pop(outcome)
    weight = before if math.isclose(before, after) else (after - before) / math.log(after / before)
    return {metric: weight * _EXPONENTS[outcome][metric] * math.log(new / old) for metric, (old, new) in values.items()}


def by_ad(rows: pd.DataFrame, base: pd.DataFrame, outcome: Outcome) -> "pd.Series[float]":
    """Return each ad's part of the change: its pull on the campaign away from the old level now, minus its pull then.

    The parts sum to the whole, and an ad that began, stopped or only gained budget has one too.
    """
    top, bottom, _ = RATIOS[outcome]
    rows, base = complete(rows, outcome), complete(base, outcome)
    level = total(base, outcome) or 0
    now, then = (
        (part[top] - level * part[bottom]).groupby(ads_of(part)).sum() / part[bottom].sum() for part in (rows, base)
    )
    return pd.Series(now.sub(then, fill_value=0), dtype=float)
