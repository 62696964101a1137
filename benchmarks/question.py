"""What a question costs, now and in release 0.1.0, from the cases that both have.

Each plays its own good scripts, which do what its prompts ask for. A real model may make more calls.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks.release import FIRST_RELEASE, python_path, unpack_release
from benchmarks.timing import PYTHON
from support.suites import ROOT

Questions = dict[tuple[str, int], dict[str, Any]]


def _played(code: Path) -> Questions:
    command = [PYTHON, "-P", str(Path(__file__).with_name("question_player.py"))]
    printed = subprocess.check_output(command, cwd=code, env=os.environ | python_path(code))
    return {(each["case"], each["turn"]): each for each in json.loads(printed)}


def _cost(questions: list[dict[str, Any]]) -> str:
    calls, sizes = ([of(each["requests"]) for each in questions] for of in (len, sum))
    means = f"mean {mean(calls):.1f} and {mean(sizes):,.0f}"
    return f"median {median(calls):g} calls and {median(sizes):,.0f} characters ({means})"


def measure(folder: Path) -> Iterator[str]:
    played = {FIRST_RELEASE: _played(unpack_release(folder)), "now": _played(ROOT)}

    shared = sorted(played[FIRST_RELEASE].keys() & played["now"].keys())
    delegated = [key for key in shared if played[FIRST_RELEASE][key]["delegated"]]
    yield f"{len(shared)} questions, {len(delegated)} of them for a specialist; scripted replies"
    for name, questions in played.items():
        first = [questions[case, turn] for case, turn in shared if turn == 0]
        bare, whole = [each["first_without_evidence"] for each in first], [each["requests"][0] for each in first]
        yield f"{name}: {_cost([questions[key] for key in shared])}"
        yield f"  with no specialist: {_cost([questions[key] for key in shared if key not in delegated])}"
        yield f"  with a specialist: {_cost([questions[key] for key in delegated])}"
        yield (
            f"  first request: median {median(bare):,.0f} characters, at most {max(bare):,}; "
            f"with the latest weeks' figures {median(whole):,.0f}, at most {max(whole):,}"
        )
