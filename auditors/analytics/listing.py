"""Calls in order: a page of them, all of them, or the ones on either side of an open card."""

import math
from typing import Literal, NamedTuple

import numpy as np

from auditors.analytics.conditions import holds, urgent_for
from auditors.analytics.dataset import Selection
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Integers
from auditors.card import Card, TurnWeight
from auditors.grader.next_step import URGENT

Order = Literal["worst", "queue", "newest", "oldest", "lowest_weight"]

ORDERS: dict[Order, str] = {
    "worst": "Worst first",
    "queue": "Worst first, as the machine graded",  # a review moves no call, so next and previous stay put
    "newest": "Newest first",
    "oldest": "Oldest first",
    "lowest_weight": "Bluntest turn first",
}

# What puts a call near the top. A call's points are summed; ties go to more bare orders, then to the blunter turn.
_VERDICT_POINTS = {
    "ABUSIVE": 200,
    "RUDE": 80,
    "GRIEVANCE_UNADDRESSED": 32,
    "NON_APOLOGY": 32,
    "BALD_REQUESTS_DETECTED": 20,
    "PARTIAL_APOLOGY": 10,
    "MIXED": 8,
}
_FLAG_POINTS = {"failed_check": 24, "later_unanswered": 12, "condescension": 4, "possible_grievance": 2, "graded": 1}
_URGENT_POINTS = 512  # more than all the others together
_ROW_BITS = 28
_ROW_MASK = 2**_ROW_BITS - 1


class Page(NamedTuple):
    keys: list[int]
    reviewed: list[int]  # those of the keys that have a review
    today: list[int]  # those that need someone today
    disputed: list[int]
    number: int  # from 1, and never past the last page
    pages: int
    total: int
    first: int  # the position of its first call in the whole list, from 1


class Neighbours(NamedTuple):
    previous: int | None
    next: int | None
    position: int | None  # from 1; None if the call is not in the list
    total: int


def page_of(calls: Selection, number: int = 1, size: int = 25, order: Order = "worst") -> Page:
    """The keys on one page of the list."""
    pages = max(1, math.ceil(len(calls) / size))
    number = min(max(number, 1), pages)
    start, stop = (number - 1) * size, min(number * size, len(calls))
    places = calls.take(_places(calls.data.facts, order))
    found = np.sort(np.partition(places, stop - 1)[:stop])[start:] if stop else places
    reviewed, today, disputed = (
        _keys(calls, found[holds(calls.data.facts, name)[found & _ROW_MASK]]).tolist()
        for name in ("reviewed", "today", "disputed")
    )
    return Page(_keys(calls, found).tolist(), reviewed, today, disputed, number, pages, len(calls), start + 1)


def ordered_keys(calls: Selection, order: Order = "worst") -> Integers:
    """The keys of the whole list, as for a download."""
    return _keys(calls, np.sort(calls.take(_places(calls.data.facts, order))))


def neighbours(calls: Selection, key: int, order: Order = "worst", ranks: dict[int, int] | None = None) -> Neighbours:
    """The calls before and after one, even if it has just left the list, as a reviewed call leaves the queue.

    Pass one dictionary as `ranks` for a whole walk through a list. Each call then keeps the place that it had when it
    was first asked about, whatever a review makes of it.
    """
    facts = calls.data.facts
    rows = np.flatnonzero(facts["key"] == key)
    if not len(rows):
        return Neighbours(None, None, None, len(calls))
    rows = rows[np.argsort(~calls.mask[rows], kind="stable")]  # the selection may hold one agent's share of the call
    places = _places(facts, order)
    if ranks is not None:
        ranks.setdefault(key, int(places[rows[0]] >> _ROW_BITS))
        places = places.copy()
        walked = np.flatnonzero(np.isin(facts["key"], list(ranks)))
        places[walked] = np.array([ranks[each] for each in facts["key"][walked].tolist()]) << _ROW_BITS | walked
    own, places = places[rows[0]], calls.take(places)
    earlier, later = places[places < own], places[places > own]
    return Neighbours(
        int(_keys(calls, earlier.max(keepdims=True))[0]) if len(earlier) else None,
        int(_keys(calls, later.min(keepdims=True))[0]) if len(later) else None,
        len(earlier) + 1 if calls.mask[rows[0]] else None,
        len(calls),
    )


def lowest_turns(calls: Selection, limit: int = 5) -> list[tuple[int, Card, TurnWeight]]:
    """The key, the card and the bluntest agent turn of each of the calls with the bluntest ones."""
    keys = page_of(calls.data.select(calls.filters.having_also("weighed")), 1, limit, "lowest_weight").keys
    cards, found = calls.cards(keys), []
    for key in filter(cards.__contains__, keys):
        card = cards[key]
        if turns := [turn for turn in card.weight.turns if card.turns[turn.turn_index].speaker == "agent"]:
            found.append((key, card, min(turns, key=lambda turn: turn.score)))
    return found


def _keys(calls: Selection, places: Integers) -> Integers:
    return np.asarray(calls.data.facts["key"].take(places & _ROW_MASK))


def _places(facts: FactArrays, order: Order) -> Integers:
    """One number for each call that sorts it into place, and ends in its row so that no two are equal."""
    return facts.remember(("order", order), lambda: _rank(facts, order) << _ROW_BITS | np.arange(len(facts)))


def _rank(facts: FactArrays, order: Order) -> Integers:
    if order in ("newest", "oldest"):
        seconds = facts["started_at"].astype("datetime64[s]").view(np.int64).clip(-(2**33), 2**33)
        return np.where(holds(facts, "undated"), 2**33 + 1, -seconds if order == "newest" else seconds)
    bluntest = (np.fmin(facts["lowest_weight"], np.float32(1.001)) * np.float32(60_000)).astype(np.int64)
    if order == "lowest_weight":
        return np.asarray(bluntest)
    points = np.zeros(len(facts), np.int16)
    for name, worth in _VERDICT_POINTS.items():
        meets = holds(facts, name if order == "worst" else f"machine_{name}")
        if name == "GRIEVANCE_UNADDRESSED":
            meets = meets & ~facts["no_chance_to_reply"]
        points += meets * np.int16(worth)
    for name, worth in _FLAG_POINTS.items():
        points += holds(facts, name) * np.int16(worth)
    urgency = np.zeros(len(facts), np.int16)
    for rank, reason in enumerate(reversed(URGENT), 1):
        urgency[urgent_for(facts, reason)] = rank * _URGENT_POINTS
    leads = holds(facts, "today")
    if order == "queue":
        leads = leads | ~holds(facts, "to_review")  # a call that has left the queue keeps its place
    points += urgency * leads
    bald = np.minimum(facts["bald"], 63) * (holds(facts, "bald") if order == "worst" else 1)
    return np.asarray(-(points.astype(np.int64) * 64 + bald) * 2**16 + bluntest)
