"""The query, against pandas on a synthetic export, and the facts that a model is given from it."""

import random
from datetime import date

import numpy as np
import pandas as pd
import pytest

from pallye_agent.checks.binding.glossary import shipped_glossary
from pallye_agent.checks.prose import check_answer_text
from pallye_agent.data.exports import ReadOptions, read_export
from pallye_agent.data.filters import Filter
from pallye_agent.data.imports import store
from pallye_agent.data.measures import CampaignColumns
from pallye_agent.data.metrics import Period
from pallye_agent.data.query import DataQuery, run_query
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.tools.comparisons import ComparePeriods
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.planning import BudgetChange, CheckPace, DaysForTest
from pallye_agent.tools.scan import ScanChanges
from pallye_agent.tools.tool import ToolContext, ToolRefusal, check_context
from pallye_agent.workspace.world import open_world
from support.suites import shared

DAYS = pd.date_range("2026-06-01", "2026-07-05")
ALL = {"campaign": "c", "start": "2026-06-01", "end": "2026-07-05"}
WEEKS = {
    "campaign": "c",
    "start": "2026-06-29",
    "end": "2026-07-05",
    "base_start": "2026-06-22",
    "base_end": "2026-06-28",
}


def synthetic(seed=0):
    names = {"date": DAYS, "ad": ["후기 영상", "후기 카드", "제형 컷", "할인 배너"], "gender": ["female", "male"]}
    rows, chance = (
        pd.MultiIndex.from_product(names.values(), names=names).to_frame(index=False),
        np.random.default_rng(seed),
    )
    rows["spend"] = chance.integers(20_000, 30_000, len(rows)) * (1 + rows["date"].dt.day % 3)
    rows["impressions"] = chance.poisson(rows["spend"] / 8)
    rows["clicks"] = chance.binomial(rows["impressions"], 0.02)
    rows["carts"] = chance.binomial(rows["clicks"], 0.2)
    rows["purchases"] = chance.binomial(rows["carts"], 0.3)
    return rows.assign(revenue=rows["purchases"] * 30_000)


def room(root, *tables, today=date(2026, 7, 8)):
    for number, rows in enumerate(tables):
        rows.to_csv(path := root / "export.csv", index=False)
        options = ReadOptions(source=("meta", "naver")[number], currency="KRW", vat="excluded")
        store([read_export(path, options)], root / "campaigns", "c", is_named=True)
    world = open_world(root, "c", today, EmbeddedIndex)
    return ToolContext(world, check_context([], ["예산 400, 목표 300%"], world, shipped_glossary(), []), [])


def findings(context, evidence, answer):
    ctx = check_context([evidence.model_copy(update={"id": "m1"})], [], context.world, shipped_glossary(), [])
    return [finding.failure for finding in check_answer_text(answer, ctx)]


def test_impressions_over_reach_is_the_frequency_which_has_bounds(tmp_path):
    data = room(tmp_path, synthetic().assign(reach=1000)).world.campaign.data
    assert CampaignColumns(data).measure("impressions/reach").kind == "frequency"


