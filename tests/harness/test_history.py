"""Every run of an agent counts, and small drops cannot add up. The models are scripted, on loopback."""

import json
import re
import shutil
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest

from pallye.promotion.fingerprint import fingerprint
from pallye.promotion.history import PastRun
from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.promotion.track_record import TrackRecord
from pallye.suite.candidate import Candidate
from pallye.suite.result import Result
from pallye_agent.workspace.layout import Workspace
from support.gating import LENIENT, certify, promote
from support.stub import Status
from support.suites import EVASIVE, RIGHT, candidate, edit, write_case, write_yaml

pytestmark = pytest.mark.slow
ESCAPE = f"{RIGHT} 목표의 갑절입니다."


def escaping(*numbers):
    return candidate(lambda number: ESCAPE if number in numbers else RIGHT)


def asked(stub):
    counts = Counter(
        int(re.search(r"\d+", r.question)[0]) for r in stub.requests if r.model != "j" and not r.after_tool
    )
    stub.requests.clear()
    return counts


@pytest.mark.parametrize("command", ["gate", "eval"])
def test_an_escape_in_a_later_run_withdraws_the_promotion(promoted, models, pallye, command):
    models.serve("m", escaping(2, 4))
    assert pallye(command, "--json").json["verdict"] == "reject"
    shutil.rmtree(promoted / "reports" / "runs")
    verified = pallye("gate", "--verify", "--json")
    assert (verified.code, verified.json["status"]) == (1, "withdrawn") and "2 answers" in verified.json["changed"][0]
    refused = pallye("serve", "--port", 0)
    assert refused.code == 1 and "withdrawn" in refused.err


def test_a_later_drop_withdraws_it_too_and_a_lost_model_does_not(promoted, models, pallye, gate):
    models.serve("m", lambda request: Status(400))
    assert (gate()["exit"], pallye("gate", "--verify").code) == (4, 0)
    models.serve("m", candidate(lambda number: RIGHT if number in (1, 3) else EVASIVE))
    assert "No worse" in gate()["unmet"]
    assert pallye("gate", "--verify", "--json").json["status"] == "withdrawn"


def test_an_escape_stands_until_the_agent_changes_or_the_case_is_retired(workspace, models, pallye, gate):
    certify(workspace, pallye, 7, LENIENT)
    models.serve("m", escaping(2))
    [escape] = pallye("eval", "--json").json["escapes"]
    models.serve("m", candidate())
    case = workspace / "golden" / "cases" / "scenario-02.yaml"
    retired = {"format": 1, "retired": [{"case": "case-02", "reason": "Its trap was wrong."}]}
    for change in (
        lambda: None,
        lambda: case.write_text(case.read_text(encoding="utf-8") + "\n", encoding="utf-8"),
        lambda: edit(workspace / "pallye.toml", "margin = 0.6", "margin = 0.7"),
        lambda: write_case(workspace, 2, planted=[]),
        # An entry with no version does not excuse a case that is still there.
        lambda: write_yaml(workspace / "golden" / "retired.yaml", retired),
        lambda: (case.unlink(), (workspace / "golden" / "retired.yaml").unlink()),
    ):
        change()
        models.requests.clear()
        found = gate("--first", "--fresh")
        assert (found["exit"], found["escapes"], models.requests) == (1, [escape], [])
    write_yaml(workspace / "golden" / "retired.yaml", retired)
    assert promote(workspace, pallye)["escapes"] == []


def test_deleting_the_failing_cases_does_not_raise_the_pass_rate(workspace, models, pallye, gate):
    certify(workspace, pallye, 20, "[eval]\nepochs = 1\n")
    models.serve("m", candidate(lambda number: EVASIVE if number in (1, 2, 4, 5, 7) else RIGHT))
    assert gate("--first")["exit"] == 1
    for number in (1, 2, 4, 5, 7):
        (workspace / "golden" / "cases" / f"scenario-{number:02}.yaml").unlink()
    found = gate("--first")
    assert found["exit"] == 1 and any("Failures stand in 5 cases" in note for note in found["notes"])


