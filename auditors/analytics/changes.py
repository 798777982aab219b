"""What changed between two periods by more than chance explains, allowing for every comparison that was made."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from auditors.analytics.estimation import Estimate, can_test, sums_by, tail
from auditors.analytics.filters import Filters, name_text
from auditors.analytics.groups import split
from auditors.analytics.measures import MEASURES, Measure
from auditors.analytics.statistics import Sums, score
from auditors.analytics.two_periods import Periods

Slicing = Literal["all", "campaign", "agent", "version"]
_SLICINGS: tuple[Slicing, ...] = ("all", "campaign", "agent", "version")

# The chance of any false alarm in one visit, 3.8% in all, is shared out beforehand (a weighted Bonferroni correction).
# Each family splits its budget evenly over its comparisons, and each of those between getting worse and better.
_BUDGETS = {
    ("overall", "bald"): 0.009,
    ("overall", "other"): 0.005,
    ("slice", "bald"): 0.018,
    ("slice", "other"): 0.006,
}
_WORSE_SHARE = 0.85

_FEWEST_EVENTS = 5  # a rate with fewer in both periods together is not worth a share of the budget
_WORTH_TESTING = 1.5  # standard errors; a smaller difference passes no threshold
_SMALLEST_WEIGHT_CHANGE = 0.005


@dataclass(frozen=True)
class Change:
    """A real change in one measure, overall or for one campaign, agent or version."""

    by: Slicing
    name: str
    now: Estimate
    before: Estimate
    p_value: float  # one-sided, before any allowance
    also: tuple["Change", ...] = ()  # the same change, as other slices and measures show it
    new_versions: tuple[str, ...] = ()  # prompt versions that these calls began to use

    @property
    def measure(self) -> Measure:
        return self.now.measure

    @property
    def difference(self) -> float:
        return self.now.value - self.before.value

    @property
    def worse(self) -> bool:
        return (self.difference > 0) != self.measure.higher_is_better

    @property
    def strength(self) -> float:
        """The size of the change in standard errors."""
        return abs(score(self.now.sums, self.before.sums))

    @property
    def filters(self) -> Filters:
        """The filters that list the calls behind the present figure."""
        return self.now.filters

    @property
    def where(self) -> str:
        """As in Campaign Renewals. It holds users' text."""
        return "All calls" if self.by == "all" else f"{self.by.capitalize()} {name_text(self.by, self.name)}"

    @property
    def text(self) -> str:
        """As in Calls with a bare order rose from 10.0% to 21.3%."""
        verb = "rose" if self.difference > 0 else "fell"
        return f"{self.measure.label} {verb} from {self.before.text} to {self.now.text}"

    @property
    def detail(self) -> str:
        """The denominators, any new prompt version, and where else the change shows. It holds users' text."""
        sentences = [f"Now {self.now.basis}; before, {self.before.basis}."]
        if self.new_versions:
            sentences.append(f"New prompt version in this period: {', '.join(self.new_versions[:3])}.")
        elsewhere = [overlap for overlap in self.also if overlap.where != self.where]
        if places := ["the overall figure" if overlap.by == "all" else overlap.where for overlap in elsewhere]:
            sentences.append(f"It also shows in {_listed(places)}.")
        if measures := [overlap.measure.label for overlap in self.also if overlap.where == self.where]:
            sentences.append(f"{_listed(measures).capitalize()} moved with it.")
        return " ".join(sentences)


def _listed(phrases: list[str]) -> str:
    """As in agent Nora, agent Sam and 2 more."""
    words = [phrase[0].lower() + phrase[1:] for phrase in dict.fromkeys(phrases)]
    *others, last = words if len(words) <= 4 else [*words[:3], f"{len(words) - 3} more"]
    return f"{', '.join(others)} and {last}" if others else last


class _Comparison(NamedTuple):
    by: Slicing
    name: str
    measure: Measure
    now: Sums
    before: Sums


def real_changes(both: Periods) -> tuple[list[Change], int]:
    """Every comparison that passes its share of the budget, and how many were made."""
    testable = [found for by in _SLICINGS for found in _comparisons(both, by) if _is_testable(found)]
    return _passing(both, testable), len(testable)


def _comparisons(both: Periods, by: Slicing) -> list[_Comparison]:
    names = [""] if by == "all" else both.now.data.facts.names(by)
    now, before = (sums_by(calls, split(calls, by, limit=0)) for calls in (both.now, both.before))
    used = [code for code in range(len(names)) if now["bald"][code].calls or before["bald"][code].calls]
    if by != "all" and len(used) < 2:
        return []  # the only slice is the whole, over again
    return [
        _Comparison(by, names[code], measure, now[name][code], before[name][code])
        for code in ([0] if by == "all" else used)
        if by in ("all", "campaign") or names[code]
        for name, measure in MEASURES.items()
        if measure.judges_agent or by != "agent"
    ]


def _is_testable(comparison: _Comparison) -> bool:
    _, _, measure, now, before = comparison
    events = now.total + before.total
    varies = min(events, now.calls + before.calls - events) >= _FEWEST_EVENTS
    return can_test(measure, now, before) and (varies or not measure.is_rate)


def _family(by: Slicing, measure: Measure) -> tuple[str, str]:
    return "overall" if by == "all" else "slice", "bald" if measure.name == "bald" else "other"


def _passing(both: Periods, comparisons: list[_Comparison]) -> list[Change]:
    families = Counter(_family(found.by, found.measure) for found in comparisons)
    changes = []
    for by, name, measure, now, before in comparisons:
        if abs(score(now, before)) < _WORTH_TESTING:
            continue
        if not measure.is_rate and abs(now.mean - before.mean) < _SMALLEST_WEIGHT_CHANGE:
            continue
        family = _family(by, measure)
        worse = (now.mean > before.mean) != measure.higher_is_better
        threshold = _BUDGETS[family] / families[family] * (_WORSE_SHARE if worse else 1 - _WORSE_SHARE)
        if (p_value := tail(measure, now, before)) <= threshold:
            scopes = [side.filters if by == "all" else side.filters.only(by, name) for side in (both.now, both.before)]
            changes.append(
                Change(by, name, Estimate(measure, now, scopes[0]), Estimate(measure, before, scopes[1]), p_value)
            )
    return changes
