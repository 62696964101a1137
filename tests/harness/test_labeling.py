"""Sessions, their page and their spreadsheets. The raters here are test code, in temporary workspaces."""

import csv
import re
import shutil
import subprocess
from collections import Counter
from functools import partial
from random import Random

import openpyxl
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from pallye.api.agreement import calibrate
from pallye.api.labeling import draw_from_workspace
from pallye.calibration.summary import session_summary
from pallye.labels.draw import Pool, SessionPlan, draw
from pallye.labels.page import labeling_page
from pallye.labels.session import RaterSession, read_sessions
from pallye.labels.store import Item, LabelStore
from pallye_agent.contracts.progress import SILENT
from pallye_agent.judge.input import JudgeInput
from pallye_agent.workspace.files import read_named
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers
from support.labels import add_labels, levelled, only_rubric
from support.suites import RIGHT, ROOT, WEEK, candidate, edit, grade, simple_suite, write_case

RUBRICS = for_answers(read_named(Rubric, ROOT / "rubrics"))
HOSTILE = '=HYPERLINK("http://example.invalid") <script>alert(1)</script> 답입니다 [m1].'


def item(case, agent="m", origin="run", **changes):
    exhibit = JudgeInput(question=f"질문 {case}", evidence=[], answer=f"{agent}의 답")
    return Item(
        format=1, case=str(case), origin=origin, agent=agent, dimensions=list(RUBRICS), exhibit=exhibit, **changes
    )


def pool(real, scripts=200, covered=()):
    def scripted(besides):
        return (item(case, "scripted", "scripted") for case in range(scripts) if str(case) not in besides)

    return Pool(real, scripted, {}, {}, covered, RUBRICS)


@settings(max_examples=40)
@given(st.integers(0, 120), st.integers(0, 60), st.integers(1, 4), st.integers(1, 25), st.integers(0, 9))
def test_any_draw_is_full_has_no_repeats_and_overlaps(real, scripts, raters, size, seed):
    answers = [item(case, agent) for case in range(real) for agent in "ab"]
    seats = draw(pool(answers, scripts), list("wxyz"[:raters]), size, 0, True, Random(seed))
    cases = [[each.item.case for each in items] for items in seats.values()]
    assert {len(each) for each in cases} == {len(set(each)) for each in cases} == {min(size, max(real, scripts))}
    assert len(set.intersection(*map(set, cases))) >= 0.3 * len(cases[0])


def test_a_random_draw_mixes_agents_keeps_scripts_to_a_third_and_prefers_new_cases():
    answers = [item(case, agent) for case in range(100) for agent in ("strong", "weak")]
    answers += [item(case, "strong").model_copy() for case in range(100) for _ in range(5)]
    [items] = draw(pool(answers, covered={str(n) for n in range(50)}), ["가"], 30, 0, True, Random(0)).values()
    assert Counter(each.item.agent for each in items) == {"strong": 10, "weak": 10, "scripted": 10}
    assert min(int(each.item.case) for each in items) >= 50


def test_a_targeted_draw_takes_doubtful_answers_and_says_so():
    answers = [item(case, graded={"groundedness": 3 if case < 2 else 5}) for case in range(30)]
    [items] = draw(pool(answers), ["가"], 10, 5, True, Random(0)).values()
    assert {each.item.case for each in items if each.draw == "targeted"} == {"0", "1"}
    assert len(items) == 10


@pytest.fixture
def root(workspace):
    only_rubric(workspace)
    simple_suite(workspace, 0)
    for number in (1, 2):
        text = RIGHT if number == 1 else HOSTILE
        write_case(workspace, number, good={"consultant": [{"get_metrics": WEEK}, {"answer": {"text": text}}]})
    return workspace


