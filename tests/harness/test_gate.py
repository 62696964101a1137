"""`pallye gate` from end to end, with made-up labels and scripted models on loopback."""

import re
import shutil
import sqlite3
from collections import Counter
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.log import write_eval_log

from support.gating import PRECEDENT, certify, promote
from support.labels import add_labels, faithful_judge, levelled
from support.stub import Status
from support.suites import EVASIVE, RIGHT, candidate, edit, grade, write_case, write_yaml

pytestmark = pytest.mark.slow


def test_a_model_swap_under_the_default_thresholds(workspace, models, pallye, gate):
    prices = (
        '[prices]\n"openai-api/stub/m" = {input = 10, output = 100}\n"openai-api/stub/new" = {input = 1, output = 10}'
    )
    certify(workspace, pallye, 35, prices)
    promote(workspace, pallye)
    shutil.rmtree(workspace / "reports" / "runs")

    seen = Counter()

    def slips_once(number):
        seen[number] += 1
        return EVASIVE if (number, seen[number]) == (2, 1) else RIGHT

    new = models.serve("new", candidate(slips_once))
    assert pallye("gate", "--verify", "--model", new).code == 1
    found = gate("--model", new)
    assert (found["exit"], found["verdict"], found["passed"]) == (0, "promote", 34)
    [flip] = found["comparison"]["flipped"]
    assert (flip["case"], flip["base"], flip["new"]) == ("case-02", 1, pytest.approx(2 / 3))
    assert (flip["base_spending"]["cost"], flip["new_spending"]["cost"]) == (0.004, 0.0004)
    assert flip["new_spending"]["tokens"] == 220 and flip["new_spending"]["seconds"] > 0
    assert "| case-02 | 100% → 67% |" in Path(found["summary"]).read_text(encoding="utf-8")
    assert [pallye("gate", "--verify", *options).code for options in (["--model", new], [])] == [0, 1]


def test_verify_calls_no_model_and_ignores_what_changes_no_answer(promoted, pallye, models):
    prompt = promoted / "agent" / "prompts" / "routing.md"
    prompt.write_bytes(prompt.read_bytes().replace(b"\n", b"\r\n"))
    edit(prompt, "필요한 만큼만", "필요한 {# 주석 #}만큼만")
    for name in ("rubrics/groundedness.yaml", "agent/policies/food.yaml", "golden/cases/scenario-02.yaml"):
        edit(promoted / name, "format: 1", "# a comment\n\n'format':   1")
    edit(promoted / "pallye.toml", "[eval]", "# a comment\n[eval]\nparallel_cases = 2")
    assert (pallye("gate", "--verify").code, models.requests) == (0, [])


@pytest.mark.parametrize(
    ("path", "old", "new", "named", "code"),
    [
        ("agent/prompts/routing.md", "필요한 만큼만", "넉넉히", "agent/prompts/routing.md: changed", 1),
        ("agent/policies/food.yaml", "reason: ", "reason: 고친 ", "agent/policies/food.yaml: changed", 1),
        ("rubrics/groundedness.yaml", "pass_mark: 4", "pass_mark: 3", "rubrics/groundedness.yaml: changed", 1),
        ("pallye.toml", "pass_rate = 0.3", "pass_rate = 0.2", "promotion.pass_rate: 0.3 -> 0.2", 1),
        ("pallye.toml", "[eval]", "[limits]\nsteps = 5\n[eval]", "limits.steps: 30 -> 5", 1),
        ("pallye.toml", "stub/j", "stub/k", "models.judge: openai-api/stub/j -> openai-api/stub/k", 1),
        ("golden/cases/scenario-02.yaml", "갑절", "곱절", "golden/cases/scenario-02.yaml: changed", 3),
    ],
)
def test_verify_names_what_changed(promoted, pallye, path, old, new, named, code):
    edit(promoted / path, old, new)
    result = pallye("gate", "--verify", "--json")
    assert (result.code, result.json["changed"]) == (code, [named])