def test_random_queries_agree_with_pandas(tmp_path):
    chance, rows = random.Random(0), synthetic().sample(frac=0.8, random_state=0)
    rows.loc[rows.sample(20, random_state=1).index, "revenue"] = np.nan
    data = room(tmp_path, rows).world.campaign.data
    rows = rows.assign(
        day=rows["date"].astype(str),
        weekday=rows["date"].dt.strftime("%a"),
        month=rows["date"].dt.strftime("%Y-%m"),
        week=rows["date"].dt.to_period("W").dt.start_time.astype(str),
        counted=rows["spend"].where(rows["revenue"].notna()),
    )
    filters = {
        ("ad", "contains", "후기"): rows["ad"].str.contains("후기"),
        ("ad", "=", "제형 컷"): rows["ad"] == "제형 컷",
        ("gender", "!=", "MALE"): rows["gender"] != "male",
        ("weekday", "!=", "토요일"): rows["weekday"] != "Sat",
    }
    for _ in range(60):
        start, end = sorted(chance.sample(list(DAYS), 2))
        by, where = (
            chance.sample(["ad", "gender", "day", "week", "month", "weekday"], chance.randint(1, 3)),
            chance.sample(list(filters), chance.randint(0, 2)),
        )
        least, top, ascending = chance.choice([0, 60_000]), chance.randint(1, 6), chance.random() < 0.5
        chosen = rows[np.all([rows["date"].between(start, end), *(filters[each] for each in where)], axis=0)]
        sums = chosen.groupby(by)[["spend", "counted", "revenue"]].sum().query(f"spend >= {least}")
        expected = sums.assign(roas=sums["revenue"] / sums["counted"]).sort_values(
            ["roas", "spend"], ascending=[ascending, False]
        )
        conditions = [Filter(name=name, op=op, values=value) for name, op, value in [*where, ("spend", ">=", least)]]
        query = DataQuery(
            Period(start.date(), end.date()), by=by, where=conditions, sort="roas", ascending=ascending, top=top
        )
        found = run_query(data, query)
        assert (found.passing, found.total.now.values["spend"] or 0) == (len(expected), chosen["spend"].sum())
        assert [tuple(g.labels.values()) for g in found.groups] == list(
            expected[:top].reset_index()[by].itertuples(False, None)
        )
        assert [g.now.values["roas"] or 0 for g in found.groups] == pytest.approx(
            list(expected["roas"][:top].fillna(0))
        )


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("meta_ko_daily", "--by ad --where spend>=100000 --sort=-roas --top 1", {"ad": "250502_돈아껴", "roas": 3.384}),
        ("meta_age_gender_en.csv", "--by age --where age=65+", {"ctr": 0.0207}),
        ("meta_age_gender_en.csv", "--by Age --where age=18-24", {"Age": "18-24", "ctr": 0.0031}),
        ("meta_age_gender_en.csv", "--by source --where age>=35", {"spend": 10107.98}),
        ("google_ads_keyword_report.csv", "--by match_type --top 1", {"match_type": "Exact match", "spend": 170238.91}),
    ],
)
def test_real_exports_give_their_check_values_by_group(workspace, pallye, name, options, expected):
    pallye("import", shared(f"exports/{name}"), "--campaign", "c")
    [row] = pallye("metrics", "--campaign", "c", "--json", *options.split()).json["rows"]
    assert {key: row[key] for key in expected} == pytest.approx(
        expected, abs=0.005 if "spend" in expected else 5e-4 if "roas" in expected else 5e-5
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--by age", "there is: ad, source, day"),
        ("--where ad=릴스", "겨울 보습 릴스"),
        ("--where spend>10만", "a plain number"),
        ("--where spend", "--where"),
        ("--where month=6월", "2026-06"),
        ("--from 2026-12-02 --to 2026-12-01", "no period"),
        ("--by day --base-from 2026-12-01 --base-to 2026-12-02", "two periods"),
    ],
)
def test_a_bad_query_names_its_cause(workspace, pallye, options, cause):
    result = pallye("metrics", "--campaign", "sample", *options.split())
    assert (result.code, cause in result.err) == (2, True)


def test_a_result_says_what_it_leaves_out(tmp_path):
    rows = synthetic()
    context = room(tmp_path, rows[rows["date"] != "2026-06-10"])
    text = GetMetrics(**ALL, by="day", top=5).measure(context).text
    assert "34개 가운데 앞쪽 날짜 29개는 생략" in text and "데이터가 없는 날: 2026-06-10(수)" in text
    assert "집행 4일" in GetMetrics(**ALL, by="weekday").measure(context).text.split("- 수요일")[1].split("\n")[0]
    with pytest.raises(ToolRefusal, match="female"):
        GetMetrics(**ALL, where=[{"name": "gender", "op": "=", "values": ["여"]}]).run(context)


def test_the_days_of_a_paused_ad_are_not_days_that_it_ran(tmp_path):
    rows = synthetic()
    rows.loc[(rows["ad"] == "제형 컷") & (rows["date"] > "2026-06-08"), "spend"] = 0
    assert GetMetrics(**ALL, by="ad", measures="spend").measure(room(tmp_path, rows)).text.count("집행 8일") == 1


