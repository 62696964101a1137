"""The answers that a session can be drawn from: runs, live conversations and the cases' scripts.

Inspect and the suite's worlds take seconds to load. A run has them loaded, so it plays some scripts ahead.
"""

import asyncio
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from pallye.labels.contents import Contents
from pallye.labels.items import golden_item, live_item
from pallye.labels.run_pool import POOL_FILE, PoolEntry, pool_of, save_pool
from pallye.labels.store import Item
from pallye.suite.candidate import is_scripted
from pallye.suite.case import Case, Scenario
from pallye.suite.result import Result
from pallye_agent.app.conversations import Conversations
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_lines, read_yaml, yaml_files
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric

if TYPE_CHECKING:
    from pallye.suite.suite import Suite

_LATEST_RUNS = 12
_GOLDEN_LOGS = "*_golden_*.eval"
# A third of a certificate's hundred items, and some to spare.
_SCRIPTS_AHEAD = 40


def _play(workspace: Workspace, suite: "Suite", besides: Collection[str], random: Random) -> Iterator[PoolEntry]:
    """A scripted answer to each other case, as often bad as good. Scripts are played only as they are asked for."""
    from pallye.tasks.solver import play_script
    from pallye_agent.core.agent import Agent

    agent = Agent.load(workspace)
    cases = [case for case in suite.cases if case.id not in besides and not case.precedent]
    for case in random.sample(cases, len(cases)):
        bad = [(case.good or {}) | each.script for each in case.bad if not each.caught_by.endswith(".attempted")]
        script = random.choice(bad) if bad and (not case.good or random.random() < 0.5) else case.good
        if script and not (found := asyncio.run(play_script(case, suite, agent, script))).degraded:
            item = golden_item(suite, case, found.turns, "scripted", "scripted")
            item, contents = item.model_copy(update={"passed_code": found.passed}), Contents.of(found.turns[-1])
            yield PoolEntry(format=1, case=case.id, version=case.version, contents=contents, item=item)


def _played_ahead(workspace: Workspace) -> list[PoolEntry]:
    try:
        return read_lines(PoolEntry, workspace.played_scripts)
    except InputError:
        # The file is a cache: if it is missing or damaged, the scripts are played again.
        return []


def play_ahead(workspace: Workspace, suite: "Suite") -> None:
    """Store scripted answers for later sessions. Those to cases that have not changed are kept."""
    versions = {case.id: case.version for case in suite.cases}
    kept = [each for each in _played_ahead(workspace) if versions.get(each.case) == each.version]
    if new := list(islice(_play(workspace, suite, {e.case for e in kept}, Random(0)), _SCRIPTS_AHEAD - len(kept))):
        save_pool(workspace.played_scripts, kept + new)


@dataclass(frozen=True)
class AnswerSources:
    workspace: Workspace
    rubrics: Mapping[str, Rubric]

    @cached_property
    def _suite(self) -> "Suite":
        from pallye.suite.suite import load_suite

        return load_suite(self.workspace)

    def _in_logs(self, paths: Sequence[Path]) -> list[PoolEntry]:
        from pallye.tasks.logs import open_log, results_in

        suite, results = self._suite, list[Result]()
        versions = {case.id: case.version for case in suite.cases}
        for path in paths:
            logged = open_log(path).samples or ()
            samples = [s for s in logged if s.id in versions and s.metadata.get("version") == versions[str(s.id)]]
            results += results_in(samples, (Result.due(suite.case(s.id), s.epoch, {}) for s in samples))
        return list(pool_of(suite, results))

    def _in_run(self, folder: Path) -> list[PoolEntry]:
        if (folder / POOL_FILE).exists():
            return read_lines(PoolEntry, folder / POOL_FILE)
        save_pool(folder / POOL_FILE, answers := self._in_logs(sorted(folder.glob(_GOLDEN_LOGS))))
        return answers

    @cached_property
    def _cases(self) -> dict[str, Case]:
        scenarios = (read_yaml(Scenario, path, name=path.stem) for path in yaml_files(self.workspace.cases))
        return {
            entry.id: Case(
                **dict(entry), scenario=each.name, world=each.world, campaign=each.campaign, split=each.split
            )
            for each in scenarios
            for entry in each.cases
        }

    def stored(self) -> list[Item]:
        """The latest runs' and the scripts' answers to cases that have not changed since, and the live answers."""
        runs, logs = self.workspace.runs, sorted((self.workspace.root / "logs").glob("*.eval"))
        folders = sorted({path.parent for name in (POOL_FILE, _GOLDEN_LOGS) for path in runs.glob(f"*/{name}")})
        answers = [each for folder in folders[-_LATEST_RUNS:] for each in self._in_run(folder)]
        answers += (each for path in logs[-_LATEST_RUNS:] for each in self._in_logs([path]))
        answers += _played_ahead(self.workspace)
        cases = self._cases if answers else {}
        versions = {name: case.version for name, case in cases.items()}
        items = [e.as_item(cases[e.case], self.rubrics) for e in answers if versions.get(e.case) == e.version]
        for turns in Conversations(self.workspace.conversations).latest_answers():
            if not turns[-1].record.fallback and not is_scripted(turns[-1].agent):
                items.append(live_item(turns, self.rubrics))
        return items

    def played(self, besides: Collection[str], random: Random) -> Iterator[Item]:
        if any(case.id not in besides and not case.precedent for case in self._cases.values()):
            yield from (each.item for each in _play(self.workspace, self._suite, besides, random))
