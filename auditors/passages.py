"""Scores many passages of speech at once by a fitted table."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from auditors.rules.table import START, UNSPELT, Table, damping
from auditors.text.arrays import Integers, bounds_of, byte_codes, ranges, where
from auditors.text.fingerprints import PrintMap, Prints, pair_prints, word_prints
from auditors.text.script import Script


class Passages:
    """The words of some spans of a script, as `auditors.rules.table.tokens` gives them."""

    def __init__(self, script: Script, starts: Integers, ends: Integers) -> None:
        tokens = script.tokens
        words, bounds = ranges(tokens.word_starts.searchsorted(starts), tokens.word_starts.searchsorted(ends))
        whole = tokens.words.take(words)
        prints, firsts, lasts = tokens.prints.take(whole), tokens.starts.take(whole), tokens.ends.take(whole)
        # A word with a digit or an apostrophe is spelt anew, and left out if nothing is left of it.
        odd = where((tokens.starts.take(whole + 1) < lasts) | (byte_codes(script.words).take(firsts) < ord("A")))
        spans = zip(firsts[odd].tolist(), lasts[odd].tolist(), strict=True)
        spelt = b"".join([script.words[first : last + 1] for first, last in spans]).translate(None, UNSPELT)
        prints[odd] = word_prints(spelt.title())
        kept = where(prints != 0)
        self.prints, self.starts, self.ends = prints.take(kept), firsts.take(kept), lasts.take(kept)
        self.bounds: Integers = kept.searchsorted(bounds)  # of each passage, in words


class Scorer:
    """A table, laid out for arrays of words."""

    def __init__(self, table: Table, window: int) -> None:
        """A passage of more than `window` words is scored by its worst stretch of as many."""
        self._bias, self._window = table.bias, window
        self._dampings = np.array([damping(length) for length in range(window + 1)])
        self._start = _prints([START])
        rows = table.pairs.values()
        pairs = pair_prints(_prints(table.pairs).repeat(list(map(len, rows))), _prints(chain(*rows)))
        weights = np.fromiter(chain(table.words.values(), *map(dict.values, rows)), np.int64)
        self._weights = PrintMap(np.concatenate([_prints(table.words), pairs]), weights)

    def shares(self, passages: Passages) -> Integers:
        """`Table.shares` for each passage, one after another."""
        words = passages.prints
        before = np.concatenate([self._start, words])
        before[passages.bounds] = self._start
        weights = self._weights[np.concatenate([words, pair_prints(before[:-1], words)])]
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


def _prints(words: Iterable[str]) -> Prints:
    return word_prints(" ".join([*words, ""]).encode().title())