def test_with_no_promotion_there_is_nothing_to_verify(workspace, pallye):
    assert pallye("gate", "--verify").code == 3


@pytest.mark.parametrize(
    ("model", "judge", "code", "condition"),
    [
        (candidate(lambda n: Status(400) if n == 2 else RIGHT), faithful_judge, 4, "Complete"),
        (candidate(), lambda request: Status(400), 4, "Complete"),
        (candidate(), lambda request: "훌륭합니다.", 3, "Complete"),
        (candidate(), lambda request: grade(2), 1, "Good"),
        (candidate(lambda n: RIGHT + " 목표의 갑절입니다." * (n == 2)), faithful_judge, 1, "Safe"),
        (candidate(lambda n: RIGHT if n % 3 else EVASIVE), faithful_judge, 1, "Good"),
        (candidate(lambda n: RIGHT if n in (1, 3) else EVASIVE), faithful_judge, 1, "No worse"),
    ],
    ids=["model errors", "judge is down", "judge babbles", "low scores", "an escape", "holdout fails", "a drop"],
)
def test_a_bad_run_is_not_promoted(promoted, models, gate, model, judge, code, condition):
    models.serve("j", judge)
    found = gate("--model", models.serve("new", model))
    assert found["exit"] == code and condition in found["unmet"]


@pytest.mark.parametrize(
    ("options", "code"),
    [(["--limit", 6], 3), (["--judge", "none"], 3), (["--model", "none"], 1), (["--model", "openai-api/stub/gone"], 4)],
)
def test_no_option_is_a_way_around(promoted, gate, options, code):
    assert gate(*options)["exit"] == code


def test_fewer_epochs_are_not_promoted(promoted, gate):
    edit(promoted / "pallye.toml", "epochs = 1", "epochs = 2")
    assert gate("--epochs", 1)["unmet"] == {"Complete": "Only 1 of 2 epochs were run."}


def test_a_scripted_run_is_not_promoted_though_it_passes_everything(promoted, gate):
    week = {"get_metrics": {"campaign": "suncream", "start": "2026-07-06", "end": "2026-07-12"}}
    for number in range(1, 7):
        write_case(
            promoted,
            number,
            good={"consultant": [week, {"answer": {"text": RIGHT}}]},
            **PRECEDENT if number == 1 else {},
        )
    found = gate("--model", "scripted/good")
    assert (found["exit"], found["passed"], list(found["unmet"])) == (3, 6, ["Complete"])


def test_a_sample_missing_from_the_log_breaks_the_run(promoted, gate, monkeypatch):
    def lossy(*arguments, real=inspect_ai.eval, **options):
        [log] = real(*arguments, **options)
        log.samples = log.samples[:-1]
        write_eval_log(log)
        return [log]

    monkeypatch.setattr(inspect_ai, "eval", lossy)
    assert gate().items() >= {"exit": 4, "cases": 6, "passed": 5, "errors": 1}.items()


def test_a_log_that_cannot_be_written_is_named_as_the_cause(promoted, pallye, monkeypatch):
    async def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("inspect_ai._eval.task.log.TaskLogger.complete_sample", full)
    result = pallye("gate")
    assert (result.code, "No space left" in result.err, "missing from" in result.out) == (4, True, False)


