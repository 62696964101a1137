"""The few numbers for each case that a verdict rests on and a receipt keeps."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from pallye.stats.clustered import Clustered
from pallye.suite.case import Split
from pallye.suite.result import Mark
from pallye_agent.contracts.base import Strict


class Count(Strict):
    answers: int = 0
    passed: float = 0
    # Answers that had an error or were not run. They fail, but are no evidence against the candidate.
    errors: int = 0
    # Answers that the judge alone failed: by one point, and by more.
    near_misses: int = 0
    low_scores: int = 0

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> "Count":
        seen = Counter(marks)
        return cls(
            answers=seen.total(),
            passed=seen["passed"],
            errors=seen["error"],
            near_misses=seen["near_miss"],
            low_scores=seen["low_score"],
        )

    def __add__(self, other: "Count") -> "Count":
        return Count(**{name: value + getattr(other, name) for name, value in self})

    @property
    def score(self) -> float:
        return self.passed / self.answers

    @property
    def at_best(self) -> float:
        """The score if each error had been a pass, and the judge was wrong about each near miss."""
        return (self.passed + self.errors + self.near_misses) / self.answers

    @property
    def without_errors(self) -> "Count":
        return self.model_copy(update={"answers": self.answers - self.errors, "errors": 0}) if self.errors else self

    @property
    def errors_passed(self) -> "Count":
        return self.model_copy(update={"passed": self.passed + self.errors, "errors": 0})

    @property
    def judged(self) -> "Count":
        """The answers that passed in code and that the judge scored."""
        answers = round(self.passed) + self.near_misses + self.low_scores
        return self if answers == self.answers else self.model_copy(update={"answers": answers, "errors": 0})


class Spending(Strict):
    """Means for one answer, without the judge. None is unknown."""

    tokens: float | None = None
    cost: float | None = None
    seconds: float | None = None

    @classmethod
    def mean(cls, each: Sequence["Spending"]) -> "Spending":
        values = {name: [getattr(spending, name) for spending in each] for name in cls.model_fields} if each else {}
        return cls(**{name: round(fmean(all_), 6) for name, all_ in values.items() if None not in all_})


class Outcome(Strict):
    scenario: str | None = None
    split: Split = "tune"
    version: str | None = None
    epochs: Count
    # The same epochs on the checks in code alone, where a judge counted too.
    in_code: Count | None = None
    # How many of them had a first draft that failed a gate.
    redrafted: int = 0
    # Further epochs that were run for a precedent, or because of an earlier result. They enter no mean.
    reruns: Count | None = None
    spending: Spending | None = None

    @property
    def code(self) -> Count:
        return self.in_code or self.epochs


class Outcomes(Strict):
    label: str
    # Set if its scores counted.
    judge: str | None = None
    judge_version: str | None = None
    # The share of a pass that a near miss is worth in a comparison, as people's review of a promotion showed.
    near_miss_credit: float = 0
    cases: dict[str, Outcome]

    @property
    def errors_passed(self) -> "Outcomes":
        """The best that an unfinished run could have come to."""
        cases = {
            name: case.model_copy(update={"epochs": case.epochs.errors_passed, "in_code": case.code.errors_passed})
            for name, case in self.cases.items()
        }
        return self.model_copy(update={"cases": cases})

    def has_judge_of(self, other: "Outcomes") -> bool:
        return (self.judge, self.judge_version) == (other.judge, other.judge_version)

    def scores(
        self, split: Split | None = None, score: Callable[[Outcome], float] = lambda case: case.epochs.score
    ) -> Clustered | None:
        scores = [(c.scenario or name, score(c)) for name, c in self.cases.items() if split in (None, c.split)]
        return Clustered.of(scores) if scores else None

    def code_scores(self, split: Split | None = None) -> Clustered | None:
        return self.scores(split, lambda case: case.code.score)

    def spending(self, names: Iterable[str]) -> Spending:
        return Spending.mean([found for name in names if (found := self.cases[name].spending)])
