"""Changes that stand out from the days before, allowing for how many were looked at."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from pallye_agent.contracts.base import Metric
from pallye_agent.data.metrics import Period, daily_parts

FALSE_ALARMS, BASELINE_DAYS, LEAST_DAYS = 0.05, 28, 5
SCANNED: tuple[Metric, ...] = ("spend", "cpm", "ctr", "cvr", "cpa", "aov")
# So that days which never vary do not make any change at all stand out.
_LEAST_SPREAD = 0.03


class Change(NamedTuple):
    chance: float
    subject: str | None
    metric: Metric
    period: Period


def _chance(parts: pd.DataFrame, period: Period, metric: Metric) -> float | None:
    """How likely the period's days are to lie this far from the others by chance, on a log scale."""
    from scipy.special import stdtr

    parts = parts[parts["bottom"] > 0]
    top, bottom = parts["top"].to_numpy(), parts["bottom"].to_numpy()
    is_new = (parts.index >= pd.Timestamp(period.start)) & (parts.index <= pd.Timestamp(period.end))
    if (~is_new).sum() < LEAST_DAYS or not is_new.any() or top[~is_new].sum() <= 0:
        return None
    # A count has noise of its own, which is large on a day with few.
    is_count = metric in ("ctr", "cvr", "cpa")
    expected = bottom * top[~is_new].sum() / bottom[~is_new].sum()
    floor = 0.5 if is_count else expected / 100
    values, counted = np.log((np.maximum(top, 0) + floor) / (expected + floor)), 1 / (expected + 0.5) if is_count else 0
    typical = np.broadcast_to(counted if is_count else 1 / bottom if metric == "aov" else 1, len(top))
    spread = max(values[~is_new].var(ddof=1), _LEAST_SPREAD**2)
    variance = np.maximum(spread * np.maximum(1, typical / typical[~is_new].mean()), counted)
    error = np.sqrt(sum(variance[side].mean() / side.sum() for side in (is_new, ~is_new)))
    return float(2 * stdtr((~is_new).sum() - 1, -abs(values[is_new].mean() - values[~is_new].mean()) / error))


def scan(subjects: Mapping[str | None, pd.DataFrame], periods: Mapping[Metric, Sequence[Period]]) -> list[Change]:
    """Test each of a metric's periods against the other days up to the last. The least likely change comes first."""
    found = []
    for (metric, each), (subject, rows) in product(periods.items(), subjects.items()):
        parts = daily_parts(rows, metric)
        # A day with no conversion has no CPA, so it is tested as conversions for the spend.
        parts = parts.rename(columns={"top": "bottom", "bottom": "top"}) if metric == "cpa" else parts
        for period in each:
            if (chance := _chance(parts[parts.index <= pd.Timestamp(each[-1].end)], period, metric)) is not None:
                found.append(Change(chance, subject, metric, period))
    return sorted(found, key=lambda change: change.chance)


def unusual(changes: list[Change], wholes: Collection[str | None] = (None,)) -> list[Change]:
    """Those that pass Bonferroni's bound, so that a scan of ordinary days finds any at most one time in twenty.

    The campaign or its sources get half of that chance, so that many ads do not hide a change in the whole.
    """
    sizes = Counter(change.subject in wholes for change in changes)
    return [each for each in changes if each.chance * sizes[each.subject in wholes] * len(sizes) < FALSE_ALARMS]
