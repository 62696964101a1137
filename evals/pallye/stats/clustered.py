"""A mean over cases that come in clusters, with bounds that stay valid when every case scores the same."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

_DRAWS = 20_000
_DIGITS = 3


@dataclass(frozen=True)
class Clustered:
    # How many clusters have each (sum of scores, number of cases).
    kinds: dict[tuple[float, int], int]
    mean: float

    @classmethod
    def of(cls, scores: Iterable[tuple[Hashable, float]]) -> "Clustered":
        """Build from (cluster, score) pairs, of which there must be at least one."""
        clusters = defaultdict(list)
        for cluster, score in scores:
            clusters[cluster].append(score)
        kinds = Counter((round(sum(each), _DIGITS), len(each)) for each in clusters.values())
        # Rounded, so that dust cannot put a mean just under the threshold that it equals.
        mean = round(sum(map(sum, clusters.values())) / sum(map(len, clusters.values())), 12)
        return cls(dict(sorted(kinds.items())), mean)

    @property
    def clusters(self) -> int:
        return sum(self.kinds.values())

    def bounds(self, least: float, most: float, confidence: float) -> tuple[float, float]:
        """One-sided bounds on the mean of scores that lie between `least` and `most`.

        This is Gaffke's bound: reweight the clusters at random, along with one unseen cluster at the extreme.
        For single cases that pass or fail it is Clopper and Pearson's.
        """
        random = np.random.default_rng(0)
        total, weight = np.zeros(_DRAWS), np.zeros(_DRAWS)
        for (score, size), count in self.kinds.items():
            share = random.gamma(count, size=_DRAWS)
            total += share * score
            weight += share * size
        typical = sum(size * count for (_, size), count in self.kinds.items()) / self.clusters
        unseen = random.exponential(typical, _DRAWS)
        low = np.quantile((total + unseen * least) / (weight + unseen), 1 - confidence)
        high = np.quantile((total + unseen * most) / (weight + unseen), confidence)
        return round(float(low), 6), round(float(high), 6)

    def chance_of_drop(self) -> float:
        """The p-value of a mean this far below zero, if each cluster's sign were a coin's toss."""
        random = np.random.default_rng(0)
        flipped = np.zeros(_DRAWS)
        for (score, _), count in self.kinds.items():
            flipped += score * random.binomial(count, 0.5, _DRAWS)
        # Flipping these clusters takes twice their sum off the total, which is no higher if that sum is not negative.
        return float((1 + np.sum(flipped >= -(10.0**-_DIGITS) * 5)) / (1 + _DRAWS))
