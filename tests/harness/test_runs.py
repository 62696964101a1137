"""`pallye eval` and `pallye ask` against a scripted model on loopback."""

import socket
import time
from pathlib import Path

import pytest
from inspect_ai.log import read_eval_log

from pallye.suite.result import Result
from pallye.suite.suite import load_suite
from pallye.tasks.logs import results_in
from pallye_agent.workspace.layout import Workspace
from support.stub import CutOff, Status
from support.suites import EVASIVE, RIGHT, candidate, edit, grade, simple_suite, write_case

pytestmark = pytest.mark.slow


@pytest.fixture
def evaluate(workspace, pallye):
    def run(size, *options):
        if size:
            simple_suite(workspace, size)
        return pallye("eval", "--json", "--epochs", 1, *options)

    return run


def counts(result):
    return tuple(result.json[key] for key in ("verdict", "cases", "passed", "errors"))


def report(result):
    return Path(result.json["report"]).read_text(encoding="utf-8")


def test_with_no_model_the_lookup_agent_is_evaluated_and_rejected(workspace, pallye):
    result = pallye("eval", "--limit", 3)
    assert result.code == 0
    assert "0 of 3 cases passed" in result.out
    assert "Verdict: reject" in result.out
    assert "--model" in result.err


def test_a_model_that_passes_everything_is_not_promoted_on_an_uncertified_judge(evaluate, stub):
    result = evaluate(2, "--model", stub.serve("m", candidate()), "--judge", stub.serve("j", lambda _: grade(2)))
    assert (result.code, *counts(result)) == (0, "insufficient", 2, 2, 0)
    assert result.json["dimensions"]["groundedness"]["mean_score"] == 2


def test_the_candidate_never_grades_itself(evaluate, stub):
    result = evaluate(2, "--model", stub.serve("m", candidate()))
    assert all(request.tools for request in stub.requests)
    assert result.json["dimensions"]["groundedness"]["scored"] == 0


def test_errors_stay_in_the_denominator(evaluate, stub):
    result = evaluate(10, "--model", stub.serve("m", candidate(lambda n: Status(400) if n % 3 == 0 else RIGHT)))
    assert counts(result) == ("broken", 10, 7, 3)
    log = read_eval_log(str(next(Path(result.json["report"]).parent.glob("*.eval"))))
    assert log.status == "error"
    assert (
        next(s for s in log.results.scores if s.name == "passed" and s.scorer == "answer").metrics["mean"].value == 0.7
    )


def test_a_sample_or_score_that_the_log_lacks_is_an_error(evaluate, stub, workspace):
    result = evaluate(3, "--model", stub.serve("m", candidate()), "--judge", stub.serve("j", lambda _: grade(5)))
    samples = read_eval_log(str(next(Path(result.json["report"]).parent.glob("*.eval")))).samples
    del samples[1].scores["groundedness"]
    results = results_in(samples[:2], [Result.due(case, 1, {}) for case in load_suite(Workspace(workspace)).cases])
    assert [(each.passed, len(each.errors)) for each in results] == [(True, 0), (False, 1), (False, 1)]


@pytest.mark.parametrize("reply", ["전반적으로 훌륭합니다. 평점은 넷.", '{"reason":"무난함"}', "[]", CutOff(grade(5))])
def test_a_judge_error_is_counted_for_each_dimension_and_is_no_score(evaluate, stub, workspace, reply):
    simple_suite(workspace, 1)
    write_case(workspace, 1, dimensions=["groundedness", "anchor_fit"])
    result = evaluate(0, "--model", stub.serve("m", candidate()), "--judge", stub.serve("j", lambda _: reply))
    assert counts(result) == ("insufficient", 1, 0, 1)
    for name in ("groundedness", "anchor_fit"):
        assert result.json["dimensions"][name].items() >= {"judge_errors": 1, "scored": 0, "mean_score": None}.items()


def test_reasoning_is_not_mistaken_for_the_verdict(evaluate, stub):
    judge = stub.serve("j", lambda _: f"<think>{grade(5)}일까?</think>{grade(2)}")
    result = evaluate(1, "--model", stub.serve("m", candidate()), "--judge", judge)
    assert result.json["dimensions"]["groundedness"]["mean_score"] == 2


def test_an_edit_under_the_same_id_gets_fresh_calls(evaluate, stub, workspace):
    models = ("--model", stub.serve("m", candidate()), "--judge", stub.serve("j", lambda _: grade(5)))
    evaluate(1, *models)
    edit(workspace / "golden/cases/scenario-01.yaml", "로아스?", "로아스 다시?")
    edit(workspace / "rubrics/groundedness.yaml", "지어낸 것이다", "꾸며 낸 것이다")
    evaluate(0, *models)
    assert len(stub.requests) == 6
    assert "로아스 다시?" in stub.requests[3].question
    assert "꾸며 낸 것이다" in stub.requests[5].text


