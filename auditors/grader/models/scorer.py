"""Scores many passages of speech at once by a fitted table."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from auditors.grader.models.table import START, UNSPELT, WordWeights, damping
from auditors.text.arrays import Integers, bounds_of, byte_codes, ranges, where
from auditors.text.hashes import Hashes, HashTable, pair_hashes, word_hashes
from auditors.text.script import Script


class Passages:
    """The words of some spans of a script, as `auditors.grader.models.table.tokens` gives them."""

    def __init__(self, script: Script, starts: Integers, ends: Integers) -> None:
        tokens = script.tokens
        words, bounds = ranges(tokens.word_starts.searchsorted(starts), tokens.word_starts.searchsorted(ends))
        whole = tokens.words.take(words)
        hashes, firsts, lasts = tokens.hashes.take(whole), tokens.starts.take(whole), tokens.ends.take(whole)
        # A word with a digit or an apostrophe is spelt anew, and left out if nothing is left of it.
        odd = where((tokens.starts.take(whole + 1) < lasts) | (byte_codes(script.words).take(firsts) < ord("A")))
        spans = zip(firsts[odd].tolist(), lasts[odd].tolist(), strict=True)
        spelt = b"".join([script.words[first : last + 1] for first, last in spans]).translate(None, UNSPELT)
        hashes[odd] = word_hashes(spelt.title())
        kept = where(hashes != 0)
        self.hashes, self.starts, self.ends = hashes.take(kept), firsts.take(kept), lasts.take(kept)
        self.bounds: Integers = kept.searchsorted(bounds)  # of each passage, in words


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

    def shares(self, passages: Passages) -> Integers:
        """`WordWeights.shares` for each passage, one after another."""
        words = passages.hashes
        before = np.concatenate([self._start, words])
        before[passages.bounds] = self._start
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
    return word_hashes(" ".join([*words, ""]).encode().title())
