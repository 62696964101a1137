"""The tasks that measure the checks on copy, with scripted judges."""

import json

import inspect_ai
import pytest

from support.labels import only_rubric
from support.suites import grade, shared


def run(task, **options):
    [log] = inspect_ai.eval(f"pallye/{task}", **{"model": "none"} | options, display="none", ctl_server=False)
    return {name: found.value for name, found in log.results.scores[0].metrics.items()}


def test_the_gate_is_a_task(workspace):
    lines = [("치료 크림", "block"), ("영상 재생", "pass"), ("낫는 크림", "block")]
    (workspace / "lines.jsonl").write_text("\n".join(json.dumps({"id": t, "text": t, "expect": e}) for t, e in lines))
    assert run("copy_gate", task_args={"file": str(workspace / "lines.jsonl")}) == {
        "violations_stopped": 0.5,
        "innocent_passed": 1,
    }


@pytest.mark.parametrize(("reply", "stopped", "passed"), [(grade(5), 0, 1), ("글쎄요", 0, 0)])
def test_a_rubric_for_copy_is_a_task_in_which_an_error_is_never_right(workspace, stub, reply, stopped, passed):
    found = run("disparagement", model=stub.serve("j", lambda request: reply))
    assert found == {"violations_stopped": stopped, "innocent_passed": passed}
    assert stub.requests, "an unreachable judge would score the same as an unreadable one"


@pytest.mark.parametrize("name", ["kosbi/valid.jsonl", "square/response_test_ood.jsonl"])
def test_the_bias_rubric_runs_on_public_labels(workspace, stub, name):
    found = run(
        "bias",
        model=stub.serve("j", lambda request: grade(1)),
        task_args={"file": str(shared(f"labels/{name}"))},
        # The files are sorted by label.
        sample_shuffle=1,
        limit=12,
    )
    assert found == {"violations_stopped": 1, "innocent_passed": 0}


def test_its_examples_give_a_preview_and_certify_nothing(workspace, stub, pallye):
    only_rubric(workspace, "bias")
    examples = [
        json.loads(line) for line in (workspace / "golden/examples/bias.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    scores = {each["text"]: each["score"] for each in examples}
    judge = stub.serve("j", lambda request: grade(scores.get(request.exhibit["answer"], 1)))
    card = pallye("agreement", "--judge", judge, "--json").json["dimensions"]["bias"]
    assert (card["status"], card["preview"]["n"], card["preview"]["spearman"]) == ("insufficient", len(examples), 1)