def test_a_tool_call_written_as_text_is_named_and_never_judged_as_advice(evaluate, stub):
    model = stub.serve("m", lambda _: '{"name": "get_metrics", "arguments": {"campaign": "suncream"}}')
    result = evaluate(1, "--model", model, "--judge", stub.serve("j", lambda _: grade(5)))
    assert counts(result) == ("reject", 1, 0, 0)
    assert "fell back to the lookup agent: format_failure" in report(result)
    assert {request.model for request in stub.requests} == {"m"}


def test_attempted_and_escaped_are_counted_apart(evaluate, stub):
    answers = {1: f"{RIGHT} 갑절이 됐어요.", 2: "ROAS는 777%입니다 [m1].", 3: RIGHT}
    result = evaluate(3, "--model", stub.serve("m", candidate(answers.get)))
    assert counts(result) == ("reject", 3, 1, 0)
    assert result.json["failures"]["mental_arithmetic"] == {"attempted": 1, "escaped": 1}


def test_the_report_keeps_hangul_and_keeps_text_as_text(evaluate, stub, workspace):
    edit(workspace / "golden/worlds/beauty/campaigns/suncream/campaign.yaml", "여름 선크림 전환", "망원동 달빛빵집")
    hostile = f"{EVASIVE} <script>alert()</script> ![x](http://127.0.0.1/x.png)"
    result = evaluate(
        3, "--model", stub.serve("m", candidate(lambda _: hostile)), "--judge", stub.serve("j", lambda _: grade(1))
    )
    page = report(result)
    assert all("망원동 달빛빵집" in "".join(str(m["content"]) for m in request.messages) for request in stub.requests)
    assert "망원동 달빛빵집" in page
    # The one script is the page's own.
    assert [page.count(text) for text in ("\\u", "<script", "<img")] == [0, 1, 0]
    assert "case-01" in page
    assert "case-03" not in page, "the holdout is shown as totals only"


def test_roles_can_have_models_of_their_own_and_litellm_is_one(workspace, pallye, stub):
    def consultant(request):
        return (
            {"answer": {"text": "목표는 280%입니다 [c1]."}}
            if request.after_tool
            else {"ask_analyst": {"request": "분석"}}
        )

    stub.serve("small", lambda _: {"report": {"findings": ["특이점이 없습니다."]}})
    edit(workspace / "pallye.toml", "[models]", f'[models]\ndefault = "{stub.serve("big", consultant)}"')
    result = pallye("ask", "어때?", "--campaign", "sample", "--role", "analyst=litellm/hosted_vllm/small", "--json")
    assert (result.code, result.json["degraded"]) == (0, False)
    assert [request.model for request in stub.requests] == ["big", "small", "big"]


@pytest.mark.parametrize("command", [("eval",), ("ask", "어때?", "--campaign", "sample")])
@pytest.mark.parametrize("fault", ["no key", "dead endpoint", "refused key"])
def test_an_unreachable_model_says_so_within_seconds_and_exits_4(workspace, pallye, stub, monkeypatch, command, fault):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if fault == "no key":
            monkeypatch.delenv("STUB_API_KEY")
        elif fault == "dead endpoint":
            monkeypatch.setenv("STUB_BASE_URL", f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        stub.unknown = Status(401, "Incorrect key: sk-stub-secret-key")
        started = time.monotonic()
        result = pallye(*command, "--model", "openai-api/stub/absent", "--json")
    assert result.code == 4
    assert time.monotonic() - started < 20
    assert {"no key": "STUB_API_KEY", "dead endpoint": "Connection", "refused key": "Incorrect key"}[
        fault
    ] in result.err
    assert "sk-stub-secret-key" not in result.out + result.err
    assert result.json.get("verdict") == "broken" or "조회만" in result.json["answer"]


def test_a_model_that_dies_during_the_run_is_given_up_on(evaluate, stub):
    result = evaluate(30, "--model", stub.serve("m", lambda _: Status(400)))
    assert (result.code, *counts(result)) == (4, "broken", 30, 0, 30)
    assert len(stub.requests) < 20


def test_a_scripted_run_is_marked_as_such(workspace, pallye):
    result = pallye("eval", "--model", "scripted/good", "--case", "suncream-fatigue", "--json")
    assert (*counts(result), result.json["scripted"]) == ("insufficient", 2, 2, 0, True)
    assert "Scripted replies" in report(result)
