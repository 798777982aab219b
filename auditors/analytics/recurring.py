"""The misconduct, bare orders and weak apologies that recur, ranked by the calls that they affect."""

from collections.abc import Collection
from typing import NamedTuple

from auditors.analytics.dataset import Selection
from auditors.analytics.filters import Filters
from auditors.coaching.findings import FORBIDDEN, Kind, findings_of
from auditors.coaching.fixes import Fix, fix_for
from auditors.grader import grader_for

KINDS: dict[Kind, str] = {
    "threat": "Threat",
    "insult": "Insult",
    "blame": "Blame",
    "dismissal": "Brush-off",
    "never_say": "Ruled out",
    "bald": "Bare order",
    "weak_apology": "Partial apology",
    "deflection": "Deflecting apology",
}
_EXAMPLES = 3


class Recurring(NamedTuple):
    """One sentence, with its near repeats, and what to say instead."""

    fix: Fix  # kind, sentence, better wording, advice and outline
    calls: int
    share: float  # of the graded calls
    filters: Filters  # lists those calls
    example_key: int  # the call that `fix.sentence` comes from
    variants: list[str]  # how a few other calls of the group word it


def recurring(calls: Selection, kinds: Collection[Kind] = tuple(KINDS), limit: int = 10) -> list[Recurring]:
    """The groups of sentences found in most of these calls, after those that must never be said, however rare."""
    findings = calls.data.findings
    found = findings[calls.mask[findings["row"]] & findings["kind"].isin(kinds)]
    if calls.filters.finding is not None:
        found = found[found["group"] == calls.filters.finding]
    counts = found["group"].value_counts(sort=False)
    top = counts[counts > 0].sort_values(ascending=False, kind="stable")
    for kind in reversed(FORBIDDEN):
        is_of_kind = top.index.isin(found["group"][found["kind"] == kind])
        top = top.iloc[(~is_of_kind).argsort(kind="stable")]
    top = top.head(limit)
    examples = {group: found["key"][found["group"] == group].tail(_EXAMPLES).tolist()[::-1] for group in top.index}
    cards = calls.cards({key for listed in examples.values() for key in listed})
    graded, ranked = calls.count("graded"), []
    for group, count in zip(top.index.tolist(), top.tolist(), strict=True):
        seen = [
            (key, finding)
            for key in examples[group]
            if key in cards
            for finding in findings_of(cards[key])
            if finding.group == group
        ]
        if seen:  # else erased or regraded since the snapshot
            seen.sort(key=lambda example: len(example[1].sentence))  # the shortest is likeliest to name nobody
            key, finding = seen[0]
            variants = list(dict.fromkeys(other.sentence for _, other in seen))[1:]
            fix = fix_for(cards[key], finding, grader_for(calls.data.settings))
            ranked.append(Recurring(fix, count, count / graded, calls.filters.replace(finding=group), key, variants))
    return ranked
