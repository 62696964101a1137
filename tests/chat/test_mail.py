"""A deliverable on its way out of the page: its checks, its approval, and what is sent."""

import email.policy
import html
import re

import pytest

from pallye_agent.app.outbox.store import Outbox
from support.outbox import smtp_server, snapshot
from support.suites import grade
from support.visitor import eventually, words
from support.writer import writer

pytestmark = pytest.mark.slow

FITS = "그림과 색이 내용과 브랜드에 어울린다."
LETTER = {"to": "김하늘 <a@example.invalid>, b@example.invalid", "subject": "봄\u00a0소식"}


@pytest.fixture
def states(workspace):
    outbox = Outbox(workspace / "outbox")
    return lambda: [outbox.get(name).state for name in outbox.names()]


def approve(visitor):
    return visitor.press(visitor.page("outbox"), "approve", reasons=[FITS])


def sent(workspace):
    [path] = eventually(lambda: list(workspace.glob("outbox/sent/*.eml")))
    return email.message_from_bytes(path.read_bytes(), policy=email.policy.default)


def test_what_is_shown_before_approval_is_what_is_sent_in_html_and_in_text(visit, workspace):
    visitor = visit(model=writer)
    page = visitor.ask("브리프 써 줘")
    assert "아토피" in visitor.press(page, "snapshot", **LETTER, texts={"brief.message": "아토피 치료"}).text
    visitor.press(
        page, "snapshot", **LETTER, reply_to="나 <me@example.invalid>", texts={"brief.must.1": "<i>밝게</i> [D-7]"}
    )
    shown = visitor.page("outbox")
    assert "승인해도 파일로만 저장되고" in shown
    approve(visitor)
    message = sent(workspace)
    assert eventually(lambda: "받는 사람에게는 가지 않았습니다" in visitor.page("outbox"))
    rich, text = (message.get_body([kind]).get_content().splitlines() for kind in ("html", "plain"))
    assert rich == html.unescape(re.search(r'srcdoc="([^"]*)"', shown)[1]).splitlines()
    assert text == html.unescape(re.search(r"<pre>(.*?)</pre>", shown, re.DOTALL)[1]).splitlines()
    assert "· 첫 3초에 제형을 보여 주세요." in text and "&lt;i&gt;밝게&lt;/i&gt; [D-7]" in "".join(rich)
    assert not re.search(r"\*\*|\[c1\]|내부 메모", "".join(rich + text))
    assert (message["reply-to"], message["to"]) == ("나 <me@example.invalid>", LETTER["to"])


def test_edited_card_news_is_checked_and_approved_again_and_no_model_sends_it(visit, workspace, stub, states):
    visitor = visit(model=writer)
    page = visitor.ask("카드뉴스 써 줘")
    visitor.press(page, "snapshot", **LETTER)
    first = visitor.page("outbox")

    def edited(text, **changes):
        return visitor.press(page, "snapshot", **LETTER | changes, texts={"card_news.slides.1.text": text})

    assert "의약품" in edited("여드름을 치료하세요").text
    assert "한 줄" in edited("촉촉하게", subject="제목\nBcc: c@example.invalid").text
    assert "철회했습니다" in edited("물기가 있을 때 바르세요").text
    assert visitor.press(first, "approve", reasons=[FITS]).status_code == 409
    calls = len(stub.requests)
    assert "확인이 필요" in visitor.press(visitor.page("outbox"), "approve").text
    approve(visitor)
    eventually(lambda: states() == ["withdrawn", "sent"])
    message = sent(workspace)
    assert "물기가 있을 때" in message.get_body().get_content() and len(list(message.iter_attachments())) == 3
    assert len(stub.requests) == calls and message["reply-to"] == message["from"]


def test_a_users_own_figure_is_allowed_and_the_judge_and_the_approver_know_whose_it_is(visit, stub):
    visitor = visit(model=writer)
    visitor.ask("카피 써 줘")
    page = visitor.ask("실험 계획도", conversation=visitor.place["conversation"]).split('class="turn"')[-1]
    visitor.change("profile", tone=("", "차분한 존댓말"))
    assert visitor.press(page, "snapshot", **LETTER, texts={"plan.stop": "재구매율이 93%였습니다"}).status_code == 200
    assert "확인하지 않았습니다: 93%" in words(visitor.page("outbox"))
    seen = stub.requests[-1].exhibit
    assert "93%" in seen["question"] and seen["history"][0]["question"] == "카피 써 줘"
    assert all(part in str(seen["evidence"]) for part in ("필요한 예산", "차분한 존댓말"))


