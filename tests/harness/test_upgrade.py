"""`pallye upgrade`, from made-up earlier versions and from release 0.1.0 itself."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from pallye.labels.store import LabelStore
from pallye.promotion.retirement import read_retired
from pallye.suite.starter import shipped, shipped_names
from pallye_agent.app.conversations import Conversations
from pallye_agent.workspace.campaign import read_cards
from pallye_agent.workspace.files import packed, write_bytes
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import read_memory
from support.labels import faithful_judge
from support.suites import ROOT, edit

FIRST_RELEASE = "7cf81b3"
ROUTING, CASES = "agent/prompts/routing.md", "golden/cases/suncream-quick-figures.yaml"


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def earlier(workspace):
    """Makes the workspace one of a version whose files were these, where None is a file that it lacked."""

    def make(files, version="0.1.5"):
        before = {name: text for name, text in (shipped().files | files).items() if text is not None}
        write_bytes(
            Workspace(workspace).shipped, packed(shipped().model_copy(update={"files": before, "version": version}))
        )
        for name, text in files.items():
            Path(name).unlink() if text is None else Path(name).write_text(text, encoding="utf-8")

    return make


def test_every_file_of_the_suite_is_shipped():
    folders = ["agent/prompts", "agent/policies", "rubrics", "failure_catalog", "golden", "collection"]
    listed = subprocess.run(["git", "ls-files", *folders], cwd=ROOT, capture_output=True, text=True).stdout.split()
    if not listed:
        pytest.skip("this is no checkout")
    assert set(listed) - set(shipped_names()) == set()


@pytest.mark.slow
def test_edits_and_deletions_are_kept_and_a_second_run_changes_nothing(earlier, workspace, pallye):
    now = shipped().files
    files = {ROUTING: now[ROUTING] + "옛 문장\n", "collection/digest.md": "옛것\n", "collection/stages.yaml": None}
    earlier(files | {"knowledge/sample-cards.yaml": "format: 1\n", "collection/a.md": "a", "collection/b.md": "b"})
    Path(ROUTING).write_bytes(f"우리 문장\n{files[ROUTING]}".replace("\n", "\r\n").encode())
    Path("knowledge/sample-cards.yaml").unlink()
    Path("collection/b.md").write_text("ours")
    result = pallye("upgrade", "--json")
    assert (result.code, result.json["conflicts"], result.json["removed"]) == (0, [], ["collection/a.md"])
    assert "collection/a.md" not in result.json["changed"]
    assert Path(ROUTING).read_bytes().decode() == f"우리 문장\n{now[ROUTING]}".replace("\n", "\r\n")
    assert {path.name for path in Path("collection").iterdir()} == {"digest.md", "stages.yaml", "b.md"}
    assert not Path("knowledge/sample-cards.yaml").exists()
    before = contents(workspace)
    assert (pallye("upgrade", "--json").json["changed"], contents(workspace)) == ([], before)


@pytest.mark.slow
def test_a_conflict_leaves_the_file_alone_and_is_listed_until_it_is_settled(earlier, pallye):
    earlier({ROUTING: shipped().files[ROUTING].replace("필요한 만큼만", "옛말")})
    edit(Path(ROUTING), "옛말", "우리말")
    ours = Path(ROUTING).read_bytes()
    for _ in range(2):
        result = pallye("upgrade", "--json")
        assert (result.code, result.json["conflicts"], Path(ROUTING).read_bytes()) == (1, [ROUTING], ours)
    assert all(words in Path(f"{ROUTING}.conflict").read_text("utf-8") for words in ("<<<<", "우리말", "필요한 만큼만"))
    assert "routing.md.conflict" in pallye("status", "--json").json["next_step"]
    Path(f"{ROUTING}.conflict").unlink()
    assert pallye("upgrade").code == 0


@pytest.mark.slow
def test_a_merge_that_would_not_load_is_a_conflict(earlier, pallye):
    rubric = "rubrics/timeliness.yaml"
    earlier({rubric: shipped().files[rubric].replace("\nversion:", "\n# version:")})
    Path(rubric).write_text(Path(rubric).read_text("utf-8") + "version: 7\n", "utf-8")
    assert pallye("upgrade", "--json").json["conflicts"] == [rubric]
    assert "given twice" in Path(f"{rubric}.conflict").read_text("utf-8")
    assert pallye("selftest", "--case", "suncream-last-week-roas").code == 0


@pytest.mark.slow
def test_an_interrupted_upgrade_is_finished_by_the_next(earlier, workspace, pallye):
    pallye("upgrade")
    requirements = Path(".pallye/requirements.txt")
    requirements.write_text(requirements.read_text().replace("pallye-", "pallye-0") + "httpx\n")
    earlier({CASES: shipped().files[CASES].replace("지난주 로아스 얼마나옴?", "옛 질문")})
    Path("reports/history").mkdir(parents=True)
    Path("golden/retired.yaml").write_text("retired: [")
    assert pallye("upgrade").code == 2
    Path("golden/retired.yaml").write_text("format: 1\nretired:\n  - {case: a, reason: b}  # ours\n")
    assert pallye("upgrade").code == 0
    assert [each.case for each in read_retired(Workspace(workspace)).retired] == ["a", "suncream-last-week-roas"]
    assert "# ours" in Path("golden/retired.yaml").read_text()
    _, wheel, added = requirements.read_text().splitlines()
    assert Path(wheel.partition("[")[0]).exists() and added == "httpx"


def test_a_later_workspace_is_left_alone(earlier, workspace, pallye):
    earlier({ROUTING: "다음 판"}, version="99.0")
    before = contents(workspace)
    assert (pallye("upgrade").code, contents(workspace)) == (2, before)


@pytest.fixture
def first_release(tmp_path, monkeypatch):
    """A workspace that release 0.1.0 has made and filled."""
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout has no history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(code := tmp_path / "release", filter="data")
    with (code / "tests/harness/test_chat.py").open("a", encoding="utf-8") as tests:
        tests.write((ROOT / "tests/support/first_release.py").read_text(encoding="utf-8"))
    paths = {"PYTHONPATH": os.pathsep.join([str(code / "agent"), str(code / "evals")])}
    command = [sys.executable, "-m", "pytest", "-q", "tests/harness/test_chat.py::test_fill_a_workspace"]
    made = subprocess.run(
        command, cwd=code, env=os.environ | paths | {"FILLED_WORKSPACE": str(tmp_path / "old")}, capture_output=True
    )
    assert made.returncode == 0, made.stdout.decode()[-3000:]
    monkeypatch.chdir(tmp_path / "old")
    return Workspace(tmp_path / "old")


@pytest.mark.slow
def test_a_workspace_of_the_first_release_opens_whole(first_release, stub, pallye):
    root = first_release.root
    assert "pallye upgrade" in pallye("status", "--json").json["next_step"]
    upgraded = pallye("upgrade", "--json")
    # The team has cut the catalog's lists of cases, to which the release adds.
    assert {Path(name).parent.name for name in upgraded.json["conflicts"]} == {"failure_catalog"}
    assert {"agent/prompts/evidence.md", "pallye.toml", ".github/workflows/promotion.yml"} <= set(
        upgraded.json["changed"]
    )
    assert "존댓말만" in Path("agent/prompts/strategist.md").read_text("utf-8") and not Path(CASES).exists()
    assert pallye("upgrade", "--json").json["changed"] == []

    assert pallye("metrics", "--campaign", "spring", "--json").json["spend"] == 4_400_000
    answers = Conversations(first_release.conversations).latest_answers()
    assert len(answers) == 4 and sum(turns[-1].rejected for turns in answers) == 1
    assert "올리브영" in read_memory(root, "가", "spring").campaign
    assert len(read_cards(root / "campaigns/spring")) == 1
    assert [each["subject"] for each in pallye("outbox", "list", "--json").json["messages"]] == ["봄 카드뉴스"]
    assert len(LabelStore(first_release.labels).current()) == 31
    assert len(pallye("precedents", "--yes", "--json").json["cases"]) == 1
    assert pallye("gate", "--verify", "--json").json["status"] == "void"
    [run] = (path.parent for path in first_release.runs.glob("*/decision.json"))
    compared = pallye("compare", "reports/promoted.json", run, "--json").json
    assert compared["difference"] == 0 and "199.7%" in Path(compared["report"]).read_text("utf-8")
    stub.serve("j", faithful_judge)
    cards = pallye("agreement", "--json").json["dimensions"]
    assert (cards["groundedness"]["status"], cards["groundedness"]["n"]) == ("certified", 30)
    found = pallye("eval", "--model", "scripted/good", "--judge", "none", "--json").json
    assert found["errors"] == 0
    assert not [each for each in found["comparison"]["unpaired"] if each["why"] != "new" and not each["retired"]]
