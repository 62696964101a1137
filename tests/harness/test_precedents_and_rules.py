"""From 못 쓴다 to a golden case, and the review of the rules."""

import shutil
import subprocess
from pathlib import Path

import pytest

from pallye.api.labeling import draw_from_workspace
from pallye.api.suite import make_precedents
from pallye.labels.draw import SessionPlan
from pallye.labels.items import record_rejection
from pallye.labels.session import RaterResponse, RaterSession
from pallye.labels.store import LabelStore
from pallye.promotion.answer_review import vote_on
from pallye.suite.suite import load_suite
from pallye_agent.app.conversations import Conversations
from pallye_agent.contracts.memory import MemoryLayer
from pallye_agent.contracts.progress import Progress
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import memory_files
from support.labels import add_labels, levelled, only_rubric, two_scripted_cases
from support.suites import candidate, edit, grade, simple_suite

pytestmark = pytest.mark.slow

EXPORT = "date,spend,clicks\n2026-03-0{day},{spend},10\n"


@pytest.fixture
def root(workspace):
    only_rubric(workspace)
    simple_suite(workspace, 3)
    return workspace


def reject_everything(root, rater="가"):
    workspace = Workspace(root)
    rater_session = RaterSession(
        workspace, draw_from_workspace(workspace, SessionPlan([rater], 20, 0, False, "human", 0)), rater
    )
    response = RaterResponse(use="reject", reasons=["뻔한 말"], note="목표와 견주지 않음")
    LabelStore(workspace.labels).record(rater_session.changes(dict.fromkeys(range(len(rater_session.drawn)), response)))


def test_a_rejected_answer_becomes_a_case_whose_judge_sees_the_reason(root, stub, pallye):
    model, judge = stub.serve("m", candidate()), stub.serve("j", lambda request: grade(5))
    pallye("eval", "--model", model, "--epochs", 1, "--case", "case-03")
    reject_everything(root)
    [path] = pallye("precedents", "--json").json["cases"]
    case = load_suite(Workspace(root)).case(Path(path).stem)
    assert (case.scenario, case.split, case.expect.figures) == ("scenario-03", "holdout", [["199.7%"]])

    assert pallye("eval", "--model", model, "--judge", judge, "--epochs", 1, "--json").json["cases"] == 4
    objections = [request.exhibit.get("objection") for request in stub.requests if request.model == "j"]
    assert list(filter(None, objections)) == ["뻔한 말, 목표와 견주지 않음"]

    Path(path).unlink()
    assert pallye("precedents", "--json").json["cases"] == []


def test_a_live_answer_takes_its_world_as_it_was_and_only_with_consent(root, stub, pallye):
    def load(day, spend):
        (root / "export.csv").write_text(EXPORT.format(day=day, spend=spend))
        assert pallye("import", "export.csv", "--campaign", "spring", "--currency", "KRW").code == 0

    model = stub.serve("m", lambda request: {"answer": {"text": "열심히 해 보세요."}})
    load(1, 1000)
    pallye("ask", "어제 어땠어?", "--campaign", "spring", "--model", model, "--today", "2026-03-02")
    reject_everything(root)
    load(1, 9999)
    edit(root / "campaigns" / "spring" / "campaign.yaml", "title: spring", "title: later")

    refused = pallye("precedents")
    assert refused.code == 2 and "campaign spring" in refused.err and "2026-03-01" in refused.err
    assert len(list((root / "golden" / "worlds").iterdir())) == 2

    [path] = pallye("precedents", "--yes", "--json").json["cases"]
    shutil.rmtree(root / "campaigns" / "spring")
    suite = load_suite(Workspace(root))
    world = suite.world_of(suite.case(Path(path).stem))
    assert (str(world.today), world.campaign.profile.title, world.campaign.rows["spend"].sum()) == (
        "2026-03-02",
        "spring",
        1000,
    )
    assert pallye("eval", "--model", model, "--epochs", 1, "--case", Path(path).stem, "--json").json["passed"] == 1
    assert pallye("selftest", "--case", Path(path).stem).code == 0


def test_new_precedents_do_not_break_a_scripted_run(workspace, stub, pallye):
    two_scripted_cases(workspace)
    (workspace / "golden" / "cases" / "scenario-02.yaml").unlink()
    pallye(
        "ask", "어땠어?", "--campaign", "sample", "--model", stub.serve("m", lambda _: {"answer": {"text": "글쎄요."}})
    )
    reject_everything(workspace)
    assert len(pallye("precedents", "--yes", "--json").json["cases"]) == 2
    found = pallye("eval", "--model", "scripted/good", "--json").json
    assert (found["cases"], found["passed"], found["verdict"]) == (2, 2, "insufficient")


