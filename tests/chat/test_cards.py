"""Hypothesis cards on the page, with scripted models."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from pallye_agent.workspace.campaign import read_cards
from support.consultant import export
from support.stub import Status
from support.suites import edit, grade
from support.visitor import words

pytestmark = pytest.mark.slow


def lessons(workspace):
    return (workspace / "memory/campaigns/spring.md").read_text(encoding="utf-8")


@pytest.fixture
def card(visit, workspace):
    """The file of an approved card for 24 to 30 March."""
    visitor = visit()
    visitor.press(visitor.ask("뭘 바꾸지?"), "approve/0")
    [path] = (workspace / "campaigns/spring/cards").glob("*.yaml")
    return path


def test_a_hypothesis_makes_one_card_from_whichever_answer_and_user(visit, workspace):
    one, other = visit(), visit(user="나")
    pages = [one.ask("뭘 바꾸지?"), one.ask("또 뭘 바꾸지?"), other.ask("뭘 바꾸지?")]
    assert not (workspace / "campaigns/spring/cards").exists()
    with ThreadPoolExecutor(4) as pool:
        pressed = list(
            pool.map(lambda who, page: who.press(page, "approve/0"), [one, one, one, other], [pages[0], *pages])
        )
    assert [each.status_code for each in pressed] == [200] * 4
    assert len(read_cards(workspace / "campaigns/spring")) == 1
    assert "카드로 만들었습니다" in other.page(**other.place) and "진행 중" in one.page("cards")


def test_a_card_falls_due_and_a_wrong_result_is_corrected_with_the_original_kept(card, look, workspace):
    approved = card.read_bytes()
    assert look().post(f"/rooms/spring/cards/{card.stem}/result", json={}).status_code == 409
    later = look("2026-04-06")
    assert "판단할 수 없습니다" in words(later.page(), "due")
    due = later.page("cards")
    assert [later.press(due, "result", note=note).status_code for note in ("성급함", "성급함", "딴말")] == [
        200,
        200,
        412,
    ]
    original = (card.parent / "results" / card.name).read_bytes()
    assert words(later.page(), "due") == "" and "성급함" in lessons(workspace)

    later.upload(export(35))
    page = later.page("cards")
    assert "데이터가 바뀌었습니다" in page
    for _ in range(2):
        later.press(page, "correct", note="경쟁사 세일")
    assert re.search(r"기록: .*성급함.* 정정: 실제 클릭률\(CTR\) 2.11%.*경쟁사 세일", words(later.page("cards")))
    assert len(read_cards(card.parents[1])[card.stem].corrections) == 1
    assert "성급함" not in lessons(workspace)
    assert all(part in lessons(workspace) for part in ("## 교훈", "2.11%", "경쟁사 세일", card.stem))
    assert (card.read_bytes(), (card.parent / "results" / card.name).read_bytes()) == (approved, original)
    edit(card, "첫 3초", "첫 5초")
    assert "not what was approved" in later.page()


def test_a_withdrawn_card_keeps_its_record_and_leaves_no_lesson(card, look, workspace):
    later = look("2026-04-06")
    later.press(later.page("cards"), "result")
    page = later.page("cards")
    assert later.press(page, "withdraw").status_code == 409
    for _ in range(2):
        later.press(page, "withdraw", note="실행하지 않음")
    assert words(later.page("cards")).count("철회: 실행하지 않음") == 1 and card.stem not in lessons(workspace)
    assert later.press(page, "correct", note="고침").status_code == 409
    later.press(later.page("cards"), "reinstate")
    assert "결과 기록됨" in later.page("cards") and card.stem in lessons(workspace)

    edit(workspace / "memory/campaigns/spring.md", f"{card.stem}]", f"{card.stem} k0000]")
    later.press(page, "withdraw", note="다시 보니 아님")
    assert "k0000" in lessons(workspace) and "(철회)" in lessons(workspace)


def test_a_review_has_the_outside_factors_of_its_own_period(card, look, workspace):
    later = look("2026-04-06")
    inside = ["3월 24일부터 올영 세일", "3/20~3/25 품절", "2026-03-30(월) 방송 노출", "3월 내내 황사"]
    outside = [
        "2월 14일부터 발렌타인 행사",
        "4월 2일까지 쿠폰",
        "2025년 3월 25일 리콜",
        "경쟁사가 늘었음",
        "7일간 행사",
    ]
    lines = [f"- {text} [fact t1]" if number % 2 else f"- {text}" for number, text in enumerate(inside + outside)]
    later.change("memory/campaign", text=("", "\n".join(["## 외부 요인", *lines])))
    for start, end, note in (("03-01", "03-24", "긴 행사"), ("03-23", "03-23", "전날"), ("03-31", "04-02", "뒷날")):
        later.post("/rooms/spring/events", json={"date": f"2026-{start}", "end": f"2026-{end}", "note": note})
    shown = re.search(r"외부 요인</b> (.*?)</p>", later.page("cards"))[1]
    assert shown.split(" / ") == ["2026-03-01~2026-03-24 긴 행사", *inside]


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
