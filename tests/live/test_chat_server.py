"""`pallye serve` behind nginx, under load and with Phoenix. The models are scripted, on loopback."""

import json
import os
import re
import shutil
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import trustme
from playwright.sync_api import expect

from support.consultant import consultant, export
from support.served import ChatServer, converse, free_port
from support.suites import ROOT, edit

pytestmark = pytest.mark.live


@pytest.fixture
def server(workspace, stub):
    yield (server := ChatServer(stub))
    server.kill()


@pytest.fixture
def nginx(server, tmp_path):
    """nginx with the configuration in docs/serving.md. Yields its address, and a context that trusts it."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.fail("live tests need nginx")
    authority, port, trusting = trustme.CA(), free_port(), ssl.create_default_context()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "tls.pem")
    authority.configure_trust(trusting)
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    block = re.sub(r"/etc/ssl/\S+(?=;)", f"{tmp_path}/tls.pem", block).replace("8700", str(server.port))
    scratch = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ {scratch} {block.replace('listen 443', f'listen 127.0.0.1:{port}')} }}"
    )
    process = subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    yield f"https://localhost:{port}", trusting
    process.kill()
    process.wait()


def test_the_page_works_behind_nginx_with_tls(nginx, server, stub, chromium, pallye):
    (address, trusting), may_answer = nginx, threading.Event()
    client = httpx.Client(verify=trusting, timeout=60)
    link = server.start("--url", address)
    assert link.startswith(f"{address}/")
    assert eventually(lambda: client.get(f"{address}/healthz").json()) == {"status": "ok"}

    def held(request):
        if "report" in request.tools:
            may_answer.wait(60)
        return consultant(request)

    stub.serve("m", held)
    page = chromium.new_context(ignore_https_errors=True).new_page()
    page.goto(link.rstrip("/") + "?room=")
    assert page.url.startswith(link)
    page.goto(link + "?room=")
    # Larger than nginx takes by default.
    content = export(21) + "\n" * 2**21
    page.locator("[type=file]").set_input_files(
        {"name": "spring.csv", "mimeType": "text/csv", "buffer": content.encode()}
    )
    page.get_by_role("link", name="오늘의 숫자 보기").click()
    page.wait_for_url("**room=spring")
    page.get_by_role("button", name="지금 뭘 바꾸면 좋을까?").click()
    # The steps come through while the turn is still open.
    expect(page.locator(".live .lane")).to_have_count(3)

    page.get_by_label("질문", exact=True).fill("쓰던 글")
    server.kill()
    expect(page.locator("#connection")).to_contain_text("다시 연결하는 중")
    assert client.get(f"{address}/healthz").status_code == 502
    may_answer.set()
    server.start("--url", address)
    page.get_by_role("button", name="다시 묻기").click()
    expect(page.locator(".reply")).to_contain_text("첫 장면부터")
    expect(page.get_by_label("질문", exact=True)).to_have_value("쓰던 글")

    new = pallye("links", "reissue", "마케터", "--json").json["links"]["마케터"]
    assert [client.get(each).status_code for each in (link, new)] == [403, 200]
    page.get_by_role("button", name="보내기").click()
    expect(page.locator("#alert")).to_contain_text("더는 쓸 수 없습니다")


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads memory use from /proc")
def test_fifty_conversations_at_once_stay_apart_and_memory_stays_flat(server, stub, workspace):
    client, rooms = httpx.Client(base_url=server.start(), timeout=120), range(10, 60)
    (workspace / "memory" / "campaigns").mkdir(parents=True)
    for room in rooms:
        client.post("upload", params={"room": f"r{room}", "name": "x.csv"}, content=export(3, spend=room * 500))
        (workspace / "memory" / "campaigns" / f"r{room}.md").write_text(f"- 비밀{room}", encoding="utf-8")
    places, everyone = {room: {"conversation": ""} for room in rooms}, threading.Barrier(50, timeout=60)

    def all_at_once(request):
        """The first turn of each goes on only when all fifty are open."""
        if len(request.messages) == 2:
            everyone.wait()
        return consultant(request)

    def speak(room, turns):
        for _ in range(turns):
            places[room] = converse(client, f"r{room}", f"질문{room} 광고비", places[room]["conversation"])

    stub.serve("m", all_at_once)
    megabytes = []
    for turns in (4, 5):
        with ThreadPoolExecutor(50) as pool:
            list(pool.map(speak, rooms, [turns] * 50))
        megabytes.append(int(Path(f"/proc/{server.served.process.pid}/statm").read_text().split()[1]) / 256)
    print(f"after 200 and 450 turns: {megabytes} MB")
    assert megabytes[1] - megabytes[0] < 15
    for request in stub.requests:
        assert len(set(re.findall(r"(?:비밀|질문|ID: r)(\d\d)", request.text))) == 1
    for room in rooms:
        page = client.get("", params=places[room]).text
        assert re.findall(r"<p>광고비 <button[^>]*>(\S+)원</button>", page) == [f"{room},000"] * 9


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


def test_a_real_phoenix_gets_a_span_for_each_part_of_a_turn(phoenix, server, workspace):
    eventually(lambda: httpx.get(f"{phoenix}/healthz").is_success)
    edit(workspace / "pallye.toml", '# endpoint = "http://127.0.0.1:6006', f'endpoint = "{phoenix}')
    client = httpx.Client(base_url=server.start(), timeout=60)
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
