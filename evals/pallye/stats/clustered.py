"""A mean over cases that come in clusters, with bounds that stay valid when every case scores the same."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_DRAWS = 20_000
_DIGITS = 3
Draws = NDArray[np.float64]
# How many clusters have each (sum of scores, number of cases).
Kinds = tuple[tuple[tuple[float, int], int], ...]


# Drawing is most of the work, and a simulation asks for the same draws again and again.
@lru_cache(maxsize=400)
def _weights(position: int, count: int) -> Draws:
    return np.random.default_rng([0, position, count]).gamma(count, size=_DRAWS)


@lru_cache(maxsize=400)
def _heads(position: int, count: int) -> Draws:
    return np.random.default_rng([1, position, count]).binomial(count, 0.5, _DRAWS).astype(float)


@lru_cache(maxsize=8)
def _reweighted(kinds: Kinds) -> tuple[Draws, Draws]:
    total, weight = np.zeros(_DRAWS), np.zeros(_DRAWS)
    for position, ((score, size), count) in enumerate(kinds):
        total += _weights(position, count) * score
        weight += _weights(position, count) * size
    return total, weight


@lru_cache(maxsize=4096)
def _quantile(kinds: Kinds, extreme: float, share: float) -> float:
    """Gaffke's bound: reweight the clusters at random, along with one unseen cluster at the extreme.

    For single cases that pass or fail it is Clopper and Pearson's.
    """
    total, weight = _reweighted(kinds)
    typical = sum(size * count for (_, size), count in kinds) / sum(count for _, count in kinds)
    unseen, rank = typical * _weights(len(kinds), 1), round(share * (_DRAWS - 1))
    return round(float(np.partition((total + unseen * extreme) / (weight + unseen), rank)[rank]), 6)


@dataclass(frozen=True)
class Clustered:
    kinds: Kinds
    mean: float

    @classmethod
    def of(cls, scores: Iterable[tuple[Hashable, float]]) -> "Clustered":
        """Build from (cluster, score) pairs, of which there must be at least one."""
        clusters: dict[Hashable, list[float]] = defaultdict(list)
        for cluster, score in scores:
            clusters[cluster].append(score)
        sums, kinds = list(map(sum, clusters.values())), Counter[tuple[float, int]]()
        for (total, size), count in Counter(zip(sums, map(len, clusters.values()), strict=True)).items():
            kinds[round(total, _DIGITS), size] += count
        # Rounded, so that dust cannot put a mean just under the threshold that it equals.
        return cls(tuple(sorted(kinds.items())), round(sum(sums) / sum(map(len, clusters.values())), 12))

    @property
    def clusters(self) -> int:
        return sum(count for _, count in self.kinds)

    def plausible_means(self, draws: int = 2000) -> Draws:
        """The mean with the clusters reweighted at random, which is the Bayesian bootstrap."""
        total, weight = _reweighted(self.kinds)
        return total[:draws] / weight[:draws]

    def low(self, least: float, confidence: float) -> float:
        """A one-sided lower bound on the mean of scores that cannot be under `least`."""
        return _quantile(self.kinds, least, 1 - confidence)

    def high(self, most: float, confidence: float) -> float:
        """A one-sided upper bound on the mean of scores that cannot be over `most`."""
        return _quantile(self.kinds, most, confidence)

    def chance_of_drop(self) -> float:
        """The p-value of a mean this far below zero, if each cluster's sign were a coin's toss."""
        flipped = np.zeros(_DRAWS)
        for position, ((score, _), count) in enumerate(self.kinds):
            flipped += score * _heads(position, count)
        # Flipping these clusters takes twice their sum off the total, which is no higher if that sum is not negative.
        return float((1 + np.sum(flipped >= -(10.0**-_DIGITS) * 5)) / (1 + _DRAWS))

    def chance_of_drop_by_reweighting(self, unseen: float) -> float:
        """The p-value of a mean this far below zero, where the scores need not be symmetric about it.

        The clusters are reweighted at random, along with one that gained `unseen`. For two sets of answers of unequal
        size, with single failures, it is the exact binomial test of which set they fell in.
        """
        total, _ = _reweighted(self.kinds)
        return float((1 + np.sum(total + unseen * _weights(len(self.kinds), 1) >= 0)) / (1 + _DRAWS))
