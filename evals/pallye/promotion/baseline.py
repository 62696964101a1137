"""The promotions that a candidate is held to: the last, the best, and the last that people checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from pallye.promotion.comparison import AS_JUDGED, IN_CODE, PairedDifference, is_same_case, pairs_of
from pallye.promotion.outcomes import Count, Outcomes
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.settings import Thresholds

# A near miss always costs something, or a drop that shows only in near misses could not be seen.
_MOST_CREDIT = 0.8


class Reviewed(Strict):
    """A promoted run whose answers people checked."""

    run: str
    agent: str
    # Of its answers that pass in code, the share that people pass.
    rate: float
    outcomes: Outcomes


@dataclass(frozen=True)
class Baseline:
    last: Outcomes
    best: Outcomes
    reviewed: Reviewed | None
    # Why that review can vouch for no other candidate, if it cannot.
    doubt: str | None = None

    def below_best(self, new: Outcomes) -> Iterator[PairedDifference]:
        """The difference from the best promotion: on the checks in code, and as judged if the judge is the same."""
        for count in (IN_CODE, AS_JUDGED) if self.best.has_judge_of(new) else (IN_CODE,):
            if pairs := pairs_of(self.best, new, count):
                yield PairedDifference.of(pairs.values(), self.last.near_miss_credit)

    def why_no_review(self, new: Outcomes) -> str | None:
        """Why no review by people can vouch for this candidate, however it scores."""
        if self.reviewed is None:
            return "People have checked no promoted agent"
        if self.doubt or self.reviewed.outcomes.has_judge_of(new):
            return self.doubt
        return f"The judge, its prompt or a rubric has changed since people checked run {self.reviewed.run}"

    def why_review(self, new: Outcomes, low_in_code: float, rule: Thresholds) -> str | None:
        """Why people's review of an earlier promotion does not hold for this candidate, or None if it does."""
        if (why := self.why_no_review(new)) or self.reviewed is None:
            return why
        run, checked = self.reviewed.run, self.reviewed.outcomes
        if low_in_code * self.reviewed.rate < rule.pass_rate:
            return f"At the rate at which people passed run {run}, too few answers pass in code"
        # Failures in code are certain and are counted above, so this is about the answers that the judge scored.
        old = {n: count for n, case in checked.cases.items() if (count := case.epochs.judged).answers}
        now = {n: count for n, case in new.cases.items() if (count := case.epochs.judged).answers}
        paired = {n for n in old.keys() & now.keys() if is_same_case(checked.cases[n], new.cases[n])}
        if 2 * len(paired) <= len(now):
            return f"Most cases are new since people checked run {run}"
        # A case that people's run did not have is held to that run's mean.
        mean = sum(old.values(), Count()) if len(paired) < len(now) else Count()
        pairs = [(new.cases[n].scenario or n, old[n] if n in paired else mean, count) for n, count in now.items()]
        # The credit quiets a harsh judge's noise, and can hide a drop under one whose near misses are right.
        found, plain = (PairedDifference.of(pairs, credit) for credit in (checked.near_miss_credit, 0))
        if (p_drop := min(each.chance_of_drop for each in (found, plain))) <= rule.review_significance:
            return f"The judge scores it lower than run {run}, which people checked (p = {p_drop:.2g})"
        if found.at_worst.low(-1, rule.confidence) <= -rule.margin:
            return f"The judge's scores cannot show that it is as good as run {run}, which people checked"
        return None


def _credit(outcomes: Outcomes, rate: float) -> float:
    """The worth of a near miss at which the judge's pass rate is the people's."""
    judged = [count for case in outcomes.cases.values() if (count := case.epochs.judged).answers]
    if not any(count.near_misses for count in judged):
        return 0
    lacking = rate - fmean(count.score for count in judged)
    return round(min(_MOST_CREDIT, max(0, lacking / fmean(c.near_misses / c.answers for c in judged))), 2)


def _best(before: Baseline | None, new: Outcomes, rule: Thresholds) -> Outcomes:
    """It moves only to a run that is significantly better. The highest of many would mostly be the luckiest."""
    if before is None:
        return new
    best, same_judge = before.best, before.best.has_judge_of(new)
    pairs = pairs_of(new, best, AS_JUDGED if same_judge else IN_CODE)
    gain = PairedDifference.of(pairs.values(), before.last.near_miss_credit) if pairs else None
    if gain is None or gain.chance_of_drop <= rule.drop_significance:
        return new
    # Under another judge, only its counts in code still compare.
    kept = {
        name: best.cases[name] if same_judge else new.cases[name].model_copy(update={"in_code": best.cases[name].code})
        for name in pairs
    }
    return new.model_copy(update={"cases": new.cases | kept})


def _is_fuller_run(before: Baseline | None, agent: str, new: Outcomes) -> bool:
    """Whether the best promotion is this agent's own, on fewer epochs. Its luck would otherwise stay the bar."""
    if not (
        before and (first := before.reviewed) and first.agent == agent and first.outcomes.cases == before.best.cases
    ):
        return False
    return min(c.code.answers for c in before.best.cases.values()) < min(c.code.answers for c in new.cases.values())


def after_promotion(
    before: Baseline | None, run: str, agent: str, new: Outcomes, rate: float | None, rule: Thresholds
) -> Baseline:
    """The baseline once this run is promoted. `rate` is people's, if they decided."""
    reviewed = before.reviewed if before else None
    if rate is not None:
        credited = new.model_copy(update={"near_miss_credit": _credit(new, rate)})
        reviewed = Reviewed(run=run, agent=agent, rate=round(rate, 4), outcomes=credited)
    last = new.model_copy(update={"near_miss_credit": reviewed.outcomes.near_miss_credit if reviewed else 0})
    return Baseline(last, new if _is_fuller_run(before, agent, new) else _best(before, new, rule), reviewed)
