"""Made-up raters and judges, and whether a judge earns its certificate."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import optimize, stats

from pallye.calibration.rule import Rated, certify
from pallye_agent.workspace.settings import Certification

# True quality and noise are on a scale where the answers that certify a judge are standard normal.
Quality = NDArray[np.float64]
ScoreArray = NDArray[np.int64]
# The share of answers at each score from 1 to 5.
Shares = tuple[float, ...]
MIXED_POOL, GOOD_POOL = (0.10, 0.15, 0.20, 0.30, 0.25), (0.03, 0.03, 0.04, 0.10, 0.80)
PASS_MARK = 4
RATER_NOISE = 0.3


@cache
def cuts(pool: Shares = MIXED_POOL) -> Quality:
    """The quality at which each score from 2 to 5 begins."""
    return np.asarray(stats.norm.ppf(np.cumsum(pool)[:-1]))


def rater_scores(quality: Quality, noise: float, random: Generator, pool: Shares = MIXED_POOL) -> ScoreArray:
    seen = np.sqrt(1 - noise**2) * quality + noise * random.standard_normal(quality.shape)
    return np.asarray(1 + np.searchsorted(cuts(pool), seen))


@dataclass(frozen=True)
class MadeUpJudge:
    # How closely it follows true quality, and what it adds to it.
    closeness: float
    shift: float = 0
    # Whether it is either exactly right or guesses, and not always a little off.
    erratic: bool = False
    pool: Shares = MIXED_POOL
    # The less that raters differ, the more of the gap between it and them is its own error.
    rater_noise: float = RATER_NOISE
    # Whether its error on an answer repeats across dimensions, epochs and agents.
    correlated: bool = True
    # Whether it misses every fault of the agents under test, though not those of the pool.
    blind: bool = False

    def scores(self, quality: Quality, noise: Quality, random: Generator) -> ScoreArray:
        if self.erratic:
            seen = np.where(random.random(quality.shape) < self.closeness, quality, noise)
        else:
            seen = self.closeness * quality + np.sqrt(1 - self.closeness**2) * noise
        return 1 + np.searchsorted(cuts(self.pool), seen + self.shift)

    def beside_people(self, size: int, random: Generator) -> ScoreArray:
        """A row of a rater's scores on answers of the pool, and a row of its own."""
        quality, noise = random.standard_normal((2, size))
        return np.array(
            [rater_scores(quality, self.rater_noise, random, self.pool), self.scores(quality, noise, random)]
        )

    def is_certified(
        self, scores: ScoreArray, sizes: list[int], rule: Certification, attempt: int | None = None
    ) -> bool:
        items = [Rated("", [human], judge) for human, judge in scores.T.tolist()]
        return any(certify(items[:size], rule, True, attempt).status == "certified" for size in sizes)

    def versions(self, count: int, size: int, random: Generator) -> list[ScoreArray]:
        """One rater's scores beside each of several versions, which are equally good and err independently."""
        quality = random.standard_normal(size)
        people = rater_scores(quality, self.rater_noise, random, self.pool)
        return [np.array([people, self.scores(quality, random.standard_normal(size), random)]) for _ in range(count)]


@cache
def judge_with(
    rho: float, bias: float = 0, erratic: bool = False, pool: Shares = MIXED_POOL, rater_noise: float = RATER_NOISE
) -> MadeUpJudge:
    """The judge that has this rho with people, and whose mean score is `bias` above theirs."""

    def sample(judge: MadeUpJudge) -> ScoreArray:
        return judge.beside_people(50_000, np.random.default_rng(0))

    def rho_gap(closeness: float) -> float:
        return float(stats.spearmanr(*sample(replace(judge, closeness=closeness))).statistic - rho)

    def bias_gap(shift: float) -> float:
        return float(np.diff(sample(replace(judge, shift=shift)), axis=0).mean() - bias)

    judge = MadeUpJudge(0.9, erratic=erratic, pool=pool, rater_noise=rater_noise)
    judge = replace(judge, shift=optimize.brentq(bias_gap, -2, 2, xtol=1e-3) if bias else 0)
    return replace(judge, closeness=optimize.brentq(rho_gap, 0.1, 1, xtol=1e-3))
