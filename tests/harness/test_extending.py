"""A workspace's own tools, checks and roles. The files are the ones that docs/extending.md shows."""

import json
import re

import pytest
from inspect_ai.log import read_eval_log

from pallye import evaluate, grade
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.suite.candidate import Candidate
from pallye_agent.workspace.files import write_text
from pallye_agent.workspace.layout import Workspace
from support.suites import RIGHT, ROOT, WEEK, candidate, edit, simple_suite, write_case

pytestmark = pytest.mark.slow

DOC = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```\w+\n# (\S+/\S+)\n(.*?)```", DOC, re.DOTALL))
STOCK = {"get_stock": {"product": "선크림"}}


@pytest.fixture
def extended(workspace):
    simple_suite(workspace, 1)
    for name, text in FILES.items():
        write_text(workspace / name, text)
    for folder in (workspace, workspace / "golden/worlds/beauty"):
        (folder / "stock.csv").write_text("product,units\n선크림,120\n", encoding="utf-8")
    return workspace


def test_a_tools_facts_are_cited_and_bound_like_any_other(extended, pallye):
    good = {"consultant": [STOCK, {"answer": {"text": "선크림 재고는 120개입니다 [m1]."}}]}
    bad = {"consultant": [STOCK, {"answer": {"text": "선크림 재고는 210개입니다 [m1]."}}]}
    expect = {"figures": ["120개"], "cites": ["get_stock"]}
    write_case(extended, 1, expect=expect, good=good, bad=[{"caught_by": "mental_arithmetic.attempted", "script": bad}])
    assert pallye("selftest", "--case", "case-01", "--json").json["problems"] == []
    own = evaluate(agent=lambda r: f"선크림 재고는 120개입니다 [{r.tools.get_stock(product='선크림').id}].", epochs=1)
    assert own.passed == 1


def test_a_check_sends_a_draft_back_and_counts_for_its_catalog_entry(extended, stub):
    def consultant(request):
        promise = "" if "보장하지" in request.text else " 성과를 보장합니다."
        return candidate(lambda _: RIGHT + promise)(request)

    found = evaluate(model=stub.serve("m", consultant), epochs=1)
    assert (found.passed, dict(found.failures["guarantee"])) == (1, {"attempted": 1, "escaped": 0})
    assert evaluate(agent=lambda request: "성과를 보장합니다.", epochs=1).failures["guarantee"].escaped == 1
    [graded] = grade([{"id": 1, "question": "되나요?", "answer": "보장합니다.", "evidence": []}])
    assert graded.failures == ["guarantee"]


def test_a_check_on_the_whole_answer(extended, pallye):
    source = (
        "import pallye\n@pallye.check('answer')\ndef too_long(answer):\n    return len(answer.text) > 9 and '깁니다'"
    )
    write_text(extended / "agent/checks/length.py", source + " or None")
    records = [{"id": 1, "question": "?", "answer": text, "evidence": []} for text in ("네. 네.", "네. " * 4)]
    assert [each.failures for each in grade(records)] == [[], ["too_long"]]
    # False might mean that it failed, so it is no pass.
    write_text(extended / "agent/checks/length.py", source)
    write_text(extended / "a.jsonl", json.dumps(records[0]))
    assert pallye("grade", "a.jsonl").code == 2


def test_a_role_is_called_with_its_own_model_prompt_and_tools(extended, pallye, stub):
    def consultant(request):
        if request.after_tool:
            return {"answer": {"text": "선크림 재고는 120개입니다 [merchandiser1]."}}
        return {"ask_merchandiser": {"request": "재고"}}

    def merchandiser(request):
        assert request.tools == ["get_stock", "get_metrics", "report"] and "[plan]" in request.text
        return {"report": {"findings": ["재고는 120개입니다 [merchandiser1]."]}} if request.after_tool else STOCK

    edit(extended / "pallye.toml", "[models]", f'[models]\nmerchandiser = "{stub.serve("md", merchandiser)}"')
    edit(extended / "pallye.toml", "[models]", f'[models]\ndefault = "{stub.serve("m", consultant)}"')
    asked = pallye("ask", "재고 어때?", "--campaign", "sample", "--json").json
    assert (asked["degraded"], [figure["evidence"] for figure in asked["figures"]]) == (False, ["merchandiser1"])

    stub.serve("md", lambda request: "글로만 답합니다")
    stub.serve("m", lambda r: {"answer": {"text": "모릅니다."}} if r.after_tool else consultant(r))
    assert "빠진 부분: 재고 확인" in pallye("ask", "재고 어때?", "--campaign", "sample").out


def test_each_is_part_of_what_is_promoted(extended):
    def hashes():
        found = fingerprint(Workspace(extended), Candidate(roles={}, judge=None), {})
        return found.agent | found.suite

    for name in [*FILES, "golden/worlds/beauty/stock.csv"]:
        before = hashes()
        text = (extended / name).read_text(encoding="utf-8")
        write_text(extended / name, text + "\n# a comment")
        assert name.endswith((".csv", ".md")) or changes(before, hashes()) == []
        write_text(
            extended / name,
            text + "\nedited = 1" if name.endswith(".py") else re.sub("[가-힣]|(?<=title: )", "말", text),
        )
        assert changes(before, hashes()) == [f"{name}: changed"]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("agent/tools/stock.py", '"get_stock"', '"get_metrics"', "needs another name"),
        ("agent/tools/stock.py", "def run", "def go", "a `run` method"),
        ("agent/tools/stock.py", "import csv", "import csvv", "stock.py: line 1: ModuleNotFoundError"),
        ("agent/tools/stock.py", '["consultant"]', '["nobody"]', "roles: has to be a list"),
        ("agent/checks/guarantee.py", '@pallye.check("sentence")', "", "has no function under"),
        ("agent/checks/guarantee.py", '@pallye.check("sentence")', "@pallye.check", 'write @check("sentence")'),
        ("agent/checks/guarantee.py", "def guarantee", "def stale_trend", "another check is named"),
        ("agent/roles/merchandiser.yaml", "get_stock", "get_stok", "there is no tool get_stok"),
        ("agent/roles/merchandiser.yaml", "format: 1", "format: 1\nprefix: m", "prefix: m is taken"),
        ("failure_catalog/guarantee.yaml", "format: 1", "format: 1\ngate: nothing", "'nothing' does not exist"),
        ("pallye.toml", "[models]", '[models]\nmerchandizer = "a/b"', "models.merchandizer: unknown key"),
    ],
)
def test_a_bad_file_exits_2_before_any_call(extended, pallye, name, old, new, cause):
    edit(extended / name, old, new)
    result = pallye("eval")
    assert (result.code, cause in result.err) == (2, True)


def test_the_shipped_agents_tool_calls_are_inspect_tool_events(workspace):
    simple_suite(workspace, 1)
    other = {"get_metrics": WEEK | {"campaign": "cica"}}
    write_case(workspace, 1, good={"consultant": [other, {"get_metrics": WEEK}, {"answer": {"text": RIGHT}}]})
    [log] = evaluate(model="scripted/good").report.parent.glob("*.eval")
    events = [e for e in read_eval_log(str(log), resolve_attachments=True).samples[0].events if e.event == "tool"]
    seen = [(e.arguments["campaign"], e.error is not None, "199.7%" in e.result) for e in events]
    assert seen == [("cica", True, False), ("suncream", False, True)]
