"""Uploading exports on the page, and removing and restoring them."""

import re

from support.consultant import export
from support.suites import edit
from support.visitor import words


def named(name, days, campaign="봄"):
    rows = (f"2026-03-{day:02},{campaign},{name},1000" for day in days)
    return "\n".join(["일,캠페인 이름,광고 이름,지출 금액 (KRW)", *rows])


def change(visitor, number, action, **body):
    return visitor.post(f"/rooms/spring/uploads/{number}/{action}", json=body)


def test_a_bad_upload_says_why_in_korean(look):
    visitor = look()
    assert "날짜 순서" in visitor.upload("일,지출 금액 (KRW)\n01/02/2026,5").text
    assert "예시 캠페인" in visitor.upload(export(1), "sample").text
    assert "예시 캠페인" in visitor.post("/rooms/sample/uploads/1/remove", json={}).text
    assert "이미 올린" in visitor.upload(export(21)).json()["said"]
    assert visitor.upload(export(1), "../밖 으로").json()["room"] == "밖-으로"
    assert "줄어듭니다" in visitor.upload(export(21, spend=1)).text
    assert "지출 금액 (KRW) 42," in visitor.upload(export(21, spend=1), overlap="merge").json()["said"]


def test_a_malformed_table_is_refused_in_korean(look):
    visitor, header = look(), "일,광고 이름,지출 금액 (KRW)"
    for content, cause in (
        (header, "열 이름만"),
        (f"{header}\n2026-03-01,봄,5\n2026-03-02,봄,5,6,7", "3행의 칸 수"),
        (f'{header}\n2026-03-01,봄,5\n2026-03-02,봄,"5', "닫히지 않은 따옴표"),
        (f"{header},지출 금액 (KRW)\n2026-03-01,봄,5,6", "열이 두 개"),
        ("보고 시작,보고 종료,지출 금액 (KRW)\n2026-03-09,2026-03-01,5", "종료일이 시작일보다"),
    ):
        assert cause in visitor.upload(content).text


def test_a_new_campaign_keeps_its_name_and_never_joins_another(look):
    visitor = look()
    assert "이미 있습니다" in visitor.upload(export(21, spend=1), new=True).text
    assert "<h1>봄 크림</h1>" in visitor.page(room=visitor.upload(export(3), "봄 크림", new=True).json()["room"])
    visitor.change("profile", title=("spring", "지난 봄"))
    assert visitor.upload(export(21, spend=1), new=True).json()["room"] == "spring-2"
    assert "1,400,000원" in visitor.page()


def test_earlier_uploads_are_a_link_away(look, monkeypatch):
    monkeypatch.setattr("pallye_agent.app.chat.uploads._MOST_LISTED", 2)
    visitor = look(days=0)
    for day in (1, 2, 3):
        visitor.upload(named("릴스", [day]))
    assert re.findall(r'id="upload-(\d)"|before=(\d)', visitor.page("uploads")) == [("3", ""), ("2", ""), ("", "2")]
    assert re.findall(r'id="upload-(\d)"|before=(\d)', visitor.page("uploads", before=2)) == [("1", "")]


def test_any_upload_is_removed_once_and_restored(look, pallye):
    visitor = look(days=0)
    for number, days in enumerate(([1], [2, 3], [4, 5, 6, 7]), 1):
        visitor.upload(named("릴스", days), name=f"<{number}>.csv")
    listed = words(visitor.page("uploads"))
    assert re.findall(r"(<\d>.csv) 메타.*?가 님이 올림.*?KRW\) (\S+)", listed) == [
        ("<3>.csv", "4,000"), ("<2>.csv", "2,000"), ("<1>.csv", "1,000"),
    ]  # fmt: skip
    assert all("5,000원" in change(visitor, 2, "remove").text for _ in range(2))
    assert pallye("import", "--undo", "--campaign", "spring").code == 0
    assert "남은 보고서가 없습니다" in change(visitor, 1, "remove").text
    assert words(visitor.page()).count("되살리기") == 3
    assert all("2,000원" in change(visitor, 2, "restore").text for _ in range(2))
    assert change(visitor, 9, "remove").status_code == 409


def test_a_change_that_would_count_spend_twice_is_asked_about(look):
    visitor = look(days=0)
    visitor.upload(named("릴스", [1, 2]))
    visitor.upload(named("릴스", [1, 2], "봄 새 이름"), overlap="replace")
    assert visitor.upload(named("릴스", [1, 2, 3], "봄 새 이름")).status_code == 200
    asked = change(visitor, 2, "remove")
    assert asked.status_code == 428 and "이름만 바뀐 것인지" in asked.text and "3,000원" in visitor.page()
    assert "5,000원" in change(visitor, 2, "remove", anyway=True).text
    assert "3,000원" in change(visitor, 2, "restore").text


def test_an_upload_that_no_longer_fits_is_not_restored(look):
    visitor = look()
    change(visitor, 1, "remove")
    visitor.upload(export(3).replace("KRW", "USD"))
    assert "통화" in change(visitor, 1, "restore", anyway=True).text


def test_a_damaged_upload_can_be_removed_to_open_the_room_again(look, workspace):
    visitor = look()
    visitor.upload(export(22))
    edit(workspace / "campaigns/spring/imports/0002.csv", "100000", "1")
    (workspace / "campaigns/spring/campaign.yaml").touch()
    assert "손상" in words(visitor.page())
    assert "4,200,000원" in change(visitor, 2, "remove").text
    assert change(visitor, 2, "restore").status_code == 409
