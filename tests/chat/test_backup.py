"""Backing a workspace up while it is served, restoring it, and opening data that is stored in format 1."""

import re
import shutil
import sqlite3
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from pallye_agent.app.backup import back_up
from pallye_agent.workspace.layout import Workspace
from support.consultant import export
from support.outbox import approved, snapshot
from support.visitor import eventually, words

# Written by release 0.1.0 with scripted models, with each database as its SQL dump.
FORMAT_1 = Path(__file__).parent / "format1"


@pytest.fixture
def elsewhere(tmp_path, pallye, monkeypatch):
    def move():
        pallye("init", root := tmp_path / "elsewhere")
        monkeypatch.chdir(root)
        return root

    return move


def test_a_restored_workspace_shows_the_same_pages_at_the_same_link(visit, look, pallye, elsewhere):
    visitor = visit()
    visitor.press(visitor.ask("뭘 바꾸지?"), "approve/0")
    visitor.change("memory/user", text=("", "나만의 메모"))
    visitor.change("profile", budget=("", "500만"))
    visitor.post("/heuristics", json={"condition": "장마", "action": "알린다", "exception": "픽업"})

    def pages(user):
        views = [user.page(view) for view in ("today", "cards", "uploads", "memory", "settings")]
        return [words(page) for page in (*views, user.page(**visitor.place))]

    before, made = pages(visitor), pallye("backup", "--json").json
    assert Path(made["path"]).stat().st_mode & 0o077 == 0
    assert "server is running" in pallye("restore", made["path"]).err

    root = elsewhere()
    assert pallye("restore", made["path"], "--json").json.items() >= {"files": made["files"], "set_aside": None}.items()
    restored = look(days=0)
    assert restored.base_url.path == visitor.base_url.path and pages(restored) == before
    assert len(list((root / "knowledge/cards").glob("*.yaml"))) == 1
    subprocess.run(["git", "init", "--quiet"], check=True)
    untracked = subprocess.run(["git", "status", "--short", "-uall"], capture_output=True, text=True).stdout
    assert "pallye.toml" in untracked and not re.search(
        r"(?m)^\?\? \"?(campaigns/spring|conversations|memory|backups)", untracked
    )


def test_a_backup_is_of_one_moment_while_writes_go_on(look, workspace, tmp_path):
    visitor, done = look(), threading.Event()

    def write():
        """Each round writes to the campaign, then the database, then the memory."""
        for number in range(1, 9999):
            visitor.change("profile", goal=(str(number - 1 or ""), str(number)))
            visitor.start_asking(str(number), "sample")
            visitor.change("memory/user", text=(str(number - 1 or ""), str(number)))
            if done.is_set():
                return

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        eventually((workspace / "memory/users/가.md").exists)
        try:
            paths = [back_up(Workspace(workspace)).path for _ in range(12)]
        finally:
            done.set()
        writing.result()
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            goal = int(yaml.safe_load(archive.read("campaigns/spring/campaign.yaml"))["goal"])
            remembered = int(archive.read("memory/users/가.md"))
            with closing(sqlite3.connect(archive.extract("conversations/conversations.db", tmp_path))) as database:
                assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                [asked] = database.execute("SELECT count(*) FROM turns").fetchone()
        assert goal >= asked >= remembered >= goal - 1


def test_a_restore_loses_nothing_and_sends_nothing_twice(workspace, pallye):
    (workspace / "march.csv").write_text(export(3), encoding="utf-8")
    (workspace / "april.csv").write_text(export(35), encoding="utf-8")
    pallye("import", "march.csv", "--campaign", "spring")
    message = approved(Workspace(workspace), snapshot())
    assert [pallye("backup", "b.zip").code for _ in range(2)] == [0, 2]
    pallye("import", "april.csv", "--campaign", "spring")
    pallye("outbox", "send")

    def spend():
        return pallye("metrics", "--campaign", "spring", "--json").json["spend"]

    assert "--replace" in pallye("restore", "b.zip").err and spend() == 7_000_000
    done = pallye("restore", "b.zip", "--replace", "--json").json
    assert spend() == 600_000 and (Path(done["set_aside"]) / "campaigns/spring/imports/0002.csv").exists()
    pallye("outbox", "send")
    assert done["uncertain"] == [message] and not list(workspace.glob("outbox/sent/*"))


@pytest.mark.parametrize("fault", ["cut short", "changed", "missing", "pallye.toml", "memory/../pallye.toml"])
def test_a_bad_backup_changes_nothing(workspace, pallye, fault):
    memory = workspace / "memory/users/가.md"
    memory.parent.mkdir(parents=True)
    memory.write_text("전", encoding="utf-8")
    with zipfile.ZipFile(back_up(Workspace(workspace)).path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    memory.write_text("후", encoding="utf-8")
    if fault == "changed":
        files["memory/users/가.md"] = b"x"
    elif fault == "missing":
        del files["memory/users/가.md"]
    elif "toml" in fault:
        files[fault] = files.pop("memory/users/가.md")
        files["manifest.json"] = files["manifest.json"].replace("memory/users/가.md".encode(), fault.encode())
    with zipfile.ZipFile(bad := workspace / "bad.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if fault == "cut short":
        bad.write_bytes(bad.read_bytes()[:-200])
    assert pallye("restore", bad, "--replace").code == 2 and memory.read_text(encoding="utf-8") == "후"


def test_data_stored_in_format_1_opens_whole_and_can_be_changed(workspace, look):
    shutil.copytree(FORMAT_1, workspace, dirs_exist_ok=True)
    for dump in workspace.glob("*/*.sql"):
        with closing(sqlite3.connect(dump.with_suffix(".db"))) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
    visitor = look("2026-04-06")
    assert visitor.base_url.path == "/format-1-link/"
    assert "3월 24일부터 올리브영 세일" in words(visitor.page()) and "봄 카피 0" in visitor.page("outbox")
    conversation = re.search(r"conversation=(\w+)", visitor.get("/", params={"q": "카드뉴스"}).text)[1]
    assert all(part in visitor.page(conversation=conversation) for part in ("카드로 만들었습니다", "봄 보습 카드뉴스"))
    assert re.findall(r'uploads/(\d/\w+)"', visitor.page("uploads")) == ["3/restore", "2/remove", "1/remove"]
    assert "4,200,000원" in visitor.press(visitor.page("uploads"), "2/remove").text
    assert "경쟁사 세일" in words(visitor.page("memory"), "memory-campaign")
    visitor.press(visitor.page("cards"), "withdraw", note="실행하지 않음")
    assert (
        "경쟁사 세일" in visitor.page("cards")
        and "경쟁사" not in words(visitor.page("memory"), "memory-campaign").split("예전 판")[0]
    )
