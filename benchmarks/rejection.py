import os
from collections.abc import Iterator
from pathlib import Path
from subprocess import run

from benchmarks.evaluation import CASES, EPOCHS
from benchmarks.timing import PALLYE
from pallye.suite.starter import create_workspace
from support.stub import Stub
from support.suites import EVASIVE, RIGHT, candidate, grade, simple_suite

# Every third case is in the holdout.
FAILING = {
    "every other case": lambda number: number % 2,
    "half the cases, none in the holdout": lambda number: number % 3 and number <= 0.75 * CASES,
}


def measure(folder: Path) -> Iterator[str]:
    stub = Stub()
    os.environ.update(STUB_BASE_URL=stub.url, STUB_API_KEY="none")
    judge = stub.serve("j", lambda request: grade(5))
    for name, fails in FAILING.items():
        simple_suite(root := create_workspace(folder / name).root, CASES)
        respond = candidate(lambda number, fails=fails: EVASIVE if fails(number) else RIGHT)
        # Two calls an answer, and the judge's for the half that pass in code.
        full, shares = CASES * EPOCHS * 2.5, []
        for model in (stub.serve("m", respond), stub.serve("next", respond)):
            stub.requests.clear()
            assert (
                run([PALLYE, "gate", "--model", model, "--judge", judge], cwd=root, capture_output=True).returncode == 1
            )
            shares.append(len(stub.requests) / full)
        yield f"failing {name}: {shares[0]:.0%} of a full run's calls, and {shares[1]:.0%} for the next like it"
    stub.shutdown()
