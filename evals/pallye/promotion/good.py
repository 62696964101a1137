"""The condition Good. Code counts every answer, and people or their earlier review vouch for the rest."""

from math import comb
from statistics import fmean

from pallye.promotion.answer_review import Votes
from pallye.promotion.baseline import Baseline
from pallye.promotion.outcomes import Outcomes
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import MEND, NOT_EVALUATED, REVIEW, Condition, Status, deciding
from pallye.suite.case import Split
from pallye_agent.workspace.settings import Thresholds

_SPLITS: dict[str, Split | None] = {"all answers": None, "the holdout's answers": "holdout"}
# A harsh judge that certifies can score a fifth of a good agent's answers far too low, and not most of them.
_BEYOND_DOUBT = 0.5


def _condition(status: Status, detail: str, next_step: str = "") -> Condition:
    return Condition(name="Good", status=status, detail=detail, next_step=next_step)


def _why_unattainable(outcomes: Outcomes, rule: Thresholds) -> str | None:
    """Why the pass rate cannot be met, even if every error and every answer not yet run had been a pass."""
    for name, split in _SPLITS.items():
        counts = [case.code for case in outcomes.cases.values() if split in (None, case.split)]
        if counts and (best := round(fmean([count.at_best for count in counts]), 12)) < rule.pass_rate:
            return f"At best {best:.1%} of {name} could pass; {rule.pass_rate:.0%} must."
    best = fmean([case.epochs.at_best for case in outcomes.cases.values()]) if outcomes.cases else 1
    if best < min(rule.pass_rate, _BEYOND_DOUBT):
        return f"{1 - best:.1%} of all answers fail in code, or by two points or more with the judge."
    return None


def could_be_good(record: TrackRecord, rule: Thresholds) -> Condition:
    """The condition for an unfinished run, which can fail it but not meet it."""
    cause = next(filter(None, (_why_unattainable(view, rule) for view in record.views)), None)
    return _condition("failed", cause, MEND) if cause else _condition("unproven", NOT_EVALUATED)


def _pass_rates(outcomes: Outcomes) -> str:
    counts = [case.epochs for case in outcomes.cases.values()]
    k = min(count.answers for count in counts)
    every_time = fmean([comb(round(count.passed), k) / comb(count.answers, k) for count in counts])
    by = "the checks in code and the judge" if outcomes.judge else "the checks in code"
    return f"{fmean([count.score for count in counts]):.1%} of answers passed {by} (pass^{k} {every_time:.1%})."


def _in_code(outcomes: Outcomes, rule: Thresholds) -> tuple[Condition, float]:
    """The condition on the checks in code, and the lower bound of their pass rate."""
    code, holdout = outcomes.code_scores(), outcomes.code_scores("holdout")
    if code is None:
        return _condition("unproven", "No case was run."), 0
    if cause := _why_unattainable(outcomes, rule):
        return _condition("failed", f"{_pass_rates(outcomes)} {cause}", MEND), 0
    low = code.low(0, rule.confidence)
    detail = (
        f"{_pass_rates(outcomes)} In code, the lower bound is {low:.1%} and the holdout's mean "
        f"{f'{holdout.mean:.1%}' if holdout else 'unknown'}; both must reach {rule.pass_rate:.0%}."
    )
    if low >= rule.pass_rate and holdout and holdout.mean >= rule.pass_rate:
        return _condition("met", detail), low
    too_few = not holdout or code.mean == 1
    return _condition("unproven", detail, "Add cases in new scenarios, to the holdout too." if too_few else MEND), low


def good(
    record: TrackRecord, votes: Votes, baseline: Baseline | None, rule: Thresholds, at_look: Thresholds
) -> Condition:
    """The run's figures are held to `at_look`. People's verdicts have looks of their own, and are held to `rule`."""
    found, outcomes = [_in_code(view, at_look) for view in record.views], record.outcomes
    if unmet := deciding([condition for condition, _ in found]):
        return unmet
    detail, low = found[0][0].detail, min(low for _, low in found)
    if not outcomes.judge:
        return _condition("met", detail)

    said = f"People passed {votes.passed} of {len(votes.given)} that were drawn at random"
    if (status := votes.status(outcomes, rule)) == "met":
        return _condition("met", f"{detail} {said}, which shows {rule.pass_rate:.0%} or more.")
    if status != "open" and votes.given:
        shows = "is too few" if status == "failed" else f"cannot show {rule.pass_rate:.0%} with those that fail in code"
        mend = "Turn the answers that people refused into cases with `pallye precedents`, and change the agent."
        refused = any(vote is False for _, vote in votes.given)
        return _condition(status, f"{detail} {said}, which {shows}.", mend if refused else MEND)
    if votes.asked or votes.are_against(rule):
        unsure = sum(vote is None for _, vote in votes.given)
        why: str | None = f"People have passed {votes.passed} of {len(votes.given)}, out of at most {votes.size}" + (
            f", and could not tell on {unsure}, which another rater can settle" if unsure else ""
        )
    else:
        unchecked = "People have not checked this agent's answers"
        why = baseline.why_review(outcomes, low, at_look) if baseline else unchecked
    if why and status != "open":
        return _condition("unproven", f"{detail} {why}, and {votes.size} passes would not be enough.", MEND)
    if why:
        return _condition("unproven", f"{detail} {why}.", REVIEW)
    return _condition("met", f"{detail} The judge scores it as high as the last promotion that people checked.")
