"""The consultant's page in Chromium, served by a process of its own with scripted models on loopback."""

import os
import threading

import httpx
import pytest
from playwright.sync_api import expect

from pallye.labels.store import LabelStore
from support.consultant import LONG_NAMES, consultant, export
from support.outbox import smtp_server
from support.pages import assert_accessible, opened_fact, tab_to
from support.served import ChatServer

pytestmark = pytest.mark.live
DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
# The order of events after Enter finishes a syllable: Safari's, and the second key event of Chrome on macOS.
ENTER_AFTER_COMPOSING = """(field, keyCode) => {
  field.dispatchEvent(new CompositionEvent("compositionend", {data: "때", bubbles: true}));
  field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", keyCode, bubbles: true, cancelable: true}));
}"""
REPEATED = "일,광고 이름,지출 금액 (KRW)\n2026-02-01,릴스,1000\n2026-02-01,전체,1000"
SMALLEST_TEXT = """(texts) => Math.min(
  ...texts.map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1))
)"""


@pytest.fixture
def server(workspace, stub):
    yield (server := ChatServer(stub))
    server.kill()


@pytest.fixture
def open_page(chromium):
    errors = []

    def start(link, device=DESKTOP, **options):
        page = chromium.new_context(permissions=["clipboard-read", "clipboard-write"], **device, **options).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(link)
        return page

    yield start
    assert errors == []


def with_data(link, **options):
    httpx.post(f"{link}upload", params={"room": "spring", "name": "x.csv"}, content=export(21, **options), timeout=60)
    return link


def question(page):
    return page.get_by_label("질문", exact=True)


def ask(page, text):
    replies = page.locator(".reply").count()
    question(page).fill(text)
    page.get_by_role("button", name="보내기", exact=True).click()
    expect(page.locator(".reply")).to_have_count(replies + 1)


def show(page, tab):
    page.locator("#tabs").get_by_role("link", name=tab).click()
    expect(page.locator("#tabs [aria-current]")).to_contain_text(tab)
    page.wait_for_load_state()


def test_from_two_dropped_files_to_a_recorded_result(server, stub, open_page, workspace):
    page = open_page(server.start() + "?room=")
    expect(page.locator(".banner")).to_contain_text("미리보기")
    assert_accessible(page)
    page.get_by_label("캠페인 이름").fill("봄 보습 크림")
    page.evaluate(DROP, {"1주.csv": export(7), "3주.csv": export(21)})
    expect(page.locator("#queue .said")).to_contain_text(["(KRW) 1,400,000", "(KRW) 4,200,000"])
    page.get_by_role("button", name="빼기 : 3주.csv").dblclick(delay=150)
    expect(page.locator("#alert")).to_contain_text("1,400,000원")
    expect(page.locator("#uploads .removed")).to_have_count(1)
    page.get_by_role("button", name="되살리기").click()
    expect(page.locator("#alert")).to_contain_text("4,200,000원")

    show(page, "설정")
    page.get_by_label("목표").fill("ROAS 280% 이상")
    page.get_by_label("예산 (KRW)").fill("550만")
    page.get_by_role("button", name="저장", exact=True).click()
    expect(page.get_by_label("예산 (KRW)")).to_have_value("5,500,000")
    show(page, "오늘")
    if picture := os.environ.get("PALLYE_SCREENSHOT"):
        page.screenshot(path=picture)
    page.get_by_role("button", name="지금까지의 광고비").click()
    expect(page.locator(".question")).to_contain_text("예산 5,500,000원 기준으로")
    expect(page.locator(".reply")).to_have_count(1)
    ask(page, "요즘 좀 처지는데 뭘 바꾸면 좋을까?")
    expect(page.locator(".reply [data-kind=over_time] circle")).to_have_count(21)
    page.get_by_role("button", name="이 가설로 실험하기").dblclick()
    expect(page.get_by_role("link", name="카드 보기")).to_be_visible()
    ask(page, "아 담주 화욜부터 올영세일임 참고")
    page.get_by_text("실무에 못 쓴다").last.click()
    page.get_by_role("button", name="뻔한 말").click()
    page.get_by_role("button", name="알리기").click()
    expect(page.locator(".actions").last).to_contain_text("못 쓴다고 알렸습니다")
    assert [label.reasons for label in LabelStore(workspace / "golden" / "labels").history()] == [["뻔한 말"]]

    page.get_by_role("button", name="끝내고 새 대화").click()
    expect(page.get_by_role("button", name="기억하기")).to_be_visible()
    show(page, "기억")
    memory = page.locator("#memory-campaign")
    memory.get_by_text("고치기").click()
    memory.get_by_role("textbox").fill("## 목표\n- 직접 적은 줄")
    page.get_by_role("button", name="기억하기").click()
    expect(memory.locator(".remembered")).to_contain_text("올리브영 세일")
    memory.get_by_role("button", name="저장").click()
    expect(memory.locator(".remembered p")).to_contain_text(["직접 적은 줄", "올리브영 세일"])

    page.goto(server.start(today="2026-04-06"))
    page.evaluate(DROP, {"4월.csv": export(35)})
    expect(page.locator("#queue .good")).to_have_count(1)
    show(page, "오늘")
    expect(page.locator("#news")).to_contain_text("3월 23일~4월 5일")
    expect(page.locator(".due")).to_contain_text("실제 클릭률(CTR) 2.11%")
    page.get_by_role("link", name="결과 기록하기").click()
    page.wait_for_url("**view=cards")
    page.get_by_text("이 기간에 있었던 일 적기").click()
    page.get_by_label("있었던 일").fill("경쟁사 할인")
    assert_accessible(page)
    page.get_by_role("button", name="적어 두기").click()
    expect(page.locator(".factors")).to_contain_text("2026-03-24 경쟁사 할인 / 3월 24일부터 올리브영 세일")
    page.get_by_role("button", name="결과 기록").click()
    expect(page.locator(".hypothesis")).to_contain_text("결과 기록됨")


