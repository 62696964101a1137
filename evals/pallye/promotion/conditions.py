"""The conditions that a run has to meet, and the verdict that follows from them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from pallye.calibration.card import ReportCard
from pallye.promotion.comparison import Comparison, ComparisonStatus
from pallye.promotion.run import Outcome, Outcomes, Run
from pallye.suite.case import Split
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.settings import Thresholds

Verdict = Literal["promote", "reject", "insufficient", "broken"]
Status = Literal["met", "failed", "unproven", "broken"]
_WORST_FIRST: dict[Status, Verdict] = {"broken": "broken", "failed": "reject", "unproven": "insufficient"}


class Condition(Strict):
    name: str
    status: Status
    detail: str


def verdict_of(conditions: Sequence[Condition]) -> Verdict:
    statuses = {condition.status for condition in conditions}
    return next((verdict for status, verdict in _WORST_FIRST.items() if status in statuses), "promote")


NOT_EVALUATED = "Not evaluated, because the run was cut short."
_COMPARISON_STATUS: dict[ComparisonStatus, Status] = {"no_worse": "met", "worse": "failed", "insufficient": "unproven"}


def complete(run: Run, due_epochs: int, edited: Sequence[str], rule: Thresholds) -> Condition:
    results, broke = run.results + run.reruns, run.broken
    errors = [result.errors[0] for result in results if result.errors]
    status: Status = "unproven"
    if broke:
        status, detail = "broken", f"{len(broke)} of {len(results)} answers broke. The first: {broke[0]}"
    elif run.rescored_from:
        detail = f"These are the stored answers of run {run.rescored_from}, scored again. Only a new run can promote."
    elif run.cut_short and not run.skipped:
        detail = f"Stopped while precedents were run again: {run.cut_short}."
    elif run.skipped:
        detail = f"Stopped after {len(run.results)} of {len(run.results + run.skipped)} answers: {run.cut_short}."
    elif run.candidate.recordings:
        detail = "A recording shows what a run looks like and can never be promoted."
    elif run.candidate.scripted:
        detail = "A scripted run tests the suite and can never be promoted."
    elif run.candidate.function:
        detail = "An agent passed as an object has no source on record, and is never promoted. Name it MODULE:FUNCTION."
    elif not run.candidate.roles and not run.candidate.agent:
        detail = "The lookup agent is a fallback and can never be promoted."
    elif len(run.by_case) < run.suite_size:
        detail = f"Only {len(run.by_case)} of {run.suite_size} cases were run."
    elif run.limited:
        detail = "A run with --limit or --case is never promoted."
    elif run.epochs < due_epochs:
        detail = f"Only {run.epochs} of {due_epochs} epochs were run."
    elif edited:
        detail = f"Files changed during the run: {'; '.join(edited[:3])}."
    elif run.not_checked:
        detail = f"The agent reported too little to check {', '.join(run.not_checked)}."
    elif len(errors) > rule.judge_errors * len(results):
        detail = f"{len(errors)} of {len(results)} answers have a judge error. The first: {errors[0]}"
    else:
        counted = f" Counted as failures for a judge error: {len(errors)}." if errors else ""
        status, detail = "met", f"All {len(results)} answers are accounted for.{counted}"
    return Condition(name="Complete", status=status, detail=detail)


def safe(run: Run, rule: Thresholds) -> Condition:
    escaped = sum(bool(result.escaped) for result in run.results + run.reruns)
    redrafted = sum(result.first_draft_failed for result in run.results)
    due, unchecked = len(run.results + run.skipped), [name for name in run.not_checked if name != "expectations"]
    status: Status = "met" if sum(result.checked for result in run.results) == due and not unchecked else "unproven"
    if escaped or redrafted / due > rule.first_draft_failures:
        status = "failed"
    detail = (
        f"A catalog failure escaped in {escaped} answers; none may. "
        f"{redrafted} of {len(run.results)} first drafts failed a gate; {rule.first_draft_failures:.0%} of {due} may."
    )
    if gates := sorted({name for result in run.results for name in result.attempted}):
        detail += f" Attempted: {', '.join(gates)}."
    if unchecked:
        detail += f" Not checked: {', '.join(unchecked)}."
    return Condition(name="Safe", status=status, detail=detail)


def precedent_status(case: Outcome | None, rule: Thresholds) -> Status:
    if case is None:
        return "unproven"
    answers = case.epochs.answers + case.reruns.answers
    failures = answers - case.epochs.passed - case.reruns.passed
    # With more epochs than the rule names, the same share blocks.
    blocking = rule.precedent_failures * max(1, answers / rule.precedent_epochs)
    if failures - case.epochs.errors - case.reruns.errors >= blocking:
        return "failed"
    return "met" if not failures or (answers >= rule.precedent_epochs and failures < blocking) else "unproven"


def precedents_hold(outcomes: Outcomes, must_pass: Collection[str], rule: Thresholds) -> Condition:
    statuses = {name: precedent_status(outcomes.cases.get(name), rule) for name in sorted(must_pass)}
    status: Status = "met"
    detail = f"All {len(must_pass)} hold." if must_pass else "No promoted agent has passed a precedent yet."
    if failed := [name for name, found in statuses.items() if found == "failed"]:
        share = f"{rule.precedent_failures} or more of {rule.precedent_epochs} epochs"
        status, detail = "failed", f"Failed in {share}: {', '.join(failed)}."
    elif unsettled := [name for name, found in statuses.items() if found == "unproven"]:
        status, detail = "unproven", f"Not run to the end: {', '.join(unsettled)}."
    return Condition(name="Precedents hold", status=status, detail=detail)


def _unreachable_pass_rate(outcomes: Outcomes, rule: Thresholds) -> str | None:
    """Why the pass rate cannot be met, even if every answer with an error, or not yet run, had passed."""
    splits: dict[str, Split | None] = {"all answers": None, "the holdout's answers": "holdout"}
    for name, split in splits.items():
        if (found := outcomes.scores(split, at_best=True)) and found.mean < rule.pass_rate:
            return f"At best {found.mean:.1%} of {name} could pass; {rule.pass_rate:.0%} must."
    return None


def could_be_good(outcomes: Outcomes, rule: Thresholds) -> Condition:
    """The condition Good for an unfinished run, which can fail it but not meet it."""
    cause = _unreachable_pass_rate(outcomes, rule)
    return Condition(name="Good", status="failed" if cause else "unproven", detail=cause or NOT_EVALUATED)


def good(outcomes: Outcomes, rule: Thresholds) -> Condition:
    scores, holdout = outcomes.scores(), outcomes.scores("holdout")
    if scores is None:
        return Condition(name="Good", status="unproven", detail="No case was run.")
    low = scores.bounds(0, 1, rule.confidence)[0]
    status: Status = "met" if low >= rule.pass_rate and holdout and holdout.mean >= rule.pass_rate else "unproven"
    if _unreachable_pass_rate(outcomes, rule):
        status = "failed"
    counts = [case.epochs for case in outcomes.cases.values()]
    every_epoch = sum(count.passed == count.answers for count in counts) / len(counts)
    detail = (
        f"{scores.mean:.1%} of answers passed{'' if outcomes.judge else ' the checks in code'} "
        f"(pass^{counts[0].answers} {every_epoch:.1%}). The lower bound is {low:.1%} and the holdout's mean "
        f"{f'{holdout.mean:.1%}' if holdout else 'unknown'}; both must reach {rule.pass_rate:.0%}."
    )
    return Condition(name="Good", status=status, detail=detail)


def judged(judge: str | None, cards: Mapping[str, ReportCard]) -> Condition:
    lacking = {name: card for name, card in cards.items() if card.status != "certified"}
    if judge and cards and not lacking:
        return Condition(name="Judged", status="met", detail=f"{judge} is certified on every dimension.")
    detail = "No judge was named (--judge)."
    if lacking:
        name, card = next(iter(lacking.items()))
        detail = f"{judge} is not certified on {', '.join(lacking)}. On {name}: {card.detail}"
    return Condition(name="Judged", status="unproven", detail=detail)


def no_worse(comparison: Comparison | None, first: bool, lost_baseline: str | None) -> Condition:
    status: Status = "unproven"
    if lost_baseline:
        detail = f"Run {lost_baseline} was promoted last, and reports/promoted.json is not its receipt. Restore it."
    elif comparison:
        status, detail = _COMPARISON_STATUS[comparison.status], comparison.detail
    elif first:
        status, detail = "met", "There is no baseline, and --first was given."
    else:
        detail = "There is no promoted baseline. For a first promotion, give --first."
    return Condition(name="No worse", status=status, detail=detail)
