"""What a candidate is held to, and the verdict on its run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from importlib.metadata import version

from pallye.certification.readings import open_hearings
from pallye.governance.review import review
from pallye.governance.weight import weigh
from pallye.promotion import conditions
from pallye.promotion.comparison import compare
from pallye.promotion.decision import Decision
from pallye.promotion.fingerprint import changes, fingerprint
from pallye.promotion.receipt import Receipt, past_receipts, read_promoted
from pallye.promotion.retired import read_retired
from pallye.promotion.verdict import Condition, verdict_of
from pallye.runs.lineup import SAME_MODEL, Lineup
from pallye.runs.outcomes import outcomes_of
from pallye.runs.results import Result, Run
from pallye.runs.runner import Runner
from pallye.suite.case import Case
from pallye.suite.suite import load_suite
from pallye_agent.turn.agent import Agent
from pallye_agent.workspace.layout import Workspace


@dataclass(frozen=True)
class Request:
    cases: Sequence[Case]
    epochs: int
    limited: bool
    first: bool
    show_holdout: bool


class Candidacy:
    """Every file is read here, so that a bad one costs no model call."""

    def __init__(self, workspace: Workspace, lineup: Lineup) -> None:
        self.workspace, self.lineup, self.settings = workspace, lineup, workspace.settings
        self.fingerprint = fingerprint(workspace, lineup)
        self.suite, agent = load_suite(workspace), Agent.load(workspace)
        self.runner = Runner(workspace, agent, lineup)
        self.baseline = read_promoted(workspace)
        self.past = past_receipts(workspace)
        self.retired = read_retired(workspace)
        hearings = open_hearings(workspace, lineup.judge) if lineup.judge else {}
        self.cards = {name: hearing.card() for name, hearing in hearings.items() if name in self.suite.dimensions}
        self.review, self.weight = review(workspace, self.suite, date.today()), weigh(workspace, self.suite)
        certified = [name for name, card in self.cards.items() if card.status == "certified"]
        self.pass_marks = {name: self.suite.rubrics[name].pass_mark for name in certified}
        # One that has left the suite is the comparison's business.
        self.must_pass = [case for case in self.suite.cases if self.baseline and case.id in self.baseline.must_pass]

    def marked(self, results: Iterable[Result]) -> list[Result]:
        return [result.model_copy(update={"pass_marks": self.pass_marks}) for result in results]

    def reruns_due(self, request: Request, results: Sequence[Result]) -> tuple[range, list[Case]]:
        """The further epochs, and the precedents that need them. A broken run needs none."""
        failed = {result.case for result in self.marked(results) if not result.passed}
        doubtful = [] if any(r.broke for r in results) else [case for case in self.must_pass if case.id in failed]
        return range(request.epochs + 1, self.settings.promotion.precedent_epochs + 1), doubtful

    def run_of(
        self, request: Request, results: Iterable[Result], reruns: Iterable[Result], skipped: Iterable[Result] = ()
    ) -> Run:
        return Run(
            lineup=self.lineup,
            epochs=request.epochs,
            suite_size=len(self.suite.cases),
            limited=request.limited,
            results=self.marked(results),
            reruns=self.marked(reruns),
            skipped=self.marked(skipped),
        )

    def _notes(self, request: Request) -> list[str]:
        earlier = [
            r
            for r in self.past
            if r.fingerprint == self.fingerprint
            and (r.verdict == "reject" or (r.verdict == "insufficient" and r.whole))
        ]
        notes = {
            SAME_MODEL: self.lineup.judges_itself,
            f"The judge's scores count on {len(self.pass_marks)} of {len(self.cards)} dimensions, those on which it is "
            "certified. After a rubric edit, `pallye agreement` certifies it again.": len(self.pass_marks)
            < len(self.cards),
            "--first has no effect, because there is a baseline.": request.first and self.baseline,
            f"Earlier runs of these same files and models that were not promoted: {len(earlier)}. "
            "Each further try adds to the chance of a lucky promotion.": earlier,
        }
        return [note for note, applies in notes.items() if applies]

    def _edited(self) -> list[str]:
        now = fingerprint(Workspace(self.workspace.root), self.lineup)
        return changes(self.fingerprint.agent | self.fingerprint.suite, now.agent | now.suite)

    def decide(self, request: Request, run: Run) -> Decision:
        rule, baseline, outcomes = self.settings.promotion, self.baseline, outcomes_of(run, self.settings.prices)
        cut_short = run.skipped or run.out_of_reach
        comparison = (
            compare(baseline.outcomes, outcomes, self.retired, rule, request.show_holdout)
            if baseline and not cut_short
            else None
        )
        later = [r.run for r in self.past if r.verdict == "promote" and (not baseline or r.at > baseline.at)]
        weighed = [
            conditions.complete(run, self.settings.eval.epochs, self._edited(), rule),
            conditions.safe(run, rule),
            conditions.precedents_hold(outcomes, [case.id for case in self.must_pass], rule),
            (conditions.could_be_good if run.skipped else conditions.good)(outcomes, rule),
            conditions.judged(self.lineup.judge, self.cards),
            Condition(name="No worse", status="unproven", detail=conditions.NOT_WEIGHED)
            if baseline and cut_short
            else conditions.no_worse(comparison, request.first, later[-1] if later else None),
        ]
        passed = {
            case.id
            for case in request.cases
            if case.precedent and conditions.precedent_status(outcomes.cases[case.id], rule) == "met"
        }
        verdict = verdict_of(weighed)
        receipt = Receipt(
            format=1,
            run=self.runner.name,
            at=datetime.now(UTC),
            pallye=version("pallye"),
            verdict=verdict,
            conditions=weighed,
            notes=self._notes(request) + (comparison.notes if comparison else []),
            models=self.lineup.names,
            baseline=baseline.run if baseline else None,
            must_pass=sorted({case.id for case in self.must_pass} | (passed if verdict == "promote" else set())),
            cards=self.cards,
            fingerprint=self.fingerprint,
            outcomes=outcomes,
            whole=not (request.limited or run.skipped or run.rescored_from)
            and not any(result.broke for result in run.results),
            weight=self.weight,
        )
        return Decision(run, self.suite, receipt, comparison, self.review.including([receipt]), request.show_holdout)
