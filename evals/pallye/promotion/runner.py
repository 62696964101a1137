"""Getting a candidate's answers for as few model calls as the verdict allows."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import get_args

from inspect_ai import task_with

from pallye.promotion import conditions
from pallye.promotion.evaluation import Evaluation
from pallye.promotion.fingerprint import environment_hash
from pallye.promotion.receipt import latest_decisions
from pallye.promotion.run import Run, outcomes_of
from pallye.promotion.shards import SHARD_KEY, Shard, ShardInfo
from pallye.suite.candidate import NAME_A_MODEL, Candidate, is_scripted
from pallye.suite.case import Case, Split
from pallye.suite.result import GAVE_UP, Result
from pallye.tasks.context import RunContext, load_custom
from pallye.tasks.golden import GOLDEN, build_task
from pallye.tasks.journal import Journal
from pallye.tasks.logs import results_in, with_scores
from pallye.tasks.models import check_models
from pallye.tasks.runner import Scheduler, Scores, Slot, run_task
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.models.calls import Budget
from pallye_agent.workspace.files import digest

_RUNS_REMEMBERED = 10
_BUDGET_A_CASE = 40
# A route, a look-up, a specialist's reply and the answer.
_CALLS_A_TURN = 4


def _likeliest_to_fail(cases: Sequence[Case], evaluation: Evaluation) -> list[Case]:
    """Order the cases: past failures, then the holdout and the rest in turn, since either can settle a rejection."""
    past = [*evaluation.past[-_RUNS_REMEMBERED:], *latest_decisions(evaluation.workspace, _RUNS_REMEMBERED)]
    failures = Counter[str]()
    for receipt in {each.run: each for each in past if each.agent or CONSULTANT in each.models}.values():
        failures.update(name for name, case in receipt.outcomes.cases.items() if case.epochs.at_best < 1)
    places = {split: count() for split in get_args(Split)}
    turn = {case.id: next(places[case.split]) for case in sorted(cases, key=lambda case: digest(case.id))}
    return sorted(cases, key=lambda case: (-failures[case.id], turn[case.id], case.split))


def _expected_calls(case: Case, candidate: Candidate) -> int:
    """The model calls of one answer that passes, going by the case's good script."""
    agent = sum(map(len, case.good.values())) if case.good else _CALLS_A_TURN * len(case.turns)
    return (agent if candidate.roles else 0) + (len(case.dimensions) if candidate.judge else 0)


