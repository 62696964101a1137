"""The stopping rule. A gate looks at its answers after the first epochs and after the last, and nowhere between.

Both looks are planned before any answer is given, and they share the chance of error.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from pallye.promotion import conditions
from pallye.promotion.answer_review import Votes
from pallye.promotion.baseline import Baseline
from pallye.promotion.comparison import weigh
from pallye.promotion.good import good
from pallye.promotion.outcomes import Outcomes
from pallye.promotion.track_record import TrackRecord
from pallye.suite.case import Split
from pallye_agent.workspace.settings import Settings, Thresholds

_FIRST_SHARE = 0.4
# Few answers show a drop less plainly, so at the first look a faint sign of one is reason enough to go on.
_SIGN_OF_A_DROP = 0.3


@dataclass(frozen=True)
class PlannedLook:
    epochs: int
    # The thresholds, with this look's share of the chance of error.
    rule: Thresholds


def plan_looks(settings: Settings, scenarios: Mapping[str, Split]) -> list[PlannedLook]:
    """The looks at a suite of these scenarios. If it is too small for any result to be clear, there is one."""
    rule, last = settings.promotion, settings.eval.epochs
    alpha, held_out = _FIRST_SHARE * (1 - rule.confidence), list(scenarios.values()).count("holdout")
    hardest = max(rule.pass_rate, 1 - rule.margin, 1 - rule.first_draft_failures)
    if rule.least_epochs >= last or max(hardest ** len(scenarios), rule.pass_rate**held_out) > alpha:
        return [PlannedLook(last, rule)]
    first = {"confidence": 1 - alpha, "review_significance": max(_SIGN_OF_A_DROP, rule.review_significance)}
    return [
        PlannedLook(rule.least_epochs, rule.model_copy(update=first)),
        PlannedLook(last, rule.model_copy(update={"confidence": rule.confidence + alpha})),
    ]


def _unclear_figure(outcomes: Outcomes, rule: Thresholds) -> str | None:
    """A figure whose bound does not clear its threshold. After the last epoch, none of these needs a bound."""
    # This also keeps a noisy run from becoming the baseline of every later swap.
    if not (passed := outcomes.scores()) or passed.low(0, rule.confidence) < rule.pass_rate:
        return f"the pass rate is not clearly {rule.pass_rate:.0%} or more"
    if not (held_out := outcomes.code_scores("holdout")) or held_out.low(0, rule.confidence) < rule.pass_rate:
        return f"the holdout's pass rate is not clearly {rule.pass_rate:.0%} or more"
    redrafted = outcomes.scores(score=lambda case: case.redrafted / case.code.answers)
    if not redrafted or redrafted.high(1, rule.confidence) > rule.first_draft_failures:
        return f"the share of first drafts that fail a gate is not clearly {rule.first_draft_failures:.0%} or less"
    return None


def why_go_on(
    record: TrackRecord, votes: Votes, baseline: Baseline | None, look: PlannedLook, rule: Thresholds
) -> str | None:
    """Why the other epochs are needed, or None if the first look is clear or only people can decide."""
    latest = [case.epochs for case in record.runs[-1].outcomes.cases.values()]
    if fmean(count.errors / count.answers for count in latest) > rule.judge_errors:
        return "too many answers have an error"
    if close := next(filter(None, (_unclear_figure(view, look.rule) for view in record.views)), None):
        return close
    if votes.status(record.outcomes, rule) == "failed":
        return None
    if baseline:
        comparison = weigh(baseline.last, record.on_suite, record.retired, look.rule)
        if conditions.no_worse(comparison, baseline, record.on_suite, look.rule).status != "met":
            return "it is not clearly as good as the baseline"
    if (is_good := good(record, votes, baseline, rule, look.rule)).status == "met":
        return None
    if not is_good.awaits_people:
        return "people's verdicts and the checks in code do not show the pass rate yet"
    is_for_people = votes.asked or votes.are_against(rule) or not baseline or baseline.why_no_review(record.outcomes)
    return None if is_for_people else "the judge's scores may be lower than the baseline's"
