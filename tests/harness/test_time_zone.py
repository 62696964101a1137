"""Two zones 26 hours apart never share a date, so no host's clock passes for both."""

import email
import re
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from fastapi.testclient import TestClient

from pallye.api.consultant import Consultant
from pallye.api.labeling import draw_from_workspace
from pallye.cli.terminal import day
from pallye.labels.draw import SessionPlan
from pallye.labels.items import record_rejection
from pallye.labels.session import RaterResponse, RaterSession
from pallye.labels.store import LabelStore
from pallye.tasks.models import open_models
from pallye_agent.app.chat.page import chat_page
from pallye_agent.app.outbox.store import Outbox
from pallye_agent.contracts.progress import SILENT
from pallye_agent.workspace.layout import Workspace
from support.consultant import export
from support.labels import only_rubric
from support.outbox import approved, snapshot
from support.suites import candidate, simple_suite

pytestmark = pytest.mark.slow


@pytest.fixture(params=["Etc/GMT-14", "Etc/GMT+12"])
def zone(request, workspace):
    settings = workspace / "pallye.toml"
    others = re.sub(r"(?m)^timezone = .*", "", settings.read_text(encoding="utf-8"))
    settings.write_text(f'timezone = "{request.param}"\n{others}', encoding="utf-8")
    return ZoneInfo(request.param)


def test_commands_take_today_from_the_workspace(zone):
    assert datetime.now(zone).date() <= day(None) <= datetime.now(zone).date()


def test_outside_a_workspace_today_is_seouls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seoul = ZoneInfo("Asia/Seoul")
    assert datetime.now(seoul).date() <= day(None) <= datetime.now(seoul).date()


def test_the_page_the_terminal_and_the_mail_show_local_time_and_utc_is_stored(zone, workspace, pallye):
    root = Workspace(workspace)
    name = approved(root, snapshot(campaign="spring"))
    pallye("outbox", "send")
    stored = Outbox(root.outbox).get(name).receipt.approved_at
    assert stored.utcoffset() == timedelta(0)
    local = stored.astimezone(zone)
    assert re.search(rf"approved_at +{local:%Y-%m-%d %H:%M:%S}", pallye("outbox", "show", name).out)
    [sent] = (root.outbox / "sent").iterdir()
    assert email.message_from_bytes(sent.read_bytes())["date"].endswith(f"{local:%z}")

    served = Consultant(None, {}, None, None, SILENT)
    service = served.service(open_models(served.candidate, root.settings))
    app = chat_page(service, {"token": "가"}, [], str, partial(record_rejection, root, service.agent.rubrics))
    with TestClient(app, "http://localhost/token") as visitor:
        visitor.post("/upload", params={"room": "spring", "name": "a.csv"}, content=export(21).encode())
        page = visitor.get("/", params={"room": "spring", "view": "outbox"}).text
    assert f"오늘 {datetime.now(zone).date()}" in page and f"{local:%m/%d %H:%M}" in page


def test_a_precedent_is_dated_by_the_local_day_of_its_rejection(zone, workspace, stub, pallye):
    only_rubric(workspace)
    simple_suite(workspace, 3)
    pallye("eval", "--model", stub.serve("m", candidate()), "--epochs", 1, "--case", "case-03")
    root = Workspace(workspace)
    session = RaterSession(root, draw_from_workspace(root, SessionPlan(["가"], 20, 0, False, "human", 0)), "가")
    LabelStore(root.labels).record(session.changes({0: RaterResponse(use="reject", reasons=["뻔한 말"])}))
    [path] = pallye("precedents", "--json").json["cases"]
    assert f", {datetime.now(zone).date()}, on " in Path(path).read_text(encoding="utf-8")


def test_since_starts_at_local_midnight(zone, stub, pallye):
    model = stub.serve("m", lambda request: {"answer": {"text": "모르겠습니다."}})
    today = datetime.now(zone).date()
    pallye("ask", "어때?", "--campaign", "sample", "--model", model)
    assert [pallye("sample", "--since", since).code for since in (today, today + timedelta(1))] == [0, 2]
