"""Asking on the consultant's page, with scripted models on loopback."""

import re
import threading
import time

import pytest

from pallye.labels.store import LabelStore
from pallye_agent.app.conversations import Conversations
from support.consultant import consultant, lenient_judge
from support.stub import Status
from support.suites import edit, grade
from support.visitor import eventually, words

pytestmark = pytest.mark.slow


def test_with_no_model_lookups_work(look):
    assert "최근 성과 조회만" in words(look().ask("어때?"))


def test_a_turn_whose_model_hangs_stops_at_once_and_is_tried_again_in_its_place(visit, stub, workspace):
    hanging = threading.Event()
    visitor = visit(model=lambda request: hanging.wait(60) and {"answer": {"text": "늦은 답입니다."}})
    try:
        at = visitor.start_asking("어때?")
        assert 'class="step unfinished"' in visitor.pending
        eventually(lambda: stub.requests)
        assert "멈추기" in words(visitor.page(**visitor.place))
        assert visit(user="나", model=None).post(f"{at}/stop").status_code == 409
        assert [visitor.post(f"{at}/stop").status_code for _ in range(2)] == [200, 200]
        assert visitor.get(f"{at}/relay").text == ""
        assert "답변을 멈췄습니다. 다시 묻기" in words(visitor.page(**visitor.place))
        stub.serve("m", consultant)
        page = visitor.ask("어때?", conversation=visitor.place["conversation"])
    finally:
        hanging.set()
    assert "알겠습니다" in page and "멈췄습니다" not in page
    [turn] = Conversations(workspace / "conversations").turns(visitor.place["conversation"])
    assert turn.record.answer == "알겠습니다."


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


@pytest.mark.parametrize(
    ("question", "verdict", "cause"),
    [
        ("뭘 바꾸지?", Status(400), "심사 모델에 연결하지 못함"),
        ("카드뉴스 써 줘", Status(400), "심사 모델에 연결하지 못함"),
        ("카드뉴스 써 줘", "글쎄요", "심사 모델의 응답을 읽지 못함"),
    ],
)
def test_when_the_judge_is_down_the_answer_says_so_and_can_be_tried_again(visit, stub, question, verdict, cause):
    visitor = visit(judge=lambda request: verdict)
    said = words(visitor.ask(question))
    assert cause in said and "다시 묻기" in said and "통과하지 못" not in said
    assert not any("(검사를 통과하지 못함)" in request.text for request in stub.requests)
    stub.serve("j", lenient_judge)
    page = visitor.ask(question, conversation=visitor.place["conversation"])
    assert 'class="attachment' in page and "다시 묻기" not in words(page)


def test_a_sample_card_is_marked_and_the_real_data_beside_it_is_not(visit):
    visitor = visit()
    page = visitor.ask("뭘 바꾸지?")
    assert re.findall(r'class="cite sample"[^>]*>(\w+)', page) == ["s1"]
    assert "※ ‘소재 피로에는 첫 장면 교체’: 예시로 넣어 둔 자료" in page and "실제 성과" not in page
    assert "실제 성과가 아닙니다" in visit(model=None).ask("어때?", "sample")


def test_conversations_are_renamed_and_found_by_their_words_and_only_by_their_owner(visit):
    visitor = visit()
    visitor.ask("첫 질문")
    first = visitor.place["conversation"]
    page = visitor.ask("ROAS 100%_달성 <b>했나</b>", conversation=first)
    visitor.ask("다른 이야기", "sample")
    assert visitor.press(page, "title", title="주간 보고 준비").status_code == 200

    def found(query, user=visitor):
        return words(user.get("/", params={"q": query}).text)

    assert "주간 보고 준비" in found("보고") and "다른 이야기" not in found("보고")
    assert "100%_달성 <b>했나</b>" in found("달성 roas")
    assert "대화 2개" in found("알겠습니다") and "대화 0개" in found("%%")
    assert "겨울 보습 크림" in found("보습")
    other = visit(model=None, user="나")
    assert "대화 0개" in found("달성", other) and "첫 질문" not in other.page(conversation=first)
    assert other.press(page, "title", title="가로채기").status_code == 409
    assert other.post("/rooms/spring/ask", json={"text": "끼어들기", "conversation": first}).status_code == 409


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
