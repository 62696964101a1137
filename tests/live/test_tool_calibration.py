"""The analyst's intervals and alarms, on made-up campaigns and on real daily exports."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from pallye_agent.data.anomalies import SCANNED, scan, unusual
from pallye_agent.data.exports import ReadOptions, files_in, read_export
from pallye_agent.data.forecasting import FORECAST_DAYS, prediction
from pallye_agent.data.metrics import Period, daily_parts, total
from pallye_agent.data.planning import budget_effect, days_needed
from pallye_agent.data.uncertainty import Interval, difference, estimate
from pallye_agent.workspace.imports.data import CampaignData
from support.suites import shared

pytestmark = pytest.mark.live
FIRST = pd.Timestamp("2026-01-05")


def campaign(random, days, level=1, spend=None, elasticity=1):
    """Rates wander by 15 to 30% a day around `level` times their usual click-through."""
    dates = pd.date_range(FIRST, periods=days)

    def wander(spread):
        return random.lognormal(0, spread, days)

    size = random.choice([50, 500])
    spend = wander(0.2) if spend is None else spend
    impressions = random.poisson(size * spend**elasticity * 120 * wander(0.15))
    clicks = random.binomial(impressions, 0.015 * level * wander(0.2))
    weekend = np.where(dates.day_of_week >= 5, random.choice([1, 1.3]), 1)
    conversions = random.binomial(clicks, 0.03 * weekend * wander(0.3))
    amounts = {"spend": size * spend, "impressions": impressions, "clicks": clicks, "conversions": conversions}
    return pd.DataFrame({"start": dates, "end": dates, "revenue": conversions * 30 * wander(0.15)} | amounts)


def period(rows):
    return Period(rows["start"].min().date(), rows["end"].max().date())


LEVELS = {
    "steady": lambda random, known, days: 1,
    # By a quarter to a half, at some point in the last two weeks that are known.
    "shift": lambda random, known, days: np.where(
        np.arange(days) >= known - random.integers(1, 15), np.exp(random.choice([-1, 1]) * random.uniform(0.25, 0.5)), 1
    ),
    "drift": lambda random, known, days: np.exp(random.uniform(-0.02, 0.02) * np.arange(days)),
    "walk": lambda random, known, days: np.exp(random.normal(0, 0.05, days).cumsum()),
}


@pytest.mark.parametrize("kind", LEVELS)
def test_an_80_percent_range_covers_about_that(kind):
    random, covered = np.random.default_rng(1), {"ctr": [], "cpa": [], "roas": []}
    for _ in range(400):
        known = random.integers(16, 43)
        # The three days between are the two still being reported, and today.
        rows = campaign(random, known + 10, LEVELS[kind](random, known, known + 10))
        for metric, hits in covered.items():
            if ahead := prediction(rows[:known], metric, period(rows[-7:])):
                hits.append(ahead.low <= total(rows[-7:], metric) <= ahead.high)
    print(kind, {metric: f"{np.mean(hits):.1%}" for metric, hits in covered.items()})
    assert 0.75 <= np.mean([hit for hits in covered.values() for hit in hits]) <= 0.85


def test_the_range_on_real_daily_exports():
    hits = []
    for name in ("meta_ko_daily", "tiktok_daily_en.csv", "control_group.csv", "test_group.csv"):
        options = ReadOptions(currency="USD" if "tiktok" in name else None)
        exports = (read_export(path, options) for path in files_in([shared(f"exports/{name}")]))
        rows, own = CampaignData([report for export in exports for report in export.reports]).view().frame, []
        whole = period(rows)
        for known, days in ((known, days) for known in range(FORECAST_DAYS, whole.days) for days in (3, 7)):
            past = Period(whole.start, whole.start + timedelta(known - 1))
            coming = Period.ending(past.end + timedelta(days), days)
            for metric in ("spend", "clicks", "conversions", "ctr", "cvr", "cpc", "cpa", "roas"):
                is_whole = len(daily_parts(coming.select(rows), metric)) == days
                if is_whole and (ahead := prediction(past.select(rows), metric, coming)):
                    own.append(ahead.low <= total(coming.select(rows), metric) <= ahead.high)
        print(f"{name}: {np.mean(own):.1%} of {len(own)}")
        hits += own
    print(f"all: {np.mean(hits):.1%} of {len(hits)}")
    assert 0.75 <= np.mean(hits) <= 0.85


@pytest.mark.parametrize("metric", ["ctr", "cpa", "roas"])
def test_false_winners_are_rare(metric):
    random = np.random.default_rng(0)
    gaps = [difference(rows[:7], rows[7:], metric) for rows in (campaign(random, 14) for _ in range(1000))]
    winners = np.mean([bool(gap and not gap.low <= 0 <= gap.high) for gap in gaps])
    print(f"{metric}: a winner in {winners:.1%}")
    assert winners <= 0.06


def test_a_scan_of_ordinary_days_seldom_raises_an_alarm_and_finds_a_halved_rate():
    random, alarms, found = np.random.default_rng(0), [], []
    for _ in range(200):
        days, new = random.integers(10, 29), random.choice([1, 3, 7])
        ads = {name: campaign(random, days + new) for name in "abcd"}
        periods = dict.fromkeys(SCANNED, (period(ads["a"][days:]),))
        changes = scan(ads | {None: pd.concat(ads.values())}, periods)
        alarms.append(bool(unusual(changes)))
        planted = scan({"e": campaign(random, days + new, np.where(np.arange(days + new) >= days, 0.5, 1))}, periods)
        found.append(("e", "ctr") in [change[1:3] for change in unusual(changes + planted)])
    print(f"a false alarm in {np.mean(alarms):.1%}; a halved CTR found in {np.mean(found):.1%}")
    assert np.mean(alarms) <= 0.05 and np.mean(found) >= 0.5


def test_a_scan_of_single_days_seldom_raises_an_alarm():
    random, alarms = np.random.default_rng(0), []
    for _ in range(300):
        rows = campaign(random, random.integers(7, 32))
        days = [Period(day.date(), day.date()) for day in rows["start"]]
        alarms.append(bool(unusual(scan({None: rows}, dict.fromkeys(SCANNED, days)))))
    print(f"a false alarm in {np.mean(alarms):.1%}")
    assert np.mean(alarms) <= 0.05


def test_a_test_run_for_the_days_needed_finds_the_difference_four_times_in_five():
    random, found = np.random.default_rng(0), []
    for _ in range(400):
        one, other = campaign(random, 200), campaign(random, 200, 1.2)
        days = days_needed(estimate(one[:10], "ctr", 3), estimate(other[:10], "ctr", 3), 0.2 / 1.1)
        found.append(difference(other[:days], one[:days], "ctr").low > 0)
    print(f"found in {np.mean(found):.1%}")
    assert 0.72 <= np.mean(found) <= 0.88


def test_the_range_for_a_new_budget_covers_about_80_percent():
    random, hits = np.random.default_rng(0), []
    for _ in range(500):
        spend = np.append(random.lognormal(0, 0.3, 35), [random.uniform(0.7, 1.4)] * 7)
        rows = campaign(random, 42, spend=spend, elasticity=random.uniform(0.4, 1))
        ahead = budget_effect(rows[:35], "conversions", rows["spend"].iloc[-1], 7).outcome
        if isinstance(ahead, Interval):
            hits.append(ahead.low <= total(rows[35:], "conversions") <= ahead.high)
    print(f"covered {np.mean(hits):.1%} of {len(hits)}")
    assert 0.75 <= np.mean(hits) <= 0.85
