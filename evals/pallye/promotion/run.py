"""A run: every answer that was due, and the few numbers for each case that a receipt keeps of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean

from pallye.stats.clustered import Clustered
from pallye.suite.candidate import Candidate
from pallye.suite.case import Split
from pallye.suite.result import GAVE_UP, Result
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import outage


class Run(Strict):
    candidate: Candidate
    epochs: int
    # How many cases the suite has, whatever --limit left of them.
    suite_size: int
    limited: bool
    results: list[Result]
    # Further epochs of the precedents that failed one.
    reruns: list[Result]
    # Answers that were due and never asked for, and why.
    skipped: list[Result] = []
    cut_short: str | None = None
    rescored_from: str | None = None

    @property
    def judge_counts(self) -> bool:
        return any(result.certified for result in self.results + self.skipped)

    @property
    def by_case(self) -> dict[str, list[Result]]:
        ordered = sorted(self.results, key=lambda result: (result.case, result.epoch))
        return {case: list(results) for case, results in groupby(ordered, lambda result: result.case)}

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


class Count(Strict):
    answers: int = 0
    passed: float = 0
    # Answers that had an error or were not run. They fail, but are no evidence against the candidate.
    errors: int = 0

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Count":
        passed, errors = sum(r.passed for r in results), sum(not r.passed and not r.faults for r in results)
        return cls(answers=len(results), passed=passed, errors=errors)

    @property
    def score(self) -> float:
        return self.passed / self.answers

    @property
    def at_best(self) -> float:
        return (self.passed + self.errors) / self.answers


class Spending(Strict):
    """Means for one answer, without the judge. None is unknown."""

    tokens: float | None = None
    cost: float | None = None
    seconds: float | None = None

    @classmethod
    def mean(cls, each: Sequence["Spending"]) -> "Spending":
        values = {name: [getattr(spending, name) for spending in each] for name in cls.model_fields}
        return cls(**{name: round(fmean(all_), 6) for name, all_ in values.items() if all_ and None not in all_})


class Outcome(Strict):
    scenario: str | None = None
    split: Split = "tune"
    version: str | None = None
    epochs: Count
    # The same epochs on the checks in code alone, where a judge counted too.
    in_code: Count | None = None
    # Further epochs of a precedent that failed one. They enter no mean.
    reruns: Count = Count()
    spending: Spending | None = None


class Outcomes(Strict):
    label: str
    # Set if its scores counted.
    judge: str | None = None
    cases: dict[str, Outcome]

    @property
    def in_code(self) -> "Outcomes":
        cases = {
            name: case.model_copy(update={"epochs": case.in_code or case.epochs}) for name, case in self.cases.items()
        }
        return Outcomes(label=self.label, cases=cases)

    def scores(self, split: Split | None = None, at_best: bool = False) -> Clustered | None:
        scores = [
            (case.scenario or name, case.epochs.at_best if at_best else case.epochs.score)
            for name, case in self.cases.items()
            if split in (None, case.split)
        ]
        return Clustered.of(scores) if scores else None

    def spending(self, names: Iterable[str]) -> Spending:
        return Spending.mean([found for name in names if (found := self.cases[name].spending)])


def spending_of(turns: Sequence[TurnRecord], seconds: float | None) -> Spending:
    calls = [step for record in turns for step in record.steps if step.input_tokens or step.output_tokens]
    costs = [call.cost for call in calls if call.cost is not None]
    unseen = any(record.agent for record in turns) and not calls
    return Spending(
        tokens=None if unseen else sum(call.input_tokens + call.output_tokens for call in calls),
        cost=sum(costs) if calls and len(costs) == len(calls) else None,
        seconds=seconds,
    )


def outcomes_of(run: Run) -> Outcomes:
    cases, due = {}, run.model_copy(update={"results": run.results + run.skipped})
    for case, results in due.by_case.items():
        answered = [spending_of(result.turns, result.seconds) for result in results if result.turns]
        cases[case] = Outcome(
            scenario=results[0].scenario,
            split=results[0].split,
            version=results[0].version,
            epochs=Count.of(results),
            in_code=Count.of([r.model_copy(update={"judgements": {}}) for r in results]) if run.judge_counts else None,
            reruns=Count.of([result for result in run.reruns if result.case == case]),
            spending=Spending.mean(answered) if answered else None,
        )
    return Outcomes(label=run.candidate.label, judge=run.candidate.judge if run.judge_counts else None, cases=cases)
