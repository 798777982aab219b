"""A measure's value on some calls, its interval, and the test of two values."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from auditors.analytics import statistics
from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Floats
from auditors.analytics.filters import Filters
from auditors.analytics.groups import Groups, count_by, split, sum_by
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.statistics import Sums
from auditors.analytics.wording import POPULATIONS, percent, so_many

FEWEST_CALLS = 10  # a figure on fewer calls is not drawn as a trend, tested or ranked
FEWEST_FOR_A_MEAN_TEST = 30  # the t-test leans on the central limit theorem; the test of rates is exact


@dataclass(frozen=True)
class Estimate:
    """A measure's value on the calls of `scope`. With no call to measure, the value is NaN."""

    measure: Measure
    sums: Sums
    scope: Filters

    @property
    def value(self) -> float:
        return self.sums.mean

    @property
    def total(self) -> int:
        """The denominator."""
        return self.sums.calls

    @property
    def count(self) -> int:
        """How many calls are behind the figure."""
        return round(self.sums.total) if self.measure.is_rate else self.total

    @property
    def filters(self) -> Filters:
        """The filters that list those `count` calls."""
        return self.scope.having_also(*self.measure.counted)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the value."""
        if self.measure.is_rate:
            return statistics.rate_interval(self.sums)
        low, high = statistics.mean_interval(self.sums)
        return max(low, 0.0), min(high, 1.0)

    @property
    def too_few(self) -> bool:
        return self.total < FEWEST_CALLS

    @property
    def text(self) -> str:
        """As in 12.3%."""
        return self.measure.text(self.value)

    @property
    def interval_text(self) -> str:
        """As in 9.1% to 16.5%."""
        low, high = self.interval
        return percent(low) if math.isnan(low) else f"{self.measure.text(low)} to {self.measure.text(high)}"

    @property
    def basis(self) -> str:
        """As in 37 of 300 graded calls."""
        population = POPULATIONS[self.measure.base]
        if not self.total:
            return f"no {population}"
        whole = so_many(self.total, population)
        return f"{self.count:,} of {whole}" if self.measure.is_rate else whole


def sums_by(groups: Groups, measures: Iterable[Measure] = MEASURES.values()) -> dict[str, list[Sums]]:
    """For each measure's name, the sums of every group, by the group's code."""
    count = cache(partial(count_by, groups))  # most measures share their base
    sums = {}
    for measure in measures:
        if measure.condition:
            totals = squares = count(*measure.counted)
        else:
            weights = groups.calls.take(weighed_values(groups.calls.data.facts, "weight"))
            totals, squares = sum_by(groups, weights).tolist(), sum_by(groups, weights * weights).tolist()
        sums[measure.name] = list(map(Sums, count(measure.base), totals, squares))
    return sums


def estimates(calls: Selection) -> dict[str, Estimate]:
    """Every measure, on all of these calls together."""
    sums = sums_by(split(calls, "all"))
    return {name: Estimate(measure, sums[name][0], calls.filters) for name, measure in MEASURES.items()}


def shown_measures(*selections: Selection) -> dict[str, Measure]:
    """MEASURES, less what the team has not set up and the rare findings that none of these calls has."""
    return {
        name: measure
        for name, measure in MEASURES.items()
        if not measure.shown_with or any(calls.count(measure.shown_with, measure.base) for calls in selections)
    }


def can_test(measure: Measure, first: Sums, second: Sums) -> bool:
    """Whether both sides have calls enough to be compared."""
    return min(first.calls, second.calls) >= (FEWEST_CALLS if measure.is_rate else FEWEST_FOR_A_MEAN_TEST)


def tail(measure: Measure, first: Sums, second: Sums) -> float:
    """The chance of a difference this large, in this direction, if nothing differs."""
    return statistics.rate_tail(first, second) if measure.is_rate else statistics.mean_tail(first, second)


def weighed_values(facts: FactArrays, column: str) -> Floats:
    """A column of the weight, ready to be summed: 0 for the calls that have no weight."""
    return facts.remember(
        ("weighed", column), lambda: np.where(holds(facts, "weighed"), facts[column], 0).astype(np.float64)
    )
