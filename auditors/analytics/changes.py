"""What changed between two periods by more than chance explains, allowing for every comparison that was made."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from auditors.analytics.comparison import is_real
from auditors.analytics.dimensions import dimension_title, name_text
from auditors.analytics.estimation import Estimate, can_test, sums_by, tail
from auditors.analytics.filters import Filters
from auditors.analytics.groups import split
from auditors.analytics.measures import MEASURES, Direction, Measure
from auditors.analytics.statistics import ALPHA, WORTH_TESTING, Sums, score
from auditors.analytics.two_periods import Periods

Slicing = str  # "all", or one of these
_SLICINGS = ("campaign", "field:team", "agent", "version")

# A change is real only if Compare finds it so. In a slice, of which there can be hundreds, it must also pass its share
# of these chances of a false alarm (a weighted Bonferroni correction): one for bare orders, one for the rest.
_BUDGETS = {"bald": 0.018, "other": 0.004}
_WORSE_SHARE = 0.85  # of each comparison's part; the rest is for getting better

_FEWEST_EVENTS = 5  # a rate with fewer in both periods together is not worth a share of the budget


@dataclass(frozen=True)
class Change:
    """A real change in one measure, overall or for one campaign, team, agent or version."""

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
    def direction(self) -> Direction:
        return self.measure.direction(self.difference)

    @property
    def worse(self) -> bool:
        return self.direction == "worse"

    @property
    def is_slip(self) -> bool:
        """Whether it is worse, or is the fall in weight that comes with more bare orders."""
        return self.direction in ("worse", "lower")

    @property
    def strength(self) -> float:
        """The size of the change in standard errors."""
        return abs(score(self.now.sums, self.before.sums))

    @property
    def filters(self) -> Filters:
        """The filters that list the calls behind the present figure."""
        return self.now.filters

    @cached_property
    def where(self) -> str:
        """As in Campaign Renewals. It holds users' text."""
        if self.by == "all":
            return self.now.scope.replace(start=None, end=None).describe().replace(": ", " ", 1)
        return f"{dimension_title(self.by)} {name_text(self.by, self.name)}"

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


class _Slice(NamedTuple):
    by: Slicing
    name: str
    sums: dict[str, tuple[Sums, Sums]]  # by measure: now, and before


def real_changes(both: Periods) -> tuple[list[Change], int]:
    """Every change that is real, overall or in a slice, and how many comparisons were made."""
    slicings = ["all", *(by for by in _SLICINGS if by in both.now.data.dimensions)]
    slices = [found for by in slicings for found in _slices(both, by)]
    testable = [(found, measure) for found in slices for measure in MEASURES.values() if _is_testable(found, measure)]
    families = Counter(_family(measure) for found, measure in testable if found.by != "all")
    changes = []
    for (by, name, sums), measure in testable:
        now, before = sums[measure.name]
        if by != "all" and abs(score(now, before)) < WORTH_TESTING:
            continue
        p_value, family = tail(measure, now, before), _family(measure)
        share = _WORSE_SHARE if measure.direction(now.mean - before.mean) in ("worse", "lower") else 1 - _WORSE_SHARE
        limit = ALPHA if by == "all" else share * _BUDGETS[family] / families[family]
        if p_value <= limit and is_real(sums, measure.name, p_value):
            scopes = [side.filters if by == "all" else side.filters.only(by, name) for side in (both.now, both.before)]
            changes.append(
                Change(by, name, Estimate(measure, now, scopes[0]), Estimate(measure, before, scopes[1]), p_value)
            )
    return changes, len(testable)


def _slices(both: Periods, by: Slicing) -> list[_Slice]:
    names = [""] if by == "all" else both.now.data.facts.names(by)
    now, before = (sums_by(split(calls, by, limit=0)) for calls in (both.now, both.before))
    used = [code for code in range(len(names)) if now["bald"][code].calls or before["bald"][code].calls]
    if by != "all" and len(used) < 2:
        return []  # the only slice is the whole, over again
    return [
        _Slice(by, names[code], {name: (now[name][code], before[name][code]) for name in MEASURES})
        for code in ([0] if by == "all" else used)
        if by in ("all", "campaign") or names[code]
    ]


def _is_testable(found: _Slice, measure: Measure) -> bool:
    now, before = found.sums[measure.name]
    if not can_test(measure, now, before) or (found.by in ("agent", "field:team") and not measure.judges_agent):
        return False
    events = now.total + before.total
    return found.by == "all" or not measure.is_rate or min(events, now.calls + before.calls - events) >= _FEWEST_EVENTS


def _family(measure: Measure) -> str:
    return "bald" if measure.name == "bald" else "other"
