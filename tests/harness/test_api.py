"""The public Python API."""

import ast
import asyncio
import subprocess
import sys
from collections import Counter

import pytest

import pallye as api
from support.suites import EVASIVE, RIGHT, ROOT, candidate, simple_suite, write_case


def test_every_public_name_exists_and_is_documented():
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name in api.__all__ if not getattr(api, name) or name not in docs] == []


def test_the_command_line_imports_nothing_heavy_before_it_runs():
    probe = "import sys, pallye.cli; print(*{'pydantic', 'inspect_ai', 'pandas'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == ""


def test_no_two_classes_share_a_name():
    sources = (path.read_text(encoding="utf-8") for top in ("agent", "evals") for path in (ROOT / top).rglob("*.py"))
    names = Counter(node.name for text in sources for node in ast.parse(text).body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
def test_it_works_from_another_folder_and_inside_an_event_loop(workspace, stub, tmp_path, monkeypatch, capfd):
    simple_suite(workspace, 8)
    monkeypatch.chdir(tmp_path)
    good, bad = stub.serve("good", candidate()), stub.serve("bad", candidate(lambda _: EVASIVE))

    async def as_in_a_notebook():
        return api.evaluate(model=good, epochs=1, workspace=workspace)

    base = asyncio.run(as_in_a_notebook())
    new = api.gate(model=bad, epochs=1, early_stop=False, workspace=workspace)
    assert (base.passed, base.verdict, base.receipt) == (8, "insufficient", None)
    assert (new.passed, new.verdict, new.receipt.exists()) == (0, "reject", True)
    assert {result.split for result in new.results} == {"tune"}
    assert api.compare(base, new).status == api.compare(base.run, new.run, workspace=workspace).status == "worse"
    assert api.verify(workspace=workspace).status == "none"
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("options", [{"limit": 0}, {"cases": "case-01"}, {"workspace": "nowhere"}, {"agent": ""}])
def test_a_bad_argument_raises(workspace, options):
    with pytest.raises(api.InputError):
        api.evaluate(**options)


def test_a_damaged_conversation_store_stops_neither_eval_nor_gate(workspace, pallye):
    simple_suite(workspace, 1)
    (workspace / "conversations").mkdir()
    (workspace / "conversations/conversations.db").write_text("damaged" * 100)
    assert [pallye(command).code for command in ("eval", "gate", "rules")] == [0, 1, 4]


WEEK = {"start": "2026-07-06", "end": "2026-07-12"}
EVIDENCE = [{"id": "m1", "facts": [{"metric": "roas", "value": 1.997, "unit": "ratio"} | WEEK]}]


@pytest.mark.parametrize(
    ("case", "answer", "passed", "failures"),
    [
        ("suncream-last-week-roas", f"{RIGHT} 목표는 280%입니다 [c1].", True, []),
        ("suncream-last-week-roas", "몰라요", False, ["expectations"]),
        (
            "suncream-last-week-roas",
            "지난주 ROAS는 304.6%로 보세요 [general].",
            False,
            ["mental_arithmetic", "expectations"],
        ),
        ("case-01", "몰라요", False, []),
    ],
)
def test_a_record_is_held_to_its_case(workspace, case, answer, passed, failures):
    write_case(workspace, 1, expect={"hypothesis": True})
    [graded] = api.grade([{"id": 1, "case": case, "answer": answer, "evidence": EVIDENCE}])
    assert (graded.passed, graded.failures) == (passed, failures)
    assert ("expectations" in graded.not_checked) == (not passed and not failures)


def test_grade_says_how_little_it_checked(workspace, pallye):
    (workspace / "a.jsonl").write_text(
        '{"id": 1, "question": "?", "answer": "몰라요", "evidence": []}', encoding="utf-8"
    )
    result = pallye("grade", "a.jsonl")
    assert (result.code, "0 figures, 0 citations" in result.out, "1 passed with no figure" in result.err) == (
        0,
        True,
        True,
    )
    (workspace / "a.jsonl").write_text('{"id": 1, "case": "no-such", "answer": "몰라요"}', encoding="utf-8")
    assert pallye("grade", "a.jsonl").code == 2
