import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from pallye.promotion.simulation import experiments
from pallye.stats.agreement import kendall_tau_b, ordinal_alpha, spearman
from pallye.stats.clustered import Clustered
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
        assert -1 <= low <= found.rho <= high <= 1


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
    low, high = Clustered.of((case, case < passed) for case in range(cases)).bounds(0, 1, 0.95)
    exact = stats.binomtest(passed, cases).proportion_ci(0.90)
    assert (low, high) == pytest.approx(tuple(exact), abs=0.005)


def test_more_cases_in_the_same_scenarios_prove_no_more():
    few, many = (Clustered.of((case % 10, case % 10 > 0) for case in range(size)) for size in (10, 500))
    assert many.bounds(0, 1, 0.95) == pytest.approx(few.bounds(0, 1, 0.95))


@pytest.mark.parametrize(("down", "up"), [(7, 0), (6, 0), (12, 4), (3, 9), (0, 0)])
def test_for_single_cases_the_test_of_a_drop_is_the_sign_test(down, up):
    found = Clustered.of(enumerate([-1] * down + [1] * up + [0] * 20)).chance_of_drop()
    assert found == pytest.approx(stats.binom.cdf(up, down + up, 0.5), abs=0.004)


@pytest.mark.parametrize(
    ("truth", "least", "most"),
    [
        ("rho 0.6, mixed pool", 0, 0.05),
        ("rho 0.8, mixed pool", 0.9, 1),
        ("passes 80%, same weak cases", 0, 0.05),
        ("passes 85%, baseline 95%, same weak cases", 0, 0.05),
        ("passes 95%, baseline 95%, independent", 0.9, 1),
    ],
)
@pytest.mark.slow
def test_the_gate_is_rarely_wrong(truth, least, most):
    experiment = next(each for each in experiments(Settings(format=1)) if each.truth == truth)
    assert least <= experiment.run(trials=100, seed=0)[0] <= most
