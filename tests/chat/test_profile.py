"""Editing a campaign's profile and events on the page."""

from concurrent.futures import ThreadPoolExecutor

import yaml


def saved(workspace):
    return yaml.safe_load((workspace / "campaigns/spring/campaign.yaml").read_text(encoding="utf-8"))


def test_two_people_s_edits_both_stay_and_a_clash_is_shown_before_it_overwrites(look, workspace):
    one, other = look(), look(user="나")
    assert one.change("profile", goal=("", "ROAS 300%"), certified=("", "미백")).status_code == 200
    assert other.change("profile", tone=("", "차분하게")).status_code == 200
    clash = other.change("profile", goal=("", "CPA 1만 원"), name=("", "크림"))
    assert clash.status_code == 412 and "목표 “ROAS 300%”" in clash.text
    assert (
        saved(workspace).items()
        >= {"goal": "ROAS 300%", "tone": "차분하게", "product": {"certified": ["미백"]}}.items()
    )
    assert other.change("profile", goal=("ROAS 300%", "CPA 1만 원")).status_code == 200
    assert saved(workspace)["goal"] == "CPA 1만 원"


def test_edits_at_the_same_moment_all_stay(look, workspace):
    visitor = look()
    with ThreadPoolExecutor(8) as pool:
        for day in range(1, 9):
            pool.submit(visitor.post, "/rooms/spring/events", json={"date": f"2026-03-0{day}", "note": "행사"})
        pool.submit(visitor.change, "profile", goal=("", "ROAS 300%"))
    assert (len(saved(workspace)["events"]), saved(workspace)["goal"]) == (8, "ROAS 300%")


def test_a_room_goes_by_its_title_which_no_other_may_have(look):
    visitor = look()
    assert visitor.change("profile", title=("spring", "봄 <선크림>")).status_code == 200
    assert "봄 &lt;선크림&gt;</a>" in visitor.page(room="sample")
    assert "이미 있습니다" in visitor.change("profile", title=("봄 <선크림>", "겨울 보습 크림(예시)")).text
    assert "캠페인 이름" in visitor.change("profile", title=("봄 <선크림>", " ")).text


def test_a_budget_is_one_amount_in_the_campaign_s_currency(look, workspace):
    visitor = look()
    for text in ("많이", "0", "-5", "30%", "$500", "300~500만", "5.000.000", "500만 원쯤에 여유 있으면 더"):
        assert visitor.change("profile", budget=("", text)).status_code == 409, text
    assert visitor.change("profile", budget=("", "1"), budget_start=("", "2026-03-01")).status_code == 409
    assert visitor.change("profile", budget=("", "1억 2천만 원")).status_code == 200
    assert saved(workspace)["budget"] == {"amount": 120_000_000}


def test_an_event_is_added_once_edited_and_removed_and_a_late_edit_is_kept(look, workspace):
    visitor, sale = look(), {"date": "2026-03-10", "end": "2026-03-12", "note": "세일"}
    for _ in range(2):
        visitor.post("/rooms/spring/events", json=sale)
    assert saved(workspace)["events"] == [sale] and "세일(2026-03-12까지)" in visitor.page()
    assert visitor.post("/rooms/spring/events", json=sale | {"end": "2026-03-01"}).status_code == 409
    page = visitor.page("settings")
    for note in ("올영 세일", "품절"):
        visitor.press(page, r"events/\w+", **sale | {"note": note})
    assert [event["note"] for event in saved(workspace)["events"]] == ["올영 세일", "품절"]
    visitor.press(visitor.page("settings"), "remove")
    assert [event["note"] for event in saved(workspace)["events"]] == ["올영 세일"]
