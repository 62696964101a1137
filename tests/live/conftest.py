"""Live tests fail, and do not skip, when llama-server or chromium is missing."""

import shutil
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.served import free_port
from support.suites import ROOT

TINY_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def program(name):
    return shutil.which(name) or pytest.fail(f"live tests need {name} on PATH")


@pytest.fixture(scope="session")
def llama_server(tmp_path_factory):
    from support.gguf_file import convert

    weights = ROOT / ".cache" / "tiny.gguf"
    if not weights.exists():
        weights.parent.mkdir(exist_ok=True)
        convert(TINY_MODEL, weights)
    port = free_port()
    options = f"--host 127.0.0.1 --port {port} --jinja --ctx-size 8192 --parallel 1 --threads 2 --temp 0 --no-webui"
    # On a CPU the default 16-bit cache makes a reply to a long prompt several times slower.
    options += " --cache-type-k q8_0 --cache-type-v q8_0"
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [program("llama-server"), "--model", weights, *options.split()], stdout=output, stderr=output
        )
    try:
        for _ in range(120):
            try:
                urllib.request.urlopen(f"http://127.0.0.1:{port}/health").close()
                break
            except OSError:
                time.sleep(0.5)
        else:
            pytest.fail(f"llama-server did not start:\n{log.read_text()[-2000:]}")
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def tiny(llama_server, workspace, monkeypatch):
    """The real local model, by its native name and through litellm."""
    for name in ("LLAMA_BASE_URL", "HOSTED_VLLM_API_BASE"):
        monkeypatch.setenv(name, llama_server)
    monkeypatch.setenv("LLAMA_API_KEY", "none")
    limits = "reply_tokens = 64\nturn_seconds = 900\njudge_seconds = 900\nconnect_seconds = 900"
    (workspace / "pallye.toml").write_text(f"format = 1\n[limits]\n{limits}\n[eval]\nepochs = 1\nparallel_cases = 1\n")
    return {"native": "openai-api/llama/tiny", "litellm": "litellm/hosted_vllm/tiny"}


@pytest.fixture
def chromium():
    from playwright.sync_api import expect, sync_playwright

    # A shared machine can stall for longer than the default of 5 s.
    expect.set_options(timeout=30_000)
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=quiet)


@pytest.fixture
def pallye(pallye):
    """In a thread, because Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda *arguments: thread.submit(pallye, *arguments).result()


@pytest.fixture
def browse(chromium):
    """Calls `look(page)` on a file opened in Chromium, and returns that with every URL the page asked for."""

    def open_page(path, look, width=1200):
        page, requested = chromium.new_page(viewport={"width": width, "height": 900}), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(path.as_uri())
        return look(page), requested

    return open_page
