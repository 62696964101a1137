"""People's review of a run, with a made-up marketer and scripted models on loopback."""

import json
import re
import shutil
from datetime import date

import pytest

from pallye.api.consultant import Consultant
from pallye_agent.contracts.progress import SILENT
from support.gating import certify, label_by_sheet, review
from support.labels import add_labels, faithful_judge, levelled
from support.suites import RIGHT, ROOT, candidate, edit, grade

pytestmark = pytest.mark.slow
ONE_EPOCH = "[eval]\nepochs = 1\n"


def scored(level):
    """A candidate whose answers the judge scores `level(case number)`."""
    return candidate(lambda number: f"{RIGHT} ({'등급 ' + '가나다라마'[level(number) - 1]})")


def judge(request):
    marked = re.search(r"등급 (.)", request.exhibit["answer"])
    return grade("가나다라마".index(marked[1]) + 1) if marked else faithful_judge(request)


def test_people_overrule_a_harsh_judge_and_a_swap_then_needs_no_labels(workspace, models, pallye, gate):
    certify(workspace, pallye, 45, ONE_EPOCH)
    models.serve("j", judge)
    models.serve("m", scored(lambda number: 3 if number % 5 < 2 else 5))
    found = gate("--first")
    assert (found["exit"], list(found["unmet"]), len(found["review"]["pending"])) == (3, ["Good"], 45)
    assert "label --review" in found["next_step"]

    sheet = review(workspace, pallye, rows=19)
    assert not {"m", "j", "3", "5"} & {cell for row in sheet for cell in row.values()}
    # The judge's failures have their share of the first twenty.
    assert 7 <= sum("등급 다" in row["답변"] for row in sheet[:20]) <= 9
    models.requests.clear()
    assert gate("--first")["exit"] == 3
    review(workspace, pallye, rows=20)
    found = gate("--first")
    assert (found["exit"], found["review"]["raters"], found["review"]["pending"]) == (0, ["검토자"], [])
    assert models.requests == []

    assert gate("--model", models.serve("equal", scored(lambda number: 3 if number % 5 > 2 else 5)))["exit"] == 0
    # Five more near misses are no significant drop, but too many to take the judge's word for.
    lower = models.serve("lower", scored(lambda number: 3 if number % 5 < 2 or number in (2, 7, 12, 17, 22) else 5))
    found = gate("--model", lower)
    assert found["exit"] == 3 and "scores it lower" in found["unmet"]["Good"]


def test_people_stop_what_the_judge_passed_and_a_blank_row_skips_nothing(workspace, models, pallye, gate):
    certify(workspace, pallye, 30, ONE_EPOCH)
    assert gate("--first")["exit"] == 3
    review(workspace, pallye, lambda number: "쓴다" if number % 3 != 1 else "")
    assert gate("--first")["exit"] == 3
    review(workspace, pallye, lambda number: "쓴다" if number % 3 != 1 and number > 3 else "못 쓴다")
    found = gate("--first", "--fresh")
    assert (found["exit"], found["passed"]) == (1, 30) and "People passed 18 of 30" in found["unmet"]["Good"]


def test_a_models_verdicts_count_for_nothing_and_a_new_rubric_needs_people_again(promoted, models, pallye, gate):
    edit(promoted / "rubrics" / "groundedness.yaml", "팀장에게", "대표에게")
    assert pallye("agreement").code == 0
    new = models.serve("new", scored(lambda number: 5))
    assert "has changed since people checked" in gate("--model", new)["unmet"]["Good"]
    review(promoted, pallye)
    labels = promoted / "golden" / "labels" / "검토자.jsonl"
    labels.write_text(labels.read_text(encoding="utf-8").replace('"human"', '"model"'), encoding="utf-8")
    assert gate("--model", new)["exit"] == 3


def test_the_candidates_answers_that_were_labelled_for_the_certificate_count(workspace, models, pallye, gate):
    certify(workspace, pallye, 24, ONE_EPOCH)
    pallye("eval")
    label_by_sheet(
        workspace, pallye, ["--rater", "나", "--size", 36], lambda _: {"판정": "고쳐 쓴다", "근거 충실성": "5"}
    )
    assert pallye("agreement").code == 0
    found = gate("--first")
    assert (found["exit"], found["review"]["passed"]) == (0, 24)


@pytest.mark.parametrize(("verdict", "code"), [("쓴다", 0), ("못 쓴다", 1)])
def test_a_precedent_that_the_judge_nearly_passes_goes_to_people(promoted, models, pallye, gate, verdict, code):
    models.serve("j", judge)
    new = models.serve("new", scored(lambda number: 3 if number == 1 else 5))
    found = gate("--model", new)
    assert (found["exit"], list(found["unmet"])) == (3, ["Precedents hold"])
    assert len(review(promoted, pallye, lambda number: verdict)) == 1
    assert gate("--model", new)["exit"] == code


