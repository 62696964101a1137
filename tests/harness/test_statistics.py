import json
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from pallye.promotion.comparison import PairedDifference
from pallye.promotion.looks import plan_looks
from pallye.promotion.outcomes import Count
from pallye.simulation.experiments import experiments
from pallye.stats.agreement import kendall_tau_b, ordinal_alpha, spearman
from pallye.stats.clustered import Clustered
from pallye.stats.sampling import SequentialTest, stratified
from pallye_agent.workspace.settings import Settings
from support.suites import shared

SCORE = st.integers(1, 5)


@settings(max_examples=100)
@given(st.lists(st.tuples(SCORE, SCORE), min_size=2, max_size=40))
def test_rho_is_scipys_and_undefined_for_constant_scores(pairs):
    first, second = zip(*pairs, strict=True)
    found = spearman(first, second)
    if len(set(first)) == 1 or len(set(second)) == 1:
        assert found is None and kendall_tau_b(first, second) is None
    else:
        low, high = found.bounds(0.05)
        assert found.rho == pytest.approx(stats.spearmanr(first, second).statistic)
        assert kendall_tau_b(first, second) == pytest.approx(stats.kendalltau(first, second).statistic)
        assert -1 <= low <= found.rho <= high <= 1


@pytest.mark.parametrize("n", [30, 60])
def test_one_small_disagreement_leaves_the_bound_high_and_one_wild_score_does_not(n):
    people = [1, 2, 3, 4, 5] * (n // 5)
    slip, wild = (spearman(people, [*people[:-1], score]).bounds(0.008)[0] for score in (4, 1))
    assert wild < 0.6 < 0.8 < slip


def test_alpha_matches_krippendorffs_worked_example():
    example = json.loads(shared("labels/known_answers/examples.jsonl").read_text().splitlines()[0])
    units = [[score for score in unit if score] for unit in zip(*example["data"], strict=True)]
    assert ordinal_alpha(units) == pytest.approx(example["recomputed"]["ordinal"])


def test_alpha_matches_the_published_newsroom_values():
    rows = [json.loads(line) for line in shared("labels/newsroom/scores.jsonl").read_text().splitlines()]
    for name, expected in json.loads(shared("labels/newsroom/expected.json").read_text()).items():
        assert ordinal_alpha([row["human"][name] for row in rows]) == pytest.approx(expected["published_ordinal_alpha"])


def test_alpha_at_its_ends():
    assert ordinal_alpha([[1, 1], [5, 5], [3]]) == 1
    assert ordinal_alpha([[1, 5], [5, 1]]) == pytest.approx(-0.5)
    assert ordinal_alpha([[4, 4], [4, 4]]) is None
    assert ordinal_alpha([[1], [5]]) is None


@pytest.mark.parametrize(("passed", "cases"), [(10, 10), (57, 60), (100, 120), (1, 5)])
def test_for_single_cases_the_bound_is_clopper_and_pearsons(passed, cases):
    found = Clustered.of((case, case < passed) for case in range(cases))
    exact = stats.binomtest(passed, cases).proportion_ci(0.90)
    assert (found.low(0, 0.95), found.high(1, 0.95)) == pytest.approx(tuple(exact), abs=0.005)


def test_more_cases_in_the_same_scenarios_prove_no_more():
    few, many = (Clustered.of((case % 10, case % 10 > 0) for case in range(size)) for size in (10, 500))
    assert many.low(0, 0.95) == pytest.approx(few.low(0, 0.95))


@pytest.mark.parametrize(("down", "up"), [(7, 0), (6, 0), (12, 4), (3, 9), (0, 0)])
def test_for_single_cases_the_test_of_a_drop_is_the_sign_test(down, up):
    found = Clustered.of(enumerate([-1] * down + [1] * up + [0] * 20)).chance_of_drop()
    assert found == pytest.approx(stats.binom.cdf(up, down + up, 0.5), abs=0.004)


@pytest.mark.parametrize(("old", "new"), [(0, 7), (2, 25), (3, 9)])
def test_against_fewer_epochs_the_test_of_a_drop_is_the_binomial_test(old, new):
    slips = [(0, 3)] * old + [(1, 2)] * new + [(1, 3)] * 50
    pairs = [(str(n), Count(answers=1, passed=a), Count(answers=3, passed=b)) for n, (a, b) in enumerate(slips)]
    exact = stats.binom.cdf(old, old + new, 1 / 4)
    assert PairedDifference.of(pairs, 0).chance_of_drop == pytest.approx(exact, abs=0.01)


def test_the_two_looks_share_the_error_and_a_small_suite_has_one():
    def errors(scenarios, **promotion):
        splits = {str(n): "tune" if n % 2 else "holdout" for n in range(scenarios)}
        looks = plan_looks(Settings(format=1, promotion=promotion), splits)
        return {look.epochs: round(1 - look.rule.confidence, 9) for look in looks}

    assert (errors(38), errors(37), errors(80, least_epochs=3)) == ({1: 0.02, 3: 0.03}, {3: 0.05}, {3: 0.05})


@pytest.mark.parametrize(
    ("least", "most", "size"), [(0.8, 60, 60), (0.8, 60, 35), (0.8, 60, 14), (0.7, 45, 45), (0.9, 150, 150)]
)
def test_three_looks_keep_to_the_chance_of_error(least, most, size):
    test = SequentialTest(least, 0.95, most, size, np.ones(1))
    # The exact chance of each number of failures, among samples that no look has accepted yet.
    chances, before = np.ones(1), 0
    for look in test.looks:
        chances = np.convolve(chances, stats.binom.pmf(range(look - before + 1), look - before, 1 - least))
        chances[[n for n in range(look + 1) if test.is_shown([False] * n + [True] * (look - n))]] = 0
        before = look
    assert 0.02 < 1 - chances.sum() <= 0.05


def test_later_failures_take_back_an_early_look():
    test = SequentialTest(0.8, 0.95, 60, 60, np.ones(1))
    assert [test.is_shown([True] * 20 + [False] * n) for n in (0, 6, 7)] == [True, True, False]
    assert not test.is_shown([True] * 19)
    assert not SequentialTest(0.8, 0.95, 60, 60, np.full(1, 0.9)).is_shown([True] * 20)


@given(st.lists(st.booleans(), min_size=1, max_size=60), st.integers(0, 9))
def test_every_start_of_a_stratified_order_has_each_stratum_s_share(flags, seed):
    order = stratified(range(len(flags)), flags.__getitem__, Random(seed))
    assert sorted(order) == list(range(len(flags)))
    for size in range(len(flags)):
        assert abs(sum(flags[n] for n in order[:size]) - size * sum(flags) / len(flags)) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("truth", ["bias -0.3, narrow", "bias +0.3, two humps"])
def test_the_gate_is_rarely_wrong_with_a_biased_judge(truth):
    rates = {row.experiment: row.gate for row in experiments()[truth](Settings(format=1), 40, np.random.default_rng(0))}
    assert min(rates["sound agent"], rates["equal swap"]) >= 0.75
    assert max(rates["weak agent"], rates["swap, 15 points worse"]) <= 0.1


@pytest.mark.slow
def test_a_weak_judge_is_rarely_certified_and_a_sound_one_mostly():
    planned, random = experiments(), np.random.default_rng(0)
    [weak], [sound] = (planned[f"rho {rho}, mixed pool"](Settings(format=1), 100, random) for rho in (0.6, 0.8))
    assert weak.gate <= 0.05 < weak.bare_threshold and sound.gate >= 0.85
    many = planned["versions"](Settings(format=1), 60, random)[0]
    assert many.gate <= 0.05 and many.bare_threshold > 0.8
