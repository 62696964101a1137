"""`pallye serve` as a process of its own, with scripted models on loopback."""

import json
import os
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from pallye.labels.store import LabelStore
from support.consultant import consultant, export, lenient_judge
from support.outbox import smtp_server
from support.pages import opened_fact
from support.served import Served, free_port
from support.suites import ROOT, edit

pytestmark = pytest.mark.live
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def serve(workspace, stub):
    """Each call kills the server before, and starts another at the same link."""
    port, servers = free_port(), []
    models = ("--model", stub.serve("m", consultant), "--judge", stub.serve("j", lenient_judge))

    def start(today="2026-03-23"):
        if servers:
            servers.pop().kill()
        servers.append(Served("serve", *models, "--preview", "--user", "마케터", "--port", port, "--today", today))
        return servers[0].said["links"]["마케터"], servers[0].process

    yield start
    servers.pop().kill()


def test_from_upload_to_a_remembered_fact_across_killed_servers(serve, stub, chromium, workspace):
    specialists_may_go_on, errors = threading.Event(), []

    def held(request):
        if "report" in request.tools:
            specialists_may_go_on.wait(60)
        return consultant(request)

    def ask(text):
        page.get_by_label("질문").fill(text)
        page.keyboard.press("Enter")

    stub.serve("m", held)
    link, _ = serve()
    page = chromium.new_page(viewport={"width": 1360, "height": 860})
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(link + "?room=")
    expect(page.locator(".banner")).to_contain_text("미리보기")
    page.evaluate(DROP, ["spring.csv", export(21)])
    expect(page.locator(".tiles")).to_contain_text("1,400,000원", timeout=20_000)

    page.get_by_text("목표와 제품").click()
    page.get_by_label("제품 정보").fill("저장하지 않은 글")
    ask("요즘 좀 처지는데 뭘 바꾸면 좋을까?")
    expect(page.locator(".live .step").first).to_be_visible()
    expect(page.locator(".live .lane")).to_have_count(3)
    analyst, strategist = (page.locator(".live .lane").nth(n).bounding_box() for n in (1, 2))
    assert analyst["y"] == strategist["y"] and analyst["x"] < strategist["x"]
    specialists_may_go_on.set()
    expect(page.locator(".reply [data-kind=over_time] circle")).to_have_count(21)
    expect(page.get_by_label("제품 정보")).to_have_value("저장하지 않은 글")
    if picture := os.environ.get("PALLYE_SCREENSHOT"):
        page.get_by_text("답을 만든 과정").click()
        page.screenshot(path=picture)
    page.locator(".reply .cite").first.click()
    expect(page.locator('[data-source="a1"] pre')).to_be_visible()
    page.get_by_role("button", name="이 가설로 실험하기").click()
    expect(page.locator("aside")).to_contain_text("진행 중")

    page.goto(link + "?room=")
    page.evaluate(DROP, ["spring.csv", export(21, spend=1)])
    expect(page.locator("#alert")).to_contain_text("이미 있습니다")
    page.go_back()
    ask("아 담주 화욜부터 올영세일임 참고")
    expect(page.locator(".reply")).to_have_count(2)
    page.get_by_role("button", name="끝내고 새 대화").click()
    page.get_by_role("button", name="기억하기").click(timeout=15_000)
    expect(page.locator("#memory-campaign textarea")).to_have_value(re.compile("올리브영"))

    specialists_may_go_on.clear()
    ask("또 뭘 바꾸지")
    expect(page.locator(".live .lane")).to_have_count(3)
    serve("2026-04-06")
    specialists_may_go_on.set()
    page.reload()
    expect(page.locator(".turn")).to_contain_text("답하던 중에 멈췄습니다")
    page.goto(link + page.locator("nav .talk").last.get_attribute("href"))
    expect(page.locator(".reply")).to_have_count(2)

    page.evaluate(DROP, ["april.csv", export(35)])
    expect(page.locator(".due")).to_contain_text("실제 클릭률(CTR) 2.11%", timeout=20_000)
    expect(page.locator(".due")).to_contain_text("올리브영 세일")
    if picture:
        page.screenshot(path=picture.replace(".png", "-due.png"))
    page.get_by_role("button", name="결과 기록").click()
    expect(page.locator("aside")).to_contain_text("결과 기록됨")

    ask("3월에 뭐 있댔지?")
    expect(page.locator(".reply")).to_contain_text("3월 24일부터 올리브영 세일이라고 하셨어요")
    page.get_by_text("실무에 못 쓴다").click()
    page.get_by_role("button", name="뻔한 말").click()
    page.locator(".actions").get_by_role("button", name="보내기").click()
    expect(page.locator(".actions")).to_contain_text("못 쓴다고 알렸습니다")
    assert [label.reasons for label in LabelStore(workspace / "golden" / "labels").history()] == [["뻔한 말"]]
    page.set_viewport_size({"width": 390, "height": 800})
    ask("3월 2일 광고비는?")
    assert "2026년 3월 2일 광고비" in opened_fact(page, page.locator(".reply button.figure").last)
    assert (page.evaluate("document.documentElement.scrollWidth"), errors) == (390, [])