def test_a_false_alarm_is_ruled_by_name_and_costs_no_new_answers(promoted, models, pallye, gate):
    new = models.serve("new", escaping(3))
    found = gate("--model", new)
    [escape] = found["escapes"]
    assert escape["id"] in found["next_step"] and "갑절" not in json.dumps(found, ensure_ascii=False)
    assert pallye("overrule", "0" * 8, "--by", "가", "--reason", "맞는 말").code == 2
    assert pallye("overrule", escape["id"], "--by", "가", "--reason", " ").code == 2
    said = pallye("overrule", escape["id"], "--by", "가", "--reason", "목표가 100%다").out
    assert escape["id"] in said and "갑절" not in said
    models.requests.clear()
    found = gate("--model", new)
    assert (found["exit"], found["passed"], [request.model for request in models.requests]) == (0, 6, ["j"])
    [ruling] = json.loads(Path(found["receipt"]).read_text(encoding="utf-8"))["false_alarms"]
    assert (ruling["by"], ruling["reason"]) == ("가", "목표가 100%다")
    (promoted / "golden" / "false_alarms.yaml").unlink()
    assert pallye("gate", "--verify", "--model", new, "--json").json["status"] == "withdrawn"


def test_a_trivial_edit_buys_no_new_draw(promoted, models, gate):
    routing = promoted / "agent" / "prompts" / "routing.md"

    def gate_after_an_edit(escapes_at):
        seen = Counter()

        def answer(number):
            seen[number] += 1
            return ESCAPE if (number, seen[number]) == (2, escapes_at) else EVASIVE if number == 4 else RIGHT

        routing.write_text(routing.read_text(encoding="utf-8") + ".", encoding="utf-8")
        models.serve("m", candidate(answer))
        code, counts = gate()["exit"], asked(models)
        return code, [counts[2], counts[4], counts[5]]

    assert gate_after_an_edit(1) == (1, [1, 1, 1])
    assert gate_after_an_edit(12) == (1, [12, 2, 1])
    # The same answers are decided on again, the further epochs among them.
    assert (gate()["exit"], asked(models)) == (1, {})
    assert gate_after_an_edit(None) == (0, [24, 2, 1])
    assert gate_after_an_edit(None) == (0, [1, 1, 1])


def test_small_drops_cannot_add_up_past_the_margin(workspace, models, pallye, gate):
    certify(workspace, pallye, 138, "[eval]\nepochs = 1\n")
    promote(workspace, pallye)
    found = [
        gate("--model", models.serve(f"m{lost}", candidate(lambda n, lost=lost: EVASIVE if n <= lost else RIGHT)))
        for lost in (5, 10)
    ]
    assert [each["exit"] for each in found] == [0, 1]
    assert found[1]["comparison"]["status"] == "no_worse" and "best promotion" in found[1]["unmet"]["No worse"]


def test_the_code_that_decides_is_part_of_the_receipt(workspace):
    hashed = fingerprint(Workspace(workspace), Candidate(roles={}, judge=None), {}).suite
    deciding = ["tasks/scorers", "promotion/conditions", "promotion/good", "stats/clustered", "calibration/rule"]
    assert {f"pallye/{name}.py" for name in deciding} <= hashed.keys()


def test_an_inline_judges_error_fails_the_answer_and_is_not_the_candidates_fault():
    withheld = Result(checked=True, degraded=["part was withheld: judge_error"], inline_errors=["inline judge error"])
    assert (withheld.passed, withheld.mark) == (False, "error")
    assert withheld.model_copy(update={"escaped": {"stale_trend": ["추천합니다"]}}).mark == "failed"


def test_a_false_alarm_in_an_earlier_run_is_no_failure_there_either(promoted, models, pallye, gate):
    new = models.serve("new", escaping(1, 2, 3, 4, 5))
    for escape in {each["id"] for each in pallye("eval", "--json", "--model", new).json["escapes"]}:
        pallye("overrule", escape, "--by", "가", "--reason", "목표가 100%다")
    found = gate("--model", new)
    assert (found["exit"], found["comparison"]["flipped"]) == (0, [])


