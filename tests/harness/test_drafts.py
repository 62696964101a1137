"""`pallye case` and `pallye status`. The models are scripted."""

import subprocess
from pathlib import Path

import pytest

from support.gating import LENIENT, MODELS, review
from support.labels import add_labels, levelled, only_rubric
from support.suites import edit, simple_suite

EXPORT = "날짜,광고비,전환매출액,전환수\n" + "".join(
    f"2026-06-{day:02},4200{day},9100{day},7\n" for day in range(10, 25)
)


def tracked(words):
    subprocess.run(["git", "init", "--quiet"], check=True)
    found = subprocess.run(["git", "grep", "--untracked", "-l", words], capture_output=True, text=True)
    return found.stdout.split()


@pytest.fixture
def spring(workspace, pallye):
    simple_suite(workspace, 1)
    Path("inbox").mkdir()
    Path("inbox/a.csv").write_text(EXPORT, encoding="utf-8")
    assert pallye("import", "inbox/a.csv", "--campaign", "spring", "--currency", "KRW").code == 0


def test_a_question_becomes_a_case_with_the_figures_that_it_asks_for(workspace, pallye):
    simple_suite(workspace, 1)
    found = pallye("case", "지난주 로아스랑 CPA는?", "--campaign", "sample", "--id", "mine", "--json").json
    assert (found["in_suite"], found["figures"]) == (True, ["213.7%", "19,004원"])
    assert pallye("selftest", "--case", "mine").code == 0
    again = pallye("case", "지난주 로아스랑 CPA는?", "--campaign", "sample")
    assert (again.code, len(list(Path("golden/cases").iterdir()))) == (2, 2)


def test_real_data_is_committed_only_once_it_is_shown_and_agreed(spring, pallye):
    result = pallye("case", "지난주 광고비?", "--campaign", "spring", "--json")
    assert (result.json["in_suite"], result.json["figures"]) == (False, ["2,940,147원"])
    assert "every row and column" in result.err and "2,940,147원" in result.err
    assert tracked("2,940,147") + tracked("420024") == []
    edit(Path(result.json["file"]), "Answers a question", "Gives the spend for a question")
    added = pallye("case", "--answer", result.json["answer"], "--yes", "--json").json
    assert tracked("Gives the spend for") == [f"golden/cases/{Path(added['file']).name}"] and tracked("420024")
    assert pallye("selftest", "--case", added["id"]).code == 0


def test_a_live_answer_leaves_its_users_memory_behind(spring, pallye, stub):
    Path("memory/users").mkdir(parents=True)
    Path("memory/.gitignore").write_text("*\n")
    Path("memory/users/a.md").write_text("- 다음 달에 퇴사할 예정\n", encoding="utf-8")
    week = {"get_metrics": {"campaign": "spring", "start": "2026-06-18", "end": "2026-06-24"}}
    answer = {"answer": {"text": "퇴사할 예정이라 하셨죠. 6월 18일~24일 전환은 49건입니다 [m1]."}}
    model = stub.serve("m", lambda request: answer if request.after_tool else week)
    pallye("ask", "전환 몇 건?", "--campaign", "spring", "--user", "a", "--model", model)
    assert "전환 몇 건?" in pallye("case", "--answer", "list").out
    assert pallye("case", "--answer", "last", "--yes", "--json").json["figures"] == ["49건"]
    assert tracked("전환 몇 건") and not tracked("퇴사할")


@pytest.mark.parametrize(
    "arguments", [[], ["질문"], ["--answer", "none"], ["질문", "--campaign", "sample", "--id", "a b"]]
)
def test_a_case_that_cannot_be_made_is_refused(workspace, pallye, arguments):
    simple_suite(workspace, 1)
    assert pallye("case", *arguments).code == 2


@pytest.mark.slow
def test_status_leads_from_nothing_to_a_served_promotion(workspace, models, pallye, monkeypatch):
    def next_step():
        return pallye("status", "--json").json["next_step"]

    with monkeypatch.context() as outside:
        outside.chdir(workspace.parent)
        assert "pallye init" in next_step()
    only_rubric(workspace)
    simple_suite(workspace, 6)
    assert "default =" in next_step()
    (workspace / "pallye.toml").write_text(f"format = 1\n{MODELS}{LENIENT}")
    assert "`pallye gate --first`" in next_step()
    pallye("gate", "--first")
    assert "`pallye label --rater" in next_step()
    add_labels(workspace, levelled(30))
    assert "`pallye agreement`" in next_step()
    pallye("agreement")
    assert "`pallye gate --first`" in next_step()
    pallye("gate", "--first")
    assert "`pallye label --review" in next_step()
    review(workspace, pallye)
    assert "`pallye gate --first`" in next_step()
    assert pallye("gate", "--first").code == 0
    assert "`pallye serve`" in next_step()
    edit(workspace / "agent/prompts/routing.md", "필요한 만큼만", "넉넉히")
    assert "`pallye gate`" in next_step() and "routing.md: changed" in pallye("status").out