def test_card_news_is_seen_approved_and_sent(serve, chromium, workspace):
    with smtp_server(workspace) as mailbox:
        page = chromium.new_page(viewport={"width": 1360, "height": 1300})
        page.goto(serve()[0])
        page.get_by_label("질문").fill("봄 보습 카드뉴스 세 장만")
        page.keyboard.press("Enter")
        page.get_by_text("메일로 보내기").click()
        page.get_by_label("받는 사람").fill("team@example.invalid")
        page.get_by_role("button", name="검사받기").click()
        page.get_by_role("button", name="확인:").click()
        expect(page.locator(".message img").first).to_have_js_property("naturalWidth", 1080)
        if picture := os.environ.get("PALLYE_SCREENSHOT"):
            page.screenshot(path=picture.replace(".png", "-outbox.png"))
        assert mailbox.offered == []
        page.get_by_role("button", name="이대로 승인하고 보내기").click()
        expect(page.locator(".message")).to_have_attribute("data-state", "sent")
        assert len(mailbox.received) == 1


def converse(client, room, text, conversation=""):
    place = client.post(f"rooms/{room}/ask", json={"text": text, "conversation": conversation}).json()
    client.get(f"rooms/{room}/conversations/{place['conversation']}/relay")
    return place


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads memory use from /proc")
def test_twenty_conversations_at_once_stay_apart_and_memory_stays_flat(serve, stub, workspace):
    link, process = serve()
    client, rooms = httpx.Client(base_url=link, timeout=120), range(10, 30)
    (workspace / "memory" / "campaigns").mkdir(parents=True)
    for room in rooms:
        client.post("upload", params={"room": f"r{room}", "name": "x.csv"}, content=export(3, spend=room * 500))
        (workspace / "memory" / "campaigns" / f"r{room}.md").write_text(f"- 비밀{room}", encoding="utf-8")
    places = {room: {"conversation": ""} for room in rooms}

    def speak(room, turns):
        for _ in range(turns):
            places[room] = converse(client, f"r{room}", f"질문{room} 광고비", places[room]["conversation"])

    megabytes = []
    for turns in (15, 35):
        with ThreadPoolExecutor(20) as pool:
            list(pool.map(speak, rooms, [turns] * 20))
        megabytes.append(int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) / 256)
    print(f"after 300 and 1,000 turns: {megabytes} MB")
    assert megabytes[1] - megabytes[0] < 20
    for request in stub.requests:
        assert len(set(re.findall(r"(?:비밀|질문|ID: r)(\d\d)", request.text))) == 1
    for room in rooms:
        page = client.get("", params=places[room]).text
        assert re.findall(r"<p>광고비 <button[^>]*>(\S+)원</button>", page) == [f"{room},000"] * 50


@pytest.fixture
def phoenix(tmp_path):
    program, port = ROOT / ".cache/phoenix/bin/phoenix", free_port()
    assert program.exists(), "live tests need Phoenix: make .cache/phoenix"
    settings = {"HOST": "127.0.0.1", "PORT": port, "GRPC_PORT": free_port(), "WORKING_DIR": tmp_path / "phoenix"}
    quiet = {"TELEMETRY_ENABLED": "false", "ALLOW_EXTERNAL_RESOURCES": "false", "DISABLE_AGENT_ASSISTANT": "true"}
    environment = {
        f"PHOENIX_{k}": str(v) for k, v in (settings | quiet | {"ALLOWED_SANDBOX_PROVIDERS": "NONE"}).items()
    }
    server = subprocess.Popen([program, "serve"], env=os.environ | environment, stdout=subprocess.DEVNULL)
    yield f"http://127.0.0.1:{port}"
    server.kill()
    server.wait()


def eventually(read):
    for _ in range(240):
        try:
            if found := read():
                return found
        except (httpx.HTTPError, KeyError, json.JSONDecodeError):
            pass
        time.sleep(0.5)
    pytest.fail("it never came")


def test_a_real_phoenix_gets_a_span_for_each_part_of_a_turn(phoenix, serve, workspace):
    eventually(lambda: httpx.get(f"{phoenix}/healthz").is_success)
    edit(workspace / "pallye.toml", '# endpoint = "http://127.0.0.1:6006', f'endpoint = "{phoenix}')
    client = httpx.Client(base_url=serve()[0], timeout=60)
    client.post("upload", params={"room": "spring", "name": "x.csv"}, content=export(21))
    converse(client, "spring", "뭘 바꾸지?")

    def whole_trace():
        spans = httpx.get(f"{phoenix}/v1/projects/pallye/spans").json()["data"]
        return any(span["name"] == "turn" for span in spans) and spans

    spans = eventually(whole_trace)
    names = {span["context"]["span_id"]: span["name"] for span in spans}
    tree = {(names.get(span["parent_id"]), span["name"], span["span_kind"]) for span in spans}
    assert tree >= {
        (None, "turn", "CHAIN"),
        ("turn", "consultant", "AGENT"),
        ("consultant", "analyst", "AGENT"),
        ("analyst", "get_metrics", "TOOL"),
        ("strategist", "model: openai-api/stub/m", "LLM"),
        ("consultant", "gate: answer", "GUARDRAIL"),
        ("gate: report", "model: groundedness", "EVALUATOR"),
    }
    assert next(span for span in spans if span["name"] == "turn")["attributes"]["pallye.signal.stale_trend"] == 0
