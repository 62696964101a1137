"""Getting a candidate's answers for as few model calls as the verdict allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import get_args

from inspect_ai import task_with
from inspect_ai.util import store

from pallye.promotion import conditions
from pallye.promotion.decision import why_unsettled
from pallye.promotion.estimate import Cost, expected_cost
from pallye.promotion.evaluation import Evaluation
from pallye.promotion.fingerprint import environment_hash
from pallye.promotion.good import could_be_good
from pallye.promotion.history import save_past_run
from pallye.promotion.reuse import open_journal, stored_epochs
from pallye.promotion.run import Run
from pallye.promotion.shards import SHARD_KEY, Shard, ShardInfo
from pallye.suite.candidate import NAME_A_MODEL, Candidate, is_scripted
from pallye.suite.case import Split
from pallye.suite.result import GAVE_UP, Result
from pallye.tasks.context import RunContext, load_custom
from pallye.tasks.golden import GOLDEN, build_task
from pallye.tasks.logs import result_of
from pallye.tasks.models import check_models
from pallye.tasks.scheduler import Scheduler, Scores, Slot, run_task
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.core.custom_agent import AgentFunction
from pallye_agent.core.preflight import Probed
from pallye_agent.models.budget import CallBudget
from pallye_agent.workspace.files import digest

_BUDGET_A_CASE = 40


@dataclass
class Answerers:
    """What a run calls, and what the check before the run found."""

    candidate: Candidate
    # A team's own agent, with its name.
    custom: tuple[str, AgentFunction] | None
    probed: dict[str, Probed] = field(default_factory=dict)
    unreachable: str = ""

    @classmethod
    def checked(cls, evaluation: Evaluation) -> "Answerers":
        """Load a team's own agent, and send each model one request."""
        workspace, named = evaluation.workspace, evaluation.candidate
        candidate = Candidate(roles={}, judge=named.judge) if evaluation.options.rescore else named
        found = cls(candidate, load_custom(candidate, workspace))
        try:
            found.probed = check_models(workspace, candidate, evaluation.agent)
        except ModelUnreachable as error:
            found.unreachable = str(error)
        return found


def _likeliest_to_fail(evaluation: Evaluation) -> dict[str, tuple[int, int, str]]:
    """A rank for each case: past failures, then the holdout and the rest in turn, since either can reject."""
    failures = Counter[str]()
    for past in evaluation.recent:
        failures.update(name for name, case in past.outcomes.cases.items() if case.epochs.at_best < 1)
    places = {split: count() for split in get_args(Split)}
    shuffled = sorted(evaluation.cases, key=lambda case: digest(case.id))
    return {case.id: (-failures[case.id], next(places[case.split]), case.split) for case in shuffled}


def _slot(result: Result) -> Slot:
    return result.case, result.epoch


def _is_likely_to_fail_again(result: Result) -> bool:
    return result.mark in ("failed", "low_score")


