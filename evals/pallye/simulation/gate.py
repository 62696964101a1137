"""The gate's own conditions on a made-up agent, with made-up people to review it when they are asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from uuid import uuid4

from pallye.promotion import conditions
from pallye.promotion.answer_review import Votes
from pallye.promotion.baseline import Baseline, after_promotion
from pallye.promotion.comparison import weigh
from pallye.promotion.good import good
from pallye.promotion.history import PastRun
from pallye.promotion.looks import plan_looks, why_go_on
from pallye.promotion.outcomes import Count, Outcomes
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import deciding
from pallye.simulation.agents import CASES, CASES_EACH, NAMES, MadeUpAgent, MadeUpRun, split_of
from pallye.stats.sampling import SequentialTest, stratified
from pallye_agent.workspace.settings import Settings, Thresholds

_SCENARIOS = {str(case // CASES_EACH): split_of(case) for case in range(CASES)}


def past_run(name: str, outcomes: Outcomes) -> PastRun:
    return PastRun(format=1, run=name, at=datetime.now(UTC), agent=name, whole=True, outcomes=outcomes)


def review(run: MadeUpRun, outcomes: Outcomes, rule: Thresholds, random: Random) -> Votes:
    """Have people go through the sample until it is settled."""
    passed = (case for case in range(CASES) if run.passes_code[case, 0])
    sample = stratified(passed, lambda case: (run.margin[case, 0] >= 0, split_of(case)), random)[: rule.review_answers]
    given = [(split_of(case), bool(run.people_pass[case, 0])) for case in sample]
    looks = SequentialTest.sizes(rule.review_answers, len(given))
    # Nothing can change but at a look, or after a failure.
    steps = (Votes(len(given), given[:n], True) for n in range(1, len(given)) if n in looks or not given[n - 1][1])
    in_code = outcomes.code_scores(), outcomes.code_scores("holdout")
    settled = (votes for votes in steps if votes.status_beside(*in_code, rule) != "open")
    return next(settled, Votes(len(given), given, True))


@dataclass(frozen=True)
class GateAttempt:
    """One gate, and the review that it asked for, if any."""

    run: MadeUpRun
    record: TrackRecord
    votes: Votes
    promoted: bool
    labels: int
    epochs: int

    @property
    def unaided(self) -> bool:
        return self.promoted and not self.labels

    def baseline_after(self, before: Baseline | None, rule: Thresholds) -> Baseline:
        own = self.record.runs[-1].outcomes
        return after_promotion(before, "", uuid4().hex, own, self.votes.rate if self.votes.given else None, rule)


def precedent_counts(run: MadeUpRun, cases: Sequence[int], epochs: int, reviewed: bool = False) -> dict[str, Count]:
    """Every answer to these precedents. One that fails none of its first epochs is given no more."""
    if not cases:
        return {}
    first, whole = run.counts(slice(epochs)), run.counts(slice(None), reviewed)
    return {str(case): first[case] if first[case].score == 1 else whole[case] for case in cases}


def attempt(
    agent: MadeUpAgent,
    baseline: Baseline | None,
    settings: Settings,
    must_pass: Sequence[int] = (),
    before: GateAttempt | None = None,
    precedents: bool = False,
) -> GateAttempt:
    """Gate the agent, with a certified judge and no escape. `before` is its own last attempt, if this is a retry."""
    rule, planned, looks = settings.promotion, settings.eval.epochs, plan_looks(settings, _SCENARIOS)
    run = agent.run(max(planned, rule.precedent_epochs) if precedents else planned)
    earlier = before.record.runs if before else []
    votes, counts = before.votes if before else Votes(), precedent_counts(run, must_pass, planned)
    hold, near_misses = conditions.precedents_hold(counts, rule), 0
    for look in looks:
        current = past_run(str(len(earlier)), run.outcomes(look.epochs))
        record = TrackRecord(earlier, dict.fromkeys(NAMES), current)
        is_early = look is not looks[-1] and hold.status != "failed"
        if is_early and why_go_on(record, votes, baseline, look, rule):
            continue
        is_good, others = good(record, votes, baseline, rule, look.rule), []
        if baseline:
            comparison = weigh(baseline.last, record.outcomes, record.retired, look.rule)
            others.append(conditions.no_worse(comparison, baseline, record.outcomes, look.rule))
        if (first := deciding([hold, is_good, *others])) and first.awaits_people:
            if is_good.awaits_people:
                votes = review(run, record.outcomes, rule, Random(agent.suite.random.random()))
                is_good = good(record, votes, baseline, rule, look.rule)
            if disputed := conditions.disputed_precedents(counts, rule):
                ruled = precedent_counts(run, [int(name) for name in disputed], planned, reviewed=True)
                hold = conditions.precedents_hold(counts | ruled, rule)
                near_misses = sum(counts[name].near_misses for name in disputed)
            # After a review the gate is run again, and it goes on if people have left the pass rate open.
            if is_early and hold.status != "failed" and why_go_on(record, votes, baseline, look, rule):
                continue
        break
    promoted = deciding([hold, is_good, *others]) is None
    return GateAttempt(run, record, votes, promoted, len(votes.given) + near_misses, look.epochs)
