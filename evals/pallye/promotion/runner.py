"""Getting a candidate's answers for as few model calls as the verdict allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import get_args

from inspect_ai import task_with

from pallye.promotion import conditions
from pallye.promotion.estimate import Cost, expected_cost
from pallye.promotion.evaluation import Evaluation
from pallye.promotion.fingerprint import environment_hash
from pallye.promotion.good import could_be_good
from pallye.promotion.reuse import take_over
from pallye.promotion.run import Run
from pallye.promotion.shards import SHARD_KEY, Shard, ShardInfo
from pallye.suite.candidate import NAME_A_MODEL, Candidate, is_scripted
from pallye.suite.case import Split
from pallye.suite.result import GAVE_UP, Result
from pallye.suite.serving import served_by
from pallye.tasks.context import RunContext, load_custom
from pallye.tasks.golden import GOLDEN, build_task
from pallye.tasks.journal import Journal
from pallye.tasks.logs import results_in, with_scores
from pallye.tasks.models import check_models
from pallye.tasks.runner import Scheduler, Scores, Slot, run_task
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.core.preflight import Probed
from pallye_agent.models.budget import CallBudget
from pallye_agent.workspace.files import digest

_BUDGET_A_CASE = 40


def _likeliest_to_fail(evaluation: Evaluation) -> dict[str, tuple[int, int, str]]:
    """A rank for each case: past failures, then the holdout and the rest in turn, since either can reject."""
    failures = Counter[str]()
    for past in evaluation.recent:
        failures.update(name for name, case in past.outcomes.cases.items() if case.epochs.at_best < 1)
    places = {split: count() for split in get_args(Split)}
    shuffled = sorted(evaluation.cases, key=lambda case: digest(case.id))
    return {case.id: (-failures[case.id], next(places[case.split]), case.split) for case in shuffled}


class SuiteRunner:
    """Runs an evaluation's cases, or one shard of them, and then the further epochs that are due."""

    def __init__(
        self, evaluation: Evaluation, progress: Progress, shard: Shard | None = None, log_dir: str = ""
    ) -> None:
        self.evaluation, self.options, self.progress, self.shard = evaluation, evaluation.options, progress, shard
        self.cases = shard.share(evaluation.cases) if shard else evaluation.cases
        self.log_dir, self.budget = (log_dir or str(evaluation.folder)).rstrip("/"), CallBudget(self.options.budget)
        # The answers that are yet to be scored, by their place in the log, and those that have been.
        self._waiting: dict[Slot, Result] = {}
        self._scored: list[Result] = []
        self._rejection: str | None = None
        self.expected: Cost | None = None
        workspace, candidate = evaluation.workspace, evaluation.candidate
        self.candidate = Candidate(roles={}, judge=candidate.judge) if self.options.rescore else candidate
        self.custom, self._probed, self._unreachable = load_custom(self.candidate, workspace), dict[str, Probed](), ""
        try:
            self._probed = check_models(workspace, self.candidate, evaluation.agent)
        except ModelUnreachable as error:
            self._unreachable = str(error)
        evaluation.take_as_served(served_by(workspace, candidate.names))
        if self.options.rescore:
            self.journal = Journal.copy_of(workspace.runs / self.options.rescore, evaluation.folder)
        else:
            # Nothing says that an object is the same agent as last time.
            fresh = self.options.fresh or candidate.function is not None
            undecided = evaluation.undecided if self.options.gating and not shard else None
            path = workspace.runs / ".unfinished" / f"{evaluation.inputs(self.cases)}.sqlite"
            self.journal = Journal.resumed(path, fresh, undecided)
            if self.journal.is_new and self.options.gating and not (fresh or shard or self.options.limited):
                take_over(self.journal, evaluation)
        self.origin = self.journal.origin(evaluation.name, environment_hash(evaluation.settings))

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
            self.progress.note(f"Model calls made: {self.budget.calls:,}. They used {self.spent.tokens_and_money}.")
        if self.budget.refused and not settled:
            how = f"--rescore {self.evaluation.name}" if self.options.rescore else "The same command"
            self.progress.note(f"The budget is spent. {how} goes on from here.")
        return run

    @property
    def spent(self) -> Cost:
        return Cost.of(self.budget.calls, self.budget.usage, self.evaluation.candidate, self.evaluation.agent)

    @property
    def _is_paid(self) -> bool:
        return not all(map(is_scripted, self.evaluation.candidate.names.values()))

    def _is_stored(self, due: Result) -> bool:
        return self.journal.has_answer(self.evaluation.suite.case(due.case), due.epoch)

    def _announce(self) -> None:
        evaluation, candidate, note = self.evaluation, self.evaluation.candidate, self.progress.note
        due = evaluation.first_due(self.cases)
        waiting = ((evaluation.suite.case(each.case), each.epoch) for each in due if not self._is_stored(each))
        unanswered = [
            case for case, epoch in waiting if self.options.rescore or not self.journal.has_calls(case, epoch)
        ]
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
        elif (reused := self.journal.reused) and self.origin == evaluation.name:
            note(f"{stored} answers are those of run {reused.origin}. Only what has changed is sent to a model.")
            note("--fresh asks for new ones.")
        elif stored and (self._is_paid or candidate.agent):
            note(f"Resuming: {stored} answers are stored from run {self.origin}. --fresh asks for new ones.")
        if self._probed and unanswered and not (self.options.rescore or candidate.agent):
            cost = self.expected = expected_cost(
                unanswered, evaluation.suite, evaluation.agent, candidate, self._probed
            )
            note(f"Expect about {cost.calls:,} model calls: {cost.tokens_and_money}.")
            note("Redrafts, reasoning, further epochs and cache misses come on top. --budget caps the calls.")
        if not candidate.roles and not candidate.agent:
            note(f"No model is named. {NAME_A_MODEL}")
        elif len(evaluation.certificates.certified) < len(evaluation.suite.dimensions):
            note("The judge is absent or not certified on every dimension, so this run can reject but not promote.")

    def _run(self) -> Run:
        evaluation = self.evaluation
        results, skipped = self._answer("Answers", evaluation.first_due(self.cases), epochs_before=0)
        further, reruns = evaluation.further_due(results), list[Result]()
        if further and (any(map(self._is_stored, further)) or not (self._why_stopped or self.options.rescore)):
            reruns, _ = self._answer("Further epochs", further, epochs_before=evaluation.epochs)
        run = self._with_reuse(evaluation.run_of(self.origin, results, reruns, skipped))
        if skipped or len(reruns) < len(further) or self.budget.refused:
            run.cut_short = self._why_stopped
        return run

    def _with_reuse(self, run: Run) -> Run:
        if reused := self.journal.reused:
            run.reused_from, run.reused = reused.origin, reused.cases
        return run

    def _answer(self, label: str, due: Sequence[Result], epochs_before: int) -> tuple[list[Result], list[Result]]:
        """Get these answers as an Inspect task. Returns the results, and the answers that were not run."""
        evaluation, slots = self.evaluation, {(each.case, each.epoch - epochs_before): each for each in due}
        served = evaluation.fingerprint.served
        context = RunContext(
            evaluation.suite, evaluation.agent, self.custom, self.journal, self.budget, epochs_before, served
        )
        task = task_with(build_task(GOLDEN, context), name=f"pallye/{GOLDEN}")
        if self.shard:
            epochs = range(epochs_before + 1, max(each.epoch for each in due) + 1)
            task.metadata = {SHARD_KEY: ShardInfo.of(self.shard, epochs, evaluation).model_dump(mode="json")}
        parallel = evaluation.settings.eval.parallel_cases
        if self.budget.most:
            # Turns that the budget cuts midway are lost, so a small one starts few at a time.
            parallel = min(parallel, 1 + self.budget.most // _BUDGET_A_CASE)
        stored, ranks = {slot for slot, each in slots.items() if self._is_stored(each)}, _likeliest_to_fail(evaluation)
        order = sorted(stored if self.options.rescore else slots, key=lambda s: (s not in stored, s[1], ranks[s[0]]))
        self._waiting = dict(slots)
        if not epochs_before:
            self._stop_if_rejected()
        try:
            with self.progress.bar(label, len(order)) as advance:
                if self._unreachable:
                    raise ModelUnreachable(self._unreachable)
                scheduler = Scheduler(
                    order,
                    parallel,
                    on_scored=partial(self._on_scored, context, advance),
                    # A stored answer is free, and leaving it out would lose what it showed.
                    why_skip=lambda slot: None if slot in stored else self._why_stopped,
                )
                log_dir = self.log_dir + ("/reruns" if epochs_before else "")
                samples = run_task(task, self.candidate, evaluation.settings, scheduler, log_dir)
        except ModelUnreachable as error:
            return results_in([], due, absent=f"{GAVE_UP}: {error}"), []
        if self.journal.failure:
            raise self.journal.failure
        logged = {(str(sample.id), sample.epoch) for sample in samples}
        # `cut` has the samples that `RunContext.within_budget` stopped midway.
        asked = (logged | (stored if self._why_stopped else set(order))) - context.cut
        results = results_in(samples, (each for slot, each in slots.items() if slot in asked), epochs_before)
        return results, [each for slot, each in slots.items() if slot not in asked]

    @property
    def _why_stopped(self) -> str | None:
        """Why no further answer should be asked for, if there is a reason."""
        spent = f"the budget of {self.budget.most} calls is spent" if self.budget.refused else None
        return self._rejection or spent or (str(self.journal.failure) if self.journal.failure else None)

    def _on_scored(self, context: RunContext, advance: Callable[[], None], slot: Slot, scores: Scores) -> bool:
        """Take note of a scored answer. Returns whether it failed, so that its case is tried again soon."""
        advance()
        if slot in context.cut or context.epochs_before:
            return False
        result = with_scores(self._waiting.pop(slot), {name: each.score for name, each in scores.items()})
        self._scored.append(result)
        failed = result.mark in ("failed", "low_score")
        if failed or result.first_draft_failed:
            self._stop_if_rejected()
        return failed

    def _stop_if_rejected(self) -> None:
        """Stop if Safe or Good fails even with every answer that is still to come a pass."""
        if not self.options.early_stop or self._rejection:
            return
        run = self._with_reuse(self.evaluation.run_of(self.origin, self._scored, skipped=self._waiting.values()))
        record, rule = self.evaluation.record_with(run), self.evaluation.settings.promotion
        if "failed" in (conditions.safe(record, run, rule).status, could_be_good(record, rule).status):
            self._rejection = "rejection was certain"
