"""Two raters in Chromium. They are test code, and their labels stay in a temporary workspace."""

import re

import pytest
from playwright.sync_api import expect

from pallye.labels.store import LabelStore
from support.gating import certify
from support.labels import faithful_judge
from support.pages import opened_fact
from support.served import Served, free_port
from support.suites import candidate, grade, simple_suite, write_case

pytestmark = pytest.mark.live


def number_in(text):
    return int(re.search(r"(\d+)번째", text)[1])


def keys_for(page):
    """못 쓴다 on one case in five, and on every dimension a score that the judge below shares."""
    score = number_in(page.locator(".question").last.inner_text()) % 5 + 1
    return ["3" if score == 1 else "1", *[str(score)] * page.locator(".scale").count(), "Enter"]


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
    options = ("label", "--judge", judge, "--port", free_port())
    server = Served(*options, "--rater", "가", "--rater", "나")
    request.addfinalizer(lambda: server.kill())
    links, store = server.said["links"], LabelStore(workspace / "golden" / "labels")
    pages, errors = [chromium.new_page() for _ in links], []
    for page, link in zip(pages, links.values(), strict=True):
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link)

    assert "ROAS" in opened_fact(pages[1], pages[1].locator(".graded button.figure").first)
    pages[1].evaluate("document.activeElement.blur()")
    pages[0].locator(".sources summary").first.click()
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
    for key in ("q", "/", "k", "3", "Enter"):
        pages[0].keyboard.press(key)
    for page in pages:
        expect(page.locator("#close")).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#closing")).to_contain_text("20개를 평가하셨습니다")
    expect(pages[1].locator("#closing")).to_contain_text("34개 모임 · 맡겨도 됩니다")
    assert (len(store.history()), store.history()[-1].reason, errors) == (41, "숫자가 틀림, k3", [])

    card = pallye("agreement", "--judge", judge, "--json").json["dimensions"]["groundedness"]
    assert card.items() >= {"n": 34, "human_alpha": 1, "status": "certified"}.items()
    assert len(pallye("precedents", "--json").json["cases"]) == 6
    assert pallye("eval", "--model", model, "--epochs", 1, "--json").json["cases"] == 34 + 6


def test_it_works_by_touch_on_a_phone(workspace, chromium, request):
    server = Served("label", "--rater", "가", "--size", 2, "--port", 0, "--kind", "model")
    request.addfinalizer(server.kill)
    page = chromium.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto(server.said["links"]["가"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator("#save").tap()
    expect(page.locator("#alert")).to_be_visible()
    for _ in range(page.locator(".row").count()):
        page.locator(".row.active").get_by_text("모르겠다").last.tap()
    page.locator("#save").tap()
    expect(page.locator("#count")).to_have_text("2 / 2")
    [label] = LabelStore(workspace / "golden" / "labels").history()
    assert (label.kind, label.use, set(label.scores.values())) == ("model", "unsure", {None})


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
        page.keyboard.press("1")
    expect(page.locator("h1")).to_contain_text("여기까지면 됩니다")
    promoted = pallye("gate", "--first", "--json")
    assert (promoted.code, promoted.json["review"]["passed"]) == (0, 20)
