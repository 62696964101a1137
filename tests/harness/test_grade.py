import json
import subprocess
import sys

import pytest

from support.suites import grade

GOOD = {
    "id": "a",
    "question": "클릭률?",
    "answer": "1.53%입니다 [doc-1].",
    "evidence": [{"id": "doc-1", "text": "ctr: 0.0153"}],
}


@pytest.fixture
def recorded(tmp_path):
    def write(*changes):
        path = tmp_path / "answers.jsonl"
        path.write_text("\n\n".join(json.dumps(GOOD | each) for each in changes), encoding="utf-8-sig")
        return path

    return write


def test_each_answer_gets_a_line_with_its_failures(pallye, recorded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = recorded(
        {"latency": 3},
        {"id": 2, "answer": "1.6%입니다 [doc-1]."},
        {"answer": "좋습니다 [doc-2]."},
        {"answer": ""},
        {"answer": "다음 주 클릭률은 1.53%로 예상됩니다 [doc-1]."},
    )
    result = pallye("grade", file, "--json")
    assert result.code == 1
    failures = [[], ["mental_arithmetic"], ["fabricated_evidence"], ["blank_answer"], ["point_forecast"]]
    assert [line["failures"] for line in result.lines] == failures
    assert [(line["id"], line["passed"]) for line in result.lines[:2]] == [("a", True), (2, False)]
    assert {"stale_trend", "anchor_drift", "runaway_loop"} <= set(result.lines[0]["not_checked"])


def test_stale_trends_are_checked_when_the_record_holds_enough(pallye, recorded):
    stale = {"answer": "타 보세요 [s1].", "evidence": [{"id": "s1", "text": "유행", "stale": "fatigued"}]}
    lines = pallye("grade", recorded(stale, stale | {"warns_against": []}), "--json").lines
    assert [("stale_trend" in line["not_checked"], line["failures"]) for line in lines] == [
        (True, []),
        (False, ["stale_trend"]),
    ]


def test_what_ask_prints_can_be_graded(workspace, pallye, recorded):
    asked = pallye("ask", "어때?", "--campaign", "sample", "--json").json
    assert pallye("grade", recorded(asked)).code == 0


@pytest.mark.parametrize(("reply", "failures"), [(grade(5), []), (grade(1), ["timeliness"]), ("넷", ["judge_error"])])
def test_with_a_judge_every_dimension_has_to_pass(workspace, pallye, recorded, stub, reply, failures):
    judge = stub.serve("j", lambda request: reply if "시의성" in request.text else grade(5))
    [line] = pallye("grade", recorded({}), "--judge", judge, "--json").lines
    assert (line["passed"], line["failures"], len(line["judge"])) == (not failures, failures, 5)


def test_an_answer_that_failed_in_code_is_not_judged(workspace, pallye, recorded, stub):
    judge = stub.serve("j", lambda request: grade(5))
    failed, sound = pallye("grade", recorded({"answer": "클릭률은 9.9%입니다."}, {}), "--judge", judge, "--json").lines
    assert (failed["failures"], "judge" in failed, sound["passed"]) == (["mental_arithmetic"], False, True)
    assert len(stub.requests) == 5


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ((), "holds no answers"),
        (({}, {"answer": None}), "line 3: answer"),
        (({"evidence": GOOD["evidence"] * 2},), "same id"),
    ],
)
def test_a_bad_file_exits_2(pallye, recorded, changes, cause):
    result = pallye("grade", recorded(*changes))
    assert (result.code, cause in result.err) == (2, True)


def cpa(value, subject):
    return {
        "metric": "cpa",
        "value": value,
        "unit": "KRW",
        "subject": subject,
        "start": "2026-05-11",
        "end": "2026-05-17",
    }


def test_facts_bind_a_figure_to_its_subject_with_or_without_text(workspace, pallye, recorded):
    facts = [cpa(21450, "리뷰 모음"), cpa(30500, "언박싱") | {"source": "another agent's key", "unit": "krw"}]
    (workspace / "agent/glossary.yaml").write_text("format: 1\nsubjects: {언박싱: [개봉기]}", encoding="utf-8")
    answers = [f"지난주 {ad} CPA는 30,500원입니다 [m1]." for ad in ("언박싱", "개봉기", "리뷰 모음")]
    evidence = [{"id": "m1", "facts": facts}, {"id": "m1", "facts": facts, "text": "21,450원, 30,500원"}]
    file = recorded(*({"answer": answer, "evidence": [item]} for item in evidence for answer in answers))
    assert [line["passed"] for line in pallye("grade", file, "--json").lines] == [True, True, False] * 2


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({}, "give `facts`, `text` or both"),
        ({"facts": [cpa(1, "a") | {"unit": "won"}]}, "facts.0.unit"),
        ({"facts": [cpa(None, "a")]}, "value: is required"),
        ({"facts": [cpa(1, "a") | {"end": "2026-05-01"}]}, "start and end"),
        ({"facts": [cpa(1, "a") | {"of": [3]}]}, "`of` points outside"),
    ],
)
def test_a_bad_fact_exits_2(pallye, recorded, item, cause):
    result = pallye("grade", recorded({"evidence": [{"id": "m1"} | item]}))
    assert (result.code, cause in result.err) == (2, True)


def test_a_large_file_is_graded_in_order_up_to_its_bad_line(recorded, tmp_path):
    wrong = {"answer": "1.6%입니다 [doc-1]."}
    file = recorded(*({"id": n, "padding": "-" * 500} | (wrong if n % 7 == 0 else {}) for n in range(300)), {"id": []})
    # In a process of its own, since only one with a single thread forks.
    command = [sys.executable, "-c", "from pallye.cli import main; main()", "grade", file, "--json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    lines = map(json.loads, result.stdout.splitlines())
    assert [(line["id"], line["passed"]) for line in lines] == [(n, n % 7 != 0) for n in range(300)]
    assert (result.returncode, "line 601: id" in result.stderr) == (2, True)


def test_a_file_that_is_not_utf8_exits_2(pallye, tmp_path):
    (file := tmp_path / "answers.jsonl").write_text(json.dumps(GOOD, ensure_ascii=False), encoding="cp949")
    result = pallye("grade", file)
    assert (result.code, "not UTF-8" in result.err) == (2, True)
