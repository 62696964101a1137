"""The consultant's page over HTTP, with scripted models on loopback."""

import email.policy
import io
import re
import time
import zipfile
from contextlib import ExitStack
from datetime import date
from functools import partial

import pytest
from fastapi.testclient import TestClient

from pallye.api.consultant import Consultant
from pallye.labels.items import record_rejection
from pallye.labels.store import LabelStore
from pallye.tasks.models import open_models
from pallye_agent.app.chat.page import chat_page
from pallye_agent.contracts.progress import SILENT
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.workspace.world import open_world
from support.consultant import consultant, export, lenient_judge
from support.stub import Status
from support.suites import edit, grade


class Visitor(TestClient):
    def page(self, **place):
        return self.get("/", params={"room": "spring"} | place).text

    def ask(self, text, room="spring", conversation=""):
        place = self.post(f"/rooms/{room}/ask", json={"text": text, "conversation": conversation}).json()
        self.get(f"/rooms/{room}/conversations/{place['conversation']}/relay")
        self.place = place
        return self.page(**place)

    def press(self, page, ending, **body):
        return self.post("/" + re.search(rf'data-post="([^"]*{ending})"', page)[1], json=body)

    def upload(self, content, room="spring", **options):
        return self.post(
            "/upload", params={"room": room, "name": "보고서.csv"} | options, content=content.encode("cp949")
        )


@pytest.fixture
def visit(workspace, stub):
    def start(today="2026-03-23", model=consultant, judge=lenient_judge, user="가"):
        names = model and stub.serve("m", model), {}, judge and stub.serve("j", judge)
        served = Consultant(*names, date.fromisoformat(today), SILENT)
        service = served.service(open_models(served.candidate, served.workspace.settings))
        app = chat_page(
            service, {"token": user}, [], str, partial(record_rejection, served.workspace, service.agent.rubrics)
        )
        visitor = running.enter_context(Visitor(app, "http://localhost/token"))
        visitor.upload(export(21))
        return visitor

    with ExitStack() as running:
        yield start


def test_with_no_model_a_room_opens_on_its_figures_and_lookups_work(visit):
    visitor = visit(model=None, judge=None)
    assert "1,400,000원" in visitor.page()
    assert "최근 성과 조회만" in visitor.ask("어때?")
    assert "겨울 보습" in visitor.page(room="sample")


def test_a_bad_upload_says_why_in_korean_and_a_second_can_be_undone(visit):
    visitor = visit(model=None, judge=None)
    assert "날짜 순서" in visitor.upload("일,지출 금액 (KRW)\n01/02/2026,5").text
    assert "예시 캠페인" in visitor.upload(export(1), "sample").text
    assert "이미 올린" in visitor.upload(export(21)).json()["said"]
    assert visitor.upload(export(1), "../밖 으로").json()["room"] == "밖-으로"
    assert "줄어듭니다" in visitor.upload(export(21, spend=1)).text
    assert "지출 금액 (KRW) 42," in visitor.upload(export(21, spend=1), overlap="merge").json()["said"]
    assert "1,400,000원" not in visitor.page()
    visitor.press(visitor.page(), "undo")
    assert "1,400,000원" in visitor.page()


def test_a_new_campaign_keeps_its_name_and_never_replaces_another_s_days(visit):
    visitor = visit(model=None, judge=None)
    assert "이미 있습니다" in visitor.upload(export(21, spend=1), new=True).text
    assert "1,400,000원" in visitor.page()
    assert "<b>봄 크림</b>" in visitor.page(room=visitor.upload(export(3), "봄 크림", new=True).json()["room"])


def test_a_card_is_approved_once_falls_due_and_leaves_a_lesson(visit, workspace):
    visitor = visit()
    answered = visitor.ask("뭘 바꾸지?")
    assert not (workspace / "campaigns" / "spring" / "cards").exists()
    for _ in range(2):
        visitor.press(answered, "approve/0")
    [path] = (workspace / "campaigns" / "spring" / "cards").glob("*.yaml")
    approved = path.read_bytes()
    assert "진행 중" in visitor.page()
    assert visitor.post(f"/rooms/spring/cards/{path.stem}/result", json={}).status_code == 409

    later = visit("2026-04-06")
    assert "판단할 수 없습니다" in later.page()
    later.upload(export(35))
    later.press(later.page(), "result", note="경쟁사 세일")
    assert "결과 기록됨" in later.page()
    lesson = (workspace / "memory" / "campaigns" / "spring.md").read_text(encoding="utf-8")
    assert all(part in lesson for part in ("## 교훈", "실제 클릭률(CTR) 2.11%", "경쟁사 세일", path.stem))
    assert path.read_bytes() == approved
    edit(path, "첫 3초", "첫 5초")
    assert "not what was approved" in later.page()


@pytest.mark.parametrize(
    "judge", [None, lambda request: Status(400), lambda request: grade(2)], ids=["none", "down", "low"]
)
def test_no_card_comes_of_a_hypothesis_that_no_judge_passed(visit, judge):
    visitor = visit(judge=judge)
    page = visitor.ask("뭘 바꾸지?")
    assert "approve/0" not in page
    assert visitor.post("/" + re.search(r'data-post="([^"]*)/reject', page)[1] + "/approve/0").status_code == 409


