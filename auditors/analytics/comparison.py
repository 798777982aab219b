"""Is one set of calls really different from another?"""

import math
from dataclasses import dataclass
from typing import Literal

from auditors.analytics import statistics
from auditors.analytics.dataset import Selection
from auditors.analytics.measures import Estimate, Measure, estimates
from auditors.analytics.statistics import ALPHA, Sums
from auditors.labels import counted


@dataclass(frozen=True)
class Difference:
    """One measure on two sets of calls, A and B. The difference is B less A."""

    a: Estimate
    b: Estimate
    difference: float
    interval: tuple[float, float]
    p_value: float | None  # two-sided, with Holm's allowance for the other measures; None with too few calls
    verdict: Literal["real", "unsure", "chance", "too_few"]

    @property
    def measure(self) -> Measure:
        return self.a.measure

    @property
    def better(self) -> Literal["A", "B"] | None:
        """The side that does better, if the difference is real."""
        if self.verdict != "real":
            return None
        return "B" if (self.difference > 0) == self.measure.higher_is_better else "A"

    @property
    def text(self) -> str:
        """As in +11.3 points."""
        return self.measure.difference_text(self.difference)

    @property
    def interval_text(self) -> str:
        """As in +5.2 to +17.0 points."""
        low, high = (self.measure.difference_text(bound) for bound in self.interval)
        return high if math.isnan(self.interval[0]) else f"{low.removesuffix(' points')} to {high}"

    @property
    def sentence(self) -> str:
        """Whether it could be chance. It calls the sides A and B, so it holds no users' text."""
        side = f"B is {'higher' if self.difference > 0 else 'lower'} than A"
        return {
            "real": f"{side}, and chance is unlikely to explain it. {self.better} does better.",
            "unsure": f"{side}, but with several figures compared at once this could still be chance.",
            "chance": "The difference could be chance." if self.difference else "There is no difference.",
            "too_few": "Too few calls to tell.",
        }[self.verdict]


@dataclass(frozen=True)
class Comparison:
    differences: dict[str, Difference]
    shared: int  # calls on both sides

    @property
    def notes(self) -> list[str]:
        """What to say beside the figures."""
        notes = ["Intervals are 95%. A real difference does not say why: the two sides may get different calls."]
        if self.shared:
            notes.append(
                f"The two sides share {counted(self.shared)}. The differences count them on the smaller side only."
            )
        return notes


def compare(a: Selection, b: Selection) -> Comparison:
    """Every measure on two selections of one dataset, with the difference and whether it could be chance."""
    shown_a, shown_b = apart_a, apart_b = estimates(a), estimates(b)
    shared = len(Selection(a.data, a.filters, a.mask & b.mask))
    if shared and len(a) > len(b):
        apart_a = estimates(Selection(a.data, a.filters, a.mask & ~b.mask))
    elif shared:
        apart_b = estimates(Selection(b.data, b.filters, b.mask & ~a.mask))
    sums = {name: (apart_b[name].sums, apart_a[name].sums) for name in shown_a}
    raw = {
        name: min(1.0, 2 * estimate.measure.tail(*sums[name]))
        for name, estimate in shown_a.items()
        if estimate.measure.can_test(*sums[name])
    }
    adjusted = dict(zip(raw, statistics.holm(list(raw.values())), strict=True))
    return Comparison(
        {
            name: _difference(shown_a[name], shown_b[name], sums[name], raw.get(name), adjusted.get(name))
            for name in sums
        },
        shared,
    )


def _difference(
    a: Estimate, b: Estimate, sums: tuple[Sums, Sums], raw: float | None, adjusted: float | None
) -> Difference:
    difference = sums[0].mean - sums[1].mean
    interval = (statistics.rate_difference_interval if a.measure.is_rate else statistics.mean_difference_interval)(
        *sums
    )
    if raw is None or adjusted is None:
        return Difference(a, b, difference, interval, None, "too_few")
    return Difference(
        a, b, difference, interval, adjusted, "real" if adjusted < ALPHA else "unsure" if raw < ALPHA else "chance"
    )