def start(root, raters=("가", "나"), judge=None):
    """Serves the latest session, or a new one, as after a restart."""
    workspace = Workspace(root)
    [session] = read_sessions(workspace) or [
        draw_from_workspace(workspace, SessionPlan(raters, 2, 0, True, "human", 0))
    ]
    rater_sessions = RaterSession.all_in(workspace, session)
    app = labeling_page(
        rater_sessions, partial(session_summary, judge=judge), lambda agent: (), bool(judge), ["office-pc"]
    )
    return [(TestClient(app, f"http://127.0.0.1:8765/{each.token}"), each) for each in rater_sessions]


def rate(client, position, score, use="use", **more):
    return client.post(f"/items/{position}", json={"use": use, "scores": {"groundedness": score}, **more})


def picked(page):
    return re.findall(r'data-value="(\w+)"[^>]*aria-pressed="true"', page.text)


def test_a_second_rater_sees_a_blank_and_a_correction_stands_after_a_restart(root, pallye):
    (first, mine), (second, theirs) = start(root)
    same = theirs.drawn.index(mine.drawn[0])
    rate(first, 0, 4)
    for earlier in range(same):
        rate(second, earlier, None, "unsure")
    assert picked(second.get(f"/items/{same}")) == []
    rate(second, same, 2)
    rate(first, 0, 3)

    (first, _), (second, _) = start(root)
    assert (picked(first.get("/items/0")), picked(second.get(f"/items/{same}"))) == (["use", "3"], ["use", "2"])
    assert "2 / 2" in first.get("/").text
    labels = LabelStore(root / "golden" / "labels")
    assert [label.scores["groundedness"] for label in labels.history("가")] == [4, 3]
    assert [label.scores["groundedness"] for label in labels.current()[mine.drawn[0].item.id]] == [3, 2]


def test_nothing_about_the_judge_or_the_source_is_sent_until_the_labels_are_closed(root, stub, pallye):
    pass

    judge = stub.serve("secret-judge", lambda request: grade(5, "심사의 속마음"))
    [(client, rater_session)] = start(root, ["가"], judge)
    calibrate(rater_session.workspace, judge, root / "logs", SILENT, [each.item for each in rater_session.drawn])
    assert client.post("/close").status_code == 409
    pages = [client.get("/"), rate(client, 0, 1, "reject"), rate(client, 1, 5), client.get("/items/99")]
    for secret in ("속마음", "secret-judge", "scripted", "case-0", rater_session.drawn[0].item.id):
        assert not any(secret in page.text for page in pages)
    assert "심사의 속마음" in client.post("/close").text
    assert rate(client, 0, 5).status_code == 409
    assert LabelStore(root / "golden" / "labels").shown() == {rater_session.drawn[0].item.id}


def test_answers_and_notes_stay_text(root):
    [(client, _)] = start(root, ["가"])
    for position in (0, 1):
        rate(client, position, 3, note='"><img src=x>')
    pages = "".join(client.get(f"/items/{position}").text for position in (0, 1))
    assert "&lt;script&gt;alert(1)" in pages and "<script>" not in pages and "<img" not in pages


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://127.0.0.1:8765", "sec-fetch-site": "same-origin"}, 200),
        ({"host": "office-pc:8765"}, 200),
        ({"host": "rebound.example:8765"}, 403),
        ({"host": "127.0.0.1.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 403),
    ],
)
def test_foreign_hosts_and_other_sites_are_refused(root, headers, status):
    [(client, rater_session)] = start(root, ["가"])
    client.headers.update(headers)
    assert rate(client, 0, 3).status_code == status
    assert (rater_session.labels()[0] is not None) == (status == 200)


def test_every_path_needs_a_token_and_a_link_opens_from_a_chat(root):
    [(client, _)] = start(root, ["가"])
    for path in ("/", "/page.js", "/items/0", "/wrong/", "/토큰/items/0"):
        assert client.get(f"http://127.0.0.1:8765{path}").status_code == 403
    assert client.get("/", headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}).status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        {"use": "use", "scores": {}},
        {"use": "use", "scores": {"groundedness": 6}},
        {"use": "use", "scores": {"groundedness": 3}, "reasons": ["지어낸 칩"]},
        {"use": "use", "scores": {"groundedness": 3}, "note": "가" * 200_000},
        {"use": "use", "scores": {"groundedness": 3}, "kind": "human"},
    ],
    ids=range(5),
)
def test_a_bad_label_is_refused_whole(root, body):
    [(client, rater_session)] = start(root, ["가"])
    assert 400 < client.post("/items/0", json=body).status_code < 500
    assert rater_session.labels() == [None, None]