def test_a_group_that_has_no_value_is_counted_and_waste_is_against_the_whole_campaign(tmp_path):
    rows = synthetic()
    rows.loc[rows["ad"] == "할인 배너", "purchases"] = 0
    context = room(tmp_path, rows)
    assert "1개(광고비 " in GetMetrics(**ALL, by="ad", order="cpa", top=1).measure(context).text
    alone, among = (
        {
            fact.value
            for fact in GetMetrics(**ALL, measures="waste", **asked).measure(context).facts
            if fact.subject == "제형 컷" and fact.kind == "value"
        }
        for asked in ({"by": "ad"}, {"where": [{"name": "ad", "op": "=", "values": "제형 컷"}]})
    )
    assert sorted(alone) == pytest.approx(sorted(among))


def test_a_platform_whose_data_ends_early_is_no_alarm_and_does_not_slow_the_pace(tmp_path):
    flat = pd.DataFrame({"date": DAYS, "ad": "a", "spend": 100_000})
    context = room(tmp_path, flat, flat[flat["date"] <= "2026-07-02"])
    assert "이으면 6,200,000원" in CheckPace(campaign="c", start="2026-07-01", end="2026-07-31").measure(context).text
    assert (
        "확정된 것은 없습니다" in ScanChanges(campaign="c", start="2026-07-01", end="2026-07-05").measure(context).text
    )


def test_a_filtered_total_cannot_pass_for_the_campaigns(tmp_path):
    rows = synthetic()
    context, part = room(tmp_path, rows), rows[rows["ad"].str.contains("후기")]["spend"].sum()
    found = GetMetrics(**ALL, where=[{"name": "ad", "op": "contains", "values": ["후기"]}]).measure(context)
    assert not findings(
        context, found, f"후기 묶음의 광고비는 {part:,}원으로 {part / rows['spend'].sum():.1%}입니다 [m1]."
    )
    assert findings(context, found, f"캠페인 전체의 광고비는 {part:,}원입니다 [m1].")
    found = GetMetrics(**ALL, where=[{"name": "weekday", "op": "=", "values": ["토", "Sunday"]}]).measure(context)
    part = rows[rows["date"].dt.day_of_week > 4]["spend"].sum()
    assert not findings(context, found, f"주말 광고비는 {part:,}원입니다 [m1].")
    assert findings(context, found, f"평일 광고비는 {part:,}원입니다 [m1].")


@pytest.mark.parametrize(("last_day", "said"), [("2026-06-28", "meta만"), ("2026-07-03", "같은 날수")])
def test_a_platform_whose_data_ends_early_is_no_drop(tmp_path, last_day, said):
    flat = pd.DataFrame({"date": DAYS, "spend": 1000})
    context = room(tmp_path, flat, flat[flat["date"] <= last_day].assign(spend=2000))
    for tool in (GetMetrics(**WEEKS), ComparePeriods(**WEEKS)):
        found = tool.measure(context)
        assert [fact.value for fact in found.facts if fact.kind == "change"] == [0]
        assert said in found.text


def test_a_day_missing_from_one_period_is_also_compared_without_it(tmp_path):
    flat = pd.DataFrame({"date": DAYS, "spend": 1000})
    text = ComparePeriods(**WEEKS).measure(room(tmp_path, flat[flat["date"] != "2026-07-01"])).text
    assert "광고비(양쪽에 다 있는 날만) 6,000원 → 6,000원" in text


def test_all_clicks_are_named_wherever_they_stand_for_clicks(tmp_path):
    context = room(tmp_path, synthetic().rename(columns={"clicks": "Clicks (all)"}))
    for tool in (GetMetrics(**ALL, by="ad"), ComparePeriods(**WEEKS)):
        found = tool.measure(context)
        assert {fact.basis for fact in found.facts if fact.metric in ("clicks", "ctr", "cpc", "cvr")} == {
            "전체 클릭 기준"
        }
        assert "클릭률(CTR)(전체 클릭 기준)" in found.text
    found = GetMetrics(**ALL, by="ad").measure(context)
    whole, own = (
        next(f.value for f in found.facts if (f.metric, f.subject) == ("clicks", s)) for s in (None, "제형 컷")
    )
    assert not findings(context, found, f"제형 컷의 클릭(전체)은 {own:,.0f}회입니다 [m1].")
    assert findings(context, found, f"제형 컷의 클릭(전체)은 {whole:,.0f}회입니다 [m1].")


