"""A gate pays only for what has changed, and no change is a way to pick answers. The models are scripted."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from support.gating import LENIENT, certify, promote
from support.suites import EVASIVE, RIGHT, candidate, edit, grade, write_case

pytestmark = pytest.mark.slow
RUBRIC = Path("rubrics/groundedness.yaml")


def calls(models):
    found = Counter(request.model for request in models.requests)
    models.requests.clear()
    return found


def test_a_new_case_is_run_alone_in_a_fresh_clone_too(promoted, models, pallye, gate):
    write_case(promoted, 7)
    assert (gate()["exit"], calls(models)) == (0, {"m": 2, "j": 1})
    shutil.rmtree(promoted / "reports" / "runs")
    write_case(promoted, 8)
    found = gate()
    assert (found["exit"], found["cases"], found["spent"]["calls"], calls(models)) == (0, 8, 3, {"m": 2, "j": 1})
    assert not any("earlier run" in note for note in found["notes"])
    assert pallye("gate", "--verify").code == 0


def test_with_nothing_changed_or_with_fresh_every_case_is_asked(promoted, models, gate):
    assert (gate()["exit"], calls(models)["m"]) == (0, 12)
    write_case(promoted, 7)
    assert (gate("--fresh")["exit"], calls(models)["m"]) == (0, 14)


def test_after_a_rubric_edit_only_the_judge_is_asked_and_undoing_it_asks_nobody(promoted, models, pallye, gate):
    edit(RUBRIC, "팀장에게", "대표에게")
    pallye("agreement")
    calls(models)
    assert (gate()["exit"], calls(models)) == (0, {"j": 6})
    edit(RUBRIC, "대표에게", "팀장에게")
    models.serve("j", lambda request: grade(1))
    assert (gate()["exit"], calls(models)) == (0, {})


def test_an_edited_world_asks_again_where_a_request_has_changed(promoted, models, gate):
    edit(promoted / "golden/worlds/beauty/campaigns/cica/campaign.yaml", "title: ", "title: 새 ")
    assert (gate()["exit"], calls(models)) == (0, {})
    edit(promoted / "golden/worlds/beauty/campaigns/suncream/campaign.yaml", "title: ", "title: 새 ")
    found = gate()
    assert (found["exit"], calls(models)["m"]) == (0, 12)
    assert any("also count 6 answers from 1 earlier run" in note for note in found["notes"])


def test_a_failed_answer_is_taken_over_with_the_rest(workspace, models, pallye, gate):
    certify(workspace, pallye, 6, LENIENT)
    models.serve("m", candidate(lambda number: EVASIVE if number == 2 else RIGHT))
    promote(workspace, pallye)
    models.serve("m", candidate())
    write_case(workspace, 7)
    assert gate().items() >= {"cases": 7, "passed": 6}.items()


@pytest.mark.parametrize("options", [[], ["--case", "case-02"]])
def test_good_answers_are_not_brought_back_after_bad_ones(promoted, models, pallye, gate, options):
    models.serve("m", candidate(lambda number: EVASIVE if number == 2 else RIGHT))
    pallye("eval", *options)
    write_case(promoted, 7)
    assert gate().items() >= {"cases": 7, "passed": 6}.items()


def test_a_new_case_that_was_tried_first_does_not_cost_the_others(promoted, models, pallye, gate):
    write_case(promoted, 7)
    pallye("eval", "--case", "case-07")
    calls(models)
    assert (gate()["exit"], calls(models)["m"]) == (0, 2)


def test_a_case_that_expects_more_fails_on_the_stored_answer(promoted, models, gate):
    write_case(promoted, 2, expect={"figures": ["280%"]})
    assert (gate()["passed"], calls(models)) == (5, {})


def test_another_agent_takes_over_nothing(promoted, models, gate):
    edit(promoted / "agent/prompts/writer.md", "카피", "광고 문안")
    assert (gate()["exit"], calls(models)["m"]) == (0, 12)


def test_a_run_that_is_cut_short_hides_no_failure_of_the_run_it_began_from(promoted, models, pallye, gate):
    models.serve("m", candidate(lambda number: EVASIVE))
    pallye("eval")
    edit(RUBRIC, "팀장에게", "대표에게")
    pallye("agreement")
    assert gate("--budget", 1)["verdict"] == "reject"
    edit(RUBRIC, "대표에게", "팀장에게")
    assert pallye("gate", "--verify", "--json").json["status"] == "withdrawn"


def test_naming_one_case_shows_nothing_of_the_holdout(promoted, models, pallye):
    models.serve("m", candidate(lambda number: f"{RIGHT} 갑절입니다." if number == 3 else RIGHT))
    pallye("eval")
    found = pallye("eval", "--case", "case-02", "--json")
    assert found.json["escapes"] and "case-03" not in found.out and "갑절" not in found.out
