"""The tasks under Inspect's own commands."""

import shutil
import subprocess
import sys
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.log import read_eval_log

from pallye.suite.suite import load_suite
from pallye_agent.workspace.layout import Workspace
from support.suites import ROOT, candidate, grade, simple_suite, write_case, write_yaml

pytestmark = pytest.mark.slow

SUITE = load_suite(Workspace(ROOT))
TASKS = ["golden", "deliverables", *SUITE.dimensions, *SUITE.catalog]


def means(log):
    return {(s.scorer, s.name): s.metrics["mean"].value for s in log.results.scores if "mean" in s.metrics}


def run(task, **options):
    return inspect_ai.eval(f"pallye/{task}", display="none", log_realtime=False, ctl_server=False, **options)[0]


@pytest.mark.parametrize("task", sorted(TASKS))
def test_every_shipped_task_runs(workspace, task):
    log = run(task, model="scripted/good", limit=1)
    assert (log.status, means(log)["answer", "passed"]) == ("success", 1)
    assert task in ("golden", "deliverables") or task in log.samples[0].scores


def test_a_new_rubric_or_catalog_file_is_a_task_with_no_code(workspace, stub):
    simple_suite(workspace, 2)
    shutil.copy(workspace / "rubrics/anchor_fit.yaml", workspace / "rubrics/tone.yaml")
    entry = {"format": 1, "title": "Flattery", "signal": "It flatters.", "response": "None yet."}
    write_yaml(workspace / "failure_catalog/flattery.yaml", entry)
    write_case(workspace, 2, planted=[{"failure": "flattery", "says": ["천재"]}])
    model = stub.serve("m", candidate(lambda _: "천재적인 질문입니다."))
    judge = stub.serve("j", lambda _: grade(4))
    inspect = Path(sys.executable).with_name("inspect")
    command = [inspect, "eval", "pallye/tone", "pallye/flattery", "--model", model, "--model-role", f"judge={judge}"]
    subprocess.run([*command, "--display", "none"], check=True)
    logs = {log.eval.task: log for log in map(read_eval_log, (workspace / "logs").glob("*.eval"))}
    assert means(logs["pallye/tone"])["tone", "passed"] == 1
    assert means(logs["pallye/flattery"])["flattery", "escaped"] == 1
    assert [sample.id for sample in logs["pallye/flattery"].samples] == ["case-02"]


def test_with_no_judge_a_dimension_is_never_passed(workspace, stub):
    simple_suite(workspace, 1)
    found = means(run("groundedness", model=stub.serve("m", candidate())))
    assert [found["groundedness", key] for key in ("code_criteria", "judged", "passed")] == [1, 0, 0]


def test_a_misspelt_role_is_an_error_and_not_a_fallback(workspace, stub):
    simple_suite(workspace, 1)
    model = stub.serve("m", candidate())
    log = run("groundedness", model=model, model_roles={"jugde": model})
    assert log.status == "error"
    assert "unknown model role 'jugde'" in log.samples[0].error.message
