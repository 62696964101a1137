"""One evaluation of a candidate: what it is held to, and the verdict on its run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from pallye.calibration.scores import open_calibrations
from pallye.promotion import conditions
from pallye.promotion.comparison import Comparison, compare_outcomes, read_retired
from pallye.promotion.complexity import measure_complexity
from pallye.promotion.conditions import Condition, verdict_of
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.receipt import Receipt, past_receipts, read_promoted
from pallye.promotion.run import Run, outcomes_of
from pallye.suite.candidate import SAME_MODEL, Candidate
from pallye.suite.case import Case
from pallye.suite.result import Result
from pallye.suite.suite import Suite, load_suite
from pallye_agent.contracts.progress import counted
from pallye_agent.core.agent import Agent
from pallye_agent.workspace.files import run_name
from pallye_agent.workspace.layout import Workspace


@dataclass(frozen=True)
class RunOptions:
    limit: int | None = None
    # The IDs of cases or scenarios. None of them means every case.
    cases: Sequence[str] = ()
    epochs: int | None = None
    first: bool = False
    show_holdout: bool = False
    budget: int | None = None
    fresh: bool = False
    early_stop: bool = False
    # A finished run whose answers are used in place of the agent's.
    rescore: str | None = None


@dataclass(frozen=True)
class Decision:
    """A verdict, with all that it rests on."""

    run: Run
    suite: Suite
    receipt: Receipt
    comparison: Comparison | None
    show_holdout: bool
    # The run that it is compared with, if its answers are at hand.
    baseline: Run | None = None

    @property
    def shown(self) -> list[tuple[Case, list[Result]]]:
        """The cases that a report may name, each with every answer that it got."""
        cases = ((self.suite.case(name), results) for name, results in self.run.by_case.items())
        return [
            (case, results + [result for result in self.run.reruns if result.case == case.id])
            for case, results in cases
            if self.show_holdout or case.split == "tune"
        ]


class Evaluation:
    """A candidate with its suite, baseline and judge. Every file is read here, so a bad one costs no model call."""

    def __init__(self, workspace: Workspace, candidate: Candidate, options: RunOptions) -> None:
        self.workspace, self.candidate, self.options, self.settings = workspace, candidate, options, workspace.settings
        self.name, self.fingerprint = run_name(), fingerprint(workspace, candidate)
        self.suite, self.agent = load_suite(workspace), Agent.load(workspace)
        self.cases = self.suite.chosen(options.cases, candidate.recordings)[: options.limit]
        # The lookup agent and a script give the same answer every time.
        varies = candidate.agent or (candidate.roles and not candidate.scripted)
        self.epochs = options.epochs or (self.settings.eval.epochs if varies else 1)
        self.baseline, self.past = read_promoted(workspace), past_receipts(workspace)
        self.retired, self.complexity = read_retired(workspace), measure_complexity(workspace, self.suite)
        calibrations = open_calibrations(workspace, candidate.judge) if candidate.judge else {}
        self.cards = {name: each.card() for name, each in calibrations.items() if name in self.suite.dimensions}
        self.certified = {
            name: self.suite.rubrics[name] for name, card in self.cards.items() if card.status == "certified"
        }
        # One that has left the suite is the comparison's business.
        self.must_pass = [case for case in self.suite.cases if self.baseline and case.id in self.baseline.must_pass]

    @property
    def folder(self) -> Path:
        return self.workspace.runs / self.name

    def mark_certified(self, results: Iterable[Result]) -> list[Result]:
        """The results with the judge's scores counting where it is certified."""
        return [result.model_copy(update={"certified": self.certified}) for result in results]

    def reruns_due(self, results: Sequence[Result]) -> tuple[range, list[Case]]:
        """The further epochs, and the precedents that need them. A broken run needs none."""
        failed = {result.case for result in self.mark_certified(results) if not result.passed}
        doubtful = [] if any(r.broke for r in results) else [case for case in self.must_pass if case.id in failed]
        return range(self.epochs + 1, self.settings.promotion.precedent_epochs + 1), doubtful

    def run_of(self, results: Iterable[Result], reruns: Iterable[Result], skipped: Iterable[Result] = ()) -> Run:
        return Run(
            candidate=self.candidate,
            epochs=self.epochs,
            suite_size=len(self.suite.cases),
            limited=bool(self.options.limit or self.options.cases),
            results=self.mark_certified(results),
            reruns=self.mark_certified(reruns),
            skipped=self.mark_certified(skipped),
            rescored_from=self.options.rescore,
        )

    def _notes(self, run: Run) -> Iterator[str]:
        if self.candidate.judges_itself:
            yield SAME_MODEL
        if len(self.certified) < len(self.cards):
            yield (
                f"The judge's scores count on {len(self.certified)} of {len(self.cards)} dimensions, those on which it "
                "is certified. After a rubric edit, `pallye agreement` certifies it again."
            )
        if self.options.first and self.baseline:
            yield "--first has no effect, because there is a baseline."
        same = [] if self.candidate.function else [r for r in self.past if r.fingerprint == self.fingerprint]
        if tries := sum(r.verdict == "reject" or (r.verdict == "insufficient" and r.whole) for r in same):
            yield (
                f"Earlier runs of these same files and models that were not promoted: {tries}. "
                "Each further try adds to the chance of a lucky promotion."
            )
        for name, count in run.not_checked.items():
            needs = sorted({field for r in run.results for field in r.not_checked.get(name, ())})
            yield f"Not checked in {counted(count, 'answer')}: {name}. The agent did not report {', '.join(needs)}."

    def _edited(self) -> list[str]:
        now = fingerprint(Workspace(self.workspace.root), self.candidate)
        return changes(self.fingerprint.agent | self.fingerprint.suite, now.agent | now.suite)

    def decide(self, run: Run) -> Decision:
        """Evaluate each condition on the run, and make the receipt."""
        rule, baseline, outcomes = self.settings.promotion, self.baseline, outcomes_of(run)
        cut_short, show_holdout = run.skipped or run.out_of_reach, self.options.show_holdout or bool(self.options.cases)
        comparison = None
        if baseline and not cut_short:
            comparison = compare_outcomes(baseline.outcomes, outcomes, self.retired, rule, show_holdout)
        later = [r.run for r in self.past if r.verdict == "promote" and (not baseline or r.at > baseline.at)]
        checked = [
            conditions.complete(run, self.settings.eval.epochs, self._edited(), rule),
            conditions.safe(run, rule),
            conditions.precedents_hold(outcomes, [case.id for case in self.must_pass], rule),
            (conditions.could_be_good if run.skipped else conditions.good)(outcomes, rule),
            conditions.judged(self.candidate.judge, self.cards),
            Condition(name="No worse", status="unproven", detail=conditions.NOT_EVALUATED)
            if baseline and cut_short
            else conditions.no_worse(comparison, self.options.first, later[-1] if later else None),
        ]
        precedents = (case.id for case in self.cases if case.precedent)
        passed = {name for name in precedents if conditions.precedent_status(outcomes.cases[name], rule) == "met"}
        verdict = verdict_of(checked)
        receipt = Receipt(
            format=1,
            run=self.name,
            at=datetime.now(UTC),
            pallye=version("pallye"),
            verdict=verdict,
            conditions=checked,
            notes=[*self._notes(run), *(comparison.notes if comparison else [])],
            agent=self.candidate.agent,
            models=self.candidate.names,
            baseline=baseline.run if baseline else None,
            must_pass=sorted({case.id for case in self.must_pass} | (passed if verdict == "promote" else set())),
            cards=self.cards,
            fingerprint=self.fingerprint,
            outcomes=outcomes,
            not_checked=run.not_checked,
            whole=not (run.limited or run.skipped or run.rescored_from or any(r.broke for r in run.results)),
            weight=self.complexity,
        )
        return Decision(run, self.suite, receipt, comparison, show_holdout)
