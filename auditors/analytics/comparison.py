"""Is one set of calls really different from another? Compare and the Overview both ask it here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import Estimate, can_test, estimates, shown_measures, tail
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.statistics import ALPHA, Sums, holm, mean_difference_interval, rate_difference_interval
from auditors.labels import counted

Verdict = Literal["real", "unsure", "slight", "chance", "too_few"]

# The strongest first.
VERDICT_TEXTS: dict[Verdict, str] = {
    "real": "Real difference",
    "unsure": "Not sure yet",
    "slight": "Too small to matter",
    "chance": "Could be chance",
    "too_few": "Too few calls",
}

# The chance that luck alone makes some difference real: in bare orders, and in all the other measures together.
_BALD_BUDGET, _OTHERS_BUDGET = 0.014, 0.012
_SMALLEST_WEIGHT_CHANGE = 0.005


class TestedVerdict(NamedTuple):
    verdict: Verdict
    p_value: float | None = None  # two-sided, with the allowance for the other measures


@dataclass(frozen=True)
class Difference:
    """One measure on two sets of calls, A and B. The difference is B less A."""

    a: Estimate
    b: Estimate
    difference: float
    interval: tuple[float, float]
    p_value: float | None  # as in `TestedVerdict`; None with too few calls
    verdict: Verdict

    @property
    def measure(self) -> Measure:
        return self.a.measure

    @property
    def better(self) -> Literal["A", "B"] | None:
        """The side that does better, if the difference is real and says something of the agents."""
        if self.verdict != "real" or not self.measure.judges_agent or self.measure.higher_is_better is None:
            return None
        return "B" if self.measure.direction(self.difference) == "better" else "A"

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
        better = f" {self.better} does better." if self.better else ""
        return {
            "real": f"{side}, and chance is unlikely to explain it.{better}",
            "unsure": f"{side}, but with several figures compared at once this could still be chance.",
            "slight": f"{side}, by too little to matter.",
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
            notes.append(f"The two sides share {counted(self.shared)}, which makes a difference harder to show.")
        return notes


def compare(a: Selection, b: Selection) -> Comparison:
    """Every shown measure on two selections of one dataset, with the difference and whether it could be chance."""
    of_a, of_b = estimates(a), estimates(b)
    judged = judge({name: (of_b[name].sums, of_a[name].sums) for name in MEASURES})

    def difference(name: str) -> Difference:
        first, second = of_b[name].sums, of_a[name].sums
        interval = (rate_difference_interval if MEASURES[name].is_rate else mean_difference_interval)(first, second)
        verdict, p_value = judged[name]
        return Difference(of_a[name], of_b[name], first.mean - second.mean, interval, p_value, verdict)

    return Comparison({name: difference(name) for name in shown_measures(a, b)}, len(a.where(b.mask)))


def judge(sums: Mapping[str, tuple[Sums, Sums]]) -> dict[str, TestedVerdict]:
    """Whether two sets of calls differ, given both sides' sums for each measure. Which side is first is no matter."""
    raw = {name: min(1.0, 2 * tail(m, *sums[name])) for name, m in MEASURES.items() if can_test(m, *sums[name])}
    # What is on neither side cannot differ, and must not make it harder for the rest to.
    others = [name for name in raw if name != "bald" and any(side.total for side in sums[name])]
    adjusted = raw | dict(zip(others, holm([raw[name] for name in others]), strict=True))

    def judgement(name: str) -> TestedVerdict:
        if name not in raw:
            return TestedVerdict("too_few")
        budget = _BALD_BUDGET if name == "bald" else _OTHERS_BUDGET
        p_value = min(1.0, adjusted[name] * ALPHA / budget)
        if raw[name] >= ALPHA:
            return TestedVerdict("chance", p_value)
        if _is_slight(name, *sums[name]):
            return TestedVerdict("slight", p_value)
        return TestedVerdict("real" if p_value < ALPHA else "unsure", p_value)

    return {name: judgement(name) for name in MEASURES}


def is_real(sums: Mapping[str, tuple[Sums, Sums]], name: str, one_sided: float) -> bool:
    """Whether `judge` finds a difference real, given its `tail`. A plain one spares testing the other measures."""
    if 2 * one_sided * len(MEASURES) < min(_BALD_BUDGET, _OTHERS_BUDGET):
        return not _is_slight(name, *sums[name])
    return judge(sums)[name].verdict == "real"


def _is_slight(name: str, first: Sums, second: Sums) -> bool:
    return not MEASURES[name].is_rate and abs(first.mean - second.mean) < _SMALLEST_WEIGHT_CHANGE
