"""Deciding on a run: each condition, the verdict and its receipt."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version

from pallye.promotion import conditions
from pallye.promotion.answer_review import AnswerReview, with_disputed, with_sample
from pallye.promotion.baseline import after_promotion
from pallye.promotion.comparison import Comparison, compare_outcomes
from pallye.promotion.evaluation import Evaluation
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.good import could_be_good, good
from pallye.promotion.history import EscapedClaim
from pallye.promotion.looks import why_go_on
from pallye.promotion.receipt import Receipt
from pallye.promotion.run import Run
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import MEND, MORE_ANSWERS, NOT_EVALUATED, Condition, deciding, verdict_of
from pallye.suite.candidate import NAME_A_MODEL, SAME_MODEL
from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.suite import Suite
from pallye_agent.contracts.progress import counted
from pallye_agent.contracts.record import MENDS
from pallye_agent.workspace.layout import Workspace

_MOST_NAMED = 5


@dataclass(frozen=True)
class Decision:
    """A verdict, with all that it rests on."""

    run: Run
    suite: Suite
    record: TrackRecord
    receipt: Receipt
    comparison: Comparison | None
    # Those of the agent's earlier runs too. The holdout's are hidden unless they were asked for.
    escapes: list[EscapedClaim]
    # Whether this run's own answers in the holdout may be shown.
    show_holdout: bool

    @property
    def shown(self) -> list[tuple[Case, list[Result]]]:
        """The cases that a report may name, each with every answer that it got."""
        cases = ((self.suite.case(name), results) for name, results in self.run.by_case.items())
        return [
            (case, results + [result for result in self.run.reruns if result.case == case.id])
            for case, results in cases
            if self.show_holdout or case.split == "tune"
        ]


def _with_sample(evaluation: Evaluation, run: Run, record: TrackRecord) -> TrackRecord:
    """The record with a sample for people, in case it is needed. One that has shown enough is left as it is."""
    rule = evaluation.settings.promotion
    if not (run.whole and run.judge_version and evaluation.on_record):
        return record
    if record.votes.status(record.outcomes, rule) == "met":
        return record
    begun, seed = [*record.sample, *record.labelled_for_certificate], evaluation.fingerprint.agent_id
    review = with_sample(record.review, begun, run, seed, evaluation.suite, rule.review_answers)
    return replace(record, review=review)


def _no_worse(
    evaluation: Evaluation, run: Run, record: TrackRecord, show_holdout: bool
) -> tuple[Condition, Comparison | None]:
    promoted, rule = evaluation.promoted, evaluation.look_at(run).rule
    later = [r.run for r in evaluation.receipts if r.verdict == "promote" and (not promoted or r.at > promoted.at)]
    if not promoted or later:
        return conditions.no_baseline(evaluation.options.first, later[-1] if later else None), None
    if run.skipped or run.out_of_reach:
        return Condition(name="No worse", status="unproven", detail=NOT_EVALUATED), None
    itself = promoted.fingerprint.agent_id == evaluation.fingerprint.agent_id
    comparison = compare_outcomes(promoted.outcomes, record.on_suite, record.retired, rule, show_holdout, itself)
    return conditions.no_worse(comparison, promoted.as_baseline, record.on_suite, rule, itself), comparison


def _edited(evaluation: Evaluation) -> list[str]:
    then = evaluation.fingerprint
    now = fingerprint(Workspace(evaluation.workspace.root), evaluation.candidate, then.served)
    return changes(then.agent | then.suite, now.agent | now.suite)


def _review_to_keep(
    evaluation: Evaluation, run: Run, record: TrackRecord, checked: dict[str, Condition]
) -> AnswerReview:
    """The review as it stands after this decision. People are asked only by a gate that lacks nothing else."""
    rule, stored, first = evaluation.settings.promotion, evaluation.record.review, deciding(list(checked.values()))
    asking = evaluation.options.gating and first is not None and first.awaits_people
    settled = record.votes.status(record.outcomes, rule) in ("met", "failed")
    review = record.review if settled or (asking and checked["Good"].awaits_people) else stored
    if not asking:
        return review
    disputed = conditions.disputed_precedents({name: record.precedent(name) for name in evaluation.must_pass}, rule)
    return with_disputed(review, run, disputed, evaluation.suite)


def _next_step(evaluation: Evaluation, first: Condition | None, pending: int) -> str:
    candidate, gating = evaluation.candidate, evaluation.options.gating
    if not (candidate.roles or candidate.agent) or candidate.scripted:
        return f"Try a real model. {NAME_A_MODEL}"
    if first is None:
        return (
            "Commit reports/ and golden/ along with the change."
            if gating
            else "Run `pallye gate` with the same options, to promote it."
        )
    if first.name == "Safe" and not evaluation.on_record:
        # Its escapes are in no history, so they cannot be overruled.
        return MEND
    if not first.awaits_people:
        return first.next_step or "Run `pallye gate`."
    if not gating:
        return "Run `pallye gate` with the same options. It draws the answers for people to look at."
    return first.next_step if pending else MORE_ANSWERS


def _notes(evaluation: Evaluation, run: Run, record: TrackRecord, escapes: list[EscapedClaim]) -> Iterator[str]:
    certified, dimensions = evaluation.certificates.certified, evaluation.certificates.dimensions
    turns = (turn for result in run.results for turn in result.turns)
    stops = Counter(stop for turn in turns for stop in (turn.fallback, *turn.missing.values()) if stop in MENDS)
    yield from (f"{counted(times, 'time')}, {MENDS[stop]}." for stop, times in stops.items() if stop)
    if evaluation.candidate.judges_itself:
        yield SAME_MODEL
    if len(certified) < len(dimensions):
        yield (
            f"The judge's scores count on {len(certified)} of {len(dimensions)} dimensions, those on which it "
            "is certified. `pallye agreement` measures it."
        )
    if evaluation.options.first and evaluation.promoted:
        yield "--first has no effect, because there is a baseline."
    if run.reused:
        yield f"The answers to {counted(len(run.reused), 'case')} are those of run {run.reused_from}, and count once."
    earlier = Counter[str]()
    for past in record.earlier:
        counts = (case.code for name, case in past.outcomes.cases.items() if record.counted.get((past.run, name)))
        earlier += Counter({past.run: sum(count.answers - count.errors for count in counts)})
    if earlier:
        answers = counted(earlier.total(), "answer")
        yield f"The conditions also count {answers} from {counted(len(earlier), 'earlier run')} of this agent."
    gone = {name: case for name, case in record.outcomes.cases.items() if name not in record.versions}
    if failing := [name.replace("@", " (version ") + ")" for name, case in gone.items() if case.epochs.score < 1]:
        yield (
            f"Failures stand in {counted(len(failing), 'case')} removed or edited since, until golden/retired.yaml "
            f"gives a reason: {', '.join(failing[:_MOST_NAMED])}."
        )
    if retested := {result.case for result in run.reruns}.intersection(run.retested):
        yield f"Further epochs were run on {counted(len(retested), 'case')} that failed for a recent candidate."
    for each in list({each.id: each for each in escapes}.values())[:_MOST_NAMED]:
        yield f"Escape {each.id}: {each.failure} in {each.case}, run {each.run}: {each.claim[:200]}"
    for name, count in run.not_checked.items():
        needs = sorted({field for r in run.results for field in r.not_checked.get(name, ())})
        yield f"Not checked in {counted(count, 'answer')}: {name}. The agent did not report {', '.join(needs)}."


def why_unsettled(evaluation: Evaluation, run: Run) -> str | None:
    """Why a run that has reached its first look needs the other epochs, or None if it can be decided now."""
    record, rule = _with_sample(evaluation, run, evaluation.record_with(run)), evaluation.settings.promotion
    precedents = conditions.precedents_hold({name: record.precedent(name) for name in evaluation.must_pass}, rule)
    if record.escapes or precedents.status == "failed":
        return None
    return why_go_on(record, record.votes, evaluation.baseline, evaluation.look_at(run), rule)


def decide(evaluation: Evaluation, run: Run) -> Decision:
    """Evaluate each condition on this run and the agent's earlier ones, and make the receipt."""
    rule, options, promoted = evaluation.settings.promotion, evaluation.options, evaluation.promoted
    baseline, edited, show_holdout = evaluation.baseline, _edited(evaluation), options.show_holdout
    named = {case.id for case in evaluation.cases} if options.cases else set[str]()
    record = _with_sample(evaluation, run, evaluation.record_with(run))
    no_worse, comparison = _no_worse(evaluation, run, record, show_holdout)
    at_look = evaluation.look_at(run).rule
    checked = [
        conditions.complete(run, evaluation.settings.eval.epochs, edited, rule),
        conditions.safe(record, run, rule),
        conditions.precedents_hold({name: record.precedent(name) for name in evaluation.must_pass}, rule),
        could_be_good(record, rule) if run.skipped else good(record, record.votes, baseline, rule, at_look),
        conditions.judged(evaluation.candidate.judge, evaluation.certificates),
        no_worse,
    ]
    verdict, outcomes, must_pass, after = verdict_of(checked), run.outcomes(), set(evaluation.must_pass), None
    if verdict == "promote":
        by_people = record.votes.rate if record.votes.status(record.outcomes, rule) == "met" else None
        after = after_promotion(baseline, evaluation.name, evaluation.fingerprint.agent_id, outcomes, by_people, rule)
        precedents = (case.id for case in evaluation.cases if case.precedent)
        must_pass |= {name for name in precedents if conditions.precedent_status(record.precedent(name), rule) == "met"}
    record = replace(record, review=_review_to_keep(evaluation, run, record, {each.name: each for each in checked}))
    review = record.review_summary(rule)
    escapes = [each.shown(show_holdout or each.case in named) for each in record.escapes]
    receipt = Receipt(
        format=1,
        run=evaluation.name,
        origin=run.origin,
        # Answers that were given while files changed are never decided on again.
        inputs=None if edited else evaluation.inputs(evaluation.cases),
        at=datetime.now(UTC),
        pallye=version("pallye"),
        verdict=verdict,
        next_step=_next_step(evaluation, deciding(checked), len(review.pending) if review else 0),
        conditions=checked,
        notes=[*_notes(evaluation, run, record, escapes), *(comparison.notes if comparison else [])],
        agent=evaluation.candidate.agent,
        models=evaluation.candidate.names,
        baseline=promoted.run if promoted else None,
        must_pass=sorted(must_pass),
        cards=evaluation.certificates.cards,
        fingerprint=evaluation.fingerprint,
        outcomes=after.last if after else outcomes,
        earlier_runs=[past.run for past in record.earlier],
        review=review,
        false_alarms=record.false_alarms,
        best=after.best if after else None,
        reviewed=after.reviewed if after else None,
        not_checked=run.not_checked,
        whole=run.whole,
        weight=evaluation.complexity,
    )
    return Decision(run, evaluation.suite, record, receipt, comparison, escapes, show_holdout or bool(named))
