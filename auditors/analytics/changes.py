"""What changed between two periods by more than chance explains, allowing for every comparison that was made."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from auditors.analytics.filters import Filters, name_text
from auditors.analytics.groups import split
from auditors.analytics.measures import MEASURES, Estimate, Measure, measure_groups
from auditors.analytics.periods import Periods
from auditors.analytics.statistics import Sums, score

Slicing = Literal["all", "campaign", "agent", "version"]
_SLICINGS: tuple[Slicing, ...] = ("all", "campaign", "agent", "version")

# The chance of any false alarm in one visit is shared out beforehand (a weighted Bonferroni correction): between the
# overall figures and the slices, then between the measures, then between getting worse and getting better.
_OVERALL_BUDGET, _SLICES_BUDGET = 0.015, 0.030
_BALD_SHARE = 0.6  # of each budget, while any other measure can be tested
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
    also: list["Change"] = field(default_factory=list)  # the same change, as other slices and measures show it
    new_versions: list[str] = field(default_factory=list)  # prompt versions that these calls began to use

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
        echoes = (echo.measure.label if echo.where == self.where else echo.where for echo in self.also)
        if places := list(dict.fromkeys(place[0].lower() + place[1:] for place in echoes)):
            more = f" and {len(places) - 3} more" if len(places) > 3 else ""
            sentences.append(f"It also shows in: {', '.join(places[:3])}{more}.")
        return " ".join(sentences)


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
    names = [""] if by == "all" else both.now.data.columns.names(by)
    now, before = (
        measure_groups(calls, split(calls, by, limit=0), list(MEASURES.values())) for calls in (both.now, both.before)
    )
    used = [code for code in range(len(names)) if now["bald"][code].calls or before["bald"][code].calls]
    if by != "all" and len(used) < 2:
        return []  # the only slice is the whole, over again
    return [
        _Comparison(by, names[code], measure, now[name][code], before[name][code])
        for code in ([0] if by == "all" else used)
        if by in ("all", "campaign") or names[code]
        for name, measure in MEASURES.items()
    ]


def _is_testable(comparison: _Comparison) -> bool:
    _, _, measure, now, before = comparison
    events = now.total + before.total
    varies = min(events, now.calls + before.calls - events) >= _FEWEST_EVENTS
    return measure.can_test(now, before) and (varies or not measure.is_rate)


def _passing(both: Periods, comparisons: list[_Comparison]) -> list[Change]:
    families = Counter((found.by == "all", found.measure.name == "bald") for found in comparisons)
    changes = []
    for by, name, measure, now, before in comparisons:
        if abs(score(now, before)) < _WORTH_TESTING:
            continue
        if not measure.is_rate and abs(now.mean - before.mean) < _SMALLEST_WEIGHT_CHANGE:
            continue
        overall, bald = by == "all", measure.name == "bald"
        budget = _OVERALL_BUDGET if overall else _SLICES_BUDGET
        if families[overall, not bald]:
            budget *= _BALD_SHARE if bald else 1 - _BALD_SHARE
        worse = (now.mean > before.mean) != measure.higher_is_better
        threshold = budget / families[overall, bald] * (_WORSE_SHARE if worse else 1 - _WORSE_SHARE)
        if (p_value := measure.tail(now, before)) <= threshold:
            scopes = [side.filters if overall else side.filters.only(by, name) for side in (both.now, both.before)]
            changes.append(
                Change(by, name, Estimate(measure, now, scopes[0]), Estimate(measure, before, scopes[1]), p_value)
            )
    return changes
