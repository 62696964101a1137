"""A deliverable on the page: its download, and its approval and sending."""

import email.policy
import io
import re
import time
import zipfile

import pytest

from support.suites import grade

FITS = "그림과 색이 내용과 브랜드에 어울린다."
LETTER = {"to": "a@example.invalid, b@example.invalid", "subject": "봄 카드뉴스"}


def test_a_deliverable_downloads_with_no_ids_and_its_deck_passes_the_check(visit, pallye, workspace):
    visitor = visit()
    link = re.search(r'href="([^"]*download)"', visitor.ask("카드뉴스 써 줘"))[1]
    archive = zipfile.ZipFile(io.BytesIO(visitor.get(f"/{link}").content))
    assert archive.namelist() == ["01.png", "02.png", "03.png", "text.txt", "deck.json"]
    assert not re.search(r"\[c1\]|내부 메모|\*\*", archive.read("text.txt").decode())
    assert pallye("check", archive.extract("deck.json", workspace)).code == 0


def test_an_edit_is_a_new_snapshot_that_is_checked_and_approved_again(visit, pallye, workspace, stub):
    visitor = visit()
    page = visitor.ask("카드뉴스 써 줘")
    visitor.press(page, "snapshot", **LETTER)
    [first] = pallye("outbox", "list", "--json").json["messages"]

    def edited(text, **changes):
        return visitor.press(
            page, "snapshot", **LETTER | changes, replaces=first["id"], texts={"card_news.slides.1.text": text}
        )

    assert "의약품" in edited("여드름을 치료하세요").text
    assert "수치" in edited("재구매율 93%").text
    assert "한 줄" in edited("촉촉하게", subject="제목\nBcc: c@example.invalid").text
    assert edited("물기가 있을 때 바르세요").status_code == 200
    assert visitor.post(f"/rooms/spring/outbox/{first['id']}/approve", json={"reasons": [FITS]}).status_code == 409

    page, calls = visitor.page(**visitor.place), len(stub.requests)
    assert "확인이 필요" in visitor.press(page, "approve").text
    visitor.press(page, "approve", reasons=[FITS])
    for _ in range(100):
        if 'data-state="sent"' in visitor.page():
            break
        time.sleep(0.05)
    assert [each["state"] for each in pallye("outbox", "list", "--json").json["messages"]] == ["withdrawn", "sent"]
    [sent] = (
        email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        for path in (workspace / "outbox/sent").iterdir()
    )
    assert "물기가 있을 때" in sent.get_body().get_content() and len(list(sent.iter_attachments())) == 3
    assert len(stub.requests) == calls


@pytest.mark.parametrize("verdict", [grade(2), "글쎄요"])
def test_nothing_is_offered_for_approval_that_the_judge_did_not_pass(visit, pallye, verdict):
    visitor = visit(judge=lambda request: verdict if "메일 제목" in request.question else grade(5))
    assert visitor.press(visitor.ask("카드뉴스 써 줘"), "snapshot", **LETTER).status_code == 409
    assert pallye("outbox", "list", "--json").json["messages"] == []
