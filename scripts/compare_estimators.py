"""Which way of using people's labels needs the fewest, on the made-up judges and agents of `pallye simulate`.

    python scripts/compare_estimators.py [TRIALS]

Each estimator has to show a pass rate of 80% from at most 60 labels. Failures in code are left out.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from random import Random

import numpy as np
from scipy import special

from pallye.simulation.agents import CASES, CODE_RATE, Flags, MadeUpAgent, MadeUpSuite
from pallye.simulation.judges import judge_with
from pallye.stats.sampling import SequentialTest, stratified

TEST = SequentialTest(least=0.8, confidence=0.95, most=60, size=60, share=np.ones(1))
NOISE, ORDER = np.random.default_rng(0), Random(0)
# Takes people's and the judge's verdicts on the labelled answers, the judge's pass rate on all, and a chance of error.
Shows = Callable[[Flags, Flags, float, float], bool]


def exact(people: Flags, judge: Flags, judged: float, alpha: float) -> bool:
    return bool(people.any() and special.betainc(people.sum(), (~people).sum() + 1, TEST.least) <= alpha)


def prediction_powered(people: Flags, judge: Flags, judged: float, alpha: float) -> bool:
    """PPI++: the judge's pass rate, corrected by people's labels, with a normal bound."""
    weight = np.cov(people, judge)[0, 1] / judge.var(ddof=1) if judge.std() else 0
    rest = people - weight * judge
    return bool(
        weight * judged + rest.mean() + special.ndtri(alpha) * rest.std(ddof=1) / len(rest) ** 0.5 >= TEST.least
    )


def weighted(people: Flags, judge: Flags, judged: float, alpha: float) -> bool:
    """Each stratum's failures at its own weight, and one unseen failure at the largest (Fay and Feuer)."""
    shares = np.where(judge, judged / max(1, judge.sum()), (1 - judged) / max(1, (~judge).sum()))
    drawn = NOISE.exponential(size=(1000, len(people) + 1))
    failed = drawn[:, 1:] @ (shares * ~people) + drawn[:, 0] * shares.max()
    return bool(np.mean(failed / (failed + drawn[:, 1:] @ (shares * people)) > 1 - TEST.least) <= alpha)


def trial(judge: Flags, people: Flags, judged: float) -> dict[str, tuple[bool, int]]:
    plain = ORDER.sample(range(CASES), CASES)
    even = stratified(range(CASES), lambda case: judge[case], ORDER)
    places = {case: place / (1 if judge[case] else 2) for place, case in enumerate(even)}
    plans: dict[str, tuple[list[int], Shows, dict[int, float]]] = {
        "plain sample, one look": (plain, exact, {60: 0.05}),
        "plain sample, three looks": (plain, exact, TEST.looks),
        "stratified in proportion, three looks": (even, exact, TEST.looks),
        "the judge's failures twice as often, three looks": (
            sorted(places, key=places.__getitem__),
            weighted,
            TEST.looks,
        ),
        "prediction-powered, three looks": (plain, prediction_powered, TEST.looks),
    }
    found = {}
    for name, (order, shows, looks) in plans.items():
        shown = (n for n, alpha in looks.items() if shows(people[order[:n]], judge[order[:n]], judged, alpha))
        size = next(shown, None)
        found[name] = (size is not None, size or TEST.most)
    return found


if __name__ == "__main__":
    results = defaultdict(list)
    for number in range(int(sys.argv[1]) if sys.argv[1:] else 3000):
        suite = MadeUpSuite(judge_with(0.8, (-0.3, 0, 0.3)[number % 3]), "wide", NOISE)
        for label, rate in (("95%", 0.95), ("80%", 0.8)):
            run = MadeUpAgent(suite, rate * CODE_RATE).run(3)
            for name, found in trial(run.margin[:, 0] >= 0, run.people_pass[:, 0], (run.margin >= 0).mean()).items():
                results[name, label].append(found)
    for name in dict.fromkeys(name for name, _ in results):
        (sound, labels), (weak, _) = (np.mean(results[name, label], axis=0) for label in ("95%", "80%"))
        print(f"{name}: shows {sound:.1%} of 95% agents with {labels:.1f} labels, and {weak:.1%} of 80% agents")
