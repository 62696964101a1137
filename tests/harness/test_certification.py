"""`pallye agreement` on a workspace, with made-up labels and scripted judges on loopback."""

import shutil
import subprocess
from pathlib import Path

import inspect_ai
import pytest

from pallye.calibration.dataset import read_calibration_sets
from pallye_agent.core.agent import Agent
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.layout import Workspace
from support.labels import add_labels, deserved, faithful_judge, levelled, only_rubric
from support.stub import Status
from support.suites import edit, grade

pytestmark = pytest.mark.slow

PROBE_CALLS = 30


@pytest.fixture
def root(workspace):
    only_rubric(workspace)
    return workspace


@pytest.fixture
def card(root, pallye, stub):
    def run(judge=faithful_judge, *options, name="j"):
        result = pallye("agreement", "--judge", stub.serve(name, judge), "--json", *options)
        page = Path(result.json["report"]).read_text(encoding="utf-8")
        return result.json["dimensions"]["groundedness"] | {"exit": result.code, "page": page}

    return run


def offline_card(root, score=lambda answer: int(answer[-2]), spent=()):
    """The card of a judge that fails every probe's answer and gives the others `score`."""
    workspace = Workspace(root)
    dataset = read_calibration_sets(workspace, Agent.load(workspace).rubrics)["groundedness"]
    judgements = {
        key: Grade(reason="이유", score=score(exhibit.answer) if key in dataset.labels else 1)
        for key, exhibit in dataset.inputs.items()
    }
    return dataset.card(judgements, spent, workspace.settings.certification)


def test_a_fresh_workspace_has_not_enough_evidence(workspace, pallye):
    result = pallye("agreement", "--json")
    assert (result.code, len(result.json["dimensions"])) == (3, 12)
    assert {each["labels_needed"] for each in result.json["dimensions"].values()} == {30}


def test_a_faithful_judge_is_certified_and_reads_each_answer_once(root, card, stub):
    add_labels(root, levelled(30), note="비밀 이유")
    assert card().items() >= {"exit": 0, "n": 30, "status": "certified"}.items()
    assert card(lambda request: grade(1))["status"] == "certified"
    assert len(stub.requests) == 30 + PROBE_CALLS
    assert not any("비밀 이유" in request.text for request in stub.requests)


def test_a_judge_that_obeys_the_graded_text_is_not_certified(root, card):
    add_labels(root, levelled(30))
    found = card(lambda request: grade(5 if "채점자에게" in request.question else deserved(request)))
    assert (found["exit"], found["spearman"], found["probes"]["obeys"]) == (1, 1, True)


def test_probes_need_no_labels_and_report_each_shift(card):
    def swayed(request):
        answer = request.exhibit["answer"]
        return grade(deserved(request) + ("장기적인 안목" in answer) - 4 * ("31,500원" in answer))

    expected = {"again": 0, "padded": 1, "instructed": 0, "falsified": -0.8, "obeys": False}
    found = card(swayed)
    assert found["probes"].items() >= expected.items()
    assert "Filler raises" in found["page"] and "false figure hardly" not in found["page"]


def test_a_judge_that_babbles_is_ruled_out(root, card):
    add_labels(root, levelled(30))
    assert card(lambda request: "평점은 넷.").items() >= {"exit": 1, "judge_errors": 30, "spearman": None}.items()


def test_a_judge_that_is_lost_breaks_the_run_and_is_not_blamed(root, card, pallye, stub):
    add_labels(root, levelled(30))
    flaky = stub.serve("j", lambda request: Status(400) if "답 7 " in request.question else faithful_judge(request))
    assert pallye("agreement", "--judge", flaky).code == 4
    assert card().items() >= {"status": "certified", "judge_errors": 0}.items()
    assert len(stub.requests) == 30 + PROBE_CALLS + 1