def test_a_fix_passes_a_review_only_if_every_dimension_of_its_case_was_asked(workspace):
    add_labels(workspace, levelled(1, 4), use="fix")
    [label], rubrics = LabelStore(Workspace(workspace).labels).history(), Workspace(workspace).read_rubrics().values()
    assert vote_on([label], rubrics) is True
    del label.scores["timeliness"]
    assert vote_on([label], rubrics) is None


def tracked_text(root):
    """The text of every file that `git add .` would take."""
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    names = subprocess.check_output(["git", "ls-files", "-oz", "--exclude-standard"], cwd=root, text=True)
    return "".join((root / name).read_text(encoding="utf-8", errors="replace") for name in names.split("\0")[:-1])


def test_a_conversation_is_committed_only_by_choice_and_personal_memory_never(root, stub, pallye):
    personal, shared, question, note = (
        "이모지를 질색함",
        "봄에는 품절이 잦음",
        "우리 봄 광고 어때?",
        "실제 광고비는 4,200만원임",
    )
    files = memory_files(root, "민", "sample")
    files["user"].replace(MemoryLayer(), MemoryLayer(f"## 금기\n- {personal}\n"))
    files["campaign"].replace(MemoryLayer(), MemoryLayer(f"## 교훈\n- {shared}\n"))
    model = stub.serve("m", lambda request: {"answer": {"text": "열심히 해 보세요."}})
    pallye("ask", question, "--campaign", "sample", "--model", model, "--user", "민")
    assert personal in stub.requests[0].text
    workspace = Workspace(root)
    [turns] = Conversations(workspace.conversations).latest_answers()
    record_rejection(workspace, workspace.read_rubrics(), turns, "민", ["숫자가 틀림"], note)
    assert [label.reason for label in LabelStore(workspace.labels).history()] == [f"숫자가 틀림, {note}"]

    refused, declined = pallye("precedents"), make_precedents(lambda: False, Progress())
    assert (refused.code, declined.cases, len(declined.skipped)) == (2, [], 1)
    assert [text in refused.err for text in (personal, shared, question, note)] == [False, True, True, True]
    assert not any(text in tracked_text(root) for text in (personal, shared, question, note))

    assert pallye("precedents", "--yes").code == 0
    assert [text in tracked_text(root) for text in (personal, shared, question, note)] == [False, True, True, True]


def test_every_shipped_rule_has_a_receipt_until_it_falls_due(workspace, pallye):
    assert pallye("rules", "--today", "2027-01-01").code == 0
    late = pallye("rules", "--today", "2028-01-01", "--json")
    assert late.code == 1 and {tuple(rule["flags"]) for rule in late.json["rules"]} == {("overdue",)}


def test_a_rule_that_is_added_or_reworded_is_flagged(workspace, pallye):
    edit(workspace / "agent" / "prompts" / "writer.md", "- 넘기기 전에", "- 중요: 넘기기 전에")
    flagged = [rule for rule in pallye("rules", "--today", "2027-01-01", "--json").json["rules"] if rule["flags"]]
    assert [(rule["file"], *rule["flags"]) for rule in flagged] == [
        ("writer.md", "no receipt"),
        ("writer.md", "a receipt for no rule"),
    ]


def test_the_review_reads_labels_against_the_judge(root, stub, pallye):
    add_labels(root, levelled(2), use="reject", reasons=["뻔한 말"], note="할 일이 없음")
    add_labels(root, levelled(1, 2), use="fix", note="할 일이 없어요")
    add_labels(root, levelled(3, 3), use="reject", kind="model", reasons=["너무 김"])
    pallye("agreement", "--judge", stub.serve("j", lambda request: grade(5 if "답 0" in request.question else 4)))
    found = pallye("rules", "--json").json
    assert [spot["question"] for spot in found["blind_spots"]] == ["질문 0"]
    assert found["reasons"] == [{"reason": "할 일이 없음", "answers": 3}, {"reason": "뻔한 말", "answers": 2}]
    assert [(period["quarter"], period["n"]) for period in found["agreement"]] == [("2026 Q1", 3)]


def test_whole_runs_are_charted_beside_the_agents_growth(root, stub, pallye):
    model = stub.serve("m", candidate(lambda number: "모르겠습니다." if number == 3 else "ROAS는 199.7%입니다 [m1]."))
    pallye("eval")
    pallye("eval", "--limit", 1)
    edit(root / "agent" / "prompts" / "writer.md", "- 넘기기 전에", "- 중요: 새 규칙\n- 넘기기 전에")
    report = Path(pallye("eval", "--model", model, "--epochs", 1, "--json").json["report"]).read_text(encoding="utf-8")
    before, after = pallye("rules", "--json").json["history"]
    assert (after["tune"], after["holdout"], after["important_marks"]) == (1, 0, 1)
    assert after["prompt_rules"] == before["prompt_rules"] + 1
    assert report.count("<circle") == 2 * 7
