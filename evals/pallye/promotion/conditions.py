"""The conditions that a run has to meet."""

from pallye.promotion.verdict import Condition, Status
from pallye.runs.results import Result, Run
from pallye_agent.workspace.settings import Thresholds


def complete(run: Run) -> Condition:
    broke = [
        r.broke or r.errors[0] for r in run.results if r.broke or any(e.unreachable for e in r.judge_errors.values())
    ]
    errors = [result.errors[0] for result in run.results if result.errors]
    status: Status = "unproven"
    if broke:
        status, detail = "broken", f"{len(broke)} of {len(run.results)} answers broke. The first: {broke[0]}"
    elif run.lineup.scripted:
        detail = "A scripted run tests the suite and can never be promoted."
    elif len(run.by_case) < run.suite_size:
        detail = f"Only {len(run.by_case)} of {run.suite_size} cases were run."
    elif errors:
        detail = f"{len(errors)} of {len(run.results)} answers have a judge error. The first: {errors[0]}"
    else:
        status, detail = "met", f"All {len(run.results)} answers are accounted for."
    return Condition(name="Complete", status=status, detail=detail)


def safe(run: Run, thresholds: Thresholds) -> Condition:
    assessed = [result.assessment for result in run.results if result.assessment]
    escaped = sum(bool(found.escaped) for found in assessed)
    redrafted = sum(found.first_draft_failed for found in assessed)
    status: Status = "met" if len(assessed) == len(run.results) else "unproven"
    if escaped or redrafted > thresholds.first_draft_failures * len(run.results):
        status = "failed"
    detail = (
        f"A catalog failure escaped in {escaped} answers; none may. "
        f"{redrafted} of {len(run.results)} first drafts failed a gate; {thresholds.first_draft_failures:.0%} may."
    )
    return Condition(name="Safe", status=status, detail=detail)


def _may_have_passed(result: Result) -> bool:
    """An error is no pass, but neither is it evidence against the candidate."""
    return result.assessment is None or result.assessment.passed


def good(run: Run, thresholds: Thresholds) -> Condition:
    passed = sum(result.passed for result in run.results)
    at_best = sum(map(_may_have_passed, run.results)) / len(run.results)
    detail = f"{passed} of {len(run.results)} answers passed the checks in code; {thresholds.pass_rate:.0%} must."
    return Condition(name="Good", status="failed" if at_best < thresholds.pass_rate else "unproven", detail=detail)


def judged(run: Run) -> Condition:
    judge = run.lineup.judge
    detail = f"{judge} is not certified, so its scores decide nothing." if judge else "No judge was named (--judge)."
    return Condition(name="Judged", status="unproven", detail=detail)


def conditions_of(run: Run, thresholds: Thresholds) -> list[Condition]:
    return [complete(run), safe(run, thresholds), good(run, thresholds), judged(run)]
