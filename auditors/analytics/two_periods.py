"""This period against the one before it."""

from dataclasses import dataclass
from datetime import timedelta

from auditors.analytics.dataset import Selection
from auditors.analytics.days import FIRST_DAY, span_text

USUAL_LENGTHS = (28, 14, 7)  # whole weeks, so that both periods hold the same weekdays


@dataclass(frozen=True)
class Periods:
    """Two runs of days of equal length, under the same other filters."""

    now: Selection
    before: Selection
    now_text: str
    before_text: str

    @property
    def text(self) -> str:
        """As in 30 Nov to 27 Dec 2026, against 2 Nov to 29 Nov 2026."""
        return f"{self.now_text}, against {self.before_text}"


def periods(calls: Selection) -> Periods | None:
    """The filters' dates and as many days before. Without a first day, the last weeks up to the latest call.

    None if there is nothing to compare: no earlier call, or dates on too few calls to speak for the rest.
    """
    filters = calls.filters
    if calls.span is None or 2 * calls.count("undated") > len(calls):
        return None
    first, end = calls.span[0], filters.end or calls.span[1]
    start = filters.start
    if start is None:
        days = (end - first).days + 1
        length = next((length for length in USUAL_LENGTHS if days >= 1.5 * length), max(days // 2, 1))
        start = end - timedelta(days=length - 1)
    if start - FIRST_DAY <= end - start:
        return None
    earlier = start - (end - start) - timedelta(days=1), start - timedelta(days=1)
    before = calls.data.select(filters.replace(start=earlier[0], end=earlier[1]))
    if not len(before):
        return None
    now = calls.data.select(filters.replace(start=start, end=end))
    return Periods(now, before, span_text(start, end), span_text(*earlier))
