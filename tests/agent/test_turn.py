import asyncio
import json
import re
import threading
import time
from dataclasses import replace
from datetime import date

import pytest

import pallye.tasks.registered  # noqa: F401
from pallye.tasks.scripted import scripted_models
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.prose import check_prose
from pallye_agent.core.agent import Agent
from pallye_agent.core.turn import turn
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.models.calls import open_model
from pallye_agent.tools.arithmetic import Calculate
from pallye_agent.tools.room import latest_weeks
from pallye_agent.tools.tool import ToolContext, ToolRefusal
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Generation
from pallye_agent.workspace.world import open_world
from support.stub import Status
from support.suites import RIGHT, ROOT, WEEK, grade

AGENT = Agent.load(Workspace(ROOT))
WORLD = open_world(ROOT / "golden/worlds/beauty", "suncream", date(2026, 7, 15), EmbeddedIndex)
LOOK = {"get_metrics": WEEK}
BOTH = {"ask_analyst": {"request": "분석"}, "ask_strategist": {"request": "가설"}}
HYPOTHESIS = {
    "action": "첫 3초를 바꾼다.",
    "reason": "소재 피로입니다 [s1].",
    "metric": "ctr",
    "forecast": "s2",
    "evidence": ["s1"],
}


def answer(text, **more):
    return {"answer": {"text": text, **more}}


def strategist(**changes):
    return [
        {"search_knowledge": {"shelf": "cards", "query": "피로"}},
        {"forecast_range": {"campaign": "suncream", "metric": "ctr", "days": 7, "card": "s1"}},
        {"report": {"hypotheses": [HYPOTHESIS | changes]}},
    ]


def configured(**settings):
    return replace(AGENT, settings=AGENT.settings.model_copy(update=settings))


def play(script=None, *, served=None, judge=None, history=(), emit=lambda step: None, **limits):
    """`script` gives roles scripted replies, and `served` gives others a model by name."""
    models = scripted_models(script, AGENT.roles) if script is not None else {}
    models |= {role: open_model(name) for role, name in (served or {}).items()}
    models |= {"judge": open_model(judge)} if judge else {}
    agent = configured(limits=AGENT.limits.model_copy(update=limits)).using(models)
    return asyncio.run(turn("지난주 어때?", history, WORLD, agent, emit))


def failures(record):
    return [finding.failure for finding in record.findings]


def test_a_quick_lookup_needs_no_specialist():
    steps = []
    record = play({"consultant": [LOOK, answer(RIGHT)]}, emit=steps.append)
    assert (record.answer, record.degraded, record.usage.calls) == (RIGHT, False, 2)
    assert [step.status for step in steps if step.kind == "tool"] == ["unfinished", "done"]


def test_the_latest_week_and_a_follow_up_on_it_take_one_call_each(stub):
    model = stub.serve("m", lambda request: answer("지난주 ROAS는 199.7%입니다 [c4]."))
    first = play(served={"consultant": model})
    assert re.search(r"\[c4\] 지난주 .*ROAS 199.7%.*\n\[c5\] 지지난주 ", stub.requests[0].messages[0]["content"])
    second = play({"consultant": [answer("지지난주 ROAS 304.6%보다 104.9%p 낮습니다 [c5][p1].")]}, history=[first])
    assert [(record.usage.calls, record.findings) for record in (first, second)] == [(1, [])] * 2
    assert [(item.id, item.tool) for item in first.evidence[1:]] == [("c4", "get_metrics")]
    assert "mental_arithmetic" in failures(play({"consultant": [answer("지난주 ROAS는 304.6%입니다 [c5].")]}))


def test_a_room_whose_data_ended_long_ago_shows_its_last_days_and_not_last_week():
    weeks = latest_weeks(ToolContext(replace(WORLD, today=date(2026, 9, 1)), None, []))
    assert {word: str(item.facts[0].end) for word, item in weeks.items()} == {
        "데이터의 마지막 7일": "2026-07-14",
        "그 전 7일": "2026-07-07",
    }


