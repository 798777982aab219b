"""Lists each real change once.

A campaign that slips takes its agents, its prompt version and the total with it. So a weaker change is listed only if
it still stands without the calls of the stronger ones on the same topic. Otherwise it overlaps one of them.
"""

from dataclasses import replace

import numpy as np

from auditors.analytics.changes import Change, Slicing
from auditors.analytics.dataset import Selection
from auditors.analytics.estimation import FEWEST_CALLS, can_test, sums_by, tail
from auditors.analytics.facts import Mask
from auditors.analytics.groups import split
from auditors.analytics.measures import MEASURES
from auditors.analytics.statistics import Sums
from auditors.analytics.two_periods import Periods

_STANDS_ALONE = 0.001  # the one-sided p that a change must keep
_MOST_A_TOPIC = 6
_OVERALL_DISCOUNT = 0.8  # a slice that shows a change nearly as strongly as the total says more about where to look


def distinct_changes(both: Periods, changes: list[Change]) -> tuple[list[Change], int]:
    """The changes to list, worse before better and each by strength; then how many more there are."""
    topics: dict[tuple[str, bool], list[_Listed]] = {}
    unlisted = set()
    for change in sorted(changes, key=_precedence):
        topic = change.measure.topic, change.is_slip
        stronger = topics.setdefault(topic, [])
        if overlapped := _overlapped(change, stronger):
            overlapped.overlaps.append(change)
        elif len(stronger) < _MOST_A_TOPIC:
            stronger.append(_Listed(both, change, stronger))
        else:
            unlisted.add((topic, change.where))
    listed = [entry.finished() for entries in topics.values() for entry in entries]
    return sorted(listed, key=lambda change: (not change.worse, not change.is_slip, -change.strength)), len(unlisted)


def _precedence(change: Change) -> tuple[int, float]:
    """Slices that hold the very same calls tie, and stay in the order campaign, team, agent, version."""
    strength = change.strength * (_OVERALL_DISCOUNT if change.by == "all" else 1)
    return list(MEASURES).index(change.measure.name), -round(strength, 6)


class _Listed:
    """A listed change, and the calls that it accounts for: those of its slice that no stronger one does."""

    def __init__(self, both: Periods, change: Change, stronger: list["_Listed"]) -> None:
        self.change = change
        self.overlaps: list[Change] = []
        self._both = both
        facts = both.now.data.facts
        self.members = np.ones(len(facts), bool) if change.by == "all" else facts.among(change.by, change.name)
        own = self.members.copy()
        for other in stronger:
            own &= ~other.members
        self._own = self._within(own)
        self._sums: dict[tuple[Slicing, str], list[list[Sums]]] = {}

    def share_of(self, other: Change) -> list[Sums]:
        """How much of another change's sums, now and before, comes from these calls."""
        if other.by == self.change.by and other.name != self.change.name:
            return [Sums(0, 0, 0)] * 2
        by, name = other.by, other.measure.name
        if (by, name) not in self._sums:
            self._sums[by, name] = [sums_by(split(calls, by, limit=0), [other.measure])[name] for calls in self._own]
        code = 0 if by == "all" else self._both.now.data.facts.names(by).index(other.name)
        return [sums[code] for sums in self._sums[by, name]]

    def finished(self) -> Change:
        """The change with its overlaps, and with the prompt versions that are new to its slice."""
        now, before = (calls.sizes("version") for calls in self._within(self.members))
        new = [name for name, size in now.items() if name and size >= FEWEST_CALLS and name not in before]
        return replace(self.change, also=tuple(self.overlaps), new_versions=tuple(sorted(new)))

    def _within(self, mask: Mask) -> list[Selection]:
        by, sides = self.change.by, (self._both.now, self._both.before)
        return [(calls if by == "all" else calls.apart(by)).where(mask) for calls in sides]


def _overlapped(change: Change, stronger: list[_Listed]) -> _Listed | None:
    """The listed change that accounts for most of this one's calls, unless this one stands without them all."""
    for entry in stronger:
        if entry.change.by == "all" or (entry.change.by, entry.change.name) == (change.by, change.name):
            return entry
    shares = [entry.share_of(change) for entry in stronger]
    if not any(now.calls or before.calls for now, before in shares):
        return None
    now, before = change.now.sums, change.before.sums
    for now_share, before_share in shares:
        now, before = now.without(now_share), before.without(before_share)
    same_way = (now.mean - before.mean) * change.difference > 0
    if can_test(change.measure, now, before) and same_way and tail(change.measure, now, before) <= _STANDS_ALONE:
        return None
    return stronger[int(np.argmax([now.calls + before.calls for now, before in shares]))]