def test_a_hypothesis_cannot_be_approved_with_hindsight(visit):
    page = visit().ask("뭘 바꾸지?")
    assert "이미 시작" in visit("2026-04-06").press(page, "approve/0").text


def test_a_specialist_that_times_out_stays_unfinished_and_the_answer_says_so(visit, workspace):
    def slow_strategist(request):
        time.sleep(3 * ("search_knowledge" in request.tools))
        return consultant(request)

    edit(workspace / "pallye.toml", "specialist_seconds = 120", "specialist_seconds = 1")
    page = visit(model=slow_strategist).ask("뭘 바꾸지?")
    assert all(
        part in page
        for part in ("빠진 부분: 트렌드 검색과 가설(제한 시간을 넘김)", "끝내지 못함", "step unfinished", "일별 클릭률")
    )


def test_when_the_model_goes_down_lookups_still_work(visit):
    page = visit(model=lambda request: Status(400)).ask("어때?")
    assert "모델에 연결하지 못함" in page and "광고비 1,400,000원" in page


def test_an_idle_conversation_is_read_and_its_fact_waits_and_stays_in_its_campaign(visit, workspace, stub):
    edit(workspace / "pallye.toml", "idle_minutes = 30", "idle_minutes = 0.003")
    visitor = visit()
    visitor.upload(export(21), "other")
    visitor.ask("담주 화욜부터 올영세일임")
    for _ in range(100):
        if "이렇게 기억해" in (page := visitor.page()):
            break
        time.sleep(0.05)
    assert "알겠습니다" in visitor.ask("뭐 있댔지")
    visitor.press(page, "keep")
    assert "올리브영 세일이라고 하셨어요" in visitor.ask("뭐 있댔지")
    assert "올리브영" not in visitor.ask("뭐 있댔지", "other")
    assert not any("알겠습니다" in request.text for request in stub.requests if "remember" in request.tools)


def test_memory_is_edited_within_its_cap_restored_and_not_shared_between_users(visit, workspace):
    visitor = visit(model=None, judge=None)

    def save(**body):
        base = re.search(r'name="base" value="(\w+)"', visitor.page())[1]
        return visitor.post("/rooms/spring/memory/user", json={"base": base} | body).status_code

    assert [
        save(text="나만의 메모"),
        save(text="가" * 2001),
        save(text="둘", base="old"),
        save(text="셋"),
        save(version=1),
    ] == [200, 409, 409, 200, 200]
    assert (workspace / "memory" / "users" / "가.md").read_text(encoding="utf-8") == "나만의 메모"
    visitor.ask("내 질문")
    other = visit(model=None, judge=None, user="나")
    assert not re.search("나만의 메모|내 질문", other.page(**visitor.place))
    assert (
        other.post(
            "/rooms/spring/ask", json={"text": "끼어들기", "conversation": visitor.place["conversation"]}
        ).status_code
        == 409
    )


def test_a_rejection_feeds_the_precedents_and_the_live_sample(visit, workspace, pallye, stub):
    visitor = visit()
    page = visitor.ask("<img src=x> 광고비 얼마")
    assert "<img" not in page
    assert visitor.press(page, "reject").status_code == 409
    visitor.press(page, "reject", reasons=["뻔한 말"])
    [label] = LabelStore(workspace / "golden" / "labels").history()
    assert (label.use, label.draw, label.rater) == ("reject", "targeted", "가")
    assert len(pallye("precedents", "--yes", "--json").json["cases"]) == 1

    visitor.ask("안녕")
    found = pallye(
        "sample", "--judge", stub.serve("j", lambda r: "횡설수설" if "안녕" in r.question else grade(5)), "--json"
    ).json
    assert found["signals"]["rejected by the user"].items() >= {"count": 1, "of": 2}.items()
    judged = found["dimensions"]["groundedness"]
    assert (judged["rate"], judged["errors"]) == (0.5, 1) and judged["low"] < 0.1 < 0.9 < judged["high"]


def test_a_gate_that_fires_raises_an_alarm_and_is_counted(visit, caplog, pallye):
    drafts = iter(["ROAS는 999%입니다.", "모르겠습니다."])
    # An evaluation earlier in this process leaves Inspect's log level behind.
    caplog.set_level("WARNING")
    visit(model=lambda request: {"answer": {"text": next(drafts)}}).ask("로아스?")
    assert "alarm: mental_arithmetic fired" in caplog.text
    assert pallye("rules", "--json").json["signals"]["mental_arithmetic"]["count"] == 1


def test_a_heuristic_from_the_form_is_searchable_at_once(visit, workspace):
    visitor = visit(model=None, judge=None)
    card = {
        "condition": "장마철에 배송이 늦다",
        "action": "도착일을 알린다",
        "exception": "픽업",
        "metric": "cvr",
        "low": "5",
    }
    assert visitor.post("/heuristics", json=card | {"high": ""}).status_code == 409
    visitor.post("/heuristics", json=card | {"high": "12"})
    world = open_world(workspace, "spring", date(2026, 3, 23), EmbeddedIndex)
    found = world.knowledge[world.index.search("장마 배송", "cards", 1)[0]]
    assert (found.source, str(found.written), found.effect.high) == ("가", "2026-03-23", 0.12)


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