def test_a_correction_withdraws_a_queued_message_or_says_that_it_has_gone(workspace, request, states):
    with smtp_server(workspace) as mailbox:
        mailbox.on["RCPT"] = lambda: "451 try later"
        visitor = request.getfixturevalue("visit")(model=writer)
        page = visitor.ask("카피 써 줘")

        def corrected(text, **more):
            return visitor.press(page, "snapshot", **LETTER | more, texts={"ad_copy.0": text})

        corrected("첫 문구")
        approve(visitor)
        assert "철회했습니다" in corrected("둘째 문구").text and states() == ["withdrawn", "awaiting"]
        assert corrected("첫 문구").status_code == 200 and states() == ["awaiting", "withdrawn"]
        mailbox.on.clear()
        approve(visitor)
        eventually(lambda: states() == ["sent", "withdrawn"])
        late = corrected("셋째 문구")
        assert (late.status_code, len(states())) == (428, 2) and "이미 나가서" in late.text
        corrected("셋째 문구", anyway=True)
        assert "그대로 두었으니" in corrected("셋째 문구", to="c@example.invalid").text
        assert (states()[2:], len(mailbox.received)) == (["awaiting", "awaiting"], 1)


def test_the_approver_sees_that_the_text_has_moved_on_and_a_rewrite_in_chat_withdraws_it(
    visit, states, workspace, pallye
):
    visitor = visit(model=writer)
    page = visitor.ask("카피 써 줘")
    visitor.press(page, "snapshot", **LETTER)
    assert "고치기 전 내용" not in visitor.page("outbox")
    visitor.press(page, "edit", texts={"ad_copy.0": "고친 문구"})
    assert "고치기 전 내용" in visitor.page("outbox")
    [name] = Outbox(workspace / "outbox").names()
    assert "earlier version" in pallye("outbox", "show", name).out
    assert "earlier version" in pallye("outbox", "approve", name, "--by", "나").err and states() == ["awaiting"]
    again = visitor.ask("카피 다시", conversation=visitor.place["conversation"]).split('class="turn"')[-1]
    assert "철회했습니다" in visitor.press(again, "snapshot", **LETTER).text and states() == ["withdrawn", "awaiting"]


def test_what_needs_a_person_stays_on_top_with_a_count(workspace, request, states):
    with smtp_server(workspace):
        visitor = request.getfixturevalue("visit")(model=writer)
        visitor.press(visitor.ask("카피 써 줘"), "snapshot", **LETTER | {"to": "nobody@example.invalid"})
        approve(visitor)
        eventually(lambda: states() == ["failed"])
    for number in range(25):
        Outbox(workspace / "outbox").add(snapshot(number, campaign="spring"), "나")
    page = visitor.page("outbox")
    assert re.findall(r'data-state="(\w+)"', page) == ["failed", *["awaiting"] * 25] and "메일 26건" in words(page)


def test_with_two_users_the_other_one_approves(visit, workspace, states):
    author, other = visit(model=writer), visit(model=writer, user="나")
    author.press(author.ask("카피 써 줘"), "snapshot", **LETTER)
    assert "다른 팀원이 승인해야" in words(author.page("outbox"))
    assert author.press(other.page("outbox"), "approve").status_code == 409
    approve(other)
    assert sent(workspace)["subject"] == LETTER["subject"]


@pytest.mark.parametrize("verdict", [grade(2), "글쎄요"])
def test_nothing_is_offered_for_approval_that_the_judge_did_not_pass(visit, states, verdict):
    visitor = visit(model=writer, judge=lambda request: verdict if "메일 제목" in request.question else grade(5))
    assert visitor.press(visitor.ask("카피 써 줘"), "snapshot", **LETTER).status_code == 409
    assert states() == []
