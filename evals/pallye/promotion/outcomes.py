"""A run as a few numbers for each case, which is what a receipt keeps."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from pallye.promotion.run import Run
from pallye.stats.clustered import Clustered
from pallye.suite.case import Split
from pallye.suite.result import Result
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.record import TurnRecord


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
