"""The scores of people and the judge on one dimension, and the rule that certifies the judge."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, fmean, stdev
from typing import Literal

from pallye.stats.agreement import Correlation, spearman
from pallye_agent.workspace.settings import Certification


@dataclass(frozen=True)
class Rated:
    item: str
    # One score a rater.
    scores: Sequence[float]
    # None is a judge error.
    judge: float | None
    reasons: Sequence[str] = ()
    judge_reason: str = ""
    # The score that the judge wrote, if `judge` is weighted by its probabilities.
    stated: int | None = None

    @property
    def human(self) -> float:
        return round(fmean(self.scores), 9)

    @property
    def judge_at_worst(self) -> float:
        """The judge's score or, after a judge error, the score farthest from the people's."""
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
    # Which version this is among those tried on these labels, from 1. None has the whole chance of error to itself.
    attempt: int | None = None


def judge_scores(items: Sequence[Rated]) -> tuple[list[float], list[float], Correlation | None]:
    """People's scores, the judge's and their correlation, with errors counted in whichever way is worse."""
    scored = [item for item in items if item.judge is not None]
    readings = []
    for chosen in (items, scored) if len(scored) < len(items) else (items,):
        human, judge = [item.human for item in chosen], [item.judge_at_worst for item in chosen]
        readings.append((human, judge, spearman(human, judge)))
    return min(readings, key=lambda reading: reading[2].rho if reading[2] else -2)


CertificateStatus = Literal["certified", "uncertified", "insufficient"]
# With fewer answers unlike the rest, a lucky match on those few would read as perfect agreement.
_LEAST_UNLIKE = 8
_FURTHEST_SIZE = 2000
_FIRST_SHARE = 0.8


def error_share(attempt: int | None) -> float:
    """A version's share of the chance of error. However many are tried, the shares add up to no more than 1."""
    if attempt is None:
        return 1
    return _FIRST_SHARE if attempt == 1 else (1 - _FIRST_SHARE) / (attempt * (attempt - 1))


@dataclass(frozen=True)
class CertificateDecision:
    status: CertificateStatus
    detail: str
    # None when no number of such labels would settle it.
    labels_needed: int | None = 0


@dataclass(frozen=True)
class Measurement:
    n: int
    correlation: Correlation | None
    bias: float | None
    bias_spread: float
    # How many answers people did not give their commonest score.
    unlike: int

    @classmethod
    def of(cls, items: Sequence[Rated]) -> "Measurement":
        gaps = [item.judge - item.human for item in items if item.judge is not None]
        commonest = max(Counter(item.human for item in items).values(), default=0)
        bias, spread = round(fmean(gaps), 9) if gaps else None, stdev(gaps) if len(gaps) > 1 else math.inf
        return cls(len(items), judge_scores(items)[2], bias, spread, len(items) - commonest)

    def lacks(self, rule: Certification, alpha: float, n: int) -> str | None:
        """Return why this agreement would not earn a certificate on `n` items, or None if it would."""
        if self.correlation is None or self.bias is None:
            return "rho is undefined, because one side's scores do not vary"
        if self.unlike * n < _LEAST_UNLIKE * self.n:
            return "people gave nearly every answer the same score"
        if self.correlation.rho < rule.spearman - 1e-9:
            return f"rho is {self.correlation.rho:.3f}, under {rule.spearman:g}"
        if (low := self.correlation.bounds(alpha, n)[0]) < rule.spearman_low:
            return f"rho's {100 * (1 - alpha):.4g}% lower bound is {low:.3f}, under {rule.spearman_low:g}"
        return f"its bias is {self.bias:+.2f}, beyond {rule.bias:g}" if abs(self.bias) > rule.bias else None

    def ruled_out(self, rule: Certification, n: int) -> str | None:
        """Return why no further labels could earn a certificate if `n` items showed this agreement, or None."""
        if n < rule.least_items:
            return None
        if self.correlation is None:
            varied = self.unlike * n >= _LEAST_UNLIKE * max(self.n, 1)
            return "people's scores vary, and the judge gives one score or none" if varied else None
        if (high := self.correlation.bounds(1 - rule.confidence, n)[1]) < rule.spearman:
            return f"rho is at most {high:.2f}, and {rule.spearman:g} is needed"
        margin = NormalDist().inv_cdf(rule.confidence) * self.bias_spread / math.sqrt(n)
        if self.bias is not None and abs(self.bias) - margin > rule.bias:
            return f"its scores are {self.bias:+.2f} from people's, and {rule.bias:g} is allowed"
        return None


def _labels_needed(found: Measurement, rule: Certification, looks: dict[int, float]) -> int | None:
    ahead = {size: alpha for size, alpha in looks.items() if size > found.n}
    if found.correlation is None or math.isinf(found.correlation.error):
        return min(ahead) - found.n if ahead and found.n < rule.least_items else None
    settling = (size for size, alpha in ahead.items() if not found.lacks(rule, alpha, size))
    excluding = (size for size in range(found.n + 1, _FURTHEST_SIZE) if found.ruled_out(rule, size))
    size = next(settling, None) or next(excluding, None)
    return size and size - found.n


def certify(
    items: Sequence[Rated], rule: Certification, planned: bool, attempt: int | None = None
) -> CertificateDecision:
    """Decide the certificate on all items or, if `planned` (labels keep coming), on the earliest at a planned size."""
    whole = Measurement.of(items)
    if cause := whole.ruled_out(rule, whole.n):
        return CertificateDecision("uncertified", f"On {whole.n} items, {cause}.")
    sizes = range(max(rule.least_items, whole.n), whole.n + _FURTHEST_SIZE)
    looks = rule.looks if planned else dict.fromkeys(sizes, 1 - rule.confidence)
    looks = {size: alpha * error_share(attempt) for size, alpha in looks.items()}
    size = max((size for size in looks if size <= whole.n), default=None)
    if size is None:
        detail = f"{whole.n} items labelled by people; the earliest decision is at {min(looks)}."
    else:
        looked_at = whole if size == whole.n else Measurement.of(items[:size])
        where = f"At the planned size of {size} items" if planned else f"On {size} items"
        # Labels since that look can take a certificate away, though they cannot give one.
        if not (cause := looked_at.lacks(rule, looks[size], size)) and (cause := whole.lacks(rule, 0.5, whole.n)):
            where = f"On all {whole.n} items"
        if not cause:
            return CertificateDecision("certified", f"{where}, it agrees with people.")
        detail = f"{where}, {cause}."
    return CertificateDecision("insufficient", detail, _labels_needed(whole, rule, looks))
