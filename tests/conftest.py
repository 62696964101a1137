import json
import os
import socket
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from pallye.cli import main
from pallye.suite.starter import create_workspace
from support.opensearch import opensearch
from support.stub import Stub

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=300)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_models(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL", "_API_BASE")) or name.startswith(("INSPECT_", "GITHUB_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    root = create_workspace(tmp_path / "workspace").root
    monkeypatch.chdir(root)
    return root


@pytest.fixture(scope="session")
def stub_port():
    """One for all tests, since a promotion that several share is of its endpoint. It is held but never listened on."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def stub(monkeypatch, stub_port):
    server = Stub(stub_port)
    # Inspect remembers a model by name, and with it the address of an earlier test's stub.
    monkeypatch.setattr("inspect_ai.model._model._models", {})
    for service in ("STUB", "HOSTED_VLLM"):
        monkeypatch.setenv(f"{service}_API_KEY", "sk-stub-secret-key")
    monkeypatch.setenv("STUB_BASE_URL", server.url)
    monkeypatch.setenv("HOSTED_VLLM_API_BASE", server.url)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def search_server():
    """The server in PALLYE_TEST_SEARCH_URL, or an OpenSearch that is started for the tests."""
    if url := os.environ.get("PALLYE_TEST_SEARCH_URL"):
        yield url
    else:
        with opensearch() as url:
            yield url


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def pallye(monkeypatch, capfd):
    """Runs the real command line in this process, which saves importing Inspect for each test."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pallye", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(int(stopped.value.code or 0), *capfd.readouterr())

    return run
