import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from auditors.analytics import statistics
from auditors.analytics.statistics import Sums


def rate(count, calls):
    return Sums(calls, count, count)


def sample(values):
    return Sums(len(values), values.sum(), (values**2).sum())


RATES = st.sampled_from([1, 7, 30, 500, 20_000]).flatmap(lambda n: st.integers(0, n).map(lambda k: rate(k, n)))


@given(RATES)
def test_wilson_interval_is_scipys(sums):
    expected = stats.binomtest(sums.total, sums.calls).proportion_ci(method="wilson")
    assert statistics.rate_interval(sums) == pytest.approx(tuple(expected), abs=1e-12)


# Newcombe (1998), Statistics in Medicine 17, 873-890, table II, method 10.
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
        ((0, 10), (0, 20), (-0.1611, 0.2775)),
        ((10, 10), (0, 20), (0.6791, 1.0)),
    ],
)
def test_difference_of_rates_matches_the_published_table(first, second, expected):
    assert statistics.rate_difference_interval(rate(*first), rate(*second)) == pytest.approx(expected, abs=5e-5)


@given(RATES, RATES)
def test_mid_p_is_from_the_hypergeometric_distribution(first, second):
    high, low = (first, second) if first.mean >= second.mean else (second, first)
    draws = stats.hypergeom(high.calls + low.calls, high.total + low.total, high.calls)
    expected = draws.sf(high.total) + draws.pmf(high.total) / 2
    assert statistics.rate_tail(first, second) == pytest.approx(expected, rel=1e-6, abs=1e-200)


@pytest.mark.parametrize("seed", range(5))
def test_means_agree_with_scipys_t_tests(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.beta(2, 5, 40), rng.beta(3, 5, 300)
    welch = stats.ttest_ind(first, second, equal_var=False)
    sums = sample(first), sample(second)
    assert 2 * statistics.mean_tail(*sums) == pytest.approx(welch.pvalue)
    assert statistics.mean_difference_interval(*sums) == pytest.approx(tuple(welch.confidence_interval()))
    assert statistics.mean_interval(sums[0]) == pytest.approx(tuple(stats.ttest_1samp(first, 0).confidence_interval()))


def test_rounding_is_no_difference_between_equal_weights():
    assert statistics.mean_tail(sample(np.full(1001, 0.269)), sample(np.full(77, 0.269))) == pytest.approx(0.5)


def test_holm_steps_down_and_never_falls():
    assert statistics.holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert statistics.holm([0.7, 0.6]) == [1, 1]


def test_independence_is_scipys_and_exact_on_thin_tables():
    table = np.array([[30, 12, 0, 9], [22, 25, 0, 14]])
    assert statistics.independence(table) == pytest.approx(stats.chi2_contingency(table[:, [0, 1, 3]]).pvalue)
    thin = np.array([[4, 1], [1, 4]])
    assert statistics.independence(thin) == pytest.approx(stats.fisher_exact(thin).pvalue, abs=0.02)
    assert statistics.independence(np.array([[30, 10]])) is None
