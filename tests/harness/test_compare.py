"""`pallye compare`, on made-up tables and on Inspect logs."""

import inspect_ai
import pytest
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver

from support.suites import write_yaml


@pytest.fixture
def compare(workspace, pallye):
    def run(base, new, header="case,passed"):
        for name, results in (("base.csv", base), ("new.csv", new)):
            rows = results.items() if isinstance(results, dict) else enumerate(results)
            (workspace / name).write_text("\n".join([header, *(f"{case},{passed}" for case, passed in rows)]))
        result = pallye("compare", "base.csv", "new.csv", "--json")
        return (result.json if result.out else {}) | {"exit": result.code, "error": result.err}

    return run


@pytest.mark.parametrize(
    ("base", "new", "status", "code"),
    [
        ([1] * 10, [1] * 10, "insufficient", 3),
        ([1] * 120, [1] * 120, "no_worse", 0),
        ([1] * 118 + [0, 1], [1] * 118 + [1, 0], "no_worse", 0),
        ([1] * 60, [0] * 4 + [1] * 56, "insufficient", 3),
        ([1] * 120, [0] * 20 + [1] * 100, "worse", 1),
        # Small enough to stay inside the margin, but certain.
        ([1] * 1000, [0] * 20 + [1] * 980, "worse", 1),
        ([0] * 8, [1] * 8, "no_worse", 0),
    ],
)
def test_status_and_exit_code(compare, base, new, status, code):
    found = compare(base, new)
    assert (found["status"], found["exit"]) == (status, code)
    assert found["difference"] == pytest.approx((sum(new) - sum(base)) / len(base))
    assert found["low"] <= found["difference"] <= found["high"]


def test_cases_of_one_scenario_count_as_one(compare):
    results = [f"1,s{case % 10}" for case in range(120)]
    assert (
        compare(results, results, "case,passed,scenario").items() >= {"status": "insufficient", "scenarios": 10}.items()
    )


def test_dropping_a_case_never_helps_unless_it_is_retired(compare, workspace):
    base, new = [1] * 120, [1] * 119
    found = compare(base, new)
    assert (found["status"], [each["case"] for each in found["unpaired"]]) == ("insufficient", ["119"])
    retired = {"format": 1, "retired": [{"case": "119", "reason": "The product is no longer sold."}]}
    write_yaml(workspace / "golden" / "retired.yaml", retired)
    assert compare(base, new)["status"] == "no_worse"


def test_new_cases_are_listed_and_block_nothing(compare):
    found = compare([1] * 60, [1] * 61 + [0])
    assert found["status"] == "no_worse"
    assert [(each["why"], each["new"]) for each in found["unpaired"]] == [("new", 0), ("new", 1)]


def test_with_no_case_in_common_nothing_is_known(compare):
    assert compare({"a": 1}, {"b": 1}).items() >= {"exit": 3, "difference": None}.items()


def test_an_error_on_either_side_never_helps_the_candidate(compare):
    assert compare([1] * 100, [""] * 20 + [1] * 80)["status"] == "insufficient"
    assert compare(["error"] * 20 + [1] * 80, [0] * 20 + [1] * 80)["status"] == "insufficient"


def test_passes_in_any_spelling(compare):
    found = compare(["TRUE", "pass", "O", "통과", "1.0", "False"], [1, 1, 1, 1, 0, 0])
    assert [flip["case"] for flip in found["flipped"]] == ["4"]


@pytest.mark.parametrize("value", ["maybe", 4, -1])
def test_what_is_no_pass_or_fail_is_refused(compare, value):
    found = compare([1, 1], [1, value])
    assert found["exit"] == 2 and "line 3" in found["error"]


def foreign_log(folder, value):
    async def solve(state, generate):
        return state

    async def score(state, target):
        return Score(value=value)

    task = inspect_ai.Task(
        [Sample(input="질문") for _ in range(2)],
        solver=solver(name="idle")(lambda: solve)(),
        scorer=scorer(metrics=[mean()], name="fixed")(lambda: score)(),
    )
    return inspect_ai.eval(task, model="none", log_dir=str(folder), display="none", ctl_server=False)[0].location


def test_any_inspect_log_is_read_and_a_missing_sample_is_no_pass(workspace, pallye):
    whole = foreign_log(workspace / "logs", "C")
    log = read_eval_log(whole)
    log.samples.pop()
    write_eval_log(log, workspace / "cut.json", format="json")
    assert pallye("compare", whole, "cut.json", "--json").json.items() >= {"cases": 2, "difference": -0.5}.items()


def test_a_score_from_one_to_five_is_not_taken_for_a_pass(workspace, pallye):
    log = foreign_log(workspace / "logs", 2)
    result = pallye("compare", log, log)
    assert result.code == 2 and "not a pass" in result.err
