"""The misconduct, bare orders and weak apologies that recur, ranked by the calls that they affect."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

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
    top = _top_groups(calls, kinds, limit)
    if not top:
        return []
    cards = calls.cards({key for _, _, keys in top for key in keys})
    graded, ranked = calls.count("graded"), []
    for group, count, keys in top:
        seen = [
            (key, finding)
            for key in keys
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


def _top_groups(calls: Selection, kinds: Collection[Kind], limit: int) -> list[tuple[int, int, list[int]]]:
    """Each group in order, with the number of its calls and the keys of the last few."""
    findings = calls.data.findings
    found = findings[findings["kind"].isin(kinds)]
    found = found[calls.mask[found["row"]]]
    if calls.filters.finding is not None:
        found = found[found["group"] == calls.filters.finding]
    groups, codes = found["group"].cat.categories, found["group"].cat.codes.to_numpy()
    counts = np.bincount(codes, minlength=len(groups))
    gravity = np.full(len(groups), len(FORBIDDEN))  # the gravest kind is 0
    for place, kind in enumerate(FORBIDDEN):
        gravity[codes[found["kind"] == kind]] = place
    present = np.flatnonzero(counts)
    top = present[np.lexsort((-counts[present], gravity[present]))][:limit]
    keys = found["key"].to_numpy()
    return [(int(groups[code]), int(counts[code]), keys[codes == code][::-1][:_EXAMPLES].tolist()) for code in top]