def test_a_review_takes_no_other_draw_and_needs_a_gate(workspace, pallye):
    assert "no gate has asked" in pallye("label", "export", "a.csv", "--review", "--rater", "가").err
    assert "takes no --size" in pallye("label", "export", "a.csv", "--review", "--rater", "가", "--size", 3).err


def test_a_judge_of_copy_that_passes_what_people_fail_stops_a_promotion(promoted, models, pallye, gate):
    shutil.copy(ROOT / "rubrics" / "bias.yaml", promoted / "rubrics")
    met = next(each for each in gate()["conditions"] if each["name"] == "Judged")
    assert met["status"] == "met" and "unmeasured: bias" in met["detail"]

    (promoted / "rubrics" / "groundedness.yaml").rename(aside := promoted / "aside.yaml")
    add_labels(promoted, levelled(10, start=100), rater="b")
    aside.rename(promoted / "rubrics" / "groundedness.yaml")
    models.serve("j", lambda request: grade(5))
    pallye("agreement")
    assert "bias: It passed 100% of what people failed" in gate()["unmet"]["Judged"]
    assert pallye("gate", "--verify").code == 3


def test_the_page_says_so_when_later_labels_rule_the_judge_out(promoted):
    notice = Consultant(None, {}, None, date(2026, 7, 13), SILENT).notice(preview=False)
    assert notice() == ""
    add_labels(promoted, [(exhibit, 6 - score) for exhibit, score in levelled(30)], rater="b")
    assert "AI 심사" in notice()


@pytest.mark.parametrize("mark", [2, 3, 5])
def test_a_repeated_fault_is_capped_under_any_pass_mark(promoted, models, pallye, mark):
    edit(promoted / "rubrics" / "groundedness.yaml", "pass_mark: 4", f"pass_mark: {mark}")
    pallye("eval", "--case", "case-01")
    [asked] = {json.dumps(r.messages[0], ensure_ascii=False) for r in models.requests if r.model == "j"}
    assert f"{mark - 1}점을 넘기지" in asked


def test_a_prompt_whose_cap_would_pass_is_refused(promoted, pallye):
    edit(promoted / "rubrics" / "groundedness.yaml", "pass_mark: 4", "pass_mark: 3")
    edit(promoted / "agent" / "prompts" / "judge.md", "{{ rubric.pass_mark - 1 }}", "3")
    refused = pallye("gate")
    assert refused.code == 2 and "judge.md" in refused.err


def test_a_review_that_later_labels_undo_vouches_for_nobody(promoted, models, pallye, gate):
    new = models.serve("new", scored(lambda number: 5))
    assert gate("--model", new)["exit"] == 0
    labels = promoted / "golden" / "labels" / "검토자.jsonl"
    labels.write_text(labels.read_text(encoding="utf-8").replace('"use":"use"', '"use":"reject"'), encoding="utf-8")
    assert "no longer holds" in pallye("gate", "--verify", "--model", new).out
    assert "no longer holds" in gate("--model", models.serve("next", scored(lambda number: 4)))["unmet"]["Good"]


def test_an_edit_does_not_get_round_a_review_and_another_rater_settles_what_one_cannot(promoted, models, pallye, gate):
    models.serve("j", judge)
    edit(promoted / "pallye.toml", "margin = 0.6", "margin = 0.9\nreview_significance = 1")
    assert "label --review" in gate("--model", models.serve("d", scored(lambda number: 5)))["next_step"]
    edit(promoted / "pallye.toml", "\nreview_significance = 1", "")
    edited = models.serve("e", scored(lambda number: 4))
    assert "went to people" in gate("--model", edited)["unmet"]["Good"]
    review(promoted, pallye, lambda number: "모르겠다")
    assert "could not tell on 6" in gate("--model", edited)["unmet"]["Good"]
    review(promoted, pallye, rater="나")
    assert gate("--model", edited)["exit"] == 0


def test_later_labels_for_the_certificate_put_an_unreviewed_swap_in_doubt(promoted, models, pallye, gate):
    new = models.serve("new", scored(lambda number: 5))
    assert gate("--model", new)["exit"] == 0
    label_by_sheet(promoted, pallye, ["--rater", "나", "--size", 50], lambda _: {"판정": "못 쓴다", "근거 충실성": "5"})
    verified = pallye("gate", "--verify", "--model", new)
    assert verified.code != 0 and "passed 0 of" in verified.out
