"""The quick matcher, for lists of phrases that are sought on every word of every call."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditors.text.arrays import Integers
from auditors.text.script import Script


class Found(NamedTuple):
    """Matches, in order: each one's place in its list of wordings, its start, and one past the space after it."""

    wordings: Integers
    starts: Integers
    ends: Integers


class Scanner:
    """Finds the longest wording at each place, so a stretch of words counts once."""

    def __init__(self, wordings: Sequence[bytes]) -> None:
        self._automaton = BytesAhoCorasick(wordings, MatchKind.LeftmostLongest, Implementation.ContiguousNFA)

    def scan(self, script: Script) -> Found:
        matches = self._automaton.find_matches_as_indexes(script.words)
        return Found(*np.fromiter(chain.from_iterable(matches), np.int64).reshape(-1, 3).T)
