"""The calls that need someone today, and how the team's own checks are met."""

from typing import NamedTuple

from auditors import labels
from auditors.analytics.conditions import check_condition
from auditors.analytics.dataset import Selection
from auditors.analytics.filters import Filters
from auditors.analytics.notices import Notice
from auditors.analytics.wording import percent, so_many
from auditors.grader.next_step import URGENT
from auditors.labels import counted


class Today(NamedTuple):
    """The calls that wait for someone, whatever their dates: an unread call does not lapse."""

    calls: int
    filters: Filters
    reasons: list[Notice]  # the most pressing first; a call can have several
    notices: list[Notice]  # how this count differs from the others on the page

    @property
    def text(self) -> str:
        """As in 3 calls need someone today."""
        return (
            f"{counted(self.calls) if self.calls else 'No call'} {'needs' if self.calls < 2 else 'need'} someone today"
        )


def today(calls: Selection) -> Today:
    """Of the campaigns, agents and versions that these calls were picked from, those that need someone today."""
    filters = calls.filters.scope().replace(start=None, end=None, having="today")
    waiting, everywhere = calls.data.select(filters), Filters(timezone=filters.timezone, having=("today",))
    reasons = [
        Notice(name, f"{labels.text_of(name)}: {count:,}", count, filters.having_also(name))
        for name in URGENT
        if (count := waiting.count(name))
    ]
    notices = []
    if outside := len(waiting) - len(calls.data.select(calls.filters.scope().having_also("today"))):
        notices.append(Notice("dates", f"Includes {outside:,} outside the chosen dates.", len(waiting), filters))
    if count := waiting.count("not_graded"):
        notices.append(
            Notice("not_graded", f"Includes {count:,} not graded.", count, filters.having_also("not_graded"))
        )
    if (count := len(calls.data.select(everywhere))) > len(waiting):
        text = f"{count - len(waiting):,} more outside these filters, so {count:,} in all."
        notices.append(Notice("elsewhere", text, count, everywhere))
    return Today(len(waiting), filters, reasons, notices)


class PassRate(NamedTuple):
    check: str  # users' text
    failed: int
    total: int  # the graded calls that the check applies to
    filters: Filters  # lists the calls that failed

    @property
    def text(self) -> str:
        """As in 97.0% passed, of 300 checked calls."""
        if not self.total:
            return "Applies to none of these calls"
        return f"{percent(1 - self.failed / self.total)} passed, of {so_many(self.total, 'checked calls')}"


def pass_rates(calls: Selection) -> list[PassRate]:
    """Each of the team's own checks, in the order of the settings."""
    rates = []
    for check in calls.data.settings.checks:
        failed, checked = (check_condition(state, check.name) for state in ("failed", "checked"))
        rates.append(PassRate(check.name, calls.count(failed), calls.count(checked), calls.filters.having_also(failed)))
    return rates
