"""The headline measures against the period before, with the list of real changes."""

from dataclasses import dataclass
from typing import Literal

from auditors.analytics.changes import Change, real_changes
from auditors.analytics.comparison import VERDICT_TEXTS, Verdict, judge
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS, Estimate, estimates
from auditors.analytics.measures import Direction, Measure
from auditors.analytics.overlaps import distinct_changes
from auditors.analytics.two_periods import Periods, periods
from auditors.labels import counted


@dataclass(frozen=True)
class Headline:
    """A measure in this period and the one before. With no period before, `now` covers all the selected calls."""

    now: Estimate
    before: Estimate | None
    verdict: Direction | Verdict | Literal["no_period"]  # a real difference goes by its direction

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
        """In the words of Compare, or else as in Worse, beyond chance."""
        if self.verdict in VERDICT_TEXTS:
            return VERDICT_TEXTS[self.verdict]
        return "No earlier period" if self.before is None else f"{self.verdict.capitalize()}, beyond chance"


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
        found = (
            "Only changes that chance is unlikely to explain" if self.changes else "No change stands out from chance"
        )
        more = f" Not listed: {counted(self.unlisted, 'weaker change')}." if self.unlisted else ""
        return f"{found}, allowing for the {counted(self.comparisons, 'comparison')} made.{more}"


def overview(calls: Selection) -> Overview:
    """The headline measures against the period before, and the real changes overall and in each slice."""
    both = periods(calls)
    if both is None:
        return Overview(None, {name: Headline(e, None, "no_period") for name, e in estimates(calls).items()}, [], 0, 0)
    real, comparisons = real_changes(both)
    now, before = estimates(both.now), estimates(both.before)
    judged = judge({name: (now[name].sums, before[name].sums) for name in now})
    headlines = {name: _headline(now[name], before[name], judged[name].verdict) for name in now}
    listed, unlisted = distinct_changes(both, real)
    return Overview(both, headlines, listed, comparisons, unlisted)


def _headline(now: Estimate, before: Estimate, verdict: Verdict) -> Headline:
    return Headline(now, before, now.measure.direction(now.value - before.value) if verdict == "real" else verdict)
