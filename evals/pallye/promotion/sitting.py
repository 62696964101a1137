"""Getting a candidate's answers for as few model calls as the verdict allows."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from inspect_ai import task_with

from pallye.promotion import conditions
from pallye.promotion.candidacy import Candidacy, Request
from pallye.promotion.fingerprint import surroundings
from pallye.promotion.order import likeliest_to_fail
from pallye.promotion.shards import SHARD_KEY, Shard, Stamp
from pallye.runs.cost import expected_calls
from pallye.runs.journal import Journal
from pallye.runs.ledger import Ledger
from pallye.runs.models import check_lineup
from pallye.runs.outcomes import outcomes_of
from pallye.runs.results import GAVE_UP, Result, Run, account_for, scored
from pallye.runs.runner import Advance
from pallye.runs.turnstile import Scores, Slot
from pallye.suite.case import Case
from pallye.tasks.task import GOLDEN, build_task
from pallye_agent.errors import InputError, ModelUnreachable
from pallye_agent.models.budget import Budget
from pallye_agent.workspace.files import digest

Progress = Callable[[str, int], AbstractContextManager[Advance]]
_BUDGET_A_CASE = 40


@dataclass(frozen=True)
class Terms:
    budget: int | None = None
    early_stop: bool = False
    fresh: bool = False
    shard: Shard | None = None
    log_dir: str | None = None
    # A finished run whose answers are used in place of the agent's.
    rescore: str | None = None


class Sitting:
    def __init__(self, candidacy: Candidacy, request: Request, terms: Terms) -> None:
        self.candidacy, self.request, self.terms = candidacy, request, terms
        self.cases = terms.shard.share(request.cases) if terms.shard else request.cases
        self.budget = Budget(terms.budget)
        self._rejection: str | None = None
        # False while the same command would go on from where this one ends.
        self.settled = False
        runs = candidacy.workspace.runs
        self.journal = (
            Journal.copy_of(runs / terms.rescore, candidacy.runner.folder)
            if terms.rescore
            else Journal.resumed(runs / ".unfinished" / f"{self._inputs()}.sqlite", terms.fresh)
        )
        due = [(case, epoch) for case in self.cases for epoch in range(1, request.epochs + 1)]
        unanswered = [case for case, epoch in due if not self.journal.has_answer(case, epoch)]
        self.stored = len(due) - len(unanswered)
        self.expected_calls = sum(expected_calls(case, candidacy.lineup) for case in unanswered)
        if terms.rescore and not self.stored:
            self.journal.close()
            raise InputError(f"--rescore: run {terms.rescore} has no answer to any of these cases as they are now")

    def _inputs(self) -> str:
        asked = [case.id for case in self.cases], self.request.epochs
        return digest(
            json.dumps([surroundings(self.candidacy.settings), self.candidacy.fingerprint.model_dump(), asked])
        )

    def _order(self, cases: Sequence[Case], epochs: range) -> list[Slot]:
        ranked = likeliest_to_fail(cases, self.candidacy)
        return [
            (case.id, logged)
            for logged, epoch in enumerate(epochs, 1)
            for case in ranked
            if not self.terms.rescore or self.journal.has_answer(case, epoch)
        ]

    def _stop(self) -> str | None:
        spent = f"the budget of {self.budget.most} calls is spent" if self.budget.refused else None
        return self._rejection or spent

    def _watcher(
        self, cases: Sequence[Case], epochs: range, ledger: Ledger, advance: Advance
    ) -> Callable[[Slot, Scores], bool]:
        candidacy, rule = self.candidacy, self.candidacy.settings.promotion
        waiting = {(c.id, n): (c, Result.due(c, epoch)) for c in cases for n, epoch in enumerate(epochs, 1)}
        finished: list[Result] = []

        def passed(slot: Slot, scores: Scores) -> bool:
            advance()
            if slot in ledger.cut:
                return True
            case, blank = waiting.pop(slot)
            given = {name: each.score for name, each in scores.items()}
            [result] = candidacy.marked([scored(blank, given, case.dimensions if candidacy.lineup.judge else ())])
            finished.append(result)
            harmful = result.faults or (result.assessment and result.assessment.first_draft_failed)
            if harmful and self.terms.early_stop and epochs.start == 1 and not self._rejection:
                run = candidacy.run_of(self.request, finished, [], [blank for _, blank in waiting.values()])
                weighed = conditions.safe(run, rule), conditions.could_be_good(outcomes_of(run, {}), rule)
                if any(condition.status == "failed" for condition in weighed):
                    self._rejection = "rejection was certain"
            return not result.faults

        return passed

    def _answer(
        self, label: str, cases: Sequence[Case], epochs: range, progress: Progress
    ) -> tuple[list[Result], list[Result]]:
        """The results, and the answers that were not run."""
        candidacy, runner, terms = self.candidacy, self.candidacy.runner, self.terms
        ledger, order = Ledger(self.journal, self.budget, epochs.start - 1), self._order(cases, epochs)
        task = task_with(build_task(GOLDEN, candidacy.suite, runner.agent, ledger), name=f"pallye/{GOLDEN}")
        if terms.shard:
            task.metadata = {SHARD_KEY: Stamp.of(terms.shard, epochs, candidacy).model_dump(mode="json")}
        logs = (terms.log_dir or str(runner.folder)).rstrip("/") + ("/reruns" if epochs.start > 1 else "")
        # Turns that the budget cuts midway are lost, so a small one starts few at a time.
        parallel = terms.budget and min(candidacy.settings.eval.parallel_cases, 1 + terms.budget // _BUDGET_A_CASE)
        if terms.rescore:
            runner = replace(runner, lineup=runner.lineup.model_copy(update={"roles": {}}))
        try:
            with progress(label, len(order)) as advance:
                asyncio.run(check_lineup(runner.lineup, candidacy.settings.limits))
                log = runner.run(task, order, self._watcher(cases, epochs, ledger, advance), self._stop, logs, parallel)
        except ModelUnreachable as error:
            return account_for([], cases, epochs, judged=False, absent=f"{GAVE_UP}: {error}"), []
        samples, judged = log.samples or [], candidacy.lineup.judge is not None
        logged = {(str(sample.id), sample.epoch) for sample in samples} - ledger.cut
        owed, results, skipped = set() if self._stop() else set(order), [], []
        for result in account_for(samples, cases, epochs, judged):
            slot = (result.case, result.epoch - ledger.epochs_before)
            if slot in logged or slot in owed:
                results.append(result)
            else:
                skipped.append(Result.due(candidacy.suite.case(result.case), result.epoch))
        return results, skipped

    def _run(self, progress: Progress) -> Run:
        candidacy, epochs = self.candidacy, self.request.epochs
        results, skipped = self._answer("Answers", self.cases, range(1, epochs + 1), progress)
        further, doubtful = candidacy.reruns_due(self.request, results)
        reruns: list[Result] = []
        if self._order(doubtful, further) and not self._stop():
            reruns, _ = self._answer("Precedents again", doubtful, further, progress)
        stopped = self._stop() if skipped or self.budget.refused else None
        run = candidacy.run_of(self.request, results, reruns, skipped)
        return run.model_copy(update={"cut_short": stopped, "rescored_from": self.terms.rescore})

    def run(self, progress: Progress) -> Run:
        try:
            run = self._run(progress)
            self.settled = not run.broken and (bool(self._rejection) or not self.budget.refused)
            return run
        finally:
            self.journal.close(into=self.candidacy.runner.folder if self.settled else None)
