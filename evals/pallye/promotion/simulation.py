"""How often the gate is wrong, found by running its own rules on made-up judges and agents of known quality."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import optimize, stats

from pallye.calibration.rule import Rated, certify
from pallye.promotion import conditions
from pallye.promotion.comparison import Retired, compare_outcomes
from pallye.promotion.run import Count, Outcome, Outcomes
from pallye_agent.workspace.settings import Settings

SCENARIOS, CASES_EACH, PRECEDENTS, ENOUGH_LABELS = 60, 2, 20, 100
# The share of answers at each score from 1 to 5.
MIXED_POOL = (0.10, 0.15, 0.20, 0.30, 0.25)
GOOD_POOL = (0.03, 0.03, 0.04, 0.10, 0.80)


class SharedVariance(NamedTuple):
    """The shares of an answer's luck that it has in common with other answers."""

    scenario: float = 0
    case: float = 0
    # Common to one agent's epochs of a case, and not to the other agent's.
    own_case: float = 0


VARIANCE_MODELS = {
    "independent": SharedVariance(),
    "same weak cases": SharedVariance(0.3, 0.3),
    "own weak cases": SharedVariance(0.3, 0, 0.3),
}

Pairs = Callable[[float, int, Generator], NDArray[np.int64]]
# Whether the gate said yes, and whether a bare threshold did on the same draw.
Trial = Callable[[Generator], tuple[bool, bool]]


@dataclass(frozen=True)
class Experiment:
    name: str
    truth: str
    accepted: str
    trial: Trial

    def run(self, trials: int, seed: int) -> tuple[float, float]:
        random = np.random.default_rng(seed)
        gate, bare = np.mean([self.trial(random) for _ in range(trials)], axis=0)
        return float(gate), float(bare)


def _noisy(pool: tuple[float, ...], closeness: float, size: int, random: Generator) -> NDArray[np.int64]:
    human, noise = random.standard_normal((2, size))
    judge = closeness * human + np.sqrt(1 - closeness**2) * noise
    return 1 + np.searchsorted(stats.norm.ppf(np.cumsum(pool)[:-1]), np.array([human, judge]))


def _erratic(closeness: float, size: int, random: Generator) -> NDArray[np.int64]:
    human, guess = 1 + random.choice(5, (2, size), p=MIXED_POOL)
    return np.array([human, np.where(random.random(size) < closeness, human, guess)])


def _judge(pairs: Pairs, rho: float, up_to: int | None, settings: Settings) -> Trial:
    """A trial of a judge: whether it is certified at any planned look, or with `up_to`, at that many items."""
    rule = settings.certification
    sizes = [up_to] if up_to else list(rule.looks)

    def miss(closeness: float) -> float:
        return float(stats.spearmanr(*pairs(closeness, 200_000, np.random.default_rng(0))).statistic - rho)

    closeness = optimize.brentq(miss, 0.1, 0.999, xtol=1e-4)

    def trial(random: Generator) -> tuple[bool, bool]:
        scores = pairs(closeness, max(sizes), random)
        items = [Rated("", [human], judge) for human, judge in scores.T.tolist()]
        varied = [scores[:, :size] for size in sizes if np.ptp(scores[:, :size], axis=1).all()]
        return (
            any(certify(items[:size], rule, planned=True).status == "certified" for size in sizes),
            any(stats.spearmanr(*seen).statistic >= rule.spearman for seen in varied),
        )

    return trial


def _agents(rates: list[float], shared: SharedVariance, settings: Settings, random: Generator) -> Iterator[Outcomes]:
    epochs, cases = settings.eval.epochs, SCENARIOS * CASES_EACH
    common = np.sqrt(shared.scenario) * random.standard_normal(SCENARIOS).repeat(CASES_EACH)
    common += np.sqrt(shared.case) * random.standard_normal(cases)
    for rate in rates:
        of_case = common + np.sqrt(shared.own_case) * random.standard_normal(cases)
        chance = stats.norm.cdf((stats.norm.ppf(rate) + of_case) / np.sqrt(1 - sum(shared)))
        further = max(0, settings.promotion.precedent_epochs - epochs)
        drawn = zip(random.binomial(epochs, chance).tolist(), random.binomial(further, chance).tolist(), strict=True)
        outcomes = {
            str(case): Outcome(
                scenario=str(case // CASES_EACH),
                split="tune" if case // CASES_EACH % 3 else "holdout",
                epochs=Count(answers=epochs, passed=passed),
                reruns=Count(answers=further, passed=again) if passed < epochs else Count(),
            )
            for case, (passed, again) in enumerate(drawn)
        }
        yield Outcomes(label="", cases=outcomes)


def _mean(outcomes: Outcomes) -> float:
    return round(float(np.mean([case.epochs.score for case in outcomes.cases.values()])), 9)


def _good(shared: SharedVariance, settings: Settings, random: Generator) -> tuple[bool, bool]:
    [agent] = _agents([0.80], shared, settings, random)
    return conditions.good(agent, settings.promotion).status == "met", _mean(agent) >= settings.promotion.pass_rate


def _no_worse(shared: SharedVariance, settings: Settings, random: Generator) -> tuple[bool, bool]:
    base, new = _agents([0.95, 0.85], shared, settings, random)
    found = compare_outcomes(base, new, Retired(format=1), settings.promotion, show_holdout=False)
    return found.status == "no_worse", round(_mean(new) - _mean(base), 9) > -settings.promotion.margin


def _promoted(shared: SharedVariance, settings: Settings, random: Generator) -> tuple[bool, bool]:
    """A trial of an agent as good as its baseline, with a certified judge and no escape."""
    rule, (base, new) = settings.promotion, _agents([0.95, 0.95], shared, settings, random)
    passed = [name for name, case in base.cases.items() if case.epochs.score == 1]
    must_pass = random.permutation(passed)[:PRECEDENTS].tolist()
    checked = [
        conditions.precedents_hold(new, must_pass, rule),
        conditions.good(new, rule),
        conditions.no_worse(compare_outcomes(base, new, Retired(format=1), rule, show_holdout=False), False, None),
    ]
    every_precedent = all(new.cases[name].epochs.score == 1 for name in must_pass)
    bare = every_precedent and _mean(new) >= rule.pass_rate and _mean(new) - _mean(base) > -rule.margin
    return all(condition.status == "met" for condition in checked), bare


def experiments(settings: Settings) -> Iterator[Experiment]:
    judges: dict[str, Pairs] = {
        "mixed pool": partial(_noisy, MIXED_POOL),
        "80% of answers score 5": partial(_noisy, GOOD_POOL),
        "exact or guessing": _erratic,
    }
    for kind, pairs in judges.items():
        yield Experiment("weak judge", f"rho 0.6, {kind}", "certified at any look", _judge(pairs, 0.6, None, settings))
    for kind, pairs in judges.items():
        trial = _judge(pairs, 0.8, ENOUGH_LABELS, settings)
        yield Experiment("sound judge", f"rho 0.8, {kind}", f"certified at {ENOUGH_LABELS} items", trial)
    for name, truth, accepted, agent_trial in (
        ("weak agent", "passes 80%", "Good", _good),
        ("worse agent", "passes 85%, baseline 95%", "no_worse", _no_worse),
        ("sound agent", "passes 95%, baseline 95%", "promoted", _promoted),
    ):
        for kind, shared in VARIANCE_MODELS.items():
            yield Experiment(name, f"{truth}, {kind}", accepted, partial(agent_trial, shared, settings))
