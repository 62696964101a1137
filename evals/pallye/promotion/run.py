"""A run: every answer that was due."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from pallye.promotion.outcomes import Count, Outcome, Outcomes, Spending
from pallye.suite.candidate import Candidate
from pallye.suite.result import GAVE_UP, Result
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import outage


def _by_case(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in sorted(results, key=lambda result: (result.case, result.epoch)):
        groups[result.case].append(result)
    return dict(groups)


def spending_of(turns: Sequence[TurnRecord], seconds: float | None) -> Spending:
    calls = [step for record in turns for step in record.steps if step.input_tokens or step.output_tokens]
    costs = [call.cost for call in calls if call.cost is not None]
    unseen = any(record.agent for record in turns) and not calls
    return Spending(
        tokens=None if unseen else sum(call.input_tokens + call.output_tokens for call in calls),
        cost=sum(costs) if calls and len(costs) == len(calls) else None,
        seconds=seconds,
    )


class Run(Strict):
    candidate: Candidate
    # The run that began these answers. One that resumes it has a name of its own, and is no second sample.
    origin: str
    # Set if the judge's scores count on any dimension.
    judge_version: str | None
    # The epochs that every case is due. They are fewer than were planned if the gate stopped at its first look.
    epochs: int
    planned_epochs: int
    # How many cases the suite has, whatever --limit left of them.
    suite_size: int
    limited: bool
    results: list[Result]
    # Further epochs of single cases. Their escapes count, and they enter no mean unless the case is in `retested`.
    reruns: list[Result]
    # Cases that failed for a recent candidate. They were picked beforehand, so their further epochs enter the mean.
    retested: list[str] = []
    # Answers that were due and never asked for, and why.
    skipped: list[Result] = []
    cut_short: str | None = None
    rescored_from: str | None = None
    # The run whose answers were taken over for the cases in `reused`.
    reused_from: str | None = None
    reused: list[str] = []

    @property
    def by_case(self) -> dict[str, list[Result]]:
        return _by_case(self.results)

    @property
    def stopped_early(self) -> bool:
        return self.epochs < self.planned_epochs

    @property
    def whole(self) -> bool:
        """Whether the agent has answered every case."""
        return not (self.limited or self.skipped or self.rescored_from or any(r.broke for r in self.results))

    @property
    def not_checked(self) -> dict[str, int]:
        """For each check that the agent reported too little for, the number of answers."""
        return dict(Counter(name for result in self.results + self.reruns for name in result.not_checked))

    @property
    def broken(self) -> list[str]:
        """The cause of each answer that is missing, or whose judge could not be reached."""
        results = self.results + self.reruns
        return [r.broke or r.errors[0] for r in results if r.broke or outage(r.judgements.values())]

    @property
    def out_of_reach(self) -> str | None:
        """The cause, if a model was lost for good and not just for a few answers."""
        lost = [result.broke for result in self.results + self.reruns if result.broke]
        gave_up = next((cause for cause in lost if GAVE_UP in cause), None)
        return gave_up or (lost[0] if lost and len(lost) == len(self.results + self.reruns) else None)

    def outcomes(self) -> Outcomes:
        cases, further = {}, _by_case(self.reruns)
        for case, results in _by_case(self.results + self.skipped).items():
            results += further.pop(case, []) if case in self.retested else []
            answered = [spending_of(result.turns, result.seconds) for result in results if result.turns]
            cases[case] = Outcome(
                scenario=results[0].scenario,
                split=results[0].split,
                version=results[0].version,
                epochs=Count.of(result.mark for result in results),
                in_code=Count.of(result.in_code.mark for result in results) if self.judge_version else None,
                redrafted=sum(result.first_draft_failed for result in results),
                reruns=Count.of(result.mark for result in further[case]) if case in further else None,
                spending=Spending.mean(answered) if answered else None,
            )
        judge = self.candidate.judge if self.judge_version else None
        return Outcomes(label=self.candidate.label, judge=judge, judge_version=self.judge_version, cases=cases)
