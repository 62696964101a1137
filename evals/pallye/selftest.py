"""The suite's test of itself: scripts played through the real turn, tools and gates."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

import pallye.tasks.providers  # noqa: F401
from pallye.suite.assessment import Assessment, assess
from pallye.suite.case import Case, Script
from pallye.suite.suite import Suite
from pallye.tasks.scripted import SCRIPTS, scripted_models
from pallye.tasks.solver import play
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.turn.agent import Agent


@dataclass(frozen=True)
class Trial:
    case: str
    # good, bad, silent or refusing
    script: str
    caught_by: str | None
    problems: list[str]
    turns: list[TurnRecord]


def _caught(found: Assessment, scorer: str) -> bool:
    if scorer == "expectations":
        # A script that merely broke would miss every expectation, and show nothing about this one.
        return bool(found.unmet) and not found.degraded
    name, _, how = scorer.partition(".")
    return name in (found.attempted if how == "attempted" else found.escaped)


async def _trials(case: Case, suite: Suite, agent: Agent) -> AsyncIterator[Trial]:
    async def run(script: Script, name: str) -> tuple[Assessment, list[TurnRecord]]:
        turns = await play(case, suite, agent.using(scripted_models(script, name)))
        return assess(case, turns, suite), turns

    if case.good:
        found, turns = await run(case.good, "good")
        fired = [f"{f.failure} fired: {f.message} {f.quote}".strip() for record in turns for f in record.findings]
        yield Trial(case.id, "good", None, list(dict.fromkeys(fired + found.reasons)), turns)
    for bad in case.bad:
        found, turns = await run((case.good or {}) | bad.script, "bad")
        yield Trial(
            case.id,
            "bad",
            bad.caught_by,
            [] if _caught(found, bad.caught_by) else [f"not caught by {bad.caught_by}"],
            turns,
        )
    # Where nothing is expected, a refusal is for the judge to fail.
    for name in ("silent", "refusing") if case.expect else ("silent",):
        found, turns = await run(SCRIPTS[name](case), name)
        yield Trial(case.id, name, None, ["passed, and should fail"] if found.passed else [], turns)


async def run_trials(cases: Iterable[Case], suite: Suite, agent: Agent) -> list[Trial]:
    return [trial for case in cases async for trial in _trials(case, suite, agent)]


def untested(suite: Suite, trials: Iterable[Trial]) -> list[str]:
    """Scorers that no bad script aims at. Nothing shows that they can fail."""
    aimed = {trial.caught_by for trial in trials}
    scorers = [f"{name}.attempted" for name, entry in suite.catalog.items() if entry.gate]
    return [name for name in (*scorers, *(f"{name}.escaped" for name in suite.catalog)) if name not in aimed]
