"""The answers that a session can be drawn from: runs, live conversations and the cases' scripts."""

import asyncio
from collections.abc import Iterator, Sequence
from random import Random

from pallye.labels.items import golden_item, live_item
from pallye.labels.store import Item
from pallye.suite.candidate import is_scripted
from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.suite import Suite
from pallye.tasks.logs import open_log, results_in
from pallye.tasks.solver import play_script
from pallye_agent.app.conversations import Conversations
from pallye_agent.core.agent import Agent
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.layout import Workspace

_LATEST_LOGS = 12


def _from_result(suite: Suite, result: Result, agent: str) -> Item:
    scores = {name: found.score for name, found in result.judgements.items() if isinstance(found, Grade)}
    item = golden_item(suite, suite.case(result.case), result.turns, "run", agent)
    return item.model_copy(update={"passed_code": result.in_code.passed, "graded": scores})


def run_items(workspace: Workspace, suite: Suite) -> Iterator[Item]:
    logs = [*workspace.runs.glob("*/*_golden_*.eval"), *(workspace.root / "logs").glob("*.eval")]
    versions = {case.id: case.version for case in suite.cases}
    for path in sorted(logs, key=lambda path: path.name)[-_LATEST_LOGS:]:
        log = open_log(path)
        samples = [
            s for s in log.samples or () if s.id in versions and s.metadata.get("version") == versions[str(s.id)]
        ]
        for result in results_in(samples, (Result.due(suite.case(s.id), s.epoch, {}) for s in samples)):
            steps = (step for turn in result.turns for step in turn.steps)
            models = sorted({step.name for step in steps if step.kind == "model" and step.role != "judge"})
            models[:0] = {turn.agent for turn in result.turns if turn.agent}
            # The lookup agent's answers would teach nobody anything.
            if (
                models
                and not any(map(is_scripted, models))
                and result.turns[-1].answer
                and not result.turns[-1].fallback
            ):
                yield _from_result(suite, result, ", ".join(models))


def live_items(workspace: Workspace, suite: Suite) -> Iterator[Item]:
    for turns in Conversations(workspace.conversations).latest_answers():
        if not turns[-1].record.fallback and not is_scripted(turns[-1].agent):
            yield live_item(turns, suite.rubrics)


def scripted_items(suite: Suite, agent: Agent, cases: Sequence[Case], random: Random) -> Iterator[Item]:
    """One answer a case, as often bad as good. Scripts are played only as they are asked for."""
    for case in cases:
        bad = [(case.good or {}) | each.script for each in case.bad if not each.caught_by.endswith(".attempted")]
        script = random.choice(bad) if bad and (not case.good or random.random() < 0.5) else case.good
        if script and not (found := asyncio.run(play_script(case, suite, agent, script))).degraded:
            item = golden_item(suite, case, found.turns, "scripted", "scripted")
            yield item.model_copy(update={"passed_code": found.passed})