@pytest.mark.parametrize(
    ("look", "findings", "calls"),
    [(LOOK, [], 3), (LOOK, ["보기도 전에 씁니다."], 5), ({"get_metrics": WEEK | {"by": "없는 열"}}, [], 5)],
)
def test_the_analyst_passes_results_on_unread_only_if_they_came_and_it_claims_nothing(look, findings, calls):
    analyst = [look | {"report": {"findings": findings}}, LOOK, {"report": {"findings": ["조회했습니다 [a1]."]}}]
    consultant = [{"ask_analyst": {"request": "분석"}}, answer(RIGHT.replace("m1", "a1"))]
    record = play({"consultant": consultant, "analyst": analyst})
    assert (record.usage.calls, record.degraded, record.findings) == (calls, False, [])


def test_on_its_last_step_a_role_can_only_hand_over_and_the_consultant_keeps_a_step(stub):
    def respond(request):
        if request.tools == ["report"]:
            return {"report": {"findings": ["조회했습니다 [a1]."]}}
        if request.tools == ["answer"]:
            return answer(f"{RIGHT.replace('m1', 'a1')} 업계 평균은 250%입니다.")
        return {"ask_analyst": {"request": "분석"}} if "answer" in request.tools else LOOK

    record = play(served=dict.fromkeys(AGENT.roles, stub.serve("m", respond)), steps=4)
    assert (record.usage.calls, record.fallback, record.missing) == (4, None, {})
    assert record.body == RIGHT.replace("m1", "a1")


def test_a_failed_draft_goes_back_and_both_drafts_are_kept():
    record = play({"consultant": [LOOK, answer("ROAS는 250%입니다 [m1]."), answer(RIGHT)]})
    assert (record.answer, record.degraded, record.first_draft_failed) == (RIGHT, False, True)
    assert [bool(draft.findings) for draft in record.drafts] == [True, False]


def test_after_two_redrafts_the_failing_part_is_withheld_and_the_answer_says_so():
    record = play({"consultant": [LOOK, answer(f"{RIGHT} 업계 평균은 250%입니다.")]})
    assert len(record.drafts) == 3
    assert record.degraded
    assert record.body == RIGHT
    assert "250" not in record.answer
    assert "빼고" in record.notices[0]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (answer("ROAS는 250%입니다."), "withheld"),
        (answer(""), "withheld"),
        ('{"name": "get_metrics", "arguments": {"campaign": "suncream"}}', "format_failure"),
        (answer('<tool_call>{"name": "get_metrics"}</tool_call>'), "withheld"),
        ({"answer": {"text": "안녕하세요", "mood": "good"}}, "format_failure"),
        (LOOK, "step_cap"),
    ],
)
def test_when_nothing_can_be_delivered_the_lookup_agent_answers(reply, reason):
    record = play({"consultant": [reply]}, steps=5)
    assert record.fallback == reason
    assert "조회만" in record.answer
    assert "get_metrics" not in record.answer
    assert record.usage.calls <= 5


def test_the_lookup_agents_answer_passes_the_gates():
    record = play()
    assert record.fallback == "no_model"
    assert "ROAS 204.2%" in record.answer
    assert check_prose(record.answer, CheckContext(record.evidence, [])) == []


def test_a_call_for_another_campaign_is_refused_and_recorded():
    record = play({"consultant": [{"get_metrics": WEEK | {"campaign": "cica"}}, answer("볼 수 없습니다.")]})
    assert failures(record) == ["anchor_drift"]
    assert [item.id for item in record.evidence] == ["c1"]


def test_a_follow_up_cites_earlier_evidence_in_one_call(stub):
    first = play({"consultant": [LOOK, answer(RIGHT)]})
    model = stub.serve("m", lambda request: answer("ROAS 199.7% [p1]"))
    record = play(served={"consultant": model}, history=[first])
    assert (record.answer, record.usage.calls, record.findings) == ("ROAS 199.7% [p1]", 1, [])
    system, _, earlier, _ = (message["content"] for message in stub.requests[0].messages)
    assert "[p1] 2026-07-06(월)~2026-07-12(일) 성과 (2026-07-15에 조회)" in system
    assert earlier == "지난주 ROAS는 199.7%입니다 [p1]."
    assert [item.id for item in record.evidence] == ["c1", "p1"]


