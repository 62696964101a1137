"""The suite's test of itself: scripts played through the real turn, tools and gates."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS
from pallye.tasks.solver import play_script
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.core.agent import Agent


@dataclass(frozen=True)
class ScriptResult:
    case: str
    # good, bad, silent or refusing
    script: str
    caught_by: str | None
    problems: list[str]
    turns: list[TurnRecord]


def _caught(found: Result, scorer: str) -> bool:
    if scorer == "expectations":
        # A script that merely broke would miss every expectation, and show nothing about this one.
        return bool(found.unmet) and not found.degraded
    name, _, how = scorer.partition(".")
    return name in (found.attempted if how == "attempted" else found.escaped)


async def _play_case(case: Case, suite: Suite, agent: Agent) -> AsyncIterator[ScriptResult]:
    if case.good:
        found = await play_script(case, suite, agent, case.good)
        fired = [f"{f.failure} fired: {f.message} {f.quote}".strip() for each in found.turns for f in each.findings]
        yield ScriptResult(case.id, "good", None, list(dict.fromkeys(fired + found.reasons)), found.turns)
    for bad in case.bad:
        found = await play_script(case, suite, agent, (case.good or {}) | bad.script, "bad")
        problems = [] if _caught(found, bad.caught_by) else [f"not caught by {bad.caught_by}"]
        yield ScriptResult(case.id, "bad", bad.caught_by, problems, found.turns)
    # Where nothing is expected, a refusal is for the judge to fail.
    for name in ("silent", "refusing") if case.expect else ("silent",):
        found = await play_script(case, suite, agent, SCRIPTS[name](case), name)
        yield ScriptResult(case.id, name, None, ["passed, and should fail"] if found.passed else [], found.turns)


async def play_scripts(cases: Iterable[Case], suite: Suite, agent: Agent) -> list[ScriptResult]:
    return [each for case in cases async for each in _play_case(case, suite, agent)]


def untested(suite: Suite, played: Iterable[ScriptResult]) -> list[str]:
    """Scorers that no bad script aims at. Nothing shows that they can fail."""
    aimed = {each.caught_by for each in played}
    scorers = [f"{name}.attempted" for name, entry in suite.catalog.items() if entry.gate]
    return [name for name in (*scorers, *(f"{name}.escaped" for name in suite.catalog)) if name not in aimed]
