"""Is one set of calls really different from another?"""

import math
from dataclasses import dataclass
from typing import Literal

from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import Estimate, can_test, estimates, shown_measures, tail
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.statistics import ALPHA, holm, mean_difference_interval, rate_difference_interval
from auditors.labels import counted

Verdict = Literal["real", "unsure", "chance", "too_few"]


@dataclass(frozen=True)
class Difference:
    """One measure on two sets of calls, A and B. The difference is B less A."""

    a: Estimate
    b: Estimate
    difference: float
    interval: tuple[float, float]
    p_value: float | None  # two-sided, with Holm's allowance for the other measures; None with too few calls
    verdict: Verdict

    @property
    def measure(self) -> Measure:
        return self.a.measure

    @property
    def better(self) -> Literal["A", "B"] | None:
        """The side that does better, if the difference is real and says something of the agents."""
        if self.verdict != "real" or not self.measure.judges_agent:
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
            "real": f"{side}, and chance is unlikely to explain it."
            + f" {self.better} does better." * bool(self.better),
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
    """Every shown measure on two selections of one dataset, with the difference and whether it could be chance."""
    shown_a, shown_b = apart_a, apart_b = estimates(a), estimates(b)
    shared = len(a.where(b.mask))
    if shared and len(a) > len(b):
        apart_a = estimates(a.where(~b.mask))
    elif shared:
        apart_b = estimates(b.where(~a.mask))
    sums = {name: (apart_b[name].sums, apart_a[name].sums) for name in MEASURES}
    raw = {name: min(1.0, 2 * tail(m, *sums[name])) for name, m in MEASURES.items() if can_test(m, *sums[name])}
    # What is on neither side cannot differ, and must not make it harder for the rest to.
    found = [name for name in raw if any(side.total for side in sums[name])]
    adjusted = raw | dict(zip(found, holm([raw[name] for name in found]), strict=True))

    def difference(name: str) -> Difference:
        first, second = sums[name]
        interval = (rate_difference_interval if MEASURES[name].is_rate else mean_difference_interval)(first, second)
        verdict: Verdict = "too_few"
        if name in raw:
            verdict = "real" if adjusted[name] < ALPHA else "unsure" if raw[name] < ALPHA else "chance"
        return Difference(shown_a[name], shown_b[name], first.mean - second.mean, interval, adjusted.get(name), verdict)

    return Comparison({name: difference(name) for name in shown_measures(a, b)}, shared)