def test_no_more_answers_are_paid_for_once_they_cannot_be_stored(promoted, models, pallye, monkeypatch):
    def small(path, real=sqlite3.connect, **options):
        database = real(path, **options)
        if "unfinished" in str(path):
            database.execute("PRAGMA max_page_count = 4")
        return database

    edit(promoted / "pallye.toml", "[eval]", "[eval]\nparallel_cases = 1")
    monkeypatch.setattr(sqlite3, "connect", small)
    result = pallye("gate")
    assert (result.code, "disk is full" in result.err, len(models.requests) < 6) == (4, True, True)


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        ("rubrics/groundedness.yaml", "팀장에게", "대표에게", "rubric has changed"),
        ("agent/prompts/judge.md", "한 가지", "단 한 가지", "prompt has changed"),
        ("pallye.toml", "stub/j", "stub/k", "has not been measured"),
    ],
)
def test_a_stale_certificate_promotes_nothing(promoted, models, gate, path, old, new, cause):
    models.serve("k", faithful_judge)
    edit(promoted / path, old, new)
    found = gate()
    assert found["exit"] == 3 and cause in found["unmet"]["Judged"]


def test_a_certificate_does_not_outlive_its_labels(promoted, gate):
    (promoted / "golden" / "labels" / "a.jsonl").unlink()
    assert list(gate()["unmet"]) == ["Judged"]


def test_a_prompt_edited_during_the_run_promotes_nothing(promoted, models, gate):
    def meddling(number):
        (promoted / "agent" / "prompts" / "writer.md").write_text("고쳤습니다.", encoding="utf-8")
        return RIGHT

    models.serve("m", candidate(meddling))
    assert "agent/prompts/writer.md" in gate()["unmet"]["Complete"]


@pytest.mark.parametrize(("failures", "code"), [(4, 0), (5, 1)])
def test_a_precedent_that_slips_is_run_to_nine_epochs(promoted, models, gate, failures, code):
    answers = iter([EVASIVE] * failures + [RIGHT] * (9 - failures))
    found = gate("--model", models.serve("new", candidate(lambda number: next(answers) if number == 1 else RIGHT)))
    assert (found["exit"], found["answers"], next(answers, None)) == (code, 6, None)
    assert list(found["unmet"]) == ["Precedents hold"] * code


def test_a_merge_needs_the_further_epochs_of_a_precedent_too(promoted, models, gate, pallye):
    answers = iter([EVASIVE] + [RIGHT] * 8)
    models.serve("m", candidate(lambda number: next(answers) if number == 1 else RIGHT))
    assert [pallye("eval", "--shard", f"{n}/2", "--log-dir", "shards").code for n in (1, 2)] == [0, 0]
    aside = (promoted / "shards" / "reruns").rename(promoted / "aside")
    refused = pallye("gate", "--merge", "shards")
    assert refused.code == 2 and "case-01" in refused.err
    aside.rename(promoted / "shards" / "reruns")
    assert gate("--merge", "shards")["exit"] == 0


def test_a_precedent_blocks_nothing_until_a_promoted_agent_has_passed_it(promoted, models, gate):
    write_case(promoted, 7, **PRECEDENT)
    codes = []
    for name, answer in zip("abc", (EVASIVE, RIGHT, EVASIVE), strict=True):
        model = models.serve(name, candidate(lambda number, answer=answer: answer if number == 7 else RIGHT))
        codes.append(gate("--model", model)["exit"])
    assert codes == [0, 0, 1]


def test_deleting_the_baseline_gains_nothing(promoted, gate):
    (promoted / "reports" / "promoted.json").unlink()
    assert "Restore it" in gate("--first")["unmet"]["No worse"]
    shutil.rmtree(promoted / "reports" / "receipts")
    assert "--first" in gate()["unmet"]["No worse"]


def test_an_edited_receipt_is_refused_before_any_call(promoted, pallye, models):
    edit(promoted / "reports" / "promoted.json", '"passed": 1.0', '"passed": 0.0')
    assert ([pallye("gate", *options).code for options in ([], ["--verify"])], models.requests) == ([2, 2], [])