def test_pacing_and_the_gap_to_the_goal(tmp_path):
    context = room(tmp_path, pd.DataFrame({"date": DAYS, "spend": 100_000, "revenue": 250_000}))
    text = (
        CheckPace(campaign="c", start="2026-07-01", end="2026-07-31", budget="400만 원", goal="ROAS 300%")
        .measure(context)
        .text
    )
    for part in (
        "남은 날 26일",
        "이으면 3,100,000원",
        "적은 양 900,000원",
        "-50.0%p",
        "모자란 매출 250,000원",
        "ROAS 307.1%",
    ):
        assert part in text
    assert "예산에 닿는 날 2026-08-09" in text
    with pytest.raises(ToolRefusal, match="없는 수치"):
        CheckPace(**ALL, budget="900만 원").run(context)


def test_a_smaller_difference_needs_more_days(tmp_path):
    context, arms = room(tmp_path, synthetic()), {"metric": "cvr", "first": "후기 영상", "second": "제형 컷"}
    small, large = (DaysForTest(**ALL, **arms, difference=size).measure(context).text for size in (0.05, 0.5))
    assert "더 필요합니다" in small and "이미 그만큼" in large


def test_a_scan_finds_what_was_planted_and_nothing_else(tmp_path):
    rows = synthetic()
    rows.loc[(rows["ad"] == "제형 컷") & (rows["date"] >= "2026-07-03"), "clicks"] //= 2
    context = room(tmp_path, rows)
    assert (
        "- 제형 컷, 2026-07-03(금)~2026-07-05(일): 클릭률"
        in ScanChanges(campaign="c", start="2026-07-03", end="2026-07-05").measure(context).text.split("\n")[1]
    )
    assert (
        "확정된 것은 없습니다" in ScanChanges(campaign="c", start="2026-06-29", end="2026-07-02").measure(context).text
    )


def test_a_scan_of_a_long_period_finds_a_single_day(tmp_path):
    rows = synthetic()
    rows.loc[rows["date"] == "2026-06-17", "impressions"] //= 2
    assert "- 전체, 2026-06-17(수): CPM" in ScanChanges(**ALL).measure(room(tmp_path, rows)).text


def test_a_budget_change_gets_a_range_only_where_such_a_budget_was_tried(tmp_path):
    rows = synthetic()
    context, asked = room(tmp_path, rows), {"campaign": "c", "metric": "conversions", "days": 7}
    found, week = BudgetChange(**asked, change=0.2).measure(context).forecast, rows[rows["date"] >= "2026-06-29"]
    assert found.low < 1.2 * week["spend"].sum() / 8 * 0.02 * 0.06 < found.high
    beyond = BudgetChange(**asked, change=2).measure(context)
    assert beyond.forecast is None and "데이터로 알 수 없습니다" in beyond.text


def test_a_share_and_a_filtered_total_belong_to_their_metric_and_subject(tmp_path):
    context = room(tmp_path, rows := synthetic())
    by_ad = rows.groupby("ad")[["spend", "clicks"]].sum().sort_values("spend")
    where = [{"name": "spend", "op": ">", "values": [int(by_ad["spend"].iloc[1])]}]
    [evidence] = GetMetrics.model_validate(ALL | {"by": "ad", "where": where}).run(context)
    ad, shares = by_ad.index[-1], (by_ad / by_ad.sum()).iloc[-1]

    def passes(answer):
        return not findings(context, evidence, f"{answer}입니다 [m1].")

    assert passes(f"{ad}의 광고비 비중은 {shares['spend']:.1%}")
    assert not passes(f"{ad}의 광고비 비중은 {shares['clicks']:.1%}")
    assert not passes(f"{ad}의 클릭률은 {shares['spend']:.1%}")
    assert passes(f"그 소재 2개의 광고비는 {by_ad['spend'].iloc[2:].sum():,}원")
    assert not passes(f"그 소재 2개의 광고비는 {by_ad['spend'].sum():,}원")
