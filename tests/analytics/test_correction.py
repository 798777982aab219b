import numpy as np
import pytest

from auditors.analytics.correction import NO, YES, Audited, Population, corrected_rate
from tests.analytics.audit_simulation import SCENARIOS, simulate


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "30% complain, 30 judged",
        "10% complain, 100 judged",
        "2% complain, 300 judged",
        "no apology, 10% complain, 300 judged",
        "20% complain, 100 judged and 200 more in one campaign",
    ],
)
def test_the_interval_holds_the_true_rate_as_often_as_it_says(name):
    result = simulate(SCENARIOS[name], 1000)
    assert 0.93 <= result.coverage <= 0.97
    assert abs(result.error) < abs(result.machine_error) / 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["10% complain, 30 judged", "2% complain, 100 judged", "20% complain, 200 drawn, half of the misses skipped"],
)
def test_where_an_audit_can_tell_little_the_interval_errs_on_the_wide_side(name):
    assert simulate(SCENARIOS[name], 300).coverage >= 0.95


def even(machine_counts, machine, person):
    calls, chance = np.array(machine_counts, float), len(machine) / sum(machine_counts)
    audited = Audited(np.array(machine), np.array(person), np.full(len(machine), chance))
    return corrected_rate(Population(calls, calls * chance, calls / chance), audited, conditional=False)


def test_it_is_the_papers_estimate_where_the_sample_mirrors_the_graders_rate():
    machine, person = np.array([1] * 20 + [0] * 80), np.array([1] * 18 + [0] * 2 + [1] * 9 + [0] * 71)
    rectifier = (person - machine).mean()
    assert even([0, 8000, 2000], machine + 1, person + 1).value == pytest.approx(0.2 + rectifier)


def test_a_sample_without_errors_does_not_prove_that_there_are_none():
    value, low, high = even([0, 9900, 100], [NO] * 50, [NO] * 50)
    assert low < value == pytest.approx(0.01)
    assert high > 0.04


def test_one_false_alarm_cannot_make_a_rare_rate_negative():
    assert even([0, 9990, 10], [YES] + [NO] * 29, [NO] * 30)[:2] == (0, 0)


def test_many_calls_from_one_corner_do_not_narrow_the_interval_of_the_rest():
    chances = np.array([0.5] * 200 + [0.0001] * 10_000)
    population = Population(*(np.array([0, sums.sum(), 0]) for sums in (chances**0, chances, 1 / chances)))
    corner = Audited(np.full(100, NO), np.full(100, NO), np.full(100, 0.5))
    assert corrected_rate(population, corner, conditional=False).high > 0.5