def test_an_earlier_id_holds_until_the_turn_issues_it_again():
    first = play({"consultant": [LOOK, answer(RIGHT)]})
    assert not play({"consultant": [answer(RIGHT)]}, history=[first]).findings
    before = {"get_metrics": WEEK | {"start": "2026-06-29", "end": "2026-07-05"}}
    both = "ROAS는 전주 304.6%에서 지난주 199.7%로 내렸습니다 [m1][p1]."
    assert not play({"consultant": [before, answer(both)]}, history=[first]).findings
    assert "mental_arithmetic" in failures(play({"consultant": [before, answer(RIGHT)]}, history=[first]))


def test_evidence_of_an_earlier_day_keeps_its_date_and_is_no_longer_last_week():
    first, later = play({"consultant": [LOOK, answer(RIGHT)]}), replace(WORLD, today=date(2026, 7, 22))

    def ask(text):
        return asyncio.run(
            turn(
                "다시 말해줘", [first], later, AGENT.using(scripted_models({"consultant": [answer(text)]}, AGENT.roles))
            )
        )

    assert "2026-07-15에 조회한 근거" in ask("7월 6일~12일 ROAS는 199.7%입니다 [p1].").answer
    assert "mental_arithmetic" in failures(ask("지난주 ROAS는 199.7%입니다 [p1]."))


def test_a_comparisons_verdict_is_printed_beside_the_first_sentence_that_cites_it():
    days = {"campaign": "suncream", "start": "2026-07-10", "end": "2026-07-12"}
    compare = {"compare_ads": days | {"metric": "cpa", "first": "물놀이 릴스", "second": "성분 카드"}}
    text = "성분 카드가 유의하게 이겼습니다 [a1]. 〔확정〕 바로 옮기세요 [a1]."
    analyst = [compare, {"report": {"findings": ["비교했습니다 [a1]."]}}]
    record = play({"consultant": [{"ask_analyst": {"request": "비교"}}, answer(text)], "analyst": analyst})
    assert record.body == text.replace("〔확정〕", "〔CPA: 판단하기에는 이릅니다〕 (확정)")


def test_each_delivered_figure_is_recorded_with_what_it_is():
    text = "**지난주** ROAS는 199.7%로 목표보다 80.3%p 낮습니다 [m1]. "
    text += "예산을 30% 줄이세요 [plan]. 전환율이 45% 올랐습니다 [general]."
    record = play({"consultant": [LOOK, answer(text)]})
    figures = [(record.answer[each.start : each.end], each.status) for each in record.figures]
    assert figures == [("199.7%", "measured"), ("80.3%p", "derived"), ("30%", "plan"), ("45%", "general")]
    assert record.figures[0].detail == "캠페인 전체의 2026년 7월 6일~12일 ROAS: 199.7%"
    assert "데이터로 확인한 것이 아닙니다" in record.notices[0]


def test_a_model_with_no_tool_calls_gets_the_tools_as_a_schema(stub):
    def reply(request):
        name, arguments = (
            ("answer", {"text": RIGHT}) if "get_metrics의 결과" in request.question else ("get_metrics", WEEK)
        )
        return json.dumps({"calls": [{"tool": name, "arguments": arguments}]})

    models = {"consultant": open_model(stub.serve("m", reply))}
    agent = configured(generation={"default": Generation(tool_mode="json")}).using(models)
    record = asyncio.run(turn("지난주 어때?", [], WORLD, agent))
    assert (record.answer, record.findings) == (RIGHT, [])
    last = stub.requests[-1]
    assert (last.tools, [message["role"] for message in last.messages]) == ([], ["system", "user", "assistant", "user"])
    calls = last.body["response_format"]["json_schema"]["schema"]["properties"]["calls"]["items"]["anyOf"]
    assert {"get_metrics", "answer"} <= {call["properties"]["tool"]["enum"][0] for call in calls}
    assert play(served={"consultant": "openai-api/stub/m"}).fallback == "format_failure"