def test_a_score_is_tied_to_the_anchors_that_its_rater_saw(root, pallye):
    [(client, _)] = start(root, ["가"])
    edit(root / "rubrics" / "groundedness.yaml", "지어낸 것이다", "꾸며낸 것이다")
    rate(client, 0, 3)
    assert pallye("agreement", "--json").json["dimensions"]["groundedness"]["notes"] == [
        "Not counted: 1 that were scored on other anchors.",
        "If only their wording changed, run `pallye label keep groundedness`.",
    ]


def test_labels_and_readings_from_two_branches_merge(root, stub, pallye):
    def git(*arguments):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *arguments], check=True)

    git("init", "-q", "-b", "main")
    for number, branch in enumerate((None, ["-b", "side"], ["main"])):
        if branch:
            git("checkout", "-q", *branch)
        add_labels(root, levelled(1, number))
        pallye("agreement", "--judge", stub.serve("j", lambda request: grade(3)))
        git("add", "golden/labels", "reports/judges")
        git("commit", "-qm", "label")
    git("merge", "-q", "side", "-m", "merge")
    assert len(LabelStore(root / "golden" / "labels").current()) == 3
    stub.requests.clear()
    assert (pallye("agreement", "--judge", "openai-api/stub/j").code, stub.requests) == (3, [])


def test_a_session_draws_on_runs_conversations_and_scripts(root, stub, pallye):
    model = stub.serve("m", candidate())
    write_case(root, 4)
    pallye("eval", "--model", model, "--epochs", 1, "--case", "case-04")
    pallye("eval", "--model", "scripted/good")
    pallye(
        "ask",
        "질문 9번째",
        "--campaign",
        "sample",
        "--model",
        stub.serve("n", lambda _: {"answer": {"text": "안녕하세요"}}),
    )
    pallye("ask", "모델 없이", "--campaign", "sample")
    session = draw_from_workspace(Workspace(root), SessionPlan(["가"], 20, 0, True, "human", 0))
    assert Counter(each.item.origin for each in session.drawn.values()) == {"run": 1, "live": 1, "scripted": 2}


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
    texts = [cell.value or "" for row in book.active for cell in row] + [text for row in sheet for text in row.values()]
    assert sum("HYPERLINK" in text for text in texts) == 2 and not any(text.startswith("=") for text in texts)
    book.active["F2"], book.active["G2"] = "고쳐 쓴다", 3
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
    assert f"column {next(iter(change))!r}" in result.err


def test_the_projects_own_labels_include_none_by_people():
    assert not any(label.kind == "human" for label in LabelStore(ROOT / "golden" / "labels").history())


def test_ci_needs_only_what_git_keeps(root, sheet, pallye):
    pallye("label", "import", save(root / "back.csv", sheet))
    before = pallye("agreement", "--json").json["dimensions"]
    shutil.rmtree(root / "golden" / "labels" / "private")
    assert pallye("agreement", "--json").json["dimensions"] == before


def test_an_old_sheet_does_not_undo_a_later_correction(root, sheet, pallye):
    old = save(root / "old.csv", sheet)
    pallye("label", "import", old)
    sheet[1]["판정"] = "못 쓴다"
    assert [
        pallye("label", "import", path, "--json").json["labels"] for path in (save(root / "new.csv", sheet), old)
    ] == [1, 0]


def test_no_rater_gets_an_answer_twice_and_no_option_is_dropped(root, sheet, pallye):
    assert "nothing left" in pallye("label", "export", "again.csv", "--rater", "가", "--new").err
    assert "options go after" in pallye("label", "--kind", "model", "export", "bot.csv", "--rater", "bot").err
