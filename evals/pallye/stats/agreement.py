"""How closely two sets of scores agree. Each statistic is None when the scores are constant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scores = Sequence[float]
_MOST_LEFT_OUT = 1000
_NEARLY_ONE = 0.999
_RESAMPLES, _LEAST_TO_RESAMPLE = 2000, 10


def _fisher(rho: float) -> float:
    return math.atanh(max(-_NEARLY_ONE, min(_NEARLY_ONE, rho)))


@dataclass(frozen=True)
class Correlation:
    rho: float
    n: int
    # The standard error on Fisher's scale.
    error: float

    def bounds(self, alpha: float, n: int | None = None) -> tuple[float, float]:
        """One-sided bounds, each wrong with chance `alpha`. With `n`, as they would be on that many such items."""
        margin = -NormalDist().inv_cdf(alpha) * self.error * math.sqrt(self.n / (n or self.n))
        centre = _fisher(self.rho)
        return min(self.rho, math.tanh(centre - margin)), max(self.rho, math.tanh(centre + margin))


def _levels(scores: ArrayLike) -> NDArray[np.intp]:
    """Each score's place among the distinct scores."""
    return np.unique(np.asarray(scores), return_inverse=True)[1]


def _ranks(levels: NDArray[np.intp]) -> NDArray[np.float64]:
    """Mid-ranks, about their mean."""
    counts = np.bincount(levels)
    return np.asarray((counts.cumsum() - counts / 2 - len(levels) / 2)[levels], float)


def _rho(levels: NDArray[np.intp]) -> float | None:
    """Spearman's rho of two rows of level numbers. The jackknife calls this too often for scipy's own."""
    first, second = map(_ranks, levels)
    scale = math.sqrt((first @ first) * (second @ second))
    return float(first @ second / scale) if scale else None


def _jackknife(levels: NDArray[np.intp], rho: float) -> float:
    levels, n = levels[:, np.lexsort(levels)], levels.shape[1]
    left_out = np.linspace(0, n - 1, min(n, _MOST_LEFT_OUT)).round().astype(int)
    _, distinct, repeats = np.unique(levels[:, left_out], axis=1, return_index=True, return_counts=True)
    rhos = [_rho(np.delete(levels, position, axis=1)) for position in left_out[distinct]]
    if None in rhos:
        return math.inf
    without = np.repeat(np.array(rhos), repeats)
    if np.abs(without).max() < _NEARLY_ONE:
        return math.sqrt((n - 1) * np.arctanh(without).var())
    # Without a lone disagreement rho is 1, which is infinite on Fisher's scale. So convert the error, not each rho.
    return math.sqrt((n - 1) * without.var()) / (1 - min(abs(rho), _NEARLY_ONE) ** 2)


def spearman(first: Scores, second: Scores) -> Correlation | None:
    n = len(first)
    if n < 2:
        return None
    levels = np.array([_levels(scores) for scores in (first, second)])
    if (rho := _rho(levels)) is None:
        return None
    # Bonett and Wright's formula is too narrow for heavy ties or a few wild scores, where the jackknife is not.
    formula = math.sqrt((1 + rho**2 / 2) / (n - 3)) if n > 3 else math.inf
    return Correlation(rho, n, max(formula, _jackknife(levels, rho)))


def spearman_gain(truth: Scores, before: Scores, after: Scores, confidence: float) -> tuple[float, float, float] | None:
    """How much better `after` follows `truth` than `before` does, with one-sided bounds from a paired bootstrap.

    Constant scores count as a rho of 0, since they order nothing.
    """
    if len(truth) < _LEAST_TO_RESAMPLE or len(set(truth)) < 2:
        return None
    levels = np.array([_levels(scores) for scores in (truth, before, after)])

    def gain(sample: NDArray[np.intp]) -> float:
        return (_rho(sample[[0, 2]]) or 0) - (_rho(sample[[0, 1]]) or 0)

    draws = np.random.default_rng(0).integers(len(truth), size=(_RESAMPLES, len(truth)))
    low, high = np.quantile([gain(levels[:, draw]) for draw in draws], [1 - confidence, confidence])
    return gain(levels), float(low), float(high)


def kendall_tau_b(first: Scores, second: Scores) -> float | None:
    """Worked out here because importing scipy.stats takes a second, which every check of a certificate would pay."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    coarse, fine = sorted(map(_levels, (first, second)), key=np.max)
    # How many of the items at lower coarse levels are at each fine level.
    earlier, agreeing = np.zeros(fine.max() + 1), 0.0
    for level in range(coarse.max() + 1):
        counts, up_to = np.bincount(fine[coarse == level], minlength=len(earlier)), earlier.cumsum()
        agreeing += counts @ ((up_to - earlier) - (up_to[-1] - up_to))
        earlier += counts
    untied = [float(len(levels) ** 2 - (np.bincount(levels) ** 2).sum()) / 2 for levels in (coarse, fine)]
    return float(agreeing / math.sqrt(math.prod(untied)))


def ordinal_alpha(units: Sequence[Scores]) -> float | None:
    """Krippendorff's alpha with the ordinal distance, which is the squared difference of mid-ranks."""
    paired = [unit for unit in units if len(unit) > 1]
    if len({score for unit in paired for score in unit}) < 2:
        return None
    ranks = _ranks(_levels(np.concatenate(paired)))
    within = sum(len(unit) * unit.var(ddof=1) for unit in np.split(ranks, np.cumsum([len(u) for u in paired])[:-1]))
    return float(1 - within / len(ranks) / ranks.var(ddof=1))
