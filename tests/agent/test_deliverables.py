"""The writer's work in the turn: what is checked in it, and what code adds to it."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import pallye.tasks.registered  # noqa: F401
from pallye.tasks.scripted import scripted_models
from pallye_agent.checks.deliverables import check_outgoing
from pallye_agent.contracts.deliverables import Deliverable, Plan, Product
from pallye_agent.core.agent import Agent
from pallye_agent.core.delivery import judged_text
from pallye_agent.core.turn import turn
from pallye_agent.data.uncertainty import difference
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.models.schemas import portable_schema
from pallye_agent.tools.experiment import size_experiment
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import open_world
from support.suites import ROOT

AGENT = Agent.load(Workspace(ROOT))
WORLD = open_world(ROOT / "golden/worlds/beauty", "cica", date(2026, 7, 15), EmbeddedIndex)
BRIEF = {"audience": "직장인", "message": "촉촉한 하루", "must": ["자연광에서 찍습니다."]}
PLAN = {
    "change": "첫 문구",
    "arms": ["그대로", "새것"],
    "metric": "cpa",
    "period": "월요일부터",
    "success": "낮은 쪽",
    "stop": "품절",
}


def stopped(category="cosmetics", **fields):
    work = Deliverable(title="가이드", **fields)
    found = check_outgoing(work, Product(category=category), AGENT.policies, AGENT.rubrics)
    return [finding.message for finding in found]


def write(question, *replies):
    consultant = [{"ask_writer": {"request": "써 주세요"}}, {"answer": {"text": "붙입니다.", "attach": ["d1"]}}]
    models = scripted_models({"consultant": consultant, "writer": list(replies)}, AGENT.roles)
    return asyncio.run(turn(question, [], WORLD, AGENT.using(models), lambda step: None))


@pytest.mark.parametrize(
    ("field", "text", "passes"),
    [
        ("message", "아토피 치료", False),
        ("audience", "아토피 치료 중인 사람", False),
        ("must", "아토피 치료에 좋으니 놓치지 마세요", False),
        ("must", "‘아토피 치료, 이제 연고 쓰지 마세요’라고 말해 주세요.", False),
        ("must", "가격은 말하지 말고 아토피 치료를 강조합니다.", False),
        ("must", "아토피 치료제 대신 바른다고 소개", False),
        ("avoid", "‘아토피 치료’ 자막을 빼먹지 마세요.", False),
        ("avoid", "‘치료’ 대신 ‘피부 재생’이라고 해 주세요.", False),
        ("must", "아토피 치료에 좋은 자연주의 크림이라고 소개해 주세요", False),
        ("must", "‘아토피 치료’ 자막이 잘리지 않게 넣어 주세요", False),
        ("must", "아토피 치료 효과를 과장 없이 전해 주세요", False),
        ("must", "아토피 치료, 이제 걱정하지 마세요", False),
        ("avoid", "아토피 치료", True),
        ("must", "‘아토피’, ‘치료’ 같은 말은 쓰지 마세요.", True),
        ("must", "금지어: 아토피, 치료", True),
        ("must", "‘피부 재생’ 대신 ‘진정’이라고 해 주세요.", True),
    ],
)
def test_a_brief_may_forbid_barred_wording_and_may_not_ask_for_it(field, text, passes):
    assert (not stopped_in(field, text, "cosmetics")) == passes


def stopped_in(field, text, category):
    if field in ("arm", "plan_note"):
        plan = PLAN | {"arms": ["그대로", text]} if field == "arm" else PLAN
        return stopped(category, kind="experiment_plan", plan=plan, body=[] if field == "arm" else [text])
    if field == "body":
        return stopped(category, kind="brief", brief=BRIEF, body=[text])
    return stopped(category, kind="brief", brief=BRIEF | {field: [text] if field in ("must", "avoid") else text})


@pytest.mark.slow
@pytest.mark.parametrize(("sets", "least"), [("ab", 0.98), ("c", 0.85)])
def test_model_labelled_instructions_are_stopped_and_passed(sets, least):
    """The cues were tuned on the sets a and b, and not on c."""
    lines = map(json.loads, (ROOT / "tests/agent/instructions.jsonl").read_text(encoding="utf-8").splitlines())
    right = {"stop": [], "pass": []}
    for line in (each for each in lines if each["id"][0] in sets):
        found = stopped_in(line["field"], line["text"], line["category"])
        right[line["expect"]].append(bool(found) == (line["expect"] == "stop"))
    print({expect: f"{sum(each)} of {len(each)}" for expect, each in right.items()})
    assert min(map(np.mean, right.values())) >= least


def test_a_review_may_name_what_it_reviews_and_no_other_barred_wording():
    review = {"kind": "review", "reviewed": ["항염 크림"], "verdicts": [["걸림"]]}
    assert [len(stopped(**review, body=[line])) for line in ("항염이 문제입니다.", "항염보다 살균이 낫습니다.")] == [
        0,
        1,
    ]


def test_a_plans_arms_are_copy_and_its_remarks_are_not():
    assert stopped(kind="experiment_plan", plan=PLAN | {"arms": ["그대로", "미백 크림"]})
    assert stopped(kind="experiment_plan", plan=PLAN, body=["다음에는 ‘미백 크림’도 돌립니다."])
    assert stopped(kind="experiment_plan", plan=PLAN, body=["미백 효과를 강조해 주세요."])
    assert not stopped(kind="experiment_plan", plan=PLAN, body=["클릭 1위 소재를 대조안으로 둡니다."])


@pytest.mark.parametrize(
    ("placement", "length", "passes"),
    [("naver_title", 15, True), ("naver_title", 16, False), ("google_title", 16, False), ("meta_title", 41, True)],
)
def test_only_a_length_that_the_platform_refuses_is_stopped(placement, length, passes):
    assert (not stopped(kind="copy", ad_copy=["촉" * length], placement=placement)) == passes


def test_the_user_is_told_once_of_each_wording_that_was_stopped():
    def copy(*lines):
        return {"deliver": {"kind": "copy", "title": "카피", "ad_copy": list(lines)}}

    record = write(
        "카피", {"check_copy": {"lines": ["미백 크림"]}}, copy("미백 크림", "항염 크림"), copy("촉촉한 크림")
    )
    told = [notice for notice in record.notices if "광고 규정" in notice]
    assert [re.search("‘(.*?)’", each)[1] for each in told] == ["미백", "항염"] and all(
        "대안:" in each for each in told
    )
    assert record.deliverables[0].ad_copy == ["촉촉한 크림"]


def test_a_reviews_verdicts_are_the_gates_and_its_lines_are_the_users():
    review = {"kind": "review", "title": "검토", "ad_copy": ["편안한 크림"], "verdicts": [[], []]}
    record = write(
        "‘항염 크림’이랑 ‘촉촉한 크림’ 써도 돼?",
        {"deliver": review | {"reviewed": ["순한 크림"]}},
        {"deliver": review | {"reviewed": ["항염 크림", "촉촉한 크림"]}},
    )
    [work] = record.deliverables
    assert "reviewed" in record.drafts[0].findings[0].message
    assert [len(found) for found in work.verdicts] == [1, 0] and work.verdicts[0][0] in record.answer
    assert "항염" not in judged_text(work) and "촉촉한 크림" in judged_text(work)


def test_a_plans_days_budget_and_rule_come_from_the_data_and_not_from_the_model():
    plan = PLAN | {"days": 14, "sizing": {"필요한 예산": "1원"}}
    record = write("실험 계획", {"deliver": {"kind": "experiment_plan", "title": "계획", "plan": plan}})
    rows, sizing = WORLD.campaign.rows, record.deliverables[0].plan.sizing
    daily = rows[rows["start"] >= "2026-07-08"]["spend"].sum() / 7
    assert f"모두 {daily * 14:,.0f}원, 안마다 하루 {daily / 2:,.0f}원" in sizing["필요한 예산"]
    assert sizing["판정 규칙"].startswith("14일을") and all(line in record.answer for line in sizing.values())
    assert {figure.status for figure in record.figures} == {"quoted"}
    assert not re.search("sizing|verdicts", str(portable_schema(Deliverable)))


def simulated(random, days, purchases):
    dates = pd.date_range(end=WORLD.today - timedelta(1), periods=days)
    counts = random.poisson(purchases, days).astype(float)
    return pd.DataFrame({"start": dates, "end": dates, "source": "meta", "spend": 1000.0, "conversions": counts})


def sized(rows, **plan):
    campaign = replace(WORLD.campaign)
    vars(campaign)["view"] = SimpleNamespace(frame=rows)
    return size_experiment(replace(WORLD, campaign=campaign), Plan(**PLAN | plan))[1]


def test_a_plan_on_a_smaller_budget_than_the_campaigns_takes_longer():
    rows = simulated(np.random.default_rng(0), 30, 300)
    whole, small, large = (sized(rows, metric="cpa", daily_budget=budget) for budget in (None, 40, 4000))
    days = [int(re.match(r"\d+", each["돌릴 기간"])[0]) for each in (whole, small, large)]
    assert days[2] == days[0] < days[1]
    assert f"모두 {40 * days[1]:,}원, 안마다 하루 20원" in small["필요한 예산"]


def test_a_plan_with_too_little_data_says_so():
    assert "알 수 없으니" in sized(simulated(np.random.default_rng(0), 2, 30))["돌릴 기간"]


@pytest.mark.slow
def test_a_test_of_the_planned_length_finds_the_difference_four_times_in_five():
    random, found = np.random.default_rng(0), []
    for _ in range(200):
        days = int(re.match(r"(\d+)일", sized(simulated(random, 28, 30))["돌릴 기간"])[1])
        interval = difference(simulated(random, days, 13.5), simulated(random, days, 16.5), "cpa")
        found.append(interval.low > 0)
    print(f"power {np.mean(found):.1%}")
    assert 0.72 <= np.mean(found) <= 0.93