class SuiteRunner:
    """Runs an evaluation's cases, or one shard of them, up to the look that settles the verdict."""

    def __init__(
        self, evaluation: Evaluation, answerers: Answerers, progress: Progress, shard: Shard | None = None,
        log_dir: str = "",
    ) -> None:  # fmt: skip
        self.evaluation, self.options, self.answerers = evaluation, evaluation.options, answerers
        self.progress, self.shard = progress, shard
        self.cases = shard.share(evaluation.cases) if shard else evaluation.cases
        self.log_dir, self.budget = (log_dir or str(evaluation.folder)).rstrip("/"), CallBudget(self.options.budget)
        self.journal = open_journal(evaluation, self.cases, is_shard=shard is not None)
        self.origin = self.journal.origin(evaluation.name, environment_hash(evaluation.settings))
        self.expected: Cost | None = None
        self._results: dict[Slot, Result] = {}
        # Whether Safe or Good fails at the look that is under way, even if every answer still to come passes.
        self._is_rejected = False
        first, options = evaluation.looks[0].epochs, self.options
        # Stored answers all count, so a look that they have passed is not taken.
        self._may_stop_early = (
            options.early_stop
            and not (options.epochs or options.limited)
            and stored_epochs(self.journal, self.cases) <= first < evaluation.epochs
        )
        self._unanswered = [
            (case, epoch)
            for case in self.cases
            for epoch in range(1, evaluation.epochs + 1)
            if not (self.journal.has_answer if self.options.rescore else self.journal.has_calls)(case, epoch)
        ]

    def run(self) -> Run:
        # A run that is not settled keeps its journal where the same command will resume it.
        settled = False
        try:
            self._announce()
            run = self._to_first_look() or self._answer_to(self.evaluation.epochs)
            settled = not run.broken and (self._is_rejected or not self.budget.refused)
        finally:
            self.journal.close(into=self.evaluation.folder if settled else None)
        if self._is_paid:
            used = f" They used {self.spent.tokens_and_money}." if self.budget.calls else ""
            self.progress.note(f"Model calls made: {self.budget.calls:,}.{used}")
        if self.budget.refused and not settled:
            how = f"--rescore {self.evaluation.name}" if self.options.rescore else "The same command"
            self.progress.note(f"The budget is spent. {how} goes on from here.")
        return run

    def _to_first_look(self) -> Run | None:
        """Run the first epochs. Returns the run if they settle the verdict, and None if the others are needed."""
        if not self._may_stop_early:
            return None
        epochs, planned = self.evaluation.looks[0].epochs, self.evaluation.epochs
        run = self._answer_to(epochs)
        if run.broken:
            # The same command resumes it, and no further answer can mend it.
            return self._run_of(list(self._results.values()), planned).model_copy(update={"cut_short": "it broke"})
        if run.skipped or run.cut_short:
            return None
        if why := why_unsettled(self.evaluation, run):
            self._put_on_record(self._run_of(list(self._results.values()), planned))
            self.progress.note(f"After {counted(epochs, 'epoch')}, {why}. Going on to {planned}.")
            return None
        return run

    def _put_on_record(self, run: Run) -> None:
        """Add an unfinished run to the history, so that killing it and starting afresh wins no new first look."""
        evaluation = self.evaluation
        if evaluation.on_record and all(past.run != run.origin for past in evaluation.record.earlier):
            save_past_run(evaluation.workspace, evaluation.record_with(run).runs[-1])

    def _answer_to(self, epochs: int) -> Run:
        """Get every case's answers up to this epoch, and then the further epochs that single cases are due."""
        evaluation, self._is_rejected = self.evaluation, False
        self._check_if_rejected(epochs)
        if not self._why_stopped:
            self._expect(epochs)
        self._answer("Answers", evaluation.first_due(self.cases, epochs), look=epochs)
        # A run that was killed can have left answers beyond this look, and an escape in one of them has to count.
        beyond = (each for each in evaluation.first_due(self.cases, evaluation.epochs) if each.epoch > epochs)
        self._answer("Stored answers", list(filter(self._is_stored, beyond)))
        # A precedent that fails one of its further epochs is due more of them.
        while further := evaluation.further_due(list(self._results.values()), epochs):
            if not self._answer("Further epochs", further):
                break
        run = self._run_of(list(self._results.values()), epochs)
        if run.skipped or further or self.budget.refused:
            run.cut_short = self._why_stopped
        return run

    def _run_of(self, results: Sequence[Result], epochs: int) -> Run:
        due = self.evaluation.first_due(self.cases, epochs)
        run = self.evaluation.run_of(self.origin, results, epochs, [r for r in due if _slot(r) not in self._results])
        if reused := self.journal.reused:
            run.reused_from, run.reused = reused.origin, reused.cases
        return run

    def _answer(self, label: str, due: Sequence[Result], look: int | None = None) -> bool:
        """Get those of these answers that are still lacking, as one Inspect task. Returns whether it got any."""
        evaluation, before = self.evaluation, len(self._results)
        lacking = [each for each in due if _slot(each) not in self._results]
        # A stored answer is free, and leaving it out would lose what it showed.
        stored = {_slot(each) for each in lacking if self._is_stored(each)}
        may_ask = not (self.options.rescore or self._why_stopped)
        if not (wanted := [each for each in lacking if may_ask or _slot(each) in stored]):
            return False
        # A log numbers its own epochs from 1.
        offset = min(each.epoch for each in wanted) - 1 if before else 0
        slots, ranks = {(each.case, each.epoch - offset): each for each in wanted}, _likeliest_to_fail(evaluation)
        failed = {result.case for result in self._results.values() if _is_likely_to_fail_again(result)}
        order = sorted(slots, key=lambda s: (_slot(slots[s]) not in stored, s[0] not in failed, s[1], ranks[s[0]]))
        served = evaluation.fingerprint.served
        context = RunContext(
            evaluation.suite, evaluation.agent, self.answerers.custom, self.journal, self.budget, offset, served
        )
        task = task_with(build_task(GOLDEN, context), name=f"pallye/{GOLDEN}")
        if self.shard:
            epochs = range(offset + 1, max(each.epoch for each in wanted) + 1)
            task.metadata = {SHARD_KEY: ShardInfo.of(self.shard, epochs, evaluation).model_dump(mode="json")}
        parallel = evaluation.settings.eval.parallel_cases
        if self.budget.most:
            # Turns that the budget cuts midway are lost, so a small one starts few at a time.
            parallel = min(parallel, 1 + self.budget.most // _BUDGET_A_CASE)
        try:
            with self.progress.bar(label, len(order)) as advance:
                if self.answerers.unreachable:
                    raise ModelUnreachable(self.answerers.unreachable)
                scheduler = Scheduler(
                    order,
                    parallel,
                    on_scored=partial(self._on_scored, slots, look, advance),
                    why_skip=lambda slot: None if _slot(slots[slot]) in stored else self._why_stopped,
                )
                log_dir = self.log_dir + ("/reruns" if before else "")
                _, logged = run_task(task, self.answerers.candidate, evaluation.settings, scheduler, log_dir)
            started = scheduler.started
        except ModelUnreachable as error:
            logged, started = dict.fromkeys(slots, f"{GAVE_UP}: {error}"), set(slots)
        if self.journal.failure:
            raise self.journal.failure
        for slot, each in slots.items():
            if slot in context.cut or (slot not in started and self._why_stopped):
                self._results.pop(_slot(each), None)
            elif (cause := logged.get(slot, "missing from the log")) or _slot(each) not in self._results:
                self._results[_slot(each)] = each.model_copy(update={"broke": cause or "the answer was not scored"})
        return len(self._results) > before

    def _on_scored(
        self, slots: dict[Slot, Result], look: int | None, advance: Callable[[], None], slot: Slot, scores: Scores
    ) -> bool:
        """Keep a scored answer. Returns whether it failed, so that its case is tried again soon."""
        advance()
        result = result_of(slots[slot], store(), {name: each.score for name, each in scores.items()})
        self._results[_slot(result)] = result
        if look and ((failed := _is_likely_to_fail_again(result)) or result.first_draft_failed):
            self._check_if_rejected(look)
            return failed
        return False

    def _check_if_rejected(self, epochs: int) -> None:
        if not self.options.early_stop or self._is_rejected:
            return
        # Neither condition reads an answer's turns, which would take long to count again after each failure.
        run = self._run_of([result.model_copy(update={"turns": []}) for result in self._results.values()], epochs)
        record, rule = self.evaluation.record_with(run), self.evaluation.settings.promotion
        self._is_rejected = "failed" in (conditions.safe(record, run, rule).status, could_be_good(record, rule).status)

    @property
    def _why_stopped(self) -> str | None:
        """Why no further answer should be asked for, if there is a reason."""
        if self._is_rejected:
            return "rejection was certain"
        if self.budget.refused:
            return f"the budget of {self.budget.most} calls is spent"
        return str(self.journal.failure) if self.journal.failure else None

    def _is_stored(self, due: Result) -> bool:
        return self.journal.has_answer(self.evaluation.suite.case(due.case), due.epoch)

    @property
    def spent(self) -> Cost:
        return Cost.of(self.budget.calls, self.budget.usage, self.evaluation.candidate, self.evaluation.agent)

    @property
    def _is_paid(self) -> bool:
        return not all(map(is_scripted, self.evaluation.candidate.names.values()))

    def _announce(self) -> None:
        evaluation, candidate, note = self.evaluation, self.evaluation.candidate, self.progress.note
        due = len(self.cases) * evaluation.epochs
        stored = due - len(self._unanswered)
        if self.options.rescore and not stored:
            raise InputError(
                f"--rescore: run {self.options.rescore} has no answer to any of these cases as they are now"
            )
        answers = f"{counted(due, 'answer')} {'at most' if self._may_stop_early else 'in all'}"
        note(f"Evaluating {candidate.label} on {counted(len(self.cases), 'case')}, {answers}.")
        if self.options.rescore:
            note(f"Scoring {stored} stored answers again. The judge is asked only what has changed.")
        elif (reused := self.journal.reused) and self.origin == evaluation.name:
            note(f"{stored} answers are those of run {reused.origin}. Only what has changed is sent to a model.")
            note("--fresh asks for new ones.")
        elif stored and (self._is_paid or candidate.agent):
            note(f"Resuming: {stored} answers are stored from run {self.origin}. --fresh asks for new ones.")
        if not candidate.roles and not candidate.agent:
            note(f"No model is named. {NAME_A_MODEL}")
        elif len(evaluation.certificates.certified) < len(evaluation.suite.dimensions):
            note("The judge is absent or not certified on every dimension, so this run can reject but not promote.")

    def _expect(self, epochs: int) -> None:
        """Estimate and say what the run will have cost once it has reached this epoch."""
        evaluation, probed, note = self.evaluation, self.answerers.probed, self.progress.note
        cases = [case for case, epoch in self._unanswered if epoch <= epochs or case.precedent]
        if not (probed and cases) or self.options.rescore or evaluation.candidate.agent:
            return
        cost = self.expected = expected_cost(cases, evaluation.suite, evaluation.agent, evaluation.candidate, probed)
        note(f"Expect about {cost.calls:,} model calls for {counted(epochs, 'epoch')}: {cost.tokens_and_money}.")
        if epochs < evaluation.epochs:
            calls = round(cost.calls * len(self._unanswered) / len(cases))
            note(f"If the verdict is not clear by then, all {evaluation.epochs} epochs take about {calls:,} calls.")
        note("Redrafts, reasoning, further epochs and cache misses come on top. --budget caps the calls.")