def test_specialists_run_side_by_side_and_the_strategist_can_wait_for_the_analyst(stub):
    both_started = threading.Barrier(2, timeout=10)

    def specialist(request):
        is_strategist = "wait_for_analyst" in request.tools
        if not request.after_tool:
            both_started.wait()
            return {"wait_for_analyst": {}} if is_strategist else LOOK
        finding = "분석을 받았습니다 [a1]." if is_strategist else "ROAS는 199.7%입니다 [a1]."
        return {"report": {"findings": [finding]}}

    served = dict.fromkeys(("analyst", "strategist"), stub.serve("m", specialist))
    record = play({"consultant": [BOTH, answer("ROAS는 199.7%입니다 [a1].")]}, served=served)
    assert not record.degraded
    assert "ROAS는 199.7%입니다" in stub.requests[-1].messages[-1]["content"]


@pytest.mark.parametrize(
    ("respond", "reason"),
    [
        (lambda request: time.sleep(2), "timed_out"),
        (lambda request: Status(400), "unreachable"),
        (lambda request: LOOK, "step_cap"),
        (lambda request: "분석 결과입니다", "format_failure"),
    ],
)
def test_a_specialist_that_fails_leaves_a_partial_answer_that_says_so(stub, respond, reason):
    script = {"consultant": [BOTH, answer("가설입니다.", attach=["h1"])], "strategist": strategist()}
    seconds = 0.7 if reason == "timed_out" else 30
    record = play(script, served={"analyst": stub.serve("m", respond)}, specialist_seconds=seconds, specialist_steps=4)
    assert record.missing == {"analyst": reason}
    assert "빠진 부분: 상세 분석" in record.answer
    assert len(record.hypotheses) == 1


def test_tokens_and_time_are_capped(stub):
    looping = dict.fromkeys(AGENT.roles, stub.serve("loop", lambda request: LOOK))
    assert play(served=looping, tokens=200).fallback == "token_cap"
    stalling = stub.serve("stall", lambda request: time.sleep(3) if request.after_tool else LOOK)
    assert play(served={"consultant": stalling}, turn_seconds=1.5).fallback == "timed_out"


def test_a_hypothesis_is_shown_with_the_tools_own_range():
    script = {"consultant": [{"ask_strategist": {"request": "가설"}}, answer("권합니다.", attach=["h1"])]}
    record = play(script | {"strategist": strategist()})
    assert record.evidence[-1].forecast.summary in record.answer
    assert "심사 모델의 검토는 받지 않았습니다" in record.answer


@pytest.mark.parametrize(
    ("changes", "failure"),
    [
        ({"forecast": "s1"}, "point_forecast"),
        ({"metric": "roas"}, "point_forecast"),
        ({"evidence": ["s9"]}, "fabricated_evidence"),
        ({"reason": "클릭률이 77% 떨어졌습니다."}, "mental_arithmetic"),
    ],
)
def test_a_hypothesis_that_fails_a_gate_never_reaches_the_user(changes, failure):
    script = {"consultant": [{"ask_strategist": {"request": "가설"}}, answer("권합니다.", attach=["h1"])]}
    record = play(script | {"strategist": strategist(**changes)})
    assert failure in failures(record)
    assert (record.hypotheses, record.degraded) == ([], True)


@pytest.mark.parametrize(("reply", "kept"), [(grade(5), 1), (grade(2), 0), ("훌륭합니다", 0), (Status(400), 0)])
def test_the_inline_judge_lets_a_hypothesis_through_only_with_a_passing_score(stub, reply, kept):
    script = {"consultant": [{"ask_strategist": {"request": "가설"}}, answer("권합니다.", attach=["h1"])]}
    record = play(script | {"strategist": strategist()}, judge=stub.serve("judge", lambda request: reply))
    assert len(record.hypotheses) == kept
    assert "첫 3초를 바꾼다" in stub.requests[0].exhibit["answer"]


@pytest.mark.parametrize(
    ("line", "sponsored", "delivered"),
    [
        ("자외선 차단, 가볍게", False, True),
        ("영상 재생 버튼을 눌러 보세요", False, True),
        ("피부 재생까지 한 번에", False, False),
        ("미백까지 챙기는 선크림", False, False),
        ("#광고 가벼운 선크림", True, True),
        ("가벼운 선크림 #여름 #광고", True, False),
        ("만족도 98%의 선크림", False, False),
    ],
)
def test_copy_that_breaks_a_rule_is_withheld_line_by_line(line, sponsored, delivered):
    work = {"kind": "copy", "title": "카피", "ad_copy": ["#광고 백탁 없이 산뜻하게", line], "sponsored": sponsored}
    consultant = [{"ask_writer": {"request": "카피"}}, answer("피부 재생은 쓸 수 없는 표현입니다.", attach=["d1"])]
    record = play({"consultant": consultant, "writer": [{"deliver": work}]})
    assert "백탁 없이 산뜻하게" in record.answer
    assert (line in record.answer, record.degraded) == (delivered, not delivered)


