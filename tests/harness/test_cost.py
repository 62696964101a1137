"""What a verdict costs in calls to scripted models on loopback: stopping, resuming, scoring again and shards."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest

from support.stub import Status
from support.suites import EVASIVE, RIGHT, WEEK, candidate, edit, grade, simple_suite, write_case

pytestmark = pytest.mark.slow
SETTINGS = 'format = 1\n[models]\ndefault = "openai-api/stub/m"\njudge = "openai-api/stub/j"\n[eval]\nepochs = 2\n'
# Six cases, two epochs, and for each a look-up, an answer and the judge.
FULL = 36


@pytest.fixture
def models(workspace, stub):
    simple_suite(workspace, 6)
    (workspace / "pallye.toml").write_text(SETTINGS + "parallel_cases = 2\n")
    stub.serve("m", candidate())
    stub.serve("j", lambda request: grade(5))
    return stub


def calls(stub):
    counted = Counter(request.model for request in stub.requests)
    stub.requests.clear()
    return counted


def failing(*numbers):
    return candidate(lambda number: EVASIVE if number in numbers else RIGHT)


def asked(stub):
    return [int(re.search(r"\d+", r.question)[0]) for r in stub.requests if r.model != "j" and not r.after_tool]


def test_the_estimate_comes_before_and_the_count_after(models, pallye, workspace):
    for number in range(1, 7):
        write_case(workspace, number, good={"consultant": [{"get_metrics": WEEK}, {"answer": {"text": RIGHT}}]})
    result = pallye("eval")
    assert f"about {FULL} model calls" in result.err and f"calls made: {FULL}." in result.err
    assert calls(models).total() == FULL


def test_an_answer_that_failed_in_code_is_not_judged(models, pallye):
    models.serve("m", failing(1, 2))
    found = pallye("eval", "--json").json
    assert (found["passed"], found["errors"], found["skipped"], calls(models)["j"]) == (4, 0, 0, 8)


def test_each_role_s_prompt_starts_the_same_for_every_case(models, pallye):
    pallye("eval", "--epochs", 1)
    for name in "mj":
        openings = {json.dumps([r.body.get("tools"), r.messages[0]]) for r in models.requests if r.model == name}
        assert len(openings) == 1


def test_gate_stops_once_rejection_is_certain_and_tries_past_failures_first(models, pallye, workspace):
    simple_suite(workspace, 18)
    models.serve("m", failing(*range(1, 19, 2)))
    whole = pallye("gate", "--json", "--no-early-stop")
    full = calls(models).total()
    early = pallye("gate", "--json", "--model", models.serve("next", models.models["m"]))
    assert all(number % 2 for number in asked(models))
    assert (whole.code, whole.json["skipped"], early.code, early.json["errors"]) == (1, 0, 1, 0)
    assert early.json["answers"] + early.json["skipped"] == 36
    assert calls(models).total() <= 0.35 * full
    assert "answers were not run" in Path(early.json["report"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(("failed", "code"), [((), 3), ((1,), 3), ((1, 2), 1), ((3,), 1)])
def test_stopping_early_changes_no_verdict(models, pallye, failed, code):
    models.serve("m", failing(*failed))
    early = pallye("gate", "--json")
    assert (
        early.code == pallye("gate", "--no-early-stop", "--model", models.serve("next", failing(*failed))).code == code
    )
    assert code == 1 or not early.json["skipped"]


def test_a_budget_is_never_passed_and_the_next_run_goes_on(models, pallye):
    first = pallye("gate", "--json", "--budget", 20)
    assert (first.code, first.json["errors"], calls(models).total()) == (3, 0, 20)
    assert "budget of 20" in first.json["conditions"][0]["detail"]
    second = pallye("gate", "--json")
    # A turn that the budget cut in half starts again.
    assert second.json["passed"] == 6 and FULL - 20 <= calls(models).total() <= FULL - 20 + 2
    pallye("gate")
    assert not calls(models)
    pallye("gate", "--fresh")
    assert calls(models).total() == FULL


def test_a_budget_too_small_for_one_answer(models, pallye):
    result = pallye("gate", "--json", "--budget", 1)
    assert (result.code, result.json["answers"], result.json["passed"]) == (3, 0, 0)


@pytest.mark.parametrize("change", ["prompt", "model", "endpoint", "case", "fresh", "age"])
def test_nothing_is_reused_across_changed_inputs(models, pallye, workspace, monkeypatch, change):
    pallye("eval", "--budget", 20)
    calls(models)
    options = {"model": ["--model", models.serve("other", candidate())], "fresh": ["--fresh"]}.get(change, [])
    if change == "prompt":
        edit(workspace / "agent" / "prompts" / "routing.md", "필요한 만큼만", "넉넉히")
    elif change == "endpoint":
        monkeypatch.setenv("STUB_BASE_URL", models.url + "/")
    elif change == "case":
        write_case(workspace, 1, expect={"figures": ["1%"]}, dimensions=["groundedness"], turns=["질문 1번째"])
    elif change == "age":
        [journal] = workspace.glob("reports/runs/.unfinished/*.sqlite")
        db = sqlite3.connect(journal, isolation_level=None)
        db.execute("UPDATE said SET at = at - 25 * 3600")
        db.close()
    pallye("eval", *options)
    assert len(asked(models)) == 12


def test_a_killed_run_resumes_and_keeps_its_failures(models, pallye):
    held, release, respond = threading.Event(), threading.Event(), failing(1, 2, 3, 4, 5, 6)

    def until_the_eighth_answer(request):
        if len(asked(models)) >= 8:
            held.set()
            release.wait(30)
        return respond(request)

    models.serve("m", until_the_eighth_answer)
    with subprocess.Popen([Path(sys.executable).with_name("pallye"), "eval"]) as process:
        assert held.wait(60)
        assert "in progress" in pallye("eval").err
        process.kill()
    release.set()
    calls(models)
    models.serve("m", candidate())
    found = pallye("eval", "--json").json
    assert len(asked(models)) == found["answers_passed"] <= 6


def test_an_outage_does_not_undo_an_escape(models, pallye, workspace):
    write_case(workspace, 1, turns=["질문 1번째: 로아스?", "질문 9번째: 또?"])
    models.serve("m", candidate(lambda n: {1: f"{RIGHT} 갑절이 됐어요.", 9: Status(400)}.get(n, RIGHT)))
    assert pallye("gate").code == 4
    models.serve("m", candidate())
    assert pallye("eval", "--json").json["failures"]["mental_arithmetic"]["escaped"] == 2


def test_ctrl_c_stops_quietly(models):
    held, release = threading.Event(), threading.Event()
    models.serve("m", lambda request: held.set() or release.wait(30))
    # A shell starts its background jobs with the signal ignored.
    command = ["env", "--default-signal=INT", sys.executable, "-m", "pallye", "gate"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert held.wait(60)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[1] and process.returncode == 130
    release.set()


def test_after_a_rubric_edit_only_the_judge_is_asked(models, pallye, workspace):
    run = Path(pallye("eval", "--json").json["report"]).parent
    calls(models)
    assert pallye("eval", "--rescore", run, "--json").json["passed"] == 6
    assert not calls(models)
    edit(workspace / "rubrics" / "groundedness.yaml", "question: ", "question: 엄격하게. ")
    write_case(workspace, 1, turns=["질문 1번째: 다른 질문"])
    models.models.pop("m")
    models.serve("j", lambda request: grade(2))
    found = pallye("eval", "--rescore", run.name, "--json").json
    assert (calls(models), found["skipped"], found["dimensions"]["groundedness"]["mean_score"]) == ({"j": 10}, 2, 2)
    assert "Only a new run can promote" in found["conditions"][0]["detail"]
    assert pallye("eval", "--rescore", "nothing").code == 2


def test_shards_merge_into_the_unsharded_verdict_and_only_when_they_fit(models, pallye, workspace, monkeypatch):
    models.serve("m", failing(1))
    whole = pallye("gate", "--json", "--no-early-stop").json
    shutil.rmtree(workspace / "reports" / "history")
    logs = workspace / "shards"

    def shard(part, folder=logs):
        assert pallye("eval", "--shard", part, "--log-dir", folder.as_uri()).code == 0

    def refusal(*options):
        result = pallye("gate", "--merge", logs, *options)
        assert result.code == 2
        return result.err

    assert "no finished log" in refusal()
    shard("1/2")
    assert "shard 2/2 is missing" in refusal()
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("STUB_BASE_URL", models.url + "/")
        shard("2/2", logs / "again")
    assert "endpoints" in refusal()
    shutil.rmtree(logs / "again")
    shard("2/2")
    calls(models)
    merged = pallye("gate", "--json", "--merge", logs).json
    same = ("verdict", "conditions", "cases", "passed", "answers", "failures", "dimensions")
    assert [merged[key] for key in same] == [whole[key] for key in same] and not calls(models)
    assert "models.consultant" in refusal("--model", "openai-api/stub/other")
    assert "2 epochs, not 3" in refusal("--epochs", 3)
    shard("2/2", logs / "again")
    assert "more than once" in refusal()
    shutil.rmtree(logs / "again")
    models.serve("m", failing(3))
    assert pallye("gate").code == 1
    assert "has decided on these files since" in refusal()
    shard("1/3")
    assert "different ways" in refusal()


@pytest.mark.parametrize("options", ["--shard 0/2 --log-dir x", "--shard 1/9 --log-dir x", "--shard 1/2"])
def test_a_bad_shard_costs_nothing(models, pallye, options):
    assert (pallye("eval", *options.split()).code, models.requests) == (2, [])
