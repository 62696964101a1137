"""Two raters in Chromium. They are test code, and their labels stay in a temporary workspace."""

import re

import pytest
from playwright.sync_api import expect

from pallye.calibration.scores import open_calibrations
from pallye.labels.store import LabelStore
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.layout import Workspace
from support.gating import certify
from support.labels import add_labels, faithful_judge, levelled, read_offline
from support.pages import opened_fact
from support.served import Served, free_port
from support.suites import RIGHT, WEEK, candidate, grade, simple_suite, write_case

pytestmark = pytest.mark.live
DIMENSIONS = ("groundedness", "anchor_fit")
DESK = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
PRESSED = '[aria-pressed="true"]'


def number_in(text):
    return int(re.search(r"(\d+)번째", text)[1])


def keys_for(page):
    """못 쓴다 on one case in five, and on every dimension a score that the judge below shares."""
    score = number_in(page.locator(".question").last.inner_text()) % 5 + 1
    return ["1" if score == 1 else "5", *[str(score)] * page.locator(".scale").count(), "Enter"]


def test_two_raters_finish_by_keyboard_across_a_killed_server(workspace, stub, pallye, chromium, request):
    simple_suite(workspace, 0)
    for number in range(1, 35):
        write_case(
            workspace,
            number,
        )
    model = stub.serve("m", candidate())
    judge = stub.serve("j", lambda r: grade(number_in(r.question) % 5 + 1 if "번째" in r.question else 1))
    pallye("eval", "--model", model, "--epochs", 1)
    # With the dimensions named, none is dropped once it is settled.
    options = ("label", "--judge", judge, "--port", free_port(), *(f"--dimension={name}" for name in DIMENSIONS))
    server = Served(*options, "--rater", "가", "--rater", "나")
    request.addfinalizer(lambda: server.kill())
    links, store = server.said["links"], LabelStore(workspace / "golden" / "labels")
    pages, errors = [chromium.new_page() for _ in links], []
    for page, link in zip(pages, links.values(), strict=True):
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link)

    assert "ROAS" in opened_fact(pages[1], pages[1].locator(".graded button.figure").first)
    pages[1].evaluate("document.activeElement.blur()")
    pages[0].locator(".evidence > summary").click()
    for position in range(20):
        if position == 10:
            server.kill()
            assert len(store.history()) == 20
        strokes = [keys_for(page) for page in pages]
        assert max(map(len, strokes)) <= 7
        for page, keys in zip(pages, strokes, strict=True):
            for key in keys:
                page.keyboard.press(key)
        if position == 10:
            for page in pages:
                expect(page.locator("#alert")).to_contain_text("연결하지 못했습니다")
            server = Served(*options)
            assert server.said["links"] == links
            pages[0].reload()
            for page in pages:
                page.keyboard.press("Enter")
        for page in pages:
            expect(page.locator("#screen")).to_have_attribute("data-position", str(position + 1))

    # Undo, and add a reason to the last item.
    pages[0].keyboard.press("ArrowLeft")
    expect(pages[0].locator('.uses [aria-pressed="true"]')).to_have_count(1)
    pages[0].get_by_text("숫자가 틀림").click()
    for key in ("k", "3", "Enter"):
        pages[0].keyboard.press(key)
    for page in pages:
        page.locator("#close").press("Enter")
        expect(page.locator("#closing")).to_contain_text("20개를 평가하셨습니다")
    expect(pages[1].locator("#closing")).to_contain_text("34개 모임 · 맡겨도 됩니다")
    assert (len(store.history()), store.history()[-1].reason, errors) == (41, "숫자가 틀림, k3", [])

    card = pallye("agreement", "--judge", judge, "--json").json["dimensions"]["groundedness"]
    assert card.items() >= {"n": 34, "human_alpha": 1, "status": "certified"}.items()
    assert len(pallye("precedents", "--json").json["cases"]) == 6
    assert pallye("eval", "--model", model, "--epochs", 1, "--json").json["cases"] == 34 + 6


@pytest.fixture
def opened(workspace, chromium, request):
    """Opens a session of two answers, each with a memory and an earlier turn. One is of the holdout."""
    simple_suite(workspace, 0)
    taboo = {"section": "taboos", "kind": "feedback", "text": "이모지를 쓰지 않는다", "quote": "이모지는 빼 줘"}
    replies = [{"answer": {"text": "먼저 드린 답입니다."}}, {"get_metrics": WEEK}, {"answer": {"text": RIGHT}}]
    for number in (1, 3):
        good = {"consultant": replies, "memory": [{"remember": {"entries": [taboo]}}]}
        turns = ["먼저 한 질문", f"질문 {number}번째"]
        write_case(workspace, number, earlier=["앞으로 이모지는 빼 줘"], confirms=True, turns=turns, good=good)
    server = Served("label", "--rater", "가", "--size", 2, "--port", 0)
    request.addfinalizer(server.kill)

    def open_page(device):
        page = chromium.new_page(**device)
        page.goto(server.said["links"]["가"])
        expect(page.locator(".row.active")).to_be_focused()
        return page, LabelStore(workspace / "golden" / "labels")

    return open_page


