from datetime import date

import numpy as np
import pandas as pd
import pytest

from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.data.decomposition import by_ad, decompose
from pallye_agent.data.metrics import Period, calendar, total
from pallye_agent.data.uncertainty import difference
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.tools.comparisons import CompareAds
from pallye_agent.tools.forecast import ForecastRange
from pallye_agent.tools.knowledge import SearchKnowledge
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.tool import ToolContext
from pallye_agent.workspace.world import open_world
from support.suites import ROOT, shared

TODAY = {"beauty": date(2026, 7, 15), "food": date(2026, 11, 19)}


def context(world, campaign):
    return ToolContext(
        open_world(ROOT / "golden/worlds" / world, campaign, TODAY[world], EmbeddedIndex), CheckContext([], []), []
    )


def test_ratios_are_pooled_over_the_rows_that_have_both_parts():
    rows = pd.DataFrame({"spend": [100, 900, 500], "revenue": [500, 900, np.nan], "conversions": np.nan})
    assert total(rows, "roas") == 1.4
    assert total(rows, "spend") == 1500
    assert total(rows, "conversions") is None
    assert total(rows, "cpa") is None


def test_a_figure_that_leaves_blank_rows_out_says_so():
    at = context("food", "proteinbar")
    rows = at.world.campaign.rows
    gap = rows[rows["spend"].notna() & rows["conversions"].isna()].iloc[0]
    whole = next(ad for ad in rows["ad"].unique() if ad != gap["ad"])
    day = {"campaign": "proteinbar", "start": gap["start"].date(), "end": at.world.campaign.last_day}
    [line] = [
        line for line in GetMetrics(**day, by="ad").measure(at).text.splitlines() if line.startswith(f"- {gap['ad']}:")
    ]
    assert line.endswith("(값이 빈 행은 비율에서 뺌)")
    assert "에서도 뺐습니다" in CompareAds(**day, metric="cpa", first=gap["ad"], second=whole).measure(at).text
    week = {"campaign": "suncream", "start": "2026-07-06", "end": "2026-07-12"}
    assert "뺌" not in GetMetrics(**week, by="ad").measure(context("beauty", "suncream")).text


def test_periods_resolve_from_the_worlds_today():
    monday = calendar(date(2026, 3, 2))
    assert monday["지난 주말"] == Period(date(2026, 2, 28), date(2026, 3, 1))
    assert monday["지난주"] == Period(date(2026, 2, 23), date(2026, 3, 1))
    assert monday["다음 주"] == Period(date(2026, 3, 9), date(2026, 3, 15))
    assert monday["지난달"] == Period(date(2026, 2, 1), date(2026, 2, 28))


@pytest.mark.parametrize(
    ("world", "campaign", "cause"),
    [("beauty", "suncream", "ctr"), ("beauty", "cica", "cpm"), ("food", "granola", "cvr"), ("food", "kombucha", "aov")],
)
def test_the_decomposition_finds_the_planted_cause_and_sums_to_the_whole(world, campaign, cause):
    rows, week = context(world, campaign).world.campaign.rows, calendar(TODAY[world])["지난주"]
    parts = decompose(week.select(rows), week.before.select(rows), "roas")
    assert min(parts, key=parts.get) == cause
    assert sum(parts.values()) == pytest.approx(
        total(week.select(rows), "roas") - total(week.before.select(rows), "roas")
    )


def test_the_interval_for_a_total_is_welchs():
    from scipy.stats import ttest_ind

    one, two = [12, 15, 11, 19, 14, 16], [9, 14, 8, 7, 13, 10, 12]
    frames = [
        pd.DataFrame({"start": range(len(days)), "end": range(len(days)), "clicks": days, "conversions": np.nan})
        for days in (one, two)
    ]
    interval = difference(*frames, "clicks")
    assert (interval.low, interval.high) == pytest.approx(ttest_ind(one, two, equal_var=False).confidence_interval())


def test_the_days_on_which_an_ad_was_paused_are_no_evidence_of_its_rate():
    def ad(revenues, paused=0):
        spend = [100.0] * len(revenues) + [0.0] * paused
        days = {"start": range(len(spend)), "end": range(len(spend)), "conversions": np.nan}
        return pd.DataFrame(days | {"spend": spend, "revenue": revenues + [0] * paused})

    steady, varied = ad([190, 210, 200, 205, 195]), [300, 150, 420, 260, 200]
    assert difference(ad([500], paused=20), steady, "roas") is None
    assert difference(ad(varied, paused=16), steady, "roas") == difference(ad(varied), steady, "roas")


