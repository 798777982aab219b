"""What is known of calls beyond their row of facts: their recurring sentences, and the rules behind reviewed ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from auditors.analytics.conditions import holds
from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Integers
from auditors.analytics.measures import VERDICT_OF_KIND
from auditors.card import Card

# Each reviewed call's card has to be graded to see its rules, which a page can afford for this many.
REVIEWS_OPENED = 1000


def counted_findings(facts: FactArrays, findings: pd.DataFrame) -> pd.DataFrame:
    """Findings that have a `row` of the facts, once for each row and group, less those that were overruled."""
    found = findings[findings["row"] >= 0]  # the store may hold calls newer than the facts
    weak = holds(facts, "answerable") & ~(holds(facts, "apology_overridden") & holds(facts, "EFFECTIVE_APOLOGY"))
    stands_while = {"bald": holds(facts, "bald"), "weak_apology": weak, "deflection": weak}
    stands_while |= {kind: holds(facts, kind) for kind in VERDICT_OF_KIND} | {"never_say": holds(facts, "failed_check")}
    stands = [(found["kind"] == kind) & mask[found["row"]] for kind, mask in stands_while.items()]
    found = found[np.any(stands, axis=0)].drop_duplicates(["row", "group"])
    # Groups are numbered as first seen, so that they count quickly and tie in the same order under any filter.
    return found.assign(group=pd.Categorical(found["group"], found["group"].unique()))


def reviewed_rules(facts: FactArrays, open_cards: Callable[[Iterable[int]], dict[int, Card]]) -> dict[str, Integers]:
    """For each rule that bears on a verdict, the rows of the last imported reviewed calls on which it fired.

    Only today's rules are known, so a call whose verdict has changed since its review is left out.
    """
    rows = np.flatnonzero(holds(facts, "reviewed") & ~holds(facts, "changed_since_review"))
    rows = rows[rows < facts.calls][-REVIEWS_OPENED:]
    fired = defaultdict(list)
    for key, card in open_cards(facts["key"][rows].tolist()).items():
        for rule in _deciding_rules(card):
            fired[rule].append(key)
    found = {rule: np.flatnonzero(facts.with_keys(np.array(keys))) for rule, keys in fired.items()}
    return {rule: rows[holds(facts, _reviewed_for(auditor_of(rule)))[rows]] for rule, rows in found.items()}


def auditor_of(rule: str) -> str:
    """Whose verdict a rule bears on, or "signal"."""
    family = rule.partition(".")[0]
    if family in ("request", "strategy"):
        return "politeness"
    return family if family in ("conduct", "signal") else "apology"


def _reviewed_for(auditor: str) -> str:
    """The condition of the calls whose reviewer saw what this auditor found."""
    return "conduct_reviewed" if auditor in ("conduct", "signal") else "reviewed"


def _deciding_rules(card: Card) -> set[str]:
    requests, apology = card.politeness.requests, card.apology
    return {
        *(request.rule for request in requests),
        *(mark.rule for request in requests for mark in request.marks),
        *(found.rule for found in (*card.conduct.findings, *card.conduct.signals)),
        *(grievance.rule for grievance in apology.grievances),
        *(mark.rule for episode in apology.counted_episodes[:1] for mark in episode.marks),
    }
