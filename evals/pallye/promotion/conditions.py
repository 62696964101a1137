"""The conditions that a run has to meet. Good has a module of its own."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from pallye.calibration.certificates import Certificates
from pallye.promotion.baseline import Baseline
from pallye.promotion.comparison import Comparison
from pallye.promotion.outcomes import Count, Outcomes
from pallye.promotion.run import Run
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import MEND, MORE_ANSWERS, REVIEW, Condition, Status
from pallye.suite.candidate import NAME_A_MODEL
from pallye_agent.contracts.progress import counted
from pallye_agent.workspace.settings import Thresholds

_GO_ON = "Run the same command again, without --fresh. It goes on from here."
_WHOLE_RUN = "Run the gate with no --limit, --case or --epochs."
_REPORT_MORE = "Have the agent return a Reply with the fields that the notes name."


def _incomplete(run: Run, due_epochs: int, edited: Sequence[str], rule: Thresholds) -> tuple[str, str] | None:
    """Why a run that did not break cannot be promoted, with the next step."""
    results, candidate = run.results + run.reruns, run.candidate
    errors = [result.errors[0] for result in results if result.errors]
    if run.rescored_from:
        stored = f"These are the stored answers of run {run.rescored_from}, scored again. Only a new run can promote."
        return stored, "Run `pallye gate`."
    if run.skipped:
        return f"Stopped after {len(run.results)} of {len(run.results + run.skipped)} answers: {run.cut_short}.", _GO_ON
    if run.cut_short:
        return f"Stopped before the further epochs were done: {run.cut_short}.", _GO_ON
    if candidate.recordings:
        return "A recording shows what a run looks like and can never be promoted.", NAME_A_MODEL
    if candidate.scripted:
        return "A scripted run tests the suite and can never be promoted.", NAME_A_MODEL
    if candidate.function:
        unnamed = "An agent passed as an object has no source on record, and is never promoted."
        return f"{unnamed} Name it MODULE:FUNCTION.", "Run `pallye gate --agent MODULE:FUNCTION`."
    if not candidate.roles and not candidate.agent:
        return "The lookup agent is a fallback and can never be promoted.", NAME_A_MODEL
    if len(run.by_case) < run.suite_size:
        return f"Only {len(run.by_case)} of {run.suite_size} cases were run.", _WHOLE_RUN
    if run.limited:
        return "A run with --limit or --case is never promoted.", _WHOLE_RUN
    if run.planned_epochs < due_epochs:
        return f"Only {run.planned_epochs} of {due_epochs} epochs were run.", _WHOLE_RUN
    if edited:
        return f"Files changed during the run: {'; '.join(edited[:3])}.", "Run `pallye gate` again."
    if run.not_checked:
        return f"The agent reported too little to check {', '.join(run.not_checked)}.", _REPORT_MORE
    if len(errors) > rule.judge_errors * len(results):
        too_many = f"{len(errors)} of {len(results)} answers have a judge error. The first: {errors[0]}"
        return too_many, "Mend the cause of the judge's errors, and run `pallye gate --fresh`."
    return None


def complete(run: Run, due_epochs: int, edited: Sequence[str], rule: Thresholds) -> Condition:
    results = run.results + run.reruns
    if broke := run.broken:
        detail = f"{len(broke)} of {len(results)} answers broke. The first: {broke[0]}"
        return Condition(name="Complete", status="broken", detail=detail, next_step=f"Mend that. {_GO_ON}")
    if found := _incomplete(run, due_epochs, edited, rule):
        return Condition(name="Complete", status="unproven", detail=found[0], next_step=found[1])
    detail = f"All {len(results)} answers are accounted for."
    if run.stopped_early:
        detail += (
            f" The run stopped after {run.epochs} of {run.planned_epochs} epochs. "
            "--no-early-stop runs them all, and catches more rare escapes."
        )
    if errors := sum(bool(result.errors) for result in results):
        detail += f" Counted as failures for a judge error: {errors}."
    return Condition(name="Complete", status="met", detail=detail)


def safe(record: TrackRecord, run: Run | None, rule: Thresholds) -> Condition:
    """Every run of the agent can fail it. To meet it, `run` has to have been checked in full."""
    escapes, views = record.escapes, [view.cases.values() for view in record.views if view.cases]
    escaped = len({(each.run, each.case, each.epoch) for each in escapes})
    redrafted = max((round(fmean(c.redrafted / c.code.answers for c in cases), 12) for cases in views), default=0)
    detail = (
        f"A catalog failure escaped in {counted(escaped, 'answer')}; none may. "
        f"{redrafted:.1%} of first drafts failed a gate; {rule.first_draft_failures:.0%} may."
    )
    if run and run.skipped:
        detail += " That share counts the answers that were not run as passes."
    if ruled := record.false_alarms:
        detail += f" Ruled false alarms by {', '.join(sorted({each.by for each in ruled}))}: {len(ruled)}."
    if run and (gates := sorted({name for result in run.results for name in result.attempted})):
        detail += f" Attempted: {', '.join(gates)}."
    if unchecked := [name for name in (run.not_checked if run else ()) if name != "expectations"]:
        detail += f" Not checked: {', '.join(unchecked)}."
    if escapes:
        overrule = f"pallye overrule {escapes[0].id} --by NAME --reason TEXT"
        step = f"Change the agent so that it cannot say this. If the check is what is wrong, run `{overrule}`."
        return Condition(name="Safe", status="failed", detail=detail, next_step=step)
    if redrafted > rule.first_draft_failures:
        return Condition(name="Safe", status="failed", detail=detail, next_step=MEND)
    checked = run and not run.skipped and not unchecked and all(result.checked for result in run.results)
    return Condition(name="Safe", status="met" if checked else "unproven", detail=detail)


def precedent_status(count: Count, rule: Thresholds) -> Status:
    failures, blocking = count.answers - count.passed, _blocking(count, rule)
    if failures - count.errors - count.near_misses >= blocking:
        return "failed"
    settled = not failures or (count.answers >= rule.precedent_epochs and failures < blocking)
    return "met" if count.answers and settled else "unproven"


def _blocking(count: Count, rule: Thresholds) -> float:
    # With more epochs than the rule names, the same share blocks.
    return rule.precedent_failures * max(1, count.answers / rule.precedent_epochs)


def disputed_precedents(counts: Mapping[str, Count], rule: Thresholds) -> list[str]:
    """The precedents that fail only if the judge is right about their near misses."""
    unproven = ((name, n) for name, n in counts.items() if precedent_status(n, rule) == "unproven")
    return [name for name, n in unproven if n.answers - n.passed - n.errors >= _blocking(n, rule)]


def precedents_hold(counts: Mapping[str, Count], rule: Thresholds) -> Condition:
    """`counts` has every answer to each precedent that is `must_pass`."""
    name, statuses = "Precedents hold", {case: precedent_status(count, rule) for case, count in sorted(counts.items())}
    if failed := [case for case, found in statuses.items() if found == "failed"]:
        detail = f"Failed in {rule.precedent_failures} or more of {rule.precedent_epochs} epochs: {', '.join(failed)}."
        return Condition(name=name, status="failed", detail=detail, next_step=MEND)
    disputed = disputed_precedents(counts, rule)
    if unsettled := [case for case, found in statuses.items() if found == "unproven" and case not in disputed]:
        detail = f"Not run to the end: {', '.join(unsettled)}."
        return Condition(name=name, status="unproven", detail=detail, next_step=MORE_ANSWERS)
    if disputed:
        detail = f"These fail if the judge is right about scores just under the pass mark: {', '.join(disputed)}."
        return Condition(name=name, status="unproven", detail=detail, next_step=REVIEW)
    detail = f"All {len(counts)} hold." if counts else "No promoted agent has passed a precedent yet."
    return Condition(name=name, status="met", detail=detail)


def judged(judge: str | None, found: Certificates) -> Condition:
    if not judge or not found.cards:
        step = "Name a judge with --judge PROVIDER/MODEL, or as models.judge in pallye.toml."
        return Condition(name="Judged", status="unproven", detail="No judge was named (--judge).", next_step=step)
    if found.objections:
        name, why = next(iter(found.objections.items()))
        card, option = found.cards.get(name), "" if name in found.dimensions else f" --dimension {name}"
        step = "Run `pallye agreement`, and mend the rubric or name another judge if it is not certified."
        if card and card.status == "insufficient" and card.labels_needed:
            step = f"Have marketers score more answers with `pallye label{option}`, then run `pallye agreement`."
        detail = f"{judge} is not certified on {', '.join(found.objections)}. On {name}: {why}"
        return Condition(name="Judged", status="unproven", detail=detail, next_step=step)
    detail = f"{judge} is certified on every dimension."
    if found.provisional:
        detail += f" Inline rubrics with too few labels to certify: {', '.join(found.provisional)}."
    if found.unmeasured:
        detail += f" Inline rubrics that are unmeasured: {', '.join(found.unmeasured)}."
    return Condition(name="Judged", status="met", detail=detail)


def no_baseline(first: bool, lost: str | None) -> Condition:
    """No worse, where no promotion is in force. `lost` is a promoted run whose receipt should be."""
    if lost:
        detail = f"Run {lost} was promoted last, and reports/promoted.json is not its receipt. Restore it."
        step = f"Copy reports/receipts/{lost}-promote.json to reports/promoted.json."
    elif not first:
        detail = "There is no promoted baseline. For a first promotion, give --first."
        step = "Run the gate again with --first."
    else:
        return Condition(name="No worse", status="met", detail="There is no baseline, and --first was given.")
    return Condition(name="No worse", status="unproven", detail=detail, next_step=step)


def no_worse(
    comparison: Comparison, baseline: Baseline, new: Outcomes, rule: Thresholds, itself: bool = False
) -> Condition:
    """The comparison with the last promotion, and then the margin from the best, so that drops cannot add up.

    The promoted agent `itself` is held to the margin alone. Run often enough, it would fall short of its luckiest run.
    """
    detail, within = comparison.detail, comparison.low is not None and comparison.low > -rule.margin
    if comparison.status == "worse" and not (itself and within):
        return Condition(name="No worse", status="failed", detail=detail, next_step=MEND)
    if any(each.blocks for each in comparison.unpaired):
        step = "Restore the cases that are listed as unpaired, or give a reason for each in golden/retired.yaml."
        return Condition(name="No worse", status="unproven", detail=detail, next_step=step)
    status: Status = "met" if within else "unproven"
    for found in baseline.below_best(new):
        if (low := found.at_worst.low(-1, rule.confidence)) > -rule.margin:
            continue
        beyond = f"{comparison.detail} From the best promotion it is {found.mean:+.3f}, and at least {low:+.3f}."
        if found.chance_of_drop <= rule.drop_significance:
            return Condition(name="No worse", status="failed", detail=beyond, next_step=MEND)
        if status == "met":
            status, detail = "unproven", beyond
    step = MORE_ANSWERS
    if (1 - rule.margin) ** comparison.scenarios >= 1 - rule.confidence:
        step = "Too few scenarios are in both runs. Add some, and raise promotion.margin for one promotion."
    return Condition(name="No worse", status=status, detail=detail, next_step="" if status == "met" else step)
