"""Showing that a rate is high enough, from a sample that is looked at up to three times as it grows."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

import numpy as np

from pallye.stats.clustered import Draws

T = TypeVar("T")
# Shares of the chance of error. They add up to more than one, because looks at one sample mostly err together.
_EARLY_LOOK, _LAST_LOOK = 0.25, 0.7


def stratified(items: Iterable[T], stratum: Callable[[T], Hashable], random: Random) -> list[T]:
    """A random order in which each stratum has its share of the first n items, whatever n is."""
    strata, places = defaultdict(list), list[tuple[float, T]]()
    for item in items:
        strata[stratum(item)].append(item)
    for members in strata.values():
        random.shuffle(members)
        start = random.random()
        places += (((start + rank) / len(members), item) for rank, item in enumerate(members))
    return [item for _, item in sorted(places, key=lambda place: place[0])]


@dataclass(frozen=True)
class SequentialTest:
    """A test that the sample's rate, times a share that was measured apart, is `least` or more."""

    least: float
    confidence: float
    # The size that was planned, and the size that could be drawn.
    most: int
    size: int
    # Plausible values of that share.
    share: Draws

    @staticmethod
    def sizes(most: int, size: int) -> list[int]:
        return [*(n for n in (math.ceil(most / 3), math.ceil(2 * most / 3)) if n < size), size]

    @property
    def looks(self) -> dict[int, float]:
        """The sizes at which it decides, each with its chance of error."""
        alpha, early = 1 - self.confidence, self.sizes(self.most, self.size)[:-1]
        return dict.fromkeys(early, alpha * _EARLY_LOOK) | {self.size: alpha * (_LAST_LOOK if early else 1)}

    def _chance_under(self, passes: int, failures: int) -> float:
        # Importing it takes a third of a second, which a run with no review need not pay.
        from scipy.special import betainc

        needed = np.minimum(1, self.least / np.maximum(self.share, 1e-9))
        return float(betainc(passes, failures, needed).mean()) if passes and failures else float(not passes)

    def _passes_look(self, passes: int, size: int) -> bool:
        # The one further failure makes this Clopper and Pearson's exact test.
        return self._chance_under(passes, size - passes + 1) <= self.looks[size]

    def can_be_shown(self, results: Sequence[bool]) -> bool:
        """Whether the last look would show it, if all that are still to come passed."""
        return self._passes_look(self.size - results.count(False), self.size)

    def is_shown(self, results: Sequence[bool]) -> bool:
        """Whether a look has shown it. Results since then can take that away, and cannot give it."""
        reached = (size for size in self.looks if size <= len(results))
        return any(self._passes_look(sum(results[:size]), size) for size in reached) and self.can_be_shown(results)

    def is_ruled_out(self, results: Sequence[bool]) -> bool:
        """Whether the results show that it is under `least`."""
        return self._chance_under(sum(results) + 1, results.count(False)) >= self.confidence
