"""The headline measures against the period before, with the list of real changes."""

from dataclasses import dataclass
from typing import Literal

from auditors.analytics.changes import Change, real_changes
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS, Estimate, can_test, estimates
from auditors.analytics.measures import Measure
from auditors.analytics.overlaps import distinct_changes
from auditors.analytics.two_periods import Periods, periods
from auditors.labels import counted


@dataclass(frozen=True)
class Headline:
    """A measure in this period and the one before. With no period before, `now` covers all the selected calls."""

    now: Estimate
    before: Estimate | None
    verdict: Literal["worse", "better", "chance", "too_few", "no_period"]

    @property
    def measure(self) -> Measure:
        return self.now.measure

    @property
    def difference_text(self) -> str | None:
        """As in +2.1 points, or None where there are too few calls to say."""
        if self.before is None or self.verdict == "too_few":
            return None
        return self.measure.difference_text(self.now.value - self.before.value)

    @property
    def verdict_text(self) -> str:
        return {
            "worse": "Worse, beyond chance",
            "better": "Better, beyond chance",
            "chance": "Could be chance",
            "too_few": "Too few calls to compare",
            "no_period": "No earlier period",
        }[self.verdict]


@dataclass(frozen=True)
class Overview:
    periods: Periods | None
    headlines: dict[str, Headline]
    changes: list[Change]  # the worse ones first, each kind by strength of evidence
    comparisons: int
    unlisted: int  # weaker changes, left off to keep the list short

    @property
    def period_text(self) -> str:
        """What the headlines cover."""
        return self.periods.text if self.periods else "All the selected calls, with no earlier period to compare"

    @property
    def changes_text(self) -> str:
        """A line to go with the list of changes, or in place of an empty one."""
        if self.periods is None:
            return "Finding changes takes dated calls in two periods."
        if not self.comparisons:
            return f"Too few calls to compare: each period needs at least {FEWEST_CALLS}."
        found = "Only changes that chance is unlikely to explain" if self.changes else "Nothing changed beyond chance"
        more = f" Not listed: {counted(self.unlisted, 'weaker change')}." if self.unlisted else ""
        return f"{found}, allowing for the {counted(self.comparisons, 'comparison')} made.{more}"


def overview(calls: Selection) -> Overview:
    """The headline measures against the period before, and the real changes overall and in each slice."""
    both = periods(calls)
    if both is None:
        return Overview(None, {name: Headline(e, None, "no_period") for name, e in estimates(calls).items()}, [], 0, 0)
    real, comparisons = real_changes(both)
    overall = {change.measure.name: change for change in real if change.by == "all"}
    before = estimates(both.before)
    headlines = {name: _headline(now, before[name], overall.get(name)) for name, now in estimates(both.now).items()}
    listed, unlisted = distinct_changes(both, real)
    return Overview(both, headlines, listed, comparisons, unlisted)


def _headline(now: Estimate, before: Estimate, change: Change | None) -> Headline:
    if change:
        return Headline(now, before, "worse" if change.worse else "better")
    return Headline(now, before, "chance" if can_test(now.measure, now.sums, before.sums) else "too_few")
