"""Made-up agents of known quality, and their runs on a made-up suite."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import optimize, special

from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.simulation.judges import PASS_MARK, MadeUpJudge, Quality, cuts, rater_scores
from pallye.suite.case import Split

SCENARIOS, CASES_EACH, DIMENSIONS = 77, 2, 2
CASES = SCENARIOS * CASES_EACH
NAMES = [str(case) for case in range(CASES)]
# The share of answers that pass in code, unless a row says otherwise. So no drop shows without the judge.
CODE_RATE = 0.985
# Shares of an answer's luck: its scenario's and its case's for any agent, and its case's for this agent alone.
_SHARED, _OWN, _OF_ANSWER = 0.3, 0.15, 0.25
# `narrow` has nearly every answer close to the pass mark. With `two humps`, each is plainly good or plainly bad.
Spread = Literal["narrow", "wide", "two humps"]
Flags = NDArray[np.bool_]


def split_of(case: int) -> Split:
    return "tune" if case // CASES_EACH % 3 else "holdout"


def _quality(spread: Spread, level: float, luck: Quality, random: Generator) -> Quality:
    if spread != "two humps":
        return level + (luck if spread == "wide" else luck / 4)
    bad = cuts()[PASS_MARK - 2] - 0.3 + level + luck
    return np.where(level + luck < 0, bad, 1.1 + 0.4 * random.standard_normal(luck.shape))


def _luck(of_case: Quality, epochs: int, random: Generator) -> Quality:
    """Standard normal values by case, epoch and dimension. `of_case` is the part that a case's answers share."""
    of_answer = np.sqrt(_OF_ANSWER) * random.standard_normal((len(of_case), epochs, 1))
    rest = np.sqrt(1 - _SHARED - _OWN - _OF_ANSWER) * random.standard_normal((len(of_case), epochs, DIMENSIONS))
    return np.asarray(of_case[:, None, None] + of_answer + rest)


@cache
def _level(spread: Spread, rate: float, rater_noise: float) -> float:
    """The level of quality at which people pass this share of answers."""

    def gap(level: float) -> float:
        random = np.random.default_rng(0)
        luck = _luck(np.sqrt(_SHARED + _OWN) * random.standard_normal(50_000), 1, random)
        scores = rater_scores(_quality(spread, level, luck, random), rater_noise, random)
        return float((scores.min(2) >= PASS_MARK).mean() - rate)

    return float(optimize.brentq(gap, -1, 5, xtol=1e-3))


# A simulation meets the same few again and again, and nothing changes them.
@cache
def _count(answers: int, passed: int, near_misses: int = 0, low_scores: int = 0) -> Count:
    return Count(answers=answers, passed=passed, near_misses=near_misses, low_scores=low_scores)


@cache
def _outcome(case: int, epochs: int, *marks: int) -> Outcome:
    judged, in_code = _count(epochs, *marks), _count(epochs, sum(marks))
    return Outcome(scenario=str(case // CASES_EACH), split=split_of(case), epochs=judged, in_code=in_code)


@dataclass(frozen=True)
class MadeUpRun:
    """What becomes of each answer, by case and epoch."""

    passes_code: Flags
    people_pass: Flags
    # The judge's lowest score less the pass mark.
    margin: NDArray[np.int64]

    def counts(self, epochs: slice, reviewed: bool = False) -> list[Count]:
        """A count for each case. If `reviewed`, people have ruled on its near misses."""
        code, margin = self.passes_code[:, epochs], self.margin[:, epochs]
        if reviewed:
            margin = np.where(margin == -1, np.where(self.people_pass[:, epochs], 0, -2), margin)
        sums = ((code & found).sum(1).tolist() for found in (margin >= 0, margin == -1, margin < -1))
        return [_count(code.shape[1], *each) for each in zip(*sums, strict=True)]

    def outcomes(self, epochs: int) -> Outcomes:
        code, margin = self.passes_code[:, :epochs], self.margin[:, :epochs]
        sums = [(code & found).sum(1).tolist() for found in (margin >= 0, margin == -1, margin < -1)]
        cases = {
            name: _outcome(case, epochs, *each) for case, (name, *each) in enumerate(zip(NAMES, *sums, strict=True))
        }
        return Outcomes(label="", judge="judge", cases=cases)


class MadeUpSuite:
    """Cases that are hard or easy in three ways: to answer well, to pass in code, and for the judge to read."""

    def __init__(self, judge: MadeUpJudge, spread: Spread, random: Generator) -> None:
        self.judge, self.spread, self.random = judge, spread, random
        of_scenario = random.standard_normal((3, SCENARIOS)).repeat(CASES_EACH, axis=1)
        self.difficulty = np.sqrt(_SHARED / 2) * (of_scenario + random.standard_normal((3, CASES)))


class MadeUpAgent:
    """An agent whose answers people pass at `rate`. It has weak cases of its own, besides the suite's."""

    def __init__(self, suite: MadeUpSuite, rate: float, code_rate: float = CODE_RATE) -> None:
        self.suite, self.rate, self.code_rate = suite, rate, code_rate
        self._of_case = suite.difficulty + np.sqrt(_OWN) * suite.random.standard_normal((3, CASES))

    def run(self, epochs: int) -> MadeUpRun:
        judge, spread, random = self.suite.judge, self.suite.spread, self.suite.random
        luck, in_code, noise = (_luck(each, epochs, random) for each in self._of_case)
        quality = _quality(
            spread, _level(spread, round(self.rate / self.code_rate, 6), judge.rater_noise), luck, random
        )
        seen = np.maximum(quality, 1.5) if judge.blind else quality
        scores = judge.scores(seen, noise if judge.correlated else random.standard_normal(noise.shape), random)
        return MadeUpRun(
            passes_code=in_code[:, :, 0] < special.ndtri(self.code_rate),
            people_pass=rater_scores(quality, judge.rater_noise, random).min(2) >= PASS_MARK,
            margin=scores.min(2) - PASS_MARK,
        )
