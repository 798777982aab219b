"""Scores many passages of speech at once by a fitted table."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from auditors.grader.models.table import START, WordWeights, damping
from auditors.text.arrays import Integers, bounds_of, ranges, where
from auditors.text.hashes import Hashes, HashTable, pair_hashes, word_hashes


class Scorer:
    """A table, laid out for arrays of words."""

    def __init__(self, table: WordWeights, window: int) -> None:
        """A passage of more than `window` words is scored by its worst stretch of as many."""
        self._bias, self._window = table.bias, window
        self._dampings = np.array([damping(length) for length in range(window + 1)])
        self._start = _hashes([START])
        rows = table.pairs.values()
        pairs = pair_hashes(_hashes(table.pairs).repeat(list(map(len, rows))), _hashes(chain(*rows)))
        weights = np.fromiter(chain(table.words.values(), *map(dict.values, rows)), np.int64)
        self._weights = HashTable(np.concatenate([_hashes(table.words), pairs]), weights)

    def shares(self, words: Hashes, bounds: Integers) -> Integers:
        """What each word adds, alone and after the word before it, in passages with these bounds."""
        before = np.concatenate([self._start, words])
        before[bounds] = self._start
        weights = self._weights[np.concatenate([words, pair_hashes(before[:-1], words)])]
        shares: Integers = np.add(weights[: len(words)], weights[len(words) :], dtype=np.int64)
        return shares

    def scores(self, shares: Integers, bounds: Integers) -> NDArray[np.float64]:
        """The log-odds of each passage."""
        running, window = bounds_of(shares), self._window
        starts, ends = bounds[:-1], bounds[1:]
        totals, lengths = running[ends] - running[starts], ends - starts
        if (long := where(lengths > window)).size:
            firsts, each = ranges(starts[long], ends[long] - window + 1)
            totals[long] = np.maximum.reduceat(running[firsts + window] - running[firsts], each[:-1])
            lengths[long] = window
        scores: NDArray[np.float64] = (self._bias + totals / self._dampings[lengths]) / 100
        return scores


def _hashes(words: Iterable[str]) -> Hashes:
    return word_hashes(" ".join([*words, ""]).encode())