def test_nothing_typed_is_lost_and_no_turn_is_stuck(server, stub, open_page):
    may_answer = threading.Event()
    stub.serve("m", lambda request: may_answer.wait(120) and consultant(request))
    page = open_page(link := with_data(server.start()))
    question(page).fill("지난주 어")
    page.reload()
    expect(question(page)).to_have_value("지난주 어")

    question(page).press("End")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "때", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "때"})
    for key_code in (229, 13):
        question(page).evaluate(ENTER_AFTER_COMPOSING, key_code)
    page.keyboard.type("??", delay=100)
    # The server takes the question, and is slow to draw its conversation.
    page.route("**conversation=*", lambda route: None, times=1)
    with page.expect_request("**conversation=*"):
        page.keyboard.press("Enter")
    expect(page.locator(".question")).to_have_text(["지난주 어때??"])
    expect(page.locator(".live .step")).to_be_visible()
    expect(question(page)).to_have_value("")

    question(page).fill("다음 질문")
    page.reload()
    page.get_by_role("button", name="멈추기").click()
    expect(page.locator(".turn")).to_contain_text("답변을 멈췄습니다")
    page.get_by_role("button", name="다시 묻기").click()
    expect(page.locator(".live .step")).to_be_visible()
    server.kill()
    expect(page.locator("#connection")).to_be_visible()
    server.start()
    expect(page.locator(".turn")).to_contain_text("답하던 중에 멈췄습니다")
    expect(page.locator("#connection")).to_be_hidden()
    page.get_by_role("button", name="다시 묻기").click()
    expect(page.locator(".live .step")).to_be_visible()
    # The answer arrives in the middle of a syllable.
    question(page).press("End")
    keyboard.send("Input.imeSetComposition", {"text": "으", "selectionStart": 1, "selectionEnd": 1})
    may_answer.set()
    expect(page.locator(".reply")).to_have_text(["알겠습니다."])
    keyboard.send("Input.insertText", {"text": "은"})
    expect(question(page)).to_have_value("다음 질문은")

    one, other = (open_page(f"{link}?room=spring&view=settings") for _ in range(2))
    other.get_by_label("목표").fill("CPA 1만 원")
    one.get_by_label("목표").fill("ROAS 300%")
    one.get_by_label("브랜드 말투").fill("차분하게")
    one.get_by_role("button", name="저장", exact=True).click()
    expect(one.locator("#alert")).to_contain_text("저장했습니다")
    other.reload()
    other.get_by_role("button", name="저장", exact=True).click()
    expect(other.locator("#alert")).to_contain_text("목표 “ROAS 300%”")
    other.get_by_role("button", name="저장", exact=True).click()
    expect(other.locator("#alert")).to_have_text("저장했습니다.")
    one.reload()
    expect(one.get_by_label("목표")).to_have_value("CPA 1만 원")
    expect(one.get_by_label("브랜드 말투")).to_have_value("차분하게")


