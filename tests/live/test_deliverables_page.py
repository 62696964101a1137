"""Editing, copying, downloading and mailing a deliverable in Chromium, with scripted models."""

import io
import zipfile

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from support.consultant import export, lenient_judge
from support.outbox import smtp_server
from support.pages import assert_accessible
from support.served import Served, free_port
from support.writer import writer

pytestmark = pytest.mark.live


@pytest.fixture
def mailbox(workspace):
    with smtp_server(workspace) as box:
        yield box


@pytest.fixture
def page(mailbox, stub, chromium):
    models = ("--model", stub.serve("m", writer), "--judge", stub.serve("j", lenient_judge))
    served, errors = Served("serve", *models, "--preview", "--port", free_port(), "--today", "2026-03-23"), []
    try:
        [link] = served.said["links"].values()
        httpx.post(f"{link}upload", params={"room": "spring", "name": "x.csv"}, content=export(21), timeout=60)
        phone = {"viewport": {"width": 360, "height": 740}, "permissions": ["clipboard-read", "clipboard-write"]}
        page = chromium.new_context(**phone).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{link}?room=spring")
        yield page
    finally:
        served.kill()
    assert errors == []


def ask(page, text):
    works = page.locator(".work").count()
    page.get_by_label("질문", exact=True).fill(text)
    page.get_by_role("button", name="보내기", exact=True).click()
    expect(page.locator(".work")).to_have_count(works + 1)
    return page.locator(".work").last


def test_a_slide_is_edited_checked_downloaded_and_mailed(page, mailbox):
    Image.new("RGB", (300, 200), "teal").save(photo := io.BytesIO(), "PNG")
    page.locator("#tabs").get_by_role("link", name="설정").click()
    page.get_by_label("제품 사진 올리기").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    expect(page.locator("#brand-photo img")).to_have_js_property("naturalWidth", 300)
    page.locator("#tabs").get_by_role("link", name="오늘").click()
    work = ask(page, "카드뉴스 써 줘")
    work.get_by_text("고치기", exact=True).click()
    work.get_by_label("2장 본문").fill("항염 크림")
    expect(work.get_by_role("group", name="2번째 장")).to_contain_text("‘항염’")
    work.get_by_label("크기").select_option("4:5")
    expect(work.locator(".slides img").first).to_have_js_property("naturalHeight", 1350)
    assert_accessible(page)

    # With no pause between the last key and the click.
    work.get_by_label("2장 본문").fill("얇게 두 번")
    with page.expect_download() as download:
        work.get_by_role("link", name="이미지와 캡션 내려받기").click()
    assert "얇게 두 번" in zipfile.ZipFile(download.value.path()).read("text.txt").decode()
    work.get_by_role("textbox", name="캡션").fill("새 캡션")
    work.get_by_role("button", name="1번 캡션 복사").click()
    expect(page.locator("#alert")).to_have_text("복사했습니다.")
    assert page.evaluate("navigator.clipboard.readText()") == "새 캡션"

    work.get_by_text("고치기", exact=True).click()
    work.get_by_text("메일로 보내기").click()
    work.get_by_label("받는 사람").fill("김하늘 <team@example.invalid>")
    work.get_by_role("button", name="검사받기").click()
    expect(work.frame_locator(".letter").locator("body")).to_contain_text("새 캡션")
    mailbox.on["DATA"] = lambda: "550 not now"
    work.get_by_role("button", name="확인:").click()
    work.get_by_role("button", name="이대로 승인하고 보내기").click()
    expect(work.locator(".message")).to_have_attribute("data-state", "failed")
    mailbox.on.clear()
    work.get_by_role("button", name="다시 보내기").click()
    expect(work.locator(".message")).to_have_attribute("data-state", "sent")
    assert len(mailbox.received) == 1
