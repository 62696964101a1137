"""Labeling through a spreadsheet. The raters here are test code, in temporary workspaces."""

import csv
import shutil
import subprocess
import sys

import openpyxl
import pytest

from pallye.labels.session import RaterResponse, RaterSession, read_sessions
from pallye.labels.store import LabelStore
from pallye.tasks.pool import AnswerSources
from pallye_agent.workspace.layout import Workspace
from support.labels import two_scripted_cases
from support.suites import EVASIVE, RIGHT, ROOT, WEEK, candidate, simple_suite, write_case


@pytest.fixture
def root(workspace):
    return two_scripted_cases(workspace)


@pytest.fixture
def sheet(root, pallye):
    """The rows of an exported session, filled in."""
    assert pallye("label", "export", "sheet.csv", "--rater", "가").code == 0
    with (root / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0] |= {"판정": "못쓴다", "근거 충실성": "2점", "이유": "숫자가 틀림, 기간도 다름"}
    rows[1] |= {"판정": "쓴다", "근거 충실성": "모르겠다"}
    return rows


def save(path, rows, encoding="utf-8", separator=","):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return path


def given_labels(root):
    return sorted((x.use, x.scores, x.reasons, x.note) for x in LabelStore(root / "golden" / "labels").history())


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8-sig", ","), ("cp949", ","), ("utf-16", "\t"), ("utf-8", ";")]
)
def test_a_sheet_comes_back_as_excel_saves_it_and_only_once(root, sheet, pallye, encoding, separator):
    path = save(root / "back.csv", sheet[::-1], encoding, separator)
    assert [pallye("label", "import", path, "--json").json["labels"] for _ in range(2)] == [2, 0]
    assert given_labels(root) == [
        ("reject", {"groundedness": 2}, ["숫자가 틀림"], "기간도 다름"),
        ("use", {"groundedness": None}, [], ""),
    ]


def test_a_workbook_goes_out_and_back_and_holds_no_formula(root, sheet, pallye):
    pallye("label", "export", "sheet.xlsx", "--rater", "가")
    book = openpyxl.load_workbook(root / "sheet.xlsx")
    texts = [cell.value or "" for page in book for row in page for cell in row] + [
        text for row in sheet for text in row.values()
    ]
    assert sum("HYPERLINK" in text for text in texts) == 2 and not any(text.startswith("=") for text in texts)
    book.active["D2"], book.active["E2"] = "고쳐 쓴다", 3
    book.save(root / "sheet.xlsx")
    assert pallye("label", "export", "sheet.xlsx", "--rater", "가").code == 2
    assert pallye("label", "import", "sheet.xlsx", "--json").json == {"labels": 1, "blank": 1}
    assert given_labels(root) == [("fix", {"groundedness": 3}, [], "")]


@pytest.mark.parametrize(
    "change",
    [{"근거 충실성": "4.5"}, {"판정": "글쎄"}, {"판정": ""}, {"문항 코드": "q000"}, {"질문": "다른 줄의 질문"}],
)
def test_one_bad_cell_is_named_and_nothing_is_imported(root, sheet, pallye, change):
    sheet[1] |= change
    result = pallye("label", "import", save(root / "back.csv", sheet))
    assert (result.code, given_labels(root)) == (2, [])
    column = next(iter(change))
    assert (
        f"column {column!r}" in result.err and f"{'ABCDEFG'[list(sheet[1]).index(column)]}3 칸({column})" in result.err
    )


def test_the_projects_own_labels_include_none_by_people():
    assert not any(label.kind == "human" for label in LabelStore(ROOT / "golden" / "labels").history())


def test_ci_needs_only_what_git_keeps(root, sheet, pallye):
    pallye("label", "import", save(root / "back.csv", sheet))
    before = pallye("agreement", "--json").json["dimensions"]
    shutil.rmtree(root / "golden" / "labels" / "private")
    assert pallye("agreement", "--json").json["dimensions"] == before


def test_the_last_sheet_stands_even_if_it_goes_back_to_an_earlier_score(root, sheet, pallye):
    two, three = (save(root / f"{score}.csv", [sheet[0] | {"근거 충실성": score}]) for score in "23")
    assert [pallye("label", "import", path, "--json").json["labels"] for path in (two, three, two)] == [1, 1, 1]
    [[label]] = LabelStore(root / "golden" / "labels").current().values()
    assert label.scores == {"groundedness": 2}


def test_an_old_sheet_does_not_undo_a_correction_on_the_page_and_says_so(root, sheet, pallye):
    pallye("label", "import", old := save(root / "old.csv", sheet))
    [own] = RaterSession.all_in(workspace := Workspace(root), *read_sessions(workspace))
    LabelStore(workspace.labels).record(own.changes({1: RaterResponse(use="reject")}, on_page=True))
    again = pallye("label", "import", old, "--json")
    assert again.json["labels"] == 0 and "1 row that the rater has since corrected" in again.err


def test_a_reason_is_kept_as_typed_through_any_number_of_round_trips(root, sheet, pallye):
    typed = [
        '㈜한빛 ①번 소재, "ROAS" 1,200%는  ㎖당 값, 숫자가 틀림...',
        "너무 김, 뻔한 말, '그냥' 그럼",
        "'따옴표'로 시작",
        "-3%가 아님",
    ]
    for number, reason in enumerate(typed):
        pallye("label", "import", save(root / "back.csv", [sheet[0] | {"이유": reason}]))
        assert LabelStore(root / "golden" / "labels").history()[-1].reason == reason
        pallye("label", "export", f"{number}.xlsx", "--rater", "가")
        assert pallye("label", "import", f"{number}.xlsx", "--json").json["labels"] == 0