def test_a_figure_that_a_model_typed_does_not_come_back_as_evidence():
    invented = {"calculate": {"operation": "add", "first": "777원", "second": "777원"}}
    record = play({"consultant": [invented, answer("합은 1,554원입니다 [m1].")]})
    assert record.fallback == "withheld"


@pytest.mark.parametrize(
    ("operation", "first", "second"),
    [("add", "199.7%", "280%"), ("add", "8,957원", "8,957원"), ("divide", "8,957원", "1.1일")],
)
def test_calculate_refuses_to_add_ratios_or_to_take_a_number_from_nowhere(operation, first, second):
    record = play(
        {"consultant": [LOOK, {"calculate": {"operation": operation, "first": first, "second": second}}, answer(RIGHT)]}
    )
    assert [step.status for step in record.steps if step.name == "calculate"] == ["failed"]
    assert "8,957원" in record.evidence[-1].text


def test_calculate_works_on_figures_that_are_grounded():
    gap = {"calculate": {"operation": "compare", "first": "199.7%", "second": "280%"}}
    record = play({"consultant": [LOOK, gap, answer("목표보다 80.3%p 낮습니다 [m2].")]})
    assert (failures(record), record.degraded) == ([], False)


@pytest.mark.parametrize(
    ("first", "second", "product"),
    [
        ("80건", "5,000원", "400,000원"),
        ("20%", "5,000원", "1,000원"),
        ("20%", "80명", "16명"),
        ("7일", "80건", "560건"),
        ("-84.4%p", "50%", "-42.2%p"),
    ],
)
def test_a_product_has_the_amount_s_unit_in_either_order(first, second, product):
    context = ToolContext(None, CheckContext([], [f"{first} 그리고 {second}"]), [])
    for one, other in ((first, second), (second, first)):
        [found] = Calculate(operation="multiply", first=one, second=other).run(context)
        assert found.text.endswith(f"= {product}")


def calculated(operation, first, second):
    context = ToolContext(None, CheckContext([], ["구매 80건, 클릭 80회, 광고비 400,000원, 마진 38%"]), [])
    return Calculate(operation=operation, first=first, second=second).run(context)[0].text


def test_a_result_has_a_unit_that_means_something():
    assert calculated("divide", "80건", "4일") == "80건 ÷ 4일 = 20건"
    assert calculated("divide", "400,000원", "2개월").endswith("= 200,000원")
    assert calculated("divide", "400,000원", "80건").endswith("= 5,000원")
    assert "100% ÷ 38% = 263.2%" in calculated("divide", "100%", "38%")
    with pytest.raises(ToolRefusal, match="단위"):
        calculated("divide", "80건", "400,000원")


def visual(**changes):
    return {"kind": "funnel", "evidence": "m1", "title": "퍼널", "conclusion": "클릭에서 많이 빠집니다."} | changes


def test_a_charts_numbers_come_from_its_evidence():
    record = play({"consultant": [LOOK, answer(RIGHT, visuals=[visual()])]})
    [chart] = record.charts
    assert all(f"{point.label} {point.value:,.0f}" in record.evidence[-1].text for point in chart.plot.points)
    assert "2026-07-06" in chart.plot.period and chart.plot.unit and chart.plot.source


@pytest.mark.parametrize(
    ("changes", "failure"),
    [
        ({"evidence": "m9"}, "fabricated_evidence"),
        ({"kind": "over_time"}, "format_failure"),
        ({"conclusion": "전환율이 77%입니다."}, "mental_arithmetic"),
    ],
)
def test_a_bad_chart_is_withheld_and_the_text_is_kept(changes, failure):
    record = play({"consultant": [LOOK, answer(RIGHT, visuals=[visual(**changes)])]})
    assert (record.charts, record.body, set(failures(record))) == ([], RIGHT, {failure})
