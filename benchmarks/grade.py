import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.answers import recorded
from benchmarks.timing import PALLYE, PYTHON, process

PEERS = Path(__file__).with_name("peers.py")


def measure(folder: Path) -> Iterator[str]:
    for size in (2_000, 20_000, 200_000):
        with (folder / "answers.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(recorded(n, 220), ensure_ascii=False) + "\n" for n in range(size))
        ours = process(folder, PALLYE, "grade", "answers.jsonl", "--json", times=3 if size == 2_000 else 1)
        yield f"{size:,} answers {ours}"
        if size == 2_000:
            peer = process(folder, PYTHON, "-P", PEERS, "checks", "answers.jsonl")
            yield f"a bare Inspect task {peer}; pallye is {peer.seconds / ours.seconds:.1f} times as fast"