def test_on_a_phone_charts_are_legible_rooms_are_in_reach_and_every_screen_is_accessible(server, open_page):
    page = open_page(with_data(server.start(), ads=LONG_NAMES), PHONE, color_scheme="dark")
    assert_accessible(page)
    for text in ("뭘 바꾸지?", "두 소재 견줘 줘", "3월 2일 광고비는?"):
        ask(page, text)
    assert page.locator(".visual :is(text, small, .name)").evaluate_all(SMALLEST_TEXT) >= 12
    expect(page.locator("[data-kind=comparison] .name span")).to_have_text(list(LONG_NAMES))
    assert "2026년 3월 2일 광고비" in opened_fact(page, page.locator(".reply button.figure").last)
    page.get_by_role("button", name="이 가설로 실험하기").click()
    page.get_by_role("button", name="대화 이름 바꾸기").click()
    page.get_by_role("textbox", name="대화 이름").fill("소재 점검")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("소재 점검")
    for tab in (None, "가설 카드", "보고서", "기억", "설정"):
        if tab:
            show(page, tab)
        page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        assert_accessible(page)

    page.get_by_role("button", name="캠페인과 대화 목록").click()
    assert_accessible(page)
    page.get_by_role("link", name="겨울 보습 크림").click()
    page.wait_for_url("**room=sample")
    page.get_by_role("button", name="캠페인과 대화 목록").click()
    page.get_by_role("searchbox").fill("견줘")
    page.keyboard.press("Enter")
    expect(page.locator(".results")).to_contain_text("소재 점검")
    assert_accessible(page)
    page.locator(".results a").click()
    expect(page.locator(".question").nth(1)).to_be_in_viewport()


def test_by_keyboard_tables_sort_and_copy_and_an_upload_is_settled(server, open_page):
    def press(target):
        tab_to(page, target)
        page.keyboard.press("Enter")

    def copied():
        press(page.locator(".sheet > button").last)
        expect(page.locator("#alert")).to_contain_text("표를 복사했습니다")
        return [line.split("\t") for line in page.evaluate("navigator.clipboard.readText()").split("\n")]

    page = open_page(with_data(server.start(), ads=("=HYPERLINK(A1)", "1-2")))
    assert_accessible(page)
    for _ in range(2):
        press(page.locator("#ads thead").get_by_role("button", name="클릭률"))
    assert copied() == [
        ["소재", "광고비(원)", "ROAS", "CPA(원)", "전환(건)", "클릭률(CTR)"],
        ["'1-2", "700000", "274.3%", "11667", "60", "1.51%"],
        ["'=HYPERLINK(A1)", "700000", "274.3%", "11667", "60", "1.9%"],
    ]
    tab_to(page, question(page))
    page.keyboard.type("표로 줘")
    page.keyboard.press("Enter")
    press(page.get_by_role("button", name="제안 예산"))
    expect(page.locator(".reply tbody td:first-child")).to_have_text(["릴스", "카드", "=1+1"])
    assert copied()[3] == ["'=1+1", "9만 원 제안"]
    ask(page, "3월 2일 광고비는?")
    press(page.get_by_role("button", name="근거 m1"))
    expect(page.locator('[data-source="m1"] pre')).to_be_visible()
    assert_accessible(page)

    press(page.get_by_role("link", name="보고서"))
    page.wait_for_url("**view=uploads")
    with page.expect_file_chooser() as choosing:
        press(page.locator("[type=file]"))
    lower = export(21, spend=1, ads=("=HYPERLINK(A1)", "1-2"))
    choosing.value.set_files({"name": "정정.csv", "mimeType": "text/csv", "buffer": lower.encode()})
    expect(page.locator("#queue select")).to_have_count(1)
    assert_accessible(page)
    tab_to(page, page.locator("#queue").get_by_label("겹치는 날"))
    page.keyboard.press("ArrowDown")
    press(page.get_by_role("button", name="다시 올리기"))
    expect(page.locator("#uploads li").first).to_contain_text("합치기")

    page.evaluate(DROP, {"두 번 붙임.csv": REPEATED})
    page.locator("#queue").get_by_label("되풀이되는 행").select_option("drop")
    page.get_by_role("button", name="다시 올리기").click()
    expect(page.locator("#queue .said")).to_contain_text("1,000.")


def test_card_news_is_seen_approved_and_sent(server, open_page, workspace):
    with smtp_server(workspace) as mailbox:
        page = open_page(server.start())
        ask(page, "봄 보습 카드뉴스 세 장만")
        page.get_by_text("메일로 보내기").click()
        page.get_by_label("받는 사람").fill("team@example.invalid")
        page.get_by_role("button", name="검사받기").click()
        page.get_by_role("button", name="확인:").click()
        expect(page.locator(".message img").first).to_have_js_property("naturalWidth", 1080)
        assert_accessible(page)
        assert mailbox.offered == []
        page.get_by_role("button", name="이대로 승인하고 보내기").click()
        expect(page.locator(".message")).to_have_attribute("data-state", "sent")
        assert len(mailbox.received) == 1
        show(page, "메일")
        assert_accessible(page)
