"""Intervals and tests, on plain numbers. Every interval is at 95%."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from auditors.analytics.facts import Integers

Z = float(special.ndtri(0.975))
ALPHA = 0.05
WORTH_TESTING = 1.5  # standard errors; a smaller difference passes no threshold
_SIMULATED_TABLES = 4999


class Sums(NamedTuple):
    """All that the statistics need of some values. For a rate the values are 0 and 1, so `total` counts the ones."""

    calls: int
    total: float
    squares: float

    @property
    def mean(self) -> float:
        return self.total / self.calls if self.calls else math.nan

    @property
    def squared_error(self) -> float:
        """The variance of the mean."""
        if self.calls < 2:
            return math.nan
        return max(self.squares - self.total**2 / self.calls, 0.0) / (self.calls - 1) / self.calls

    def without(self, some: "Sums") -> "Sums":
        """The sums of the rest."""
        return Sums(self.calls - some.calls, self.total - some.total, self.squares - some.squares)


def rate_interval(sums: Sums) -> tuple[float, float]:
    """Wilson's score interval."""
    if not sums.calls:
        return math.nan, math.nan
    centre = sums.total + Z**2 / 2
    reach = Z * math.sqrt(sums.total * (1 - sums.mean) + Z**2 / 4)
    low, high = (centre - reach) / (sums.calls + Z**2), (centre + reach) / (sums.calls + Z**2)
    return (low if sums.total else 0.0), (high if sums.total < sums.calls else 1.0)


def mean_interval(sums: Sums) -> tuple[float, float]:
    """Student's t interval."""
    reach = float(special.stdtrit(sums.calls - 1, 0.975)) * math.sqrt(sums.squared_error)
    return sums.mean - reach, sums.mean + reach


def rate_difference_interval(first: Sums, second: Sums) -> tuple[float, float]:
    """Newcombe's hybrid score interval for the first rate less the second."""
    (first_low, first_high), (second_low, second_high) = rate_interval(first), rate_interval(second)
    difference = first.mean - second.mean
    return (
        difference - math.hypot(first.mean - first_low, second_high - second.mean),
        difference + math.hypot(first_high - first.mean, second.mean - second_low),
    )


def mean_difference_interval(first: Sums, second: Sums) -> tuple[float, float]:
    """Welch's interval for the first mean less the second."""
    error, freedom = _welch(first, second)
    reach = float(special.stdtrit(freedom, 0.975)) * error
    return first.mean - second.mean - reach, first.mean - second.mean + reach


def score(first: Sums, second: Sums) -> float:
    """The difference of the means in pooled standard errors: a quick measure of its strength."""
    both = Sums(first.calls + second.calls, first.total + second.total, first.squares + second.squares)
    error = math.sqrt(both.squared_error * (both.calls - 1) * (1 / first.calls + 1 / second.calls))
    return (first.mean - second.mean) / error if error > 1e-9 else 0.0


def rate_tail(first: Sums, second: Sums) -> float:
    """The one-sided mid-p of Fisher's exact test, in the direction in which the rates differ."""
    if first.mean < second.mean:
        first, second = second, first
    hits, calls = round(first.total + second.total), first.calls + second.calls
    # Past the observed count the terms fall at least as fast as a normal curve's, so the far ones add nothing.
    most = min(hits, first.calls, round(first.total + 20 + 6 * math.sqrt(hits)))
    counts = np.arange(round(first.total), most + 1)
    chances = np.exp(
        _log_choose(first.calls, counts) + _log_choose(second.calls, hits - counts) - _log_choose(calls, hits)
    )
    return float(chances.sum() - chances[0] / 2)


def mean_tail(first: Sums, second: Sums) -> float:
    """The one-sided p of Welch's t-test, in the direction in which the means differ."""
    error, freedom = _welch(first, second)
    return float(special.stdtr(freedom, -abs(first.mean - second.mean) / error))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment for making several tests at once."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, place in enumerate(np.argsort(p_values).tolist()):
        highest = adjusted[place] = min(1.0, max(highest, (len(p_values) - rank) * p_values[place]))
    return adjusted


def independence(table: Integers) -> float | None:
    """The p of Pearson's chi-squared test, simulated where Cochran's rule finds the counts too small for its curve."""
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if min(table.shape) < 2:
        return None
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    distance = ((table - expected) ** 2 / expected).sum()
    if expected.min() < 1 or (expected < 5).mean() > 0.2:
        from scipy.stats import random_table  # slow to load, and seldom needed

        drawn = random_table(table.sum(axis=1), table.sum(axis=0), seed=0).rvs(_SIMULATED_TABLES)
        as_far = ((drawn - expected) ** 2 / expected).sum(axis=(1, 2)) >= distance - 1e-9
        return float(as_far.sum() + 1) / (_SIMULATED_TABLES + 1)
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    return float(special.chdtrc(freedom, distance))


def _log_choose(among: int, chosen: Integers | int) -> np.ndarray:
    return np.asarray(-special.betaln(among - chosen + 1, chosen + 1) - math.log(among + 1))


def _welch(first: Sums, second: Sums) -> tuple[float, float]:
    """The standard error of the difference, and its degrees of freedom."""
    # The floor keeps rounding from passing for a difference between calls that all weigh the same.
    errors = max(first.squared_error, 1e-12), max(second.squared_error, 1e-12)
    if min(first.calls, second.calls) < 2:
        return math.nan, math.nan
    return math.sqrt(sum(errors)), sum(errors) ** 2 / (
        errors[0] ** 2 / (first.calls - 1) + errors[1] ** 2 / (second.calls - 1)
    )