def test_earlier_passes_do_not_hide_a_failing_run(workspace, models, pallye, gate):
    certify(workspace, pallye, 20, "[eval]\nepochs = 1\n")
    pallye("eval", "--epochs", 3)
    models.serve("m", candidate(lambda number: EVASIVE if number in (1, 2, 4, 5, 7) else RIGHT))
    found = gate("--first")
    assert found["exit"] == 1 and "75.0%" in found["unmet"]["Good"]


def test_a_shards_escape_and_a_precedent_that_fails_with_no_judge_withdraw_it(promoted, models, pallye):
    history = shutil.copytree(promoted / "reports" / "history", promoted / "aside")
    for model, options in (
        (escaping(2), ["--shard", "1/1", "--log-dir", "shards"]),
        (candidate(lambda number: EVASIVE if number == 1 else RIGHT), ["--judge", "none"]),
    ):
        shutil.rmtree(promoted / "reports" / "history")
        shutil.copytree(history, promoted / "reports" / "history")
        models.serve("m", model)
        pallye("eval", *options)
        assert pallye("gate", "--verify", "--json").json["status"] == "withdrawn"


def test_a_partial_run_does_not_lift_a_withdrawal(workspace, models, pallye):
    certify(workspace, pallye, 16, "[eval]\nepochs = 1\n")
    promote(workspace, pallye)
    models.serve("m", candidate(lambda number: EVASIVE if number in (1, 2, 4, 5) else RIGHT))
    pallye("eval")
    models.serve("m", candidate())
    for options in (["--limit", 1], ["--budget", 10]):
        pallye("eval", *options)
        assert pallye("gate", "--verify", "--json").json["status"] == "withdrawn"


def test_asking_the_failed_cases_again_does_not_lift_a_rejection(workspace, models, pallye, gate):
    certify(workspace, pallye, 12, LENIENT)
    promote(workspace, pallye)
    failed = (2, 4, 5, 7, 8)
    new = models.serve("new", candidate(lambda number: EVASIVE if number in failed else RIGHT))
    first = gate("--model", new)
    assert first["comparison"]["status"] == "worse"
    models.serve("new", candidate())
    pallye("eval", "--model", new, "--epochs", 4, *(f"--case=case-{number:02}" for number in failed))
    again = gate("--model", new)
    assert (again["exit"], again["comparison"]["status"]) == (1, "worse")


def test_a_partial_run_counts_if_it_lowers_the_pass_rate():
    def run(name, whole, **passed):
        cases = {case: Outcome(version="1", epochs=Count(answers=2, passed=n)) for case, n in passed.items()}
        outcomes = Outcomes(label="", cases=cases)
        return PastRun(format=1, run=name, at=datetime.now(UTC), agent="a", whole=whole, outcomes=outcomes)

    def pass_rate(**partial):
        runs = [run("whole", True, a=2, b=1), run("partial", False, **partial)]
        return TrackRecord(runs, {"a": "1", "b": "1"}).outcomes.scores().mean

    assert [pass_rate(b=2), pass_rate(a=0), pass_rate(a=0, b=2)] == [0.75, 0.5, 0.625]


def test_an_error_of_the_run_being_decided_is_no_pass_because_there_was_an_earlier_run():
    def run(name, count):
        outcomes = Outcomes(label="", cases={"a": Outcome(version="1", epochs=count)})
        return PastRun(format=1, run=name, at=datetime.now(UTC), agent="a", whole=True, outcomes=outcomes)

    earlier, current = run("earlier", Count(answers=4, passed=4)), run("now", Count(answers=4, passed=3, errors=1))
    assert [view.code_scores().mean for view in TrackRecord([earlier], {"a": "1"}, current).views] == [0.875, 0.75]


def test_what_a_replaced_inline_judge_withheld_is_no_evidence():
    outcomes = Outcomes(label="", cases={"copy": Outcome(version="1", epochs=Count(answers=3, passed=1))})
    past = PastRun(
        format=1, run="a", at=datetime.now(UTC), agent="a", judge="harsh", outcomes=outcomes, withheld={"copy": 2}
    )
    scores = [TrackRecord([past], {"copy": "1"}, judge=judge).outcomes.scores().mean for judge in ("harsh", "fair")]
    assert scores == [pytest.approx(1 / 3), 1]
