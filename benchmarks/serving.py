"""Fifty users in fifty rooms, whose browsers are played by threads. The scripted model takes a second a call."""

import json
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from pallye.suite.starter import create_workspace
from support.consultant import consultant, export, lenient_judge
from support.served import Served
from support.stub import Stub

USERS, ROUNDS, SECONDS_A_CALL, SPREAD_SECONDS = 50, 3, 1, 5


class _User:
    def __init__(self, link: str, room: str) -> None:
        self._link, self.room = urlsplit(link), room

    def open(self, path: str, body: bytes | None = None) -> HTTPResponse:
        connection = HTTPConnection(self._link.netloc, timeout=300)
        headers = {"content-type": "application/json"}
        connection.request("GET" if body is None else "POST", self._link.path + path, body, headers)
        response = connection.getresponse()
        assert response.status == 200
        return response

    def ask(self, after: float = 0) -> float:
        """Make the page's requests. Returns the seconds until the first step came, once the turn has ended."""
        time.sleep(after)
        started, question = time.perf_counter(), json.dumps({"text": "뭘 바꾸지?"}).encode()
        asked = json.load(self.open(f"rooms/{self.room}/ask", question))
        took = time.perf_counter() - started
        assert 'class="step ' in asked["pending"]
        self.open(f"?room={self.room}&conversation={asked['conversation']}").read()
        self.open(f"rooms/{self.room}/conversations/{asked['conversation']}/relay").read()
        return took


def _seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def measure(folder: Path) -> Iterator[str]:
    root, stub = create_workspace(folder / "workspace").root, Stub()
    os.environ.update(STUB_BASE_URL=stub.url, STUB_API_KEY="none")
    model = stub.serve("m", lambda request: time.sleep(SECONDS_A_CALL) or consultant(request))
    names = [part for number in range(USERS) for part in ("--user", f"u{number}")]
    with chdir(root):
        options = ("--preview", "--port", 0, "--today", "2026-03-23")
        server = Served("serve", *options, "--model", model, "--judge", stub.serve("j", lenient_judge), *names)
    try:
        users = [_User(link, f"room-{name}") for name, link in server.said["links"].items()]
        for user in users:
            user.open(f"upload?room={user.room}&name=a.csv", export(21).encode()).read()
        for which in ("first", "again"):
            took = [_seconds(lambda user=user: user.open(f"?room={user.room}").read()) for user in users]
            yield f"a room's numbers, {which}: median {median(took):.2f} s"
        yield f"the first step, alone: median {median(users[0].ask() for _ in range(ROUNDS)):.2f} s"
        for how, spread in ((f"over {SPREAD_SECONDS} s", SPREAD_SECONDS), ("at one instant", 0)):
            for _ in range(ROUNDS):
                with ThreadPoolExecutor(USERS) as pool:
                    took = list(pool.map(_User.ask, users, [spread * n / USERS for n in range(USERS)]))
                yield f"the first step, {USERS} questions {how}: median {median(took):.2f} s, worst {max(took):.2f} s"
    finally:
        server.kill()
        stub.shutdown()
