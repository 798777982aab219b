"""The bare orders and weak apologies that recur, ranked by the calls that they affect."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from auditors.analytics.dataset import Selection
from auditors.analytics.evidence import STANDS_WHILE
from auditors.analytics.filters import Filters
from auditors.coaching.findings import Kind, findings_of
from auditors.coaching.fixes import Fix, fix_for
from auditors.grader import grader_for

KINDS: dict[Kind, str] = {"bald": "Bare order", "weak_apology": "Partial apology", "deflection": "Deflecting apology"}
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
    """The groups of sentences found in most of these calls."""
    findings, keys = calls.data.findings, calls.data.columns["key"]
    selected = calls.mask.take(findings.rows)
    rows, codes = findings.rows[selected], findings.codes[selected]
    wanted = np.array([kind in kinds for kind in STANDS_WHILE])
    counts = np.bincount(codes, minlength=len(findings.groups)) * wanted.take(findings.kinds)
    if calls.filters.finding is not None:
        counts *= findings.groups == calls.filters.finding
    # The code breaks ties, so that the order is the same every time.
    top = np.sort(-counts << 32 | np.arange(len(counts)))[: min(limit, np.count_nonzero(counts))] & 0xFFFFFFFF
    examples = {code: keys[rows[codes == code][-_EXAMPLES:]].tolist()[::-1] for code in top.tolist()}
    cards = calls.data.store.cards_by_key({key for found in examples.values() for key in found})
    graded, ranked = calls.count("graded"), []
    for code, example_keys in examples.items():
        group, count = int(findings.groups[code]), int(counts[code])
        seen = [
            (key, finding)
            for key in example_keys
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
