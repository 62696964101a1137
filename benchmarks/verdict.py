"""What a promotion costs, now and in release 0.1.0, on the cases that both have.

Each plays its own good scripts at a stub of Anthropic's API, whose judge gives 5. The stub counts four bytes as a
token, and caches only what is marked and at least 1,024 tokens long. Every gate starts with an empty cache.
"""

import csv
import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from benchmarks.release import FIRST_RELEASE, python_path, unpack_release
from benchmarks.timing import PYTHON
from pallye.promotion.estimate import Cost
from pallye.suite.starter import create_workspace
from pallye.suite.suite import load_suite
from pallye_agent.models.prices import cost_of
from pallye_agent.workspace.layout import Workspace
from support.labels import add_labels, faithful_judge, levelled
from support.providers.golden import good_scripts
from support.providers.routes import ROUTES
from support.providers.server import Providers
from support.suites import ROOT, write_yaml

ROUTE, EQUAL = ROUTES["anthropic"], "anthropic/claude-sonnet-4-5"


@dataclass(frozen=True)
class Used:
    """What the stub has counted, the check before each run included."""

    calls: int
    tokens: int
    cached: int
    dollars: float

    @classmethod
    def taken_from(cls, server: Providers) -> "Used":
        assert not server.refusals, server.refusals[0]
        turns, price = [each.turn for each in server.exchanges], cost_of(ROUTE.model, {})
        sent, cached, written, out = (
            sum(getattr(t, n) for t in turns) for n in ("prompt", "cached", "written", "output")
        )
        dollars = (sent - cached - written) * price.input + out * price.output
        dollars += cached * price.input_cache_read + written * price.input_cache_write
        for kept in (server.exchanges, server.requests, server.cache):
            kept.clear()
        return cls(len(turns), sent, cached, dollars / 1e6)

    def __str__(self) -> str:
        share = f"{self.cached / self.tokens:.1%} of them read from the cache"
        return f"{self.calls:,} calls and {self.tokens:,} input tokens, {share}, ${self.dollars:.2f}"

    def beside(self, before: "Used") -> str:
        return (
            f"{self}: {self.calls / before.calls:.1%} of the calls and {self.tokens / before.tokens:.1%} of the tokens"
        )


def _keep_only(root: Path, names: set[str]) -> None:
    for path in [*(root / "golden" / "cases").glob("*.yaml"), *(root / "failure_catalog").glob("*.yaml")]:
        content = yaml.safe_load(path.read_text(encoding="utf-8"))
        is_scenario = path.parent.name == "cases"
        content["cases"] = [each for each in content.get("cases", []) if (each["id"] if is_scenario else each) in names]
        write_yaml(path, content)
        if is_scenario and not content["cases"]:
            path.unlink()


def _pass_all(sheet: Path) -> None:
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"판정": "쓴다"} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def measure(folder: Path) -> Iterator[str]:
    release, root, server = unpack_release(folder), create_workspace(folder / "workspace").root, Providers()
    _keep_only(root, names := {case.id for case in load_suite(Workspace(release)).cases})

    def pallye(*arguments: str, exits: int = 0, within: Path = root) -> str:
        environment = os.environ | ROUTE.environment(server.url) | python_path(ROOT if within == root else release)
        command = [PYTHON, "-P", "-m", "pallye", *arguments]
        ran = subprocess.run(command, cwd=within, env=environment, capture_output=True, text=True)
        assert ran.returncode == exits, ran.stdout[-2000:] + ran.stderr[-2000:]
        return ran.stdout

    def gate(model: str, *options: str, exits: int = 0, within: Path = root) -> dict:
        named = ("--model", model, "--judge", ROUTE.model)
        found = json.loads(pallye("gate", *named, *options, "--json", exits=exits, within=within))
        assert found["passed"] == len(names), found["conditions"]
        return found

    # It runs every epoch for a first promotion and a swap alike, and whether or not its judge is certified.
    server.respond = good_scripts(release)
    gate(ROUTE.model, "--first", exits=3, within=release)
    before = Used.taken_from(server)
    yield f"{FIRST_RELEASE}, either gate on {len(names)} cases: {before}"

    server.respond = faithful_judge
    add_labels(root, levelled(30))
    pallye("agreement", "--judge", ROUTE.model)
    Used.taken_from(server)
    server.respond = good_scripts(root)
    gate(ROUTE.model, "--first", exits=3)
    pallye("label", "export", "review.csv", "--review", "--rater", "scripted")
    _pass_all(root / "review.csv")
    pallye("label", "import", "review.csv")
    gate(ROUTE.model, "--first")
    yield f"a first promotion, before and after its review: {Used.taken_from(server).beside(before)}"

    expected = Cost(**gate(EQUAL)["expected"])
    yield f"an equal swap: {Used.taken_from(server).beside(before)}"
    yield f"  its estimate: {expected.calls:,} calls, {expected.tokens_and_money}"
    server.close()
