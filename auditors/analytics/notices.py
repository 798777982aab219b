"""How many calls a page rests on, and what a reader should know about them."""

from typing import NamedTuple

from auditors import labels
from auditors.analytics.dataset import Selection
from auditors.analytics.filters import Filters
from auditors.labels import counted


class Notice(NamedTuple):
    """A sentence about some calls, with the filters that list them."""

    name: str
    text: str
    calls: int
    filters: Filters


class Summary(NamedTuple):
    calls: int
    graded: int
    notices: list[Notice]

    @property
    def text(self) -> str:
        """As in 1,500 calls, 1,480 graded."""
        return counted(self.calls) + (f", {self.graded:,} graded" if self.graded < self.calls else "")


_NOTICES = {
    "stale": "{} graded by older rules, and in no rate until regraded.",
    "overridden": "{} overridden by a reviewer. The figures use the reviewer's verdict.",
    "sides_unsure": "{} in which the agent's side is guessed or in doubt.",
}


def summary(calls: Selection) -> Summary:
    """The number of calls, with a notice for each kind that is set apart or needs care."""
    filters = calls.filters
    notices = [
        Notice(name, text.format(counted(count)), count, filters.having_also(name))
        for name, text in _NOTICES.items()
        if (count := calls.count(name))
    ]
    if count := calls.count("not_graded"):
        reasons = [
            f"{label.text[0].lower()}{label.text[1:]}: {found:,}"
            for name, label in labels.NOT_GRADED.items()
            if (found := calls.count(name))
        ]
        text = f"{counted(count)} not graded, and in no rate ({'; '.join(reasons)})."
        notices.append(Notice("not_graded", text, count, filters.having_also("not_graded")))
    if filters.start or filters.end:
        undated = filters.replace(start=None, end=None).having_also("undated")
        if count := len(calls.data.select(undated)):
            notices.append(
                Notice("undated", f"{counted(count)} without a date, left out by the dates.", count, undated)
            )
    return Summary(len(calls), calls.count("graded"), notices)
