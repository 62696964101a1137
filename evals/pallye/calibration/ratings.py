"""The scores that people, models and the judge gave to one answer on one dimension."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from pallye.stats.agreement import Correlation, spearman


@dataclass(frozen=True)
class Rated:
    item: str
    # One score a rater.
    scores: Sequence[float]
    # None is a judge error.
    judge: float | None
    reasons: Sequence[str] = ()
    judge_reason: str = ""

    @property
    def human(self) -> float:
        return round(fmean(self.scores), 9)

    @property
    def judge_at_worst(self) -> float:
        """An error counts as the score farthest from the people's."""
        if self.judge is not None:
            return self.judge
        return 1 if self.human >= 3 else 5

    @property
    def gap(self) -> float:
        return abs(self.judge_at_worst - self.human)


@dataclass(frozen=True)
class Ratings:
    """All that one dimension's report card rests on. Each list holds one answer a case."""

    by_people: Sequence[Rated] = ()
    by_models: Sequence[Rated] = ()
    # Answers that were shown as disagreements before this judge was written. They can count against it only.
    spent: Sequence[Rated] = ()
    # Every answer that people scored and the judge read, whether it counts or not.
    labelled: Sequence[Rated] = ()
    pass_mark: int = 4
    notes: list[str] = field(default_factory=list)
    # False while the judge has not read every labelled answer.
    judged: bool = True


def judge_scores(items: Sequence[Rated]) -> tuple[list[float], list[float], Correlation | None]:
    """People's scores, the judge's and their correlation, with errors counted in whichever way is worse."""
    scored = [item for item in items if item.judge is not None]
    readings = []
    for chosen in (items, scored) if len(scored) < len(items) else (items,):
        human, judge = [item.human for item in chosen], [item.judge_at_worst for item in chosen]
        readings.append((human, judge, spearman(human, judge)))
    return min(readings, key=lambda reading: reading[2].rho if reading[2] else -2)
