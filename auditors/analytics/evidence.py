"""What is known of calls beyond their row of facts: their recurring sentences, and the rules behind reviewed ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from auditors.analytics.conditions import holds
from auditors.analytics.fact_arrays import FactArrays, Integers
from auditors.card import Card

# A finding stands only while its call meets this condition, which a reviewer's override can end.
STANDS_WHILE = {"bald": "bald", "weak_apology": "answerable", "deflection": "answerable"}

# Each reviewed call's card has to be graded to see its rules, which a page can afford for this many.
REVIEWS_OPENED = 1000


class Findings(NamedTuple):
    """`rows` and `codes` hold each pair of a call and a group. A code is a place in `groups` and `kinds`."""

    rows: Integers
    codes: Integers
    groups: Integers
    kinds: Integers  # places in STANDS_WHILE

    def rows_of(self, group: int) -> Integers:
        """The rows of the calls that hold a sentence of this group."""
        return self.rows.compress((self.groups == group).take(self.codes))


def counted_findings(calls: FactArrays, findings: pd.DataFrame) -> Findings:
    """The store's findings, once for each call and group, less those that a reviewer has overruled."""
    rows = calls.rows_of(findings["key"].to_numpy(np.int64))
    cleared = holds(calls, "apology_overridden") & holds(calls, "EFFECTIVE_APOLOGY")
    kinds = np.full(len(findings), -1, np.int8)
    for place, (kind, condition) in enumerate(STANDS_WHILE.items()):
        stands = holds(calls, condition) if kind == "bald" else holds(calls, condition) & ~cleared
        kinds[(findings["kind"] == kind).to_numpy() & np.append(stands, False)[rows]] = place
    kept = np.flatnonzero(kinds >= 0)
    codes, groups = pd.factorize(findings["group"].to_numpy(np.int64)[kept])
    group_kinds = np.zeros(len(groups), np.int8)
    group_kinds[codes] = kinds[kept]
    pairs = np.sort(rows[kept].astype(np.int64) << 32 | codes)
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return Findings(pairs >> 32, pairs & 0xFFFFFFFF, np.asarray(groups), group_kinds)


def reviewed_rules(calls: FactArrays, open_cards: Callable[[Iterable[int]], dict[int, Card]]) -> dict[str, Integers]:
    """For each rule that bears on a verdict, the rows of the last imported reviewed calls on which it fired."""
    rows = np.flatnonzero(holds(calls, "reviewed"))[-REVIEWS_OPENED:]
    fired = defaultdict(list)
    for key, card in open_cards(calls["key"][rows].tolist()).items():
        for rule in _deciding_rules(card):
            fired[rule].append(key)
    return {rule: calls.rows_of(np.array(keys)) for rule, keys in fired.items()}


def _deciding_rules(card: Card) -> set[str]:
    requests, apology = card.politeness.requests, card.apology
    return {
        *(request.rule for request in requests),
        *(mark.rule for request in requests for mark in request.marks),
        *(grievance.rule for grievance in apology.grievances),
        *(mark.rule for episode in apology.episodes[:1] for mark in episode.marks),
    }
