"""Timing whole processes, and warm calls."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

PALLYE, PYTHON = Path(sys.executable).with_name("pallye"), sys.executable
# A child's peak memory starts at its parent's, so a small parent does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(code, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True, order=True)
class Took:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def process(folder: Path, *command: object, times: int = 1) -> Took:
    """The median run."""
    runs = []
    for _ in range(times):
        ran = subprocess.run([PYTHON, "-c", _MEASURE, *map(str, command)], cwd=folder, capture_output=True, text=True)
        code, seconds, megabytes = ran.stdout.split()
        if code != "0":
            raise RuntimeError(f"{command} exited {code}: {ran.stderr[-2000:]}")
        runs.append(Took(float(seconds), float(megabytes)))
    return sorted(runs)[times // 2]


def milliseconds(calls: Iterable[Callable[[], object]], percentile: int) -> float:
    """The first call warms up and is not counted."""
    took = []
    for call in calls:
        started = time.perf_counter()
        call()
        took.append(1000 * (time.perf_counter() - started))
    return quantiles(took[1:], n=100, method="inclusive")[percentile - 1]


def in_turns(*commands: Callable[[], Took], rounds: int = 3) -> list[Took]:
    """The median run of each. They take turns, so that a slow spell of the machine hits all."""
    runs = [[command() for command in commands] for _ in range(rounds)]
    return [sorted(each)[rounds // 2] for each in zip(*runs, strict=True)]


def side_by_side(ours: Callable[[], Took], peer: Callable[[], Took], name: str, rounds: int = 5) -> str:
    """In turns, so that a slow spell of the machine hits both. Gives the pair with the median ratio."""
    pairs = sorted(((ours(), peer()) for _ in range(rounds)), key=lambda pair: pair[0].seconds / pair[1].seconds)
    ratios = [one.seconds / other.seconds for one, other in pairs]
    one, other = pairs[rounds // 2]
    return f"{one}; {name} {other}; {median(ratios):.2f} times as long ({ratios[0]:.2f} to {ratios[-1]:.2f})"
