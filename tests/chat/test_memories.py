"""Memory and heuristic cards on the page, with scripted models."""

import re
from datetime import date

from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.workspace.world import open_world
from support.consultant import export
from support.suites import edit
from support.visitor import eventually, words


def test_an_idle_conversation_is_read_and_its_fact_waits_and_stays_in_its_campaign(visit, workspace, stub):
    edit(workspace / "pallye.toml", "idle_minutes = 30", "idle_minutes = 0.003")
    visitor = visit()
    visitor.upload(export(21), "other")
    visitor.ask("담주 화욜부터 올영세일임")
    eventually(lambda: "이렇게 기억해" in visitor.page())
    assert "알겠습니다" in visitor.ask("뭐 있댔지")
    keep = re.search(r'data-post="([^"]*)/keep"', page := visitor.page())[1]
    assert visitor.post(f"/{keep}/later").status_code == 422 and "이렇게 기억해" in visitor.page()
    visitor.press(page, "keep")
    assert "올리브영 세일" in words(visitor.page("memory"), "memory-campaign")
    assert "올리브영 세일이라고 하셨어요" in visitor.ask("뭐 있댔지")
    assert "올리브영" not in visitor.ask("뭐 있댔지", "other")
    assert not any("알겠습니다" in request.text for request in stub.requests if "remember" in request.tools)


def test_memory_is_edited_within_its_cap_restored_and_not_shared_between_users(look, workspace):
    visitor = look()
    edits = [("", "나만의 메모"), ("나만의 메모", "가" * 2001), ("", "둘"), ("나만의 메모", "셋")]
    assert [visitor.change("memory/user", text=each).status_code for each in edits] == [200, 409, 412, 200]
    visitor.press(visitor.page("memory"), "versions/1")
    assert (workspace / "memory/users/가.md").read_text(encoding="utf-8") == "나만의 메모"
    assert "나만의 메모" not in look(user="나").page("memory")


def test_an_edit_keeps_an_entry_that_was_confirmed_meanwhile(look, workspace):
    visitor, path = look(), workspace / "memory/campaigns/spring.md"
    visitor.change("memory/campaign", text=("", "## 목표\n- 옛 목표"))
    path.write_text("## 목표\n- 옛 목표\n\n## 외부 요인\n- 세일 [fact t1]\n", encoding="utf-8")
    visitor.change("memory/campaign", text=("## 목표\n- 옛 목표", "## 목표\n- 새 목표"))
    assert path.read_text(encoding="utf-8") == "## 목표\n- 새 목표\n\n## 외부 요인\n- 세일 [fact t1]\n"


def test_a_heuristic_from_the_form_is_searchable_at_once(look, workspace):
    visitor = look()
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
