"""The analyst's intervals, on made-up campaigns whose rates wander from day to day and have no true change."""

import numpy as np
import pandas as pd
import pytest

from pallye_agent.data.metrics import total
from pallye_agent.data.uncertainty import difference, forecast_basis, prediction

pytestmark = pytest.mark.live
DAYS = pd.date_range("2026-01-05", periods=28)
TRIALS = 1500


def campaign(random):
    def wander(spread):
        return random.lognormal(0, spread, len(DAYS))

    spend = random.choice([50, 500]) * wander(0.2)
    impressions = random.poisson(spend * 120 * wander(0.15))
    clicks = random.binomial(impressions, 0.015 * wander(0.2))
    weekend = np.where(DAYS.day_of_week >= 5, random.choice([1, 1.3]), 1)
    conversions = random.binomial(clicks, 0.03 * weekend * wander(0.3))
    amounts = {"spend": spend, "impressions": impressions, "clicks": clicks, "conversions": conversions}
    return pd.DataFrame({"start": DAYS, "end": DAYS, "revenue": conversions * 30 * wander(0.15)} | amounts)


@pytest.mark.parametrize("metric", ["ctr", "cpa", "roas"])
def test_false_winners_are_rare_and_an_80_percent_range_covers_about_that(metric):
    random, winners, covered = np.random.default_rng(0), 0, 0
    for rows in (campaign(random) for _ in range(TRIALS)):
        gap = difference(rows[:7], rows[7:14], metric)
        winners += bool(gap and not gap.low <= 0 <= gap.high)
        ahead = prediction(forecast_basis(rows[:21], DAYS[20].date(), metric).select(rows), metric, 7)
        covered += ahead.low <= total(rows[21:], metric) <= ahead.high
    print(f"{metric}: a winner in {winners / TRIALS:.1%}, covered {covered / TRIALS:.1%}")
    assert winners / TRIALS <= 0.06 and 0.75 <= covered / TRIALS <= 0.85
