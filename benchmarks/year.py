"""Every command that calls no model, the public functions and every page, on a new workspace and after a year."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import chdir, suppress
from datetime import timedelta
from pathlib import Path
from select import select
from urllib.parse import quote
from urllib.request import Request, urlopen

from benchmarks.timing import PALLYE, PYTHON
from benchmarks.year_workspace import (
    CAMPAIGN,
    DAYS,
    JUDGE,
    MODEL,
    START,
    USERS,
    add_a_year,
    export,
    read_by_judge,
    run_shipped_cases,
)
from pallye.api.workspace import init
from pallye_agent.workspace.layout import Workspace
from support.served import Served

TODAY, USER, SAME_DAY_FILES = START.date() + timedelta(DAYS), USERS[0], 100
_LONGEST_SECONDS = 20
# They work through the whole suite, or simulate, so only the wait for their first word is timed.
_LONG = ("selftest", "simulate", "demo", "eval")
_ERROR = 2


def commands(runs: list[str]) -> list[list[str]]:
    """In an order that leaves the workspace much as it was."""
    ours, no_model = f"--campaign {CAMPAIGN}", "--model none --judge none"
    lines = [
        "--help", "schemas", "init INPUTS/another", "upgrade", "status", "gate --verify", f"compare {' '.join(runs)}",
        f"import INPUTS/week.csv {ours}", f"metrics {ours} --by ad", f"ask 어때? {ours} {no_model}",
        f"import --undo {ours}", "import INPUTS/day --campaign day", "import --undo --campaign day",
        "import INPUTS/day --campaign merged --merge", "metrics --campaign merged",
        "case --answer list", "sample --judge none", "rules", "precedents --yes", "agreement --disagreements 0",
        "agreement INPUTS/scores.csv", "label export INPUTS/sheet.xlsx --rater z --new",
        "label import INPUTS/sheet.xlsx",
        "grade INPUTS/answers.jsonl", "check INPUTS/copy.txt", "trends stage INPUTS/series.csv",
        "trends import INPUTS/series.csv", "trends list", "trends index", "cards import INPUTS/cards.csv", "cards list",
        f"links reissue {USER}", "links list", "outbox list", "outbox send", "backup INPUTS/backup.zip",
        "restore INPUTS/backup.zip --replace", "selftest", "simulate", "demo",
        "eval --model scripted/good --judge none",
    ]  # fmt: skip
    return [line.split() for line in lines]


def write_inputs(folder: Path) -> None:
    (folder / "day").mkdir(parents=True)
    answer = {"id": "a", "question": "어때?", "answer": "클릭률은 1.5%입니다 [m1]."}
    scores = [f"{n},a,{kind},{kind},{n % 5 + 1}" for n in range(100) for kind in ("human", "judge")]
    files = {f"day/{n}.csv": export(0, 7, range(10 * n, 10 * n + 10)) for n in range(SAME_DAY_FILES)} | {
        "week.csv": export(DAYS - 6, 7),
        "answers.jsonl": json.dumps(answer | {"evidence": [{"id": "m1", "text": "클릭률 1.5%"}]}),
        "copy.txt": "촉촉한 수분 크림",
        "series.csv": "\n".join(["date,얼음", *(f"{START.date() + timedelta(n)},{n}" for n in range(60))]),
        "cards.csv": "조건,행동,예외,출처,날짜\n빈도가 높다,소재를 바꾼다,없음,우리 팀,2026-01-01",
        "scores.csv": "\n".join(["item,dimension,rater,kind,score", *scores]),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def waited(root: Path, command: list[object], to_the_end: bool = True) -> str:
    """The seconds that a command takes and, if over one, those until it first wrote to standard error."""
    started = time.perf_counter()
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(list(map(str, command)), cwd=root, start_new_session=True, **streams) as process:
        spoke = select([process.stderr], [], [], _LONGEST_SECONDS)[0] and os.read(process.stderr.fileno(), 4096)
        first = time.perf_counter() - started
        try:
            said = process.communicate(timeout=max(0.1, _LONGEST_SECONDS - first) if to_the_end else 0)[1]
            said = ((spoke or b"") + said).decode(errors="replace")
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            took = f"over {_LONGEST_SECONDS} s" if to_the_end or not spoke else "long"
        else:
            seconds, took = (seconds := time.perf_counter() - started), f"{seconds:.2f} s"
            if process.returncode == _ERROR or "Traceback" in said:
                return f"{took}, failed: {said.strip()[-200:]}"
            if seconds <= 1:
                return took
            spoke = spoke and first < seconds - 0.3
    return f"{took}, progress at {first:.2f} s" if spoke else f"{took}, silent"


def time_commands(root: Path, inputs: Path, only: tuple[str, ...] = ()) -> Iterator[str]:
    runs = [path.parent.name for path in sorted(root.glob("reports/runs/*/decision.json"))]
    runs = [runs[0], runs[-1]]
    calls = {"verify": "", "compare": f"*{runs}", "grade": repr(str(inputs / "answers.jsonl"))}
    for name, arguments in calls.items():
        if not only or f"pallye.{name}" in only:
            yield f"pallye.{name}(): {waited(root, [PYTHON, '-c', f'import pallye; pallye.{name}({arguments})'])}"
    for words in (each for each in commands(runs) if not only or each[0] in only):
        command = [PALLYE, *(word.replace("INPUTS", str(inputs)) for word in words)]
        yield f"{' '.join(words).replace('INPUTS/', '')}: {waited(root, command, words[0] not in _LONG)}"


def _fetched(link: str, path: str, body: bytes | None = None) -> float:
    started = time.perf_counter()
    with urlopen(Request(link + quote(path, "?&=/"), body, {"content-type": "application/json"}), timeout=120) as page:
        page.read()
    return time.perf_counter() - started


def _pages(root: Path, command: list[object], pages: dict[str, tuple[str, bytes | None]]) -> Iterator[str]:
    started = time.perf_counter()
    with chdir(root):
        server = Served(*command, "--judge", "none", "--port", 0)
    try:
        yield f"{command[0]}, until the link: {time.perf_counter() - started:.2f} s"
        [link] = server.said["links"].values()
        for name, (path, body) in pages.items():
            first = _fetched(link, path, body)
            yield f"{command[0]}, {name}: {first:.2f} s" + ("" if body else f", again {_fetched(link, path):.2f} s")
    finally:
        server.kill()


def time_pages(root: Path) -> Iterator[str]:
    room = f"?room={CAMPAIGN}"
    chat = {"upload": (f"upload{room}&name=a.csv", export(DAYS - 6, 7).encode())}
    chat |= {
        view: (f"{room}&view={view}", None) for view in ("today", "cards", "memory", "outbox", "settings", "uploads")
    }
    chat |= {"conversation": (f"{room}&conversation={0:012x}", None), "search": ("?q=없는말", None)}
    chat |= {"question": (f"rooms/{CAMPAIGN}/ask", json.dumps({"text": "어때?"}).encode())}
    yield from _pages(root, ["serve", "--model", "none", "--user", USER, "--today", TODAY], chat)
    session = max((root / "golden/labels/private/sessions").glob("*.json"), key=os.path.getmtime)
    drawn = json.loads(session.read_bytes())
    asked = drawn["drawn"][drawn["seats"]["z"]["items"][0]]["asked"]
    label = json.dumps({"use": "use", "scores": dict.fromkeys(asked, 4)}).encode()
    yield from _pages(root, ["label", "--rater", "z"], {"item": ("", None), "answer": ("items/0", label)})


def build(folder: Path) -> list[Path]:
    """A new workspace, with one run to compare, and one after a year."""
    for name in ("new", "year"):
        init(folder / name, MODEL, JUDGE)
    add_a_year(folder / "year", run_shipped_cases(folder / "new"))
    read_by_judge(Workspace(folder / "new"), {})
    return [folder / "new", folder / "year"]


def measure(folder: Path) -> Iterator[str]:
    started, roots = time.perf_counter(), build(folder)
    yield f"building the workspaces: {time.perf_counter() - started:.0f} s"
    for root in roots:
        write_inputs(inputs := folder / f"{root.name}-inputs")
        yield from (f"{root.name}: {line}" for each in (time_commands(root, inputs), time_pages(root)) for line in each)
