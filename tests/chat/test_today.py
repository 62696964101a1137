"""The numbers that a room opens on, with no model."""

import re

import pytest

from support.consultant import export
from support.visitor import words


def test_a_room_opens_on_its_figures_and_says_how_fresh_they_are(look):
    page = look().page()
    assert "광고비 1,400,000원" in words(page, "figures") and "메타 3월 22일까지 어제" in words(page, "freshness")
    assert "릴스 700,000원" in words(page, "ads") and "‘릴스’ -14% 클릭률(CTR) 1.90%" in words(page, "movements")
    assert re.search(r'tag warn">15일 전', look("2026-04-06").page())
    assert "목표 280.0%" in words(look().page(room="sample"), "pace")


def test_pace_is_set_against_the_budget_and_each_goal(look):
    visitor = look()
    assert "적어 두면" in words(visitor.page(), "pace")
    visitor.change("profile", budget=("", "500만"), goal=("", "ROAS 3배, CPA 2만 원 이하, 전환 600건"))
    said = words(visitor.page(), "pace")
    # 21 days at 200,000 are spent, and 9 days are left.
    assert "예산 넘을 듯 4,200,000원" in said and "6,000,000원, 예산보다 1,000,000원 많습니다" in said
    assert "3월 23일부터 9일 동안 하루 88,889원" in said
    assert all(part in said for part in ("ROAS 목표 미달 269.7%", "CPA 목표 달성 11,864원", "전환 모자랄 듯 354건"))
    late = words(look("2026-04-06").page(), "pace")
    assert "마지막 9일의 데이터가 없습니다" in late and "남은" not in late
    visitor.change("profile", budget_start=("", "2026-03-09"), budget_end=("", "2026-04-02"))
    assert "예산대로 2,800,000원" in words(visitor.page(), "pace")
    visitor.change("profile", budget_start=("2026-03-09", "2026-04-01"))
    assert "데이터가 아직 없습니다" in words(visitor.page(), "pace")


def test_a_room_shows_each_user_what_came_since_they_last_looked(look):
    visitor = look()
    assert words(visitor.page(), "news") == ""
    rows = export(24).split("\n")
    rows[-6::2] = [row.replace(",100000,", ",300000,") for row in rows[-6::2]]
    visitor.upload("\n".join(rows))

    morning = look("2026-03-26")
    for _ in range(2):
        page = morning.page()
        assert "3월 23일~25일 데이터 새로 광고비 1,200,000원" in words(page, "news")
    assert "‘릴스’ +120% 하루 평균 광고비 220,000원 3월 21일~25일 · 평소 100,000원" in words(page, "movements")
    assert 'data-ask="3월 21일~25일 ‘릴스’ 광고비, 왜 평소와 달라졌어?"' in page
    assert words(look("2026-03-26", user="나").page(), "news") == ""

    later = look("2026-03-27")
    assert "새로 들어온 데이터가 없습니다" in words(later.page(), "news") and "+120%" in later.page()
    later.upload(export(1, spend=50_000), overlap="merge")
    assert "광고비 5,400,000원 → 5,300,000원" in words(later.page(), "news")


def test_a_page_that_refreshes_itself_has_not_been_looked_at(look):
    visitor = look()
    visitor.page()
    visitor.upload(export(22))
    visitor.page(background=True)
    assert "3월 23일 데이터" in words(look("2026-03-24").page(), "news")


def test_the_bare_link_opens_the_room_that_was_looked_at_last(look):
    visitor = look()
    assert 'data-room="spring"' in visitor.get("/").text
    visitor.page(room="sample")
    assert 'data-room="sample"' in visitor.get("/").text


@pytest.mark.parametrize(
    "content",
    [
        export(1),
        "date,spend\n2026-03-20,0\n2026-03-21,0",
        "보고 시작,보고 종료,광고 이름,지출 금액 (KRW),노출\n2026-02-10,2026-03-10,릴스,5000,10",
        "일자,주문 수,결제금액\n2026-03-20,3,90000",
    ],
    ids=["one day", "no spend", "one total", "a shop alone"],
)
def test_every_screen_opens_on_thin_data(look, content):
    visitor = look(days=0)
    assert visitor.upload(content, currency="KRW").status_code == 200
    assert visitor.change("profile", budget=("", "1,000"), goal=("", "ROAS 300%, 전환 9건")).status_code == 200
    for view in ("today", "cards", "uploads", "memory", "outbox", "settings"):
        assert f'id="view-{view}"' in visitor.page(view)
