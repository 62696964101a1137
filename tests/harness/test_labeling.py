"""Sessions, and their page. The raters here are test code, in temporary workspaces."""

import re
import subprocess
from collections import Counter
from functools import partial
from random import Random

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from pallye.api.agreement import calibrate
from pallye.api.labeling import draw_from_workspace, settled_in
from pallye.calibration.scores import open_calibrations
from pallye.calibration.summary import session_summary
from pallye.labels.draw import Pool, SessionPlan, draw
from pallye.labels.page import labeling_page
from pallye.labels.session import RaterSession, read_sessions
from pallye.labels.store import Item, LabelStore
from pallye_agent.contracts.progress import SILENT
from pallye_agent.judge.input import JudgeInput
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.files import read_named
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric, for_answers
from support.labels import add_labels, levelled, read_offline, two_scripted_cases
from support.suites import RIGHT, ROOT, WEEK, candidate, edit, grade, simple_suite, write_case

RUBRICS = for_answers(read_named(Rubric, ROOT / "rubrics"))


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


def test_runs_with_both_sound_and_weak_answers_need_no_scripts():
    answers = [item(case, agent, passed_code=agent == "strong") for case in range(100) for agent in ("strong", "weak")]
    [items] = draw(pool(answers), ["가"], 30, 0, True, Random(0)).values()
    assert Counter(each.item.agent for each in items) == {"strong": 15, "weak": 15}


def test_a_targeted_draw_takes_doubtful_answers_and_says_so():
    answers = [item(case, graded={"groundedness": 3 if case < 2 else 5}) for case in range(30)]
    [items] = draw(pool(answers), ["가"], 10, 5, True, Random(0)).values()
    assert {each.item.case for each in items if each.draw == "targeted"} == {"0", "1"}
    assert len(items) == 10


@pytest.fixture
def root(workspace):
    return two_scripted_cases(workspace)


def start(root, raters=("가", "나"), judge=None):
    """Serves the latest session, or a new one, as after a restart."""
    workspace = Workspace(root)
    [session] = read_sessions(workspace) or [
        draw_from_workspace(workspace, SessionPlan(raters, 2, 0, True, "human", 0))
    ]
    rater_sessions = RaterSession.all_in(workspace, session)
    app = labeling_page(
        rater_sessions,
        partial(session_summary, judge=judge),
        lambda agent: (),
        partial(settled_in, workspace, judge),
        ["office-pc"],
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
        {"use": "use", "scores": {"groundedness": 3}, "inapplicable": ["groundedness"]},
    ],
    ids=range(6),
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


def test_only_the_dimensions_that_apply_are_asked(workspace):
    simple_suite(workspace, 0)
    write_case(workspace, 1, good={"consultant": [{"get_metrics": WEEK}, {"answer": {"text": RIGHT}}]})
    write_case(workspace, 2, dimensions=["actionability"], good={"consultant": [{"answer": {"text": "안녕하세요."}}]})
    session = draw_from_workspace(Workspace(workspace), SessionPlan(["가"], 2, 0, True, "human", 0))
    assert {each.item.case: each.asked for each in session.drawn.values()} == {
        "case-01": ["anchor_fit", "groundedness", "timeliness", "verifiability"],
        "case-02": ["actionability", "anchor_fit"],
    }


def test_does_not_apply_is_kept_apart_from_cannot_tell_and_counts_for_nothing(root, pallye):
    [(client, _)] = start(root, ["가"])
    rate(client, 0, None, inapplicable=["groundedness"])
    rate(client, 1, None)
    assert [picked(client.get(f"/items/{n}"))[1] for n in (0, 1)] == ["inapplicable", "unsure"]
    card = pallye("agreement", "--json").json["dimensions"]["groundedness"]
    assert (card["n"], card["notes"]) == (0, ["Not counted: 1 that it does not apply to, by their raters' word."])


@pytest.mark.parametrize(("score", "said"), [(lambda level: level, "certified"), (lambda level: 3, "pallye tune")])
def test_a_settled_dimension_is_asked_about_no_more(root, pallye, score, said):
    [(client, _)] = start(root, ["가"])
    assert "근거 충실성" in client.get("/").text
    add_labels(root, levelled(30))
    read_offline(root, "a/judge", score)
    assert "여기까지면 됩니다" in client.get("/").text
    closing = client.post("/close").text
    assert ("맡길 수 없는 기준이 있습니다" in closing, closing.count("<progress")) == (said != "certified", 1)
    # With none left open, a new session checks a certificate again, and waits for a judge that is ruled out.
    again = pallye("label", "export", "a.csv", "--rater", "나")
    assert (again.code, said in again.err) == (0 if said == "certified" else 2, True)
    assert pallye("label", "export", "b.csv", "--rater", "다", "--dimension", "groundedness").code == 0


def test_a_new_session_leaves_out_what_is_settled(workspace):
    simple_suite(workspace, 0)
    write_case(workspace, 1, good={"consultant": [{"answer": {"text": "안녕하세요."}}]})
    add_labels(workspace, levelled(30))
    read_offline(workspace, "a/judge")
    session = draw_from_workspace(Workspace(workspace), SessionPlan(["a"], 1, 0, True, "human", 0))
    assert [each.asked for each in session.drawn.values()] == [["anchor_fit"]]


def test_the_closing_screen_compares_once_any_judge_has_read_and_hides_the_holdout(root):
    write_case(root, 3, good={"consultant": [{"answer": {"text": "떼어 둔 답"}}]})
    workspace = Workspace(root)
    draw_from_workspace(workspace, SessionPlan(["가"], 3, 0, True, "human", 0))
    [(client, _)] = start(root)
    for position in range(3):
        rate(client, position, 1)
    assert "아직 이 답들을 채점하지 않았습니다" in client.post("/close").text
    calibration = open_calibrations(workspace, "a/judge")["groundedness"]
    calibration.record(dict.fromkeys(calibration.unread, Grade(reason="흠 없음", score=5)))
    closing = client.get("/").text
    assert "점수 3개 가운데 0개" in closing and closing.count("흠 없음") == 2
    assert "떼어 둔 답" not in closing and "3번째" not in closing and len(LabelStore(workspace.labels).shown()) == 2