def test_at_a_keyboard(opened, workspace):
    page, store = opened(DESK)
    for said in ("앞으로 이모지는 빼 줘", "이모지를 쓰지 않는다", "먼저 한 질문", "먼저 드린 답입니다."):
        expect(page.locator(".before, .earlier").get_by_text(said)).to_be_visible()
    expect(page.locator(".sources pre:visible")).to_have_count(0)
    page.locator(".graded .cite").first.click()
    expect(page.locator(".sources pre:visible")).to_contain_text("199.7%")

    # Letters go to the note, 1 is the worst everywhere, and Enter presses what has the focus.
    rows = page.locator(".row").count()
    page.keyboard.type("1qwe 3")
    expect(page.locator("#note")).to_have_value("qwe 3")
    expect(page.locator(f".chips {PRESSED}")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.type("1" * (rows - 2) + "-")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(f".chips {PRESSED}")).to_have_count(1)
    assert store.history() == []
    page.locator("#note").press("Enter")
    expect(page.locator("#count")).to_have_text("2 / 2")
    [label] = store.history()
    assert (label.use, set(label.scores.values()), label.inapplicable) == ("reject", {1, None}, ["verifiability"])

    page.keyboard.type("1" * rows)
    page.keyboard.press("Enter")
    expect(page.locator("#close")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#state")).to_have_text("저장됨")

    # An edit is marked until it is saved. Leaving the page asks and drops it, and going back saves it.
    page.keyboard.press("5")
    expect(page.locator("#state")).to_have_text("저장 안 됨")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    page.locator("#back").click()
    expect(page.locator(f".uses {PRESSED}")).to_contain_text("못 쓴다")
    assert asked == ["beforeunload"]
    for key in ("3", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#count")).to_have_text("1 / 2")
    assert [label.use for label in store.history()] == ["reject", "reject", "fix"]

    # No judge was named. One reads afterwards, and is ruled out.
    page.reload()
    page.locator("#close").click()
    expect(page.locator("#closing")).to_contain_text("아직 이 답들을 채점하지 않았습니다")
    calibration = open_calibrations(Workspace(workspace), "a/judge")["groundedness"]
    calibration.record({key: Grade(reason="흠 없음", score=5) for key in store.current()})
    add_labels(workspace, levelled(30))
    read_offline(workspace, "a/judge", lambda level: 6 - level)
    page.reload()
    expect(page.locator("#ruled-out")).to_contain_text("근거 충실성")
    expect(page.locator(".disagreement summary")).to_have_text(["질문 1번째"])


def test_on_a_phone_a_double_tap_is_one_choice_and_closes_nothing(opened):
    page, store = opened(PHONE)

    def double_tap(button):
        # As long as reading takes, so that this is no third tap.
        page.wait_for_timeout(700)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(100)

    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator("#save").tap()
    expect(page.locator("#alert")).to_be_visible()
    for position in range(2):
        for chosen in range(page.locator(".row").count()):
            double_tap(page.locator('.row.active [data-key="3"]'))
            expect(page.locator(f"#screen {PRESSED}")).to_have_count(chosen + 1)
        double_tap(page.locator("#save"))
        expect(page.locator("#screen")).to_have_attribute("data-position", str(position + 1))
    assert [(label.use, set(label.scores.values())) for label in store.history()] == [("fix", {3})] * 2
    page.wait_for_timeout(700)
    page.locator("#close").tap()
    expect(page.locator("#closing")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_review_takes_one_key_an_answer_and_ends_when_it_is_settled(workspace, stub, pallye, chromium, request):
    stub.serve("m", candidate())
    stub.serve("j", faithful_judge)
    certify(workspace, pallye, 45, "[eval]\nepochs = 1\n")
    assert pallye("gate", "--first").code == 3
    server = Served("label", "--review", "--rater", "가", "--port", free_port())
    request.addfinalizer(server.kill)
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    page.goto(server.said["links"]["가"])
    expect(page.locator(".uses button")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.locator('[data-value="reject"]').dblclick(delay=300)
    expect(page.locator("#count")).to_have_text("2 / 45")
    page.keyboard.press("ArrowLeft")
    expect(page.locator('[data-value="reject"]')).to_have_attribute("aria-pressed", "true")
    for position in range(1, 21):
        expect(page.locator("#count")).to_contain_text(f"{position} / ")
        page.keyboard.press("5")
    expect(page.locator("h1")).to_contain_text("여기까지면 됩니다")
    promoted = pallye("gate", "--first", "--json")
    assert (promoted.code, promoted.json["review"]["passed"]) == (0, 20)