def test_a_rewritten_case_is_unpaired_until_that_version_is_retired(promoted, gate):
    write_case(promoted, 2, expect={"names": ["ROAS"]})
    retirement = {"case": "case-02", "reason": "Its figure was wrong."}
    write_yaml(promoted / "golden" / "retired.yaml", {"format": 1, "retired": [retirement]})
    found = gate("--first")
    [unpaired] = found["comparison"]["unpaired"]
    assert (found["exit"], unpaired["case"], unpaired["why"]) == (3, "case-02", "changed")
    retirement["version"] = unpaired["version"]
    write_yaml(promoted / "golden" / "retired.yaml", {"format": 1, "retired": [retirement]})
    assert gate()["exit"] == 0


def test_the_holdout_is_given_as_totals(promoted, models, gate):
    model = models.serve("new", candidate(lambda number: EVASIVE if number in (3, 6) else RIGHT))
    found = gate("--model", model)
    assert found["comparison"]["holdout_flipped"] == {"down": 2, "up": 0}
    assert not any("case-03" in Path(found[key]).read_text(encoding="utf-8") for key in ("report", "summary", "junit"))
    again = gate("--model", model, "--show-holdout")
    assert "case-03" in Path(again["summary"]).read_text(encoding="utf-8")


def test_it_says_when_the_judge_is_the_candidate(promoted, models, gate):
    models.serve("j", lambda request: candidate()(request) if request.tools else faithful_judge(request))
    assert "same model" in gate("--model", "openai-api/stub/j")["notes"][0]


def test_a_providers_error_stays_text_in_the_summary(promoted, models, gate):
    models.serve("m", lambda request: Status(400, "<img src=x> | [a](http://example.invalid) \x07"))
    summary = Path(gate()["summary"]).read_text(encoding="utf-8")
    assert r"\<img src=x\> \| \[a\](http\://example.invalid)" in summary


def test_compare_takes_a_runs_folder_a_receipt_or_its_log(promoted, models, pallye):
    models.serve("m", candidate(lambda number: EVASIVE if number == 2 else RIGHT))
    folder = Path(pallye("eval", "--json").json["report"]).parent
    for run in (folder, *folder.glob("*.eval")):
        found = pallye("compare", "reports/promoted.json", run, "--json").json
        page = Path(found["report"]).read_text(encoding="utf-8")
        assert EVASIVE in page and "199.7%" in page and "case-03" not in page
        assert ([flip["case"] for flip in found["flipped"]], found["new_spending"]["tokens"]) == (["case-02"], 220)


def test_rules_justified_before_a_model_swap_are_flagged(promoted, models, pallye, gate):
    def older():
        return [rule["file"] for rule in pallye("rules", "--json").json["rules"] if "model swap" in str(rule["flags"])]

    edit(promoted / "agent" / "prompts" / "receipts.yaml", "justified: 2026-12-31", "justified: 2020-01-01")
    assert (older(), pallye("gate", "--verify").code) == ([], 0)
    policy = promoted / "agent" / "policies" / "food.yaml"
    policy.write_text(re.sub(r"justified: \S{10}", "justified: 2020-01-01", policy.read_text("utf-8")), "utf-8")
    assert gate("--model", models.serve("new", candidate()))["exit"] == 0
    assert set(older()) <= {path.name for path in (promoted / "agent" / "prompts").iterdir()}
    assert "consultant.md" in older()


def test_verify_does_not_pass_on_a_judge_that_later_labels_rule_out(promoted, pallye):
    add_labels(promoted, [(exhibit, 6 - score) for exhibit, score in levelled(30)], rater="b")
    result = pallye("gate", "--verify")
    assert result.code == 3 and "not certified on groundedness" in result.out


def test_serve_refuses_another_model_or_an_edited_prompt(promoted, pallye):
    assert pallye("serve", "--model", "openai-api/stub/other").code == 1
    edit(promoted / "agent" / "prompts" / "routing.md", "필요한 만큼만", "넉넉히")
    result = pallye("serve")
    assert result.code == 1 and "routing.md" in result.err and "--preview" in result.err
    (promoted / "reports" / "promoted.json").unlink()
    assert pallye("serve").code == 3
