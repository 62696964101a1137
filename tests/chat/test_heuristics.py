"""Heuristic cards, in the page and on the command line."""

from support.visitor import words

CARD = {"condition": "장마", "action": "도착일을 알린다", "exception": "픽업"}


def own_cards(pallye, *options):
    return [card for card in pallye("cards", "list", "--json", *options).json["cards"] if not card["sample"]]


def exceptions(pallye, name):
    found = pallye("cards", "show", name, "--json").json
    return [version["card"]["exception"] for version in found["history"]], found["card"] and found["card"]["exception"]


def test_a_card_is_replaced_edited_and_retired_with_every_version_kept(look, pallye):
    visitor = look()
    assert [visitor.post("/heuristics", json=CARD).status_code for _ in range(2)] == [200, 200]
    again = visitor.post("/heuristics", json=CARD | {"exception": "새벽 배송"})
    assert again.status_code == 428 and "픽업" in again.text
    visitor.post("/heuristics", json=CARD | {"exception": "새벽 배송", "anyway": True})
    [name] = [card["id"] for card in own_cards(pallye)]

    def edit(before, after):
        changes = {"before": {"exception": before}, "after": {"exception": after}}
        return visitor.post(f"/heuristics/{name}", json=changes).status_code

    assert [edit("픽업", "늦은 수정"), edit("새벽 배송", "제주")] == [412, 200]
    assert all(text in words(visitor.page("memory")) for text in ("픽업", "새벽 배송", "제주"))
    visitor.press(visitor.page("memory"), "retire")
    assert (own_cards(pallye), exceptions(pallye, name)) == ([], (["픽업", "새벽 배송", "제주"], None))
    visitor.press(visitor.page("memory"), f"{name}/restore")
    assert exceptions(pallye, name)[1] == "제주"


def test_an_import_names_what_it_replaces_and_overwrites_no_edited_card(workspace, pallye):
    def imported(exception):
        rows = f"조건,행동,예외,출처,날짜\n장마,알린다,{exception},CS팀,2026-07-01"
        (workspace / "cards.csv").write_text(rows, encoding="utf-8")
        return pallye("cards", "import", "cards.csv", "--json").json

    name = imported("픽업")["cards"][0]["id"]
    assert imported("제주")["replaced"] == [name] and exceptions(pallye, name) == (["픽업"], "제주")
    pallye("cards", "edit", name, "--action", "쿠폰을 준다", "--by", "가")
    assert imported("섬")["replaced"] == []
    assert sorted(card["action"] for card in own_cards(pallye)) == ["알린다", "쿠폰을 준다"]
    pallye("cards", "retire", name, "--by", "가")
    assert [card["id"] for card in own_cards(pallye, "--retired")] == [name]


def test_a_file_of_several_cards_is_never_rewritten(workspace, pallye):
    sample = pallye("cards", "list", "--json").json["cards"][0]["id"]
    assert "edit the file" in pallye("cards", "retire", sample, "--by", "가").err
