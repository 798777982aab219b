"""How often a corrected rate's 95% interval holds the true rate, with a grader that misses a third of complaints.

Run it with `python -m tests.analytics.audit_simulation [AUDITS]`. Each has fresh calls, and draws as a store does.
"""

import random
import sys
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from auditors.analytics.correction import UNKNOWN, Audited, Population, corrected_rate, rate
from auditors.store import audits

CALLS = 5000


class Scenario(NamedTuple):
    judged: int
    complaints: float  # the chance of one
    unanswered: bool = False  # the rate is that of complaints with no apology, not that of calls with a complaint
    corner: int = 0  # more are judged from a tenth of the calls, where the grader misses nothing
    skipped: float = 0.0  # the share of the missed complaints that reviewers skip


SCENARIOS = {
    "30% complain, 30 judged": Scenario(30, 0.3),
    "30% complain, 100 judged": Scenario(100, 0.3),
    "10% complain, 30 judged": Scenario(30, 0.1),
    "10% complain, 100 judged": Scenario(100, 0.1),
    "10% complain, 300 judged": Scenario(300, 0.1),
    "2% complain, 100 judged": Scenario(100, 0.02),
    "2% complain, 300 judged": Scenario(300, 0.02),
    "2% complain, 1,000 judged": Scenario(1000, 0.02),
    "no apology, 30% complain, 100 judged": Scenario(100, 0.3, unanswered=True),
    "no apology, 10% complain, 100 judged": Scenario(100, 0.1, unanswered=True),
    "no apology, 10% complain, 300 judged": Scenario(300, 0.1, unanswered=True),
    "20% complain, 100 judged and 200 more in one campaign": Scenario(100, 0.2, corner=200),
    "20% complain, 200 drawn, half of the misses skipped": Scenario(200, 0.2, skipped=0.5),
}


class Result(NamedTuple):
    coverage: float
    error: float  # the corrected rate less the true one, on average
    machine_error: float
    width: float


def simulate(scenario, count, seed=0):
    rng = np.random.default_rng(seed)
    with patch.object(audits, "_dice", random.Random(seed)):
        return Result(*np.nanmean([_one_audit(scenario, rng) for _ in range(count)], axis=0))


def _one_audit(scenario, rng):
    def chance(share):
        return rng.random(CALLS) < share

    corner, everywhere = np.arange(CALLS) < CALLS // 10, np.ones(CALLS, bool)
    complains = chance(scenario.complaints)
    missed = complains & chance(1 / 3) & ~(corner & bool(scenario.corner))
    found = np.where(complains, ~missed, chance(scenario.complaints / 10))
    truth, machine = 1 + complains, 1 + found
    if scenario.unanswered:  # agents overlook the complaints that the grader does
        unanswered = chance(np.where(missed, 0.6, 0.3))
        truth, machine = complains * (1 + unanswered), found * (1 + (unanswered ^ chance(0.1)))

    chances, free = np.zeros(CALLS, np.float32), everywhere.copy()
    drawn = audits.draw_evenly(chances, corner, free, scenario.corner)
    drawn += audits.draw_evenly(chances, everywhere, free, scenario.judged)
    person = np.where(missed & chance(scenario.skipped), UNKNOWN, truth)
    population = Population(*(np.bincount(machine, weights, 3) for weights in (None, chances, 1 / chances)))
    audited = Audited(machine[drawn], person[drawn], chances[drawn])
    value, low, high = corrected_rate(population, audited, conditional=scenario.unanswered)
    true_rate = rate(np.bincount(truth, minlength=3))
    return low <= true_rate <= high, value - true_rate, rate(population.calls) - true_rate, high - low


if __name__ == "__main__":
    for name, scenario in SCENARIOS.items():
        coverage, error, machine_error, width = simulate(scenario, int(sys.argv[1]) if sys.argv[1:] else 4000)
        print(f"| {name} | {coverage:.1%} | {100 * width:.0f} | {100 * machine_error:+.1f} | {100 * error:+z.1f} |")
