import json
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.answers import recorded, with_facts
from benchmarks.timing import PALLYE, PYTHON, Took, in_turns, process

PEERS = Path(__file__).with_name("peers.py")
PROMPTFOO = Path(__file__).parents[1] / ".cache/promptfoo/node_modules/.bin/promptfoo"
ANSWERS, CHARACTERS = 2_000, 220
# The four checks of the bare Inspect task. They look at the text alone, where pallye also binds each figure.
_ASSERTIONS = [
    {"type": "contains", "value": "ROAS"},
    {"type": "not-contains", "value": "보장"},
    {"type": "regex", "value": r"\[m\d+]"},
    {"type": "javascript", "value": "output.length < 2000"},
]


def _write(path: Path, records: Iterable[object]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def _promptfoo(folder: Path, *options: str) -> Took:
    settings = [f"PROMPTFOO_DISABLE_{name}=1" for name in ("TELEMETRY", "UPDATE", "SHARING")]
    settings.append(f"PROMPTFOO_CONFIG_DIR={folder / 'promptfoo'}")
    # With no network, since it reports even that its telemetry is off.
    return process(folder, "env", *settings, "unshare", "--map-root-user", "--net", PROMPTFOO, "eval", *options)


def _beside_promptfoo(folder: Path) -> Iterator[str]:
    _write(folder / "tests.jsonl", ({"vars": {"answer": recorded(n, CHARACTERS)["answer"]}} for n in range(ANSWERS)))
    config = {"prompts": ["{{answer}}"], "providers": ["echo"], "defaultTest": {"assert": _ASSERTIONS}}
    _write(folder / "promptfooconfig.json", [config | {"tests": "file://tests.jsonl"}])
    # Its first run creates its database.
    _promptfoo(folder, "--filter-first-n", "1")
    grade = (PALLYE, "grade", "text.jsonl", "--json")
    ours, one_core, *theirs = in_turns(
        partial(process, folder, *grade),
        partial(process, folder, "taskset", "-c", min(os.sched_getaffinity(0)), *grade),
        partial(_promptfoo, folder),
        partial(_promptfoo, folder, "--no-write"),
    )
    yield f"{ANSWERS:,} answers {ours}; on one core {one_core}"
    for name, peer in zip(("promptfoo", "promptfoo --no-write"), theirs, strict=True):
        yield f"{name} {peer}; pallye is {peer.seconds / ours.seconds:.1f} times as fast"


def measure(folder: Path) -> Iterator[str]:
    _write(folder / "text.jsonl", (recorded(n, CHARACTERS) for n in range(ANSWERS)))
    if PROMPTFOO.exists():
        yield from _beside_promptfoo(folder)
    else:
        yield "promptfoo is not installed, so it was not timed; run `make .cache/promptfoo`"
    yield f"a bare Inspect task {process(folder, PYTHON, '-P', PEERS, 'checks', 'text.jsonl')}"
    for make, count, characters in (
        (recorded, ANSWERS, CHARACTERS),
        (recorded, 10 * ANSWERS, CHARACTERS),
        (recorded, ANSWERS, 10 * CHARACTERS),
        (with_facts, ANSWERS, CHARACTERS),
    ):
        _write(folder / "answers.jsonl", (make(n, characters) for n in range(count)))
        took = process(folder, PALLYE, "grade", "answers.jsonl", "--json")
        length, kind = len(make(0, characters)["answer"]), "facts" if make is with_facts else "text"
        yield f"{count:,} answers of about {length:,} characters, on {kind} {took}"