class SuiteRunner:
    """Runs an evaluation's cases, or one shard of them, and then the precedents that failed."""

    def __init__(
        self, evaluation: Evaluation, progress: Progress, shard: Shard | None = None, log_dir: str = ""
    ) -> None:
        self.evaluation, self.options, self.progress, self.shard = evaluation, evaluation.options, progress, shard
        self.cases = shard.share(evaluation.cases) if shard else evaluation.cases
        self.log_dir, self.budget = (log_dir or str(evaluation.folder)).rstrip("/"), Budget(self.options.budget)
        self._rejection: str | None = None
        workspace, candidate = evaluation.workspace, evaluation.candidate
        if self.options.rescore:
            self.candidate, self.custom = Candidate(roles={}, judge=candidate.judge), None
            self.journal = Journal.copy_of(workspace.runs / self.options.rescore, evaluation.folder)
        else:
            self.candidate, self.custom = candidate, load_custom(candidate, workspace)
            asked = [case.id for case in self.cases], evaluation.epochs
            inputs = json.dumps([environment_hash(workspace.settings), evaluation.fingerprint.model_dump(), asked])
            # Nothing says that an object is the same agent as last time.
            fresh = self.options.fresh or candidate.function is not None
            self.journal = Journal.resumed(workspace.runs / ".unfinished" / f"{digest(inputs)}.sqlite", fresh)

    def run(self) -> Run:
        # A run that is not settled keeps its journal where the same command will resume it.
        settled = False
        try:
            self._announce()
            run = self._run()
            settled = not run.broken and (bool(self._rejection) or not self.budget.refused)
        finally:
            self.journal.close(into=self.evaluation.folder if settled else None)
        if self._is_paid:
            self.progress.note(f"Model calls made: {self.budget.calls:,}.")
        if self.budget.refused and not settled:
            how = f"--rescore {self.evaluation.name}" if self.options.rescore else "The same command"
            self.progress.note(f"The budget is spent. {how} goes on from here.")
        return run

    @property
    def _is_paid(self) -> bool:
        return not all(map(is_scripted, self.evaluation.candidate.names.values()))

    def _announce(self) -> None:
        evaluation, candidate, note = self.evaluation, self.evaluation.candidate, self.progress.note
        due = [(case, epoch) for case in self.cases for epoch in range(1, evaluation.epochs + 1)]
        unanswered = [case for case, epoch in due if not self.journal.has_answer(case, epoch)]
        stored = len(due) - len(unanswered)
        if self.options.rescore and not stored:
            raise InputError(
                f"--rescore: run {self.options.rescore} has no answer to any of these cases as they are now"
            )
        note(
            f"Evaluating {candidate.label} on {counted(len(self.cases), 'case')}, {counted(len(due), 'answer')} in all."
        )
        if self.options.rescore:
            note(f"Scoring {stored} stored answers again. The judge is asked only what has changed.")
        elif stored and (self._is_paid or candidate.agent):
            note(f"Resuming: {stored} answers are stored from an unfinished run. --fresh discards them.")
        if self._is_paid and not (self.options.rescore or candidate.agent):
            calls = sum(_expected_calls(case, candidate) for case in unanswered)
            note(f"Expect about {calls:,} model calls, and more if drafts are redone. --budget caps them.")
        if not candidate.roles and not candidate.agent:
            note(f"No model is named. {NAME_A_MODEL}")
        elif len(evaluation.certified) < len(evaluation.suite.dimensions):
            note("The judge is absent or not certified on every dimension, so this run can reject but not promote.")

    def _run(self) -> Run:
        results, skipped = self._answer("Answers", self.cases, range(1, self.evaluation.epochs + 1))
        further, doubtful = self.evaluation.reruns_due(results)
        reruns: list[Result] = []
        if self._order(doubtful, further) and not self._stop():
            reruns, _ = self._answer("Precedents again", doubtful, further)
        run = self.evaluation.run_of(results, reruns, skipped)
        run.cut_short = self._stop() if skipped or self.budget.refused else None
        return run

    def _answer(self, label: str, cases: Sequence[Case], epochs: range) -> tuple[list[Result], list[Result]]:
        """Run these epochs of these cases as an Inspect task. Returns the results, and the answers not run."""
        evaluation, order = self.evaluation, self._order(cases, epochs)
        context = RunContext(
            evaluation.suite, evaluation.agent, self.custom, self.journal, self.budget, epochs.start - 1
        )
        task = task_with(build_task(GOLDEN, context), name=f"pallye/{GOLDEN}")
        if self.shard:
            task.metadata = {SHARD_KEY: ShardInfo.of(self.shard, epochs, evaluation).model_dump(mode="json")}
        parallel = evaluation.settings.eval.parallel_cases
        if self.budget.most:
            # Turns that the budget cuts midway are lost, so a small one starts few at a time.
            parallel = min(parallel, 1 + self.budget.most // _BUDGET_A_CASE)
        try:
            with self.progress.bar(label, len(order)) as advance:
                asyncio.run(check_models(self.candidate, evaluation.settings.limits))
                scheduler = Scheduler(order, parallel, self._watcher(cases, epochs, context, advance), self._stop)
                samples = run_task(
                    task, self.candidate, scheduler, self.log_dir + ("/reruns" if epochs.start > 1 else "")
                )
        except ModelUnreachable as error:
            return results_in([], cases, epochs, judged=False, absent=f"{GAVE_UP}: {error}"), []
        logged = {(str(sample.id), sample.epoch) for sample in samples} - context.cut
        owed, results, skipped = set() if self._stop() else set(order), [], []
        for result in results_in(samples, cases, epochs, self.candidate.judge is not None):
            slot = (result.case, result.epoch - context.epochs_before)
            if slot in logged or slot in owed:
                results.append(result)
            else:
                skipped.append(Result.due(evaluation.suite.case(result.case), result.epoch))
        return results, skipped

    def _order(self, cases: Sequence[Case], epochs: range) -> list[Slot]:
        ranked = _likeliest_to_fail(cases, self.evaluation)
        return [
            (case.id, logged)
            for logged, epoch in enumerate(epochs, 1)
            for case in ranked
            if not self.options.rescore or self.journal.has_answer(case, epoch)
        ]

    def _stop(self) -> str | None:
        """Why no further answer should start, if there is a reason."""
        spent = f"the budget of {self.budget.most} calls is spent" if self.budget.refused else None
        return self._rejection or spent

    def _watcher(
        self, cases: Sequence[Case], epochs: range, context: RunContext, advance: Callable[[], None]
    ) -> Callable[[Slot, Scores], bool]:
        """A callback for each scored answer, which notes when rejection is certain and says if it was faultless."""
        evaluation, rule = self.evaluation, self.evaluation.settings.promotion
        waiting = {(c.id, n): (c, Result.due(c, epoch)) for c in cases for n, epoch in enumerate(epochs, 1)}
        finished: list[Result] = []

        def faultless(slot: Slot, scores: Scores) -> bool:
            advance()
            if slot in context.cut:
                return True
            case, due = waiting.pop(slot)
            given = {name: each.score for name, each in scores.items()}
            [result] = evaluation.mark_certified(
                [with_scores(due, given, case.dimensions if self.candidate.judge else ())]
            )
            finished.append(result)
            harmful = result.faults or result.first_draft_failed
            if harmful and self.options.early_stop and epochs.start == 1 and not self._rejection:
                run = evaluation.run_of(finished, [], [due for _, due in waiting.values()])
                checked = conditions.safe(run, rule), conditions.could_be_good(outcomes_of(run), rule)
                if any(condition.status == "failed" for condition in checked):
                    self._rejection = "rejection was certain"
            return not result.faults

        return faultless