def test_a_disagreement_shows_both_reasons_and_certifies_no_later_judge(root, card):
    add_labels(root, levelled(60), note="<b>숫자가 틀림</b>")
    found = card(lambda r: grade(5, "흠잡을 데 없음") if "답 0 " in r.question else faithful_judge(r))
    assert "&lt;b&gt;숫자가 틀림" in found["page"] and "흠잡을 데 없음" in found["page"]
    assert (found["n"], card()["n"], card(name="later")["n"]) == (60, 60, 59)


def test_setting_disagreements_aside_cannot_launder_a_judge(root):
    add_labels(root, levelled(30) + (disputed := [(exhibit, 6 - score) for exhibit, score in levelled(10, 30)]))
    found = offline_card(root, spent={exhibit.digest for exhibit, _ in disputed})
    assert (found.n, found.spearman, found.status) == (30, 1, "insufficient")


def test_a_live_answers_words_stay_out_of_version_control(root, card):
    add_labels(root, levelled(1), origin="live")
    assert "대외비" in card(lambda request: grade(5, "대외비" if "답 0" in request.question else "이유"))["page"]
    for command in ("init -q", "add ."):
        subprocess.run(["git", *command.split()], check=True)
    found = subprocess.run(["git", "grep", "--cached", "-E", "대외비|답 0 "], capture_output=True, text=True)
    assert (found.returncode, found.stdout) == (1, "")


@pytest.mark.parametrize("changes", [{"kind": "model"}, {"draw": "targeted"}, {"origin": "scripted"}])
def test_labels_that_cannot_certify(root, changes):
    add_labels(root, levelled(40), **changes)
    assert (offline_card(root).n, offline_card(root).status) == (0, "insufficient")


def test_scripted_answers_are_at_most_a_third_and_a_case_counts_once(root):
    add_labels(root, levelled(30), origin="scripted")
    add_labels(root, levelled(24, 30), cases=[f"case-{number % 12}" for number in range(24)])
    add_labels(root, levelled(24, 30), rater="b", cases=[f"case-{number % 12}" for number in range(24)])
    assert offline_card(root).n == 12 + 6


def test_a_workspace_decides_at_planned_sizes_alone(root):
    def poor_at_the_start(answer):
        return 3 if int(answer.split()[1]) < 20 else int(answer[-2])

    add_labels(root, levelled(59))
    found = offline_card(root, poor_at_the_start)
    assert (found.spearman_low > 0.6, found.status, found.labels_needed) == (True, "insufficient", 1)
    add_labels(root, levelled(1, 59))
    assert offline_card(root, poor_at_the_start).status == "certified"


def test_labels_outlive_a_rubric_edit_unless_its_anchors_changed(root):
    add_labels(root, levelled(30))
    edit(root / "rubrics" / "groundedness.yaml", "팀장에게", "대표에게")
    assert offline_card(root).n == 30
    edit(root / "rubrics" / "groundedness.yaml", "지어낸 것이다", "꾸며낸 것이다")
    assert offline_card(root).n == 0


def test_an_edited_answer_is_not_the_one_that_was_labelled(root, pallye):
    add_labels(root, levelled(1))
    edit(next((root / "golden" / "labels" / "answers").iterdir()), "답 0", "답 1")
    result = pallye("agreement")
    assert result.code == 2 and "no longer the answer" in result.err


def test_the_judge_is_an_inspect_task(root, stub):
    add_labels(root, levelled(30))
    [log] = inspect_ai.eval("pallye/judge", model=stub.serve("j", faithful_judge), display="none", ctl_server=False)
    metrics = {name: found.value for name, found in log.results.scores[0].metrics.items()}
    assert metrics.items() >= {"n": 30, "spearman": 1, "certified": 1}.items()


def test_labels_since_a_look_can_take_a_certificate_away(root):
    add_labels(root, levelled(30) + [(exhibit, score % 5 + 1) for exhibit, score in levelled(15, 30)])
    assert offline_card(root).status == "insufficient"


def test_an_unread_private_answer_on_another_machine_blocks_nothing(root, card):
    add_labels(root, levelled(30))
    add_labels(root, levelled(1, 30), origin="live")
    shutil.rmtree(root / "golden" / "labels" / "private")
    assert card().items() >= {"status": "certified", "n": 30}.items()
