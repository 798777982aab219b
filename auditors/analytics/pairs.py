"""Two campaigns, agents or versions that are worth comparing, and the calls on which to compare them fairly."""

from heapq import nlargest
from typing import NamedTuple

import numpy as np

from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.dimensions import name_text
from auditors.analytics.filters import Filters


class Pair(NamedTuple):
    a: Filters
    b: Filters
    caveat: str = ""  # holds users' text


def likely_names(calls: Selection, by: str) -> list[str]:
    """The two largest. For versions, the latest two of the largest campaign that has two, the older first."""
    sizes = calls.sizes(by)
    if by == "version":
        campaigns = calls.sizes("campaign")
        for campaign in sorted(campaigns, key=campaigns.__getitem__, reverse=True):
            if len(versions := _oldest_first(calls.where(calls.data.facts.among("campaign", campaign)))) > 1:
                return versions[-2:]
    largest = nlargest(2, sizes, key=lambda name: (bool(name), sizes[name]))
    order = _oldest_first(calls) if by == "version" and all(largest) else list(sizes)
    return sorted(largest, key=order.index)


def pair_of(calls: Selection, by: str, a: str, b: str) -> Pair:
    """Campaigns differ more than prompts do, so two versions are compared within the campaigns that used both."""
    filters, caveat = calls.filters, ""
    if by == "version":
        of_a, of_b = (calls.where(calls.data.facts.among(by, name)).names("campaign") for name in (a, b))
        both = [campaign for campaign in of_a if campaign in of_b]
        if not both:
            caveat = "No campaign used both versions, so any difference may be the campaigns' and not the prompts'."
        elif of_a != of_b:
            filters = filters.replace(campaigns=both)
            caveat = f"Only the campaigns that used both versions: {', '.join(name_text('campaign', n) for n in both)}."
    return Pair(filters.only(by, a), filters.only(by, b), caveat)


def _oldest_first(calls: Selection) -> list[str]:
    """Versions by the day of their first call. Those that tie go by name, with v9 before v10."""
    facts, versions = calls.data.facts, [name for name in calls.names("version") if name]
    if len(versions) < 2:
        return versions
    dated = calls.where(~holds(facts, "undated"))
    codes, days = dated.take(facts.codes("version")), dated.take(facts["started_at"]).astype("datetime64[D]")
    firsts = np.full(len(facts.names("version")), np.iinfo(np.int64).min)
    firsts[codes] = days.view(np.int64)  # a version with no dated call is taken to be the oldest
    np.minimum.at(firsts, codes, days.view(np.int64))
    return sorted(versions, key=dict(zip(facts.names("version"), firsts.tolist(), strict=True)).__getitem__)
