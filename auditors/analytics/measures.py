"""The headline figures, each defined once: which calls it counts, of which calls, and which way is better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auditors import labels
from auditors.analytics import statistics
from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.fact_arrays import FactArrays, Floats
from auditors.analytics.filters import Filters
from auditors.analytics.groups import Groups, count_by, split, sum_by
from auditors.analytics.statistics import Sums
from auditors.analytics.wording import POPULATIONS, percent, so_many

FEWEST_CALLS = 10  # a figure on fewer calls is not drawn as a trend, tested or ranked
FEWEST_FOR_A_MEAN_TEST = 30  # the t-test leans on the central limit theorem; the test of rates is exact


@dataclass(frozen=True)
class Measure:
    """The share of the `base` calls that meet `condition` or, with no condition, their mean weight."""

    name: str
    label: str
    meaning: str
    condition: str | None
    base: str
    higher_is_better: bool
    colour: str

    @property
    def is_rate(self) -> bool:
        return self.condition is not None

    def text(self, value: float) -> str:
        """A value as it is shown."""
        return percent(value) if self.is_rate or math.isnan(value) else f"{value:.3f}"

    def difference_text(self, difference: float) -> str:
        """A difference of two values as it is shown, with its sign."""
        if math.isnan(difference):
            return percent(difference)
        return f"{100 * difference:+z.1f} points" if self.is_rate else f"{difference:+z.3f}"

    def interval(self, sums: Sums) -> tuple[float, float]:
        """The 95% interval of the value."""
        if self.is_rate:
            return statistics.rate_interval(sums)
        low, high = statistics.mean_interval(sums)
        return max(low, 0.0), min(high, 1.0)

    def can_test(self, first: Sums, second: Sums) -> bool:
        """Whether both sides have calls enough to be compared."""
        return min(first.calls, second.calls) >= (FEWEST_CALLS if self.is_rate else FEWEST_FOR_A_MEAN_TEST)

    def tail(self, first: Sums, second: Sums) -> float:
        """The chance of a difference this large, in this direction, if nothing differs."""
        return statistics.rate_tail(first, second) if self.is_rate else statistics.mean_tail(first, second)


def _rate(name: str, label: str, meaning: str, condition: str, base: str, colour: str, good: bool = False) -> Measure:
    return Measure(name, label, f"The share of {POPULATIONS[base]} {meaning}.", condition, base, good, colour)


def _answer(name: str, verdict: str, meaning: str, good: bool = False) -> Measure:
    label = labels.APOLOGY[verdict]
    meaning += ". A call counts once, and only if the agent had a chance to reply"
    return _rate(name, label.text, meaning, verdict, "answerable", label.colour, good)


MEASURES = {
    measure.name: measure
    for measure in (
        _rate("bald", "Calls with a bare order", "with a bald request", "bald", "graded", labels.VERMILION),
        _answer("unaddressed", "GRIEVANCE_UNADDRESSED", "that got no apology"),
        _answer("non_apology", "NON_APOLOGY", "that got a deflecting apology"),
        _answer("effective", "EFFECTIVE_APOLOGY", "that got an effective apology", good=True),
        _rate("complaint", "Calls with a complaint", "with a clear complaint", "complaint", "graded", labels.GREY),
        _rate(
            "condescension",
            "Condescension",
            "with “dear”, “honey” or the like",
            "condescension",
            "graded",
            labels.AMBER,
        ),
        Measure(
            "weight",
            "Politeness weight",
            "The mean weight of a call, from 0 (blunt) to 1 (very deferential).",
            None,
            "weighed",
            True,
            labels.GREEN,
        ),
    )
}
_COUNTED = tuple(dict.fromkeys(name for m in MEASURES.values() for name in (m.condition, m.base) if name))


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
        """The calls behind the figure: the numerator of a rate, or all the calls of a mean."""
        return round(self.sums.total) if self.measure.is_rate else self.total

    @property
    def filters(self) -> Filters:
        """The filters that list those `count` calls."""
        return self.scope.having_also(self.measure.condition or self.measure.base)

    @property
    def interval(self) -> tuple[float, float]:
        return self.measure.interval(self.sums)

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


def measure_groups(calls: Selection, groups: Groups, measures: Sequence[Measure]) -> dict[str, list[Sums]]:
    """For each measure's name, the sums of every group, by the group's code."""
    counts = dict(zip(_COUNTED, count_by(calls, groups, _COUNTED).T.tolist(), strict=True))
    sums = {}
    for measure in measures:
        if measure.condition:
            totals = squares = counts[measure.condition]
        else:
            weights = calls.take(weighed_values(calls.data.columns, "weight"))
            totals, squares = sum_by(groups, weights).tolist(), sum_by(groups, weights * weights).tolist()
        sums[measure.name] = list(map(Sums, counts[measure.base], totals, squares))
    return sums


def estimates(calls: Selection) -> dict[str, Estimate]:
    """Every measure, on all of these calls together."""
    sums = measure_groups(calls, split(calls, "all"), list(MEASURES.values()))
    return {name: Estimate(measure, sums[name][0], calls.filters) for name, measure in MEASURES.items()}


def weighed_values(columns: FactArrays, column: str) -> Floats:
    """A column of the weight, ready to be summed: 0 for the calls that have no weight."""
    return columns.remember(
        ("weighed", column), lambda: np.where(holds(columns, "weighed"), columns[column], 0).astype(np.float64)
    )