@pytest.mark.parametrize(
    ("world", "campaign", "first", "second", "conclusion"),
    [
        ("beauty", "tint", "A 발색 컷", "B 착용 영상", "판단하기에는 이릅니다"),
        ("food", "proteinbar", "A 운동 직후", "B 오후 간식", "변동으로 설명되는 차이"),
        ("food", "tteokbokki", "치즈 늘리기 영상", "패키지 사진", "‘패키지 사진’ 쪽이 높습니다"),
    ],
)
def test_a_winner_is_named_only_where_one_was_planted(world, campaign, first, second, conclusion):
    tool = CompareAds(campaign=campaign, metric="cpa", first=first, second=second, start="2026-07-01", end="2026-11-18")
    assert conclusion in tool.run(context(world, campaign))[0].text


def test_a_forecast_follows_a_shift_in_level_and_declines_on_little_history():
    [shifted] = ForecastRange(campaign="suncream", metric="roas", days=7).run(context("beauty", "suncream"))
    assert shifted.forecast.low < 2.04 < shifted.forecast.high < 2.5
    [young] = ForecastRange(campaign="tint", metric="roas", days=7).run(context("beauty", "tint"))
    assert young.forecast is None


@pytest.mark.parametrize(
    ("world", "campaign", "start", "end", "caveat"),
    [
        ("food", "tteokbokki", "2026-10-19", "2026-10-25", "데이터가 없는 날: 2026-10-24(토), 2026-10-25(일)"),
        ("food", "proteinbar", "2026-11-02", "2026-11-15", "값이 빈 날: 2026-11-06(금)"),
        ("food", "mealkit", "2026-11-09", "2026-11-15", "기간이 다 차지 않았습니다"),
        ("beauty", "tonerpad", "2026-07-06", "2026-07-12", "부가세를 빼고 합산"),
        ("beauty", "serum", "2026-07-14", "2026-07-14", "집계가 늦어"),
        ("beauty", "cica", "2026-07-06", "2026-07-12", "더할 수 없음"),
        ("beauty", "cica", "2025-07-06", "2025-07-12", "데이터가 없습니다"),
    ],
)
def test_figures_carry_their_caveats(world, campaign, start, end, caveat):
    assert caveat in GetMetrics(campaign=campaign, start=start, end=end).run(context(world, campaign))[0].text


@pytest.mark.parametrize(
    ("query", "stale"), [("얼음물", "fatigued"), ("벚꽃", "expired"), ("등급표", "risky"), ("출근길", None)]
)
def test_search_marks_what_must_not_be_recommended(query, stale):
    assert SearchKnowledge(shelf="trends", query=query).run(context("beauty", "cica"))[0].stale == stale


@pytest.mark.parametrize("outcome", ["cpa", "roas"])
def test_the_ads_parts_sum_to_the_whole_though_one_is_new(outcome):
    rows = context("beauty", "suncream").world.campaign.rows
    week = calendar(TODAY["beauty"])["지난주"]
    now, then = week.select(rows), week.before.select(rows)
    assert by_ad(now, then, outcome).abs().idxmax() == "물놀이 릴스"
    then = then[then["ad"] != then["ad"].iloc[-1]]
    assert by_ad(now, then, outcome).sum() == pytest.approx(total(now, outcome) - total(then, outcome))


def test_the_real_ab_test_has_no_winner_on_purchases_per_click(workspace, pallye):
    for arm in ("control", "test"):
        pallye("import", shared(f"exports/{arm}_group.csv"), "--campaign", "ab")
    arms = {"first": "Control Campaign", "second": "Test Campaign", "start": "2019-08-01", "end": "2019-08-30"}
    world = open_world(workspace, "ab", date(2019, 9, 9), EmbeddedIndex)
    [found] = CompareAds(campaign="ab", metric="cvr", **arms).run(ToolContext(world, CheckContext([], []), []))
    assert all(part in found.text for part in ("9.83%", "8.64%", "변동으로 설명되는 차이"))


def test_a_forecast_of_conversions_leaves_out_the_days_still_being_reported():
    for metric, last_day in (("roas", "2026-07-12"), ("ctr", "2026-07-14")):
        [found] = ForecastRange(campaign="serum", metric=metric, days=7).run(context("beauty", "serum"))
        assert f"~{last_day}" in found.text
