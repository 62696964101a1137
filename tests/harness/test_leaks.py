"""Nothing goes anywhere but to the configured endpoints, and no key goes anywhere but to its own."""

import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest
from inspect_ai.log import read_eval_log

from support.consultant import consultant, lenient_judge
from support.served import Served
from support.stub import Status
from support.suites import ROOT, candidate, edit, simple_suite

pytestmark = pytest.mark.slow
PROVIDERS = pytest.mark.parametrize("provider", ["openai-api/stub", "litellm/hosted_vllm"])


@pytest.fixture
def reached(monkeypatch, tmp_path):
    """What the processes that a test starts have tried to reach."""
    (log := tmp_path / "reached").touch()
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "support" / "fence"))
    monkeypatch.setenv("FENCE_LOG", str(log))
    # An empty cache, so that a library has to fetch whatever it wants.
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    return lambda: set(log.read_text().split())


def run(program, *arguments):
    return subprocess.run([Path(sys.executable).with_name(program), *arguments], capture_output=True, text=True)


def test_the_fence_sees_a_lookup_and_stops_it(reached):
    result = run("python", "-c", "import socket; socket.getaddrinfo('localhost', 9)")
    assert "beyond the fence" in result.stderr and reached() == {"localhost:9"}


@PROVIDERS
def test_a_run_reaches_its_model_alone(workspace, stub, reached, provider):
    simple_suite(workspace, 2)
    stub.serve("m", candidate())
    stub.serve("j", lenient_judge)
    assert run("pallye", "gate", "--model", f"{provider}/m", "--judge", f"{provider}/j").returncode == 3
    assert run("inspect", "eval", "pallye/golden", "--model", f"{provider}/m", "--display", "none").returncode == 0
    assert reached() == {f"127.0.0.1:{stub.server_port}"}


def test_the_page_reaches_its_model_alone(workspace, stub, reached):
    models = ["--model", stub.serve("m", consultant), "--judge", stub.serve("j", lenient_judge)]
    server = Served("serve", "--preview", "--port", 0, *models)
    try:
        with httpx.Client(base_url=next(iter(server.said["links"].values())), timeout=90) as page:
            place = page.post("rooms/sample/ask", json={"text": "카드뉴스 만들어 줘"}).json()
            page.get(f"rooms/sample/conversations/{place['conversation']}/relay")
            assert "봄 보습 카드뉴스" in page.get("", params=place).text
    finally:
        server.kill()
    assert reached() == {f"127.0.0.1:{stub.server_port}"}


class _Collector(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received += str(self.headers).encode() + self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()


@PROVIDERS
def test_a_key_that_the_provider_echoes_is_in_no_span_and_no_conversation(workspace, stub, pallye, provider):
    stub.serve("m", lambda request: Status(401, "Incorrect API key provided: sk-stub-secret-key"))
    with HTTPServer(("127.0.0.1", 0), _Collector) as collector:
        collector.received = b""
        threading.Thread(target=collector.serve_forever, args=(0.01,), daemon=True).start()
        endpoint = f'endpoint = "http://127.0.0.1:{collector.server_port}/v1/traces"'
        edit(workspace / "pallye.toml", "[tracing]", f"[tracing]\n{endpoint}")
        result = pallye("ask", "어때?", "--campaign", "sample", "--model", f"{provider}/m", "--json")
        collector.shutdown()
    stored = (workspace / "conversations" / "conversations.db").read_bytes()
    for kept in (collector.received, stored, result.out.encode(), result.err.encode()):
        assert b"Incorrect API key" in kept and b"sk-stub-secret-key" not in kept


@PROVIDERS
def test_a_key_that_the_provider_echoes_is_in_no_log_report_or_receipt(stub, pallye, workspace, provider):
    simple_suite(workspace, 2)
    stub.serve("m", lambda request: Status(401, "Incorrect API key provided: sk-stub-secret-key"))
    result = pallye("gate", "--model", f"{provider}/m")
    assert result.code == 4 and "Incorrect API key" in result.err
    texts = [result.out, result.err]
    for path in filter(Path.is_file, (workspace / "reports").rglob("*")):
        zipped = zipfile.is_zipfile(path)
        texts.append(read_eval_log(path).model_dump_json() if zipped else path.read_text(errors="replace"))
    assert len(texts) > 6 and not any("sk-stub-secret-key" in text for text in texts)
