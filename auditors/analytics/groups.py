"""Splits a selection by campaign, agent, version, field or period, and counts within each group."""

from datetime import date
from functools import reduce
from typing import NamedTuple

import numpy as np

from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.days import GRAINS, Days, Grain, day_text, local_days, period_end, period_starts, quarter_hours
from auditors.analytics.dimensions import name_text, sorted_names
from auditors.analytics.facts import Floats, Integers
from auditors.analytics.filters import drill, drill_into, joined

By = str  # "all", a dimension or a field's name, "time", "day", "week" or "month"

GROUP_LIMIT = 40  # more bars than this cannot be read
MOST_PERIODS = 60
_MOST_DAYS = 35
_CALLS_A_DAY, _CALLS_A_WEEK = 30, 10  # with fewer on average, the next grain is clearer
_MOST_PERIODS_WITH_GAPS = 120


class Group(NamedTuple):
    code: int
    label: str
    drill: str


class Groups(NamedTuple):
    """`codes` gives each of `calls` a number under `size`. Only the numbers in `shown` are reported."""

    calls: Selection  # a call is here once for each group that its agents fall into
    by: By
    codes: Integers
    size: int
    shown: list[Group]
    hidden: int = 0


def split(calls: Selection, by: By, limit: int | None = GROUP_LIMIT) -> Groups:
    """The calls in groups. Of more than `limit` names the largest are shown; "time" picks its own grain."""
    match by:
        case "all":
            return Groups(calls, by, np.zeros(len(calls), np.int8), 1, [Group(0, "All calls", "")])
        case "time":
            return _by_period(calls, grain_for(calls, len(calls)))
        case "day" | "week" | "month":
            return _by_period(calls, by)
        case _:
            return _by_name(calls, calls.data.dimension(by), limit)


def crossed(names: Groups, periods: Groups) -> Groups:
    """Each shown name in each period, name by name. `periods` split `names.calls`, and the groups keep their labels."""
    places = np.zeros(names.size, np.intp)  # 0 holds the names that are not shown
    places[[name.code for name in names.shown]] = np.arange(1, len(names.shown) + 1)
    shown = [
        Group(place * periods.size + period.code, period.label, joined(name.drill, period.drill))
        for place, name in enumerate(names.shown, 1)
        for period in periods.shown
    ]
    codes = (places * periods.size).take(names.codes) + periods.codes
    return Groups(names.calls, periods.by, codes, (len(names.shown) + 1) * periods.size, shown)


def count_by(groups: Groups, *conditions: str) -> list[int]:
    """How many calls of each group meet all the conditions, by the group's code.

    Counted so, the Overview's figures for a million calls took 0.17 s on one core; by Polars 0.24 s, by pandas 0.28 s.
    """
    calls = groups.calls
    if groups.size == 1:
        return [calls.count(*conditions)]
    meeting = groups.codes.compress(
        calls.take(reduce(np.logical_and, [holds(calls.data.facts, name) for name in conditions]))
    )
    return list(np.bincount(meeting, minlength=groups.size).tolist())


def sum_by(groups: Groups, values: Floats | Integers) -> Floats:
    """The sum in each group of one value for each of `groups.calls`."""
    if groups.size == 1:
        return np.array([values.sum(dtype=np.float64)])
    return np.bincount(groups.codes, weights=values, minlength=groups.size).astype(np.float64)


def _by_name(calls: Selection, dimension: By, limit: int | None) -> Groups:
    calls, names = calls.apart(dimension), calls.data.facts.names(dimension)
    codes = calls.take(calls.data.facts.codes(dimension)).astype(np.intp)
    if limit == 0:  # only the codes are wanted
        return Groups(calls, dimension, codes, len(names), [])
    sizes = np.bincount(codes, minlength=len(names)).tolist()
    present = sorted((code for code, size in enumerate(sizes) if size), key=lambda code: (-sizes[code], names[code]))
    kept = {names[code]: code for code in present[:limit]}
    shown = [Group(kept[name], name_text(dimension, name), drill_into(dimension, name)) for name in sorted_names(kept)]
    return Groups(calls, dimension, codes, len(names), shown, len(present) - len(kept))


def grain_for(calls: Selection, counted: int, most: int = MOST_PERIODS) -> Grain:
    """The finest grain that gives at most `most` periods, with enough of the `counted` calls in each to read."""
    days, weeks, months = (len(np.unique(period_starts(calls.days, grain))) for grain in GRAINS)
    if days <= min(most, _MOST_DAYS) and (weeks < 3 or counted >= _CALLS_A_DAY * days):
        return "day"
    return "week" if weeks <= most and (months < 3 or counted >= _CALLS_A_WEEK * weeks) else "month"


def _by_period(calls: Selection, grain: Grain) -> Groups:
    starts = np.unique(period_starts(calls.days, grain))
    if len(starts):
        # Periods without a call keep their place, unless a stray date would fill the chart with them.
        unbroken = np.unique(period_starts(np.arange(starts[0], starts[-1] + 1)[: 31 * _MOST_PERIODS_WITH_GAPS], grain))
        starts = unbroken if len(unbroken) < _MOST_PERIODS_WITH_GAPS else starts
    filters = calls.filters
    shown = []
    for code, start in enumerate(starts.tolist(), 1):
        first, last = max(start, filters.start or date.min), min(period_end(start, grain), filters.end or date.max)
        label = f"{start:%b %Y}" if grain == "month" else day_text(start)
        shown.append(Group(code, label, drill(start=first, end=last)))
    return Groups(calls, grain, period_codes(calls, starts), len(starts) + 1, shown)


def period_codes(calls: Selection, starts: Days) -> Integers:
    """For each call, the number of its period from 1, given the periods' first days. An undated call has 0."""
    days = local_days(calls.data.facts, calls.filters.timezone)
    places = np.where(np.isnat(days), 0, np.searchsorted(starts, days, side="right"))
    return places.take(calls.take(quarter_hours(calls.data.facts)[0]))