def test_a_workbook_shows_a_long_answer_whole_and_what_was_said_before(root, pallye):
    answer = " ".join(["소재를 하나씩 살펴보겠습니다."] * 120)
    good = {"consultant": [{"answer": {"text": "먼저 드린 답"}}, {"answer": {"text": answer}}], "memory": [""]}
    simple_suite(root, 0)
    write_case(root, 1, earlier=["이모지는 빼 줘"], turns=["먼저 한 질문", "그래서?"], good=good)
    pallye("label", "export", "sheet.xlsx", "--rater", "가")
    page = (book := openpyxl.load_workbook("sheet.xlsx")).active
    assert all(text in page["A2"].value for text in ("이모지는 빼 줘", "먼저 한 질문", "먼저 드린 답"))
    assert "".join(cell.value for cell in page["C"][1:]) == answer
    for cell in page["C"][1:]:
        lines = 2 * len(cell.value.replace(" ", "")) / page.column_dimensions["C"].width
        assert 13 * lines < page.row_dimensions[cell.row].height <= 409
    page["D2"], page["E2"], page["E3"] = "쓴다", "해당 없음", 4
    book.save("sheet.xlsx")
    assert "E3 칸(근거 충실성): 그 문항의 첫 줄에" in pallye("label", "import", "sheet.xlsx").err
    page["E3"] = None
    book.save("sheet.xlsx")
    assert pallye("label", "import", "sheet.xlsx", "--json").json == {"labels": 1, "blank": 0}
    assert LabelStore(root / "golden" / "labels").history()[0].inapplicable == ["groundedness"]


def export_in_a_new_process(size):
    """What the command says, with the modules that it loaded."""
    export = ["label", "export", "a.csv", "--rater", "가", "--size", str(size)]
    command = [sys.executable, "-X", "importtime", "-m", "pallye", *export]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


@pytest.mark.slow
def test_an_export_from_stored_runs_does_not_load_inspect(root, stub, pallye):
    simple_suite(root, 4)
    pallye("eval", "--model", stub.serve("m", candidate(lambda n: RIGHT if n % 2 else "모릅니다.")), "--epochs", 1)
    said = export_in_a_new_process(4)
    assert "4 answers from runs" in said and "inspect_ai" not in said


@pytest.mark.slow
def test_a_run_plays_the_scripts_that_an_export_needs_and_mends_their_file(root, stub, pallye):
    simple_suite(root, 0)
    good = {"consultant": [{"get_metrics": WEEK}, {"answer": {"text": RIGHT}}]}
    bad = [{"caught_by": "expectations", "script": {"consultant": [{"answer": {"text": EVASIVE}}]}}]
    for number in range(1, 25):
        write_case(root, number, **({"good": good} if number % 2 else {"bad": bad}))
    played = Workspace(root).played_scripts
    played.parent.mkdir(parents=True, exist_ok=True)
    played.write_text("{damaged")
    assert pallye("eval", "--model", stub.serve("m", candidate()), "--epochs", 1, "--json").json["passed"] == 24
    said = export_in_a_new_process(6)
    assert "4 answers from runs, 0 live ones and 2 scripted" in said and "inspect_ai" not in said
    scripted = [each.item for each in read_sessions(Workspace(root))[-1].drawn.values() if each.item.origin != "run"]
    assert sorted(item.passed_code for item in scripted) == [False, True]

    write_case(root, 1, good=good, turns=["질문 1번째: 바뀐 질문"])
    assert all(item.case != "case-01" for item in AnswerSources(Workspace(root), {}).stored())
    pallye("eval", "--model", stub.serve("m", candidate()), "--epochs", 1)
    assert "바뀐 질문" in played.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_script_that_cannot_be_played_ahead_does_not_cost_a_run_its_result(root, stub, pallye):
    simple_suite(root, 0)
    write_case(root, 1, bad=[{"caught_by": "expectations", "script": {"consultant": [{"answer": {"text": EVASIVE}}]}}])
    (root / "agent" / "checks").mkdir(exist_ok=True)
    check = f"import pallye\n@pallye.check('answer')\ndef brittle(answer):\n    assert {EVASIVE!r} not in answer.text\n"
    (root / "agent" / "checks" / "brittle.py").write_text(check, encoding="utf-8")
    ran = pallye("eval", "--model", stub.serve("m", candidate()), "--epochs", 1)
    assert (ran.code, "1 of 1 case passed" in ran.out) == (0, True)
    assert "check brittle raised" in pallye("selftest").err


def test_an_export_over_a_file_changes_nothing_and_draws_nothing(root, pallye):
    (root / "sheet.csv").write_text("filled in")
    refused = pallye("label", "export", "sheet.csv", "--rater", "가")
    assert (refused.code, (root / "sheet.csv").read_text(), read_sessions(Workspace(root))) == (2, "filled in", [])


def test_no_rater_gets_an_answer_twice_and_no_option_is_dropped(root, sheet, pallye):
    assert "nothing left" in pallye("label", "export", "again.csv", "--rater", "가", "--new").err
    assert "options go after" in pallye("label", "--kind", "model", "export", "bot.csv", "--rater", "bot").err
