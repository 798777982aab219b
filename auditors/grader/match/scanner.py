"""The quick matcher, for lists of phrases that are sought on every word of every call."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from auditors.text.arrays import Integers, bounds_of, leftmost, where
from auditors.text.hashes import Hashes, HashTable, pair_hashes
from auditors.text.tokens import Tokens


class Found(NamedTuple):
    """Matches, in order: each one's place in its list of wordings, its start, and one past the space after it."""

    wordings: Integers
    starts: Integers
    ends: Integers


class Scanner:
    """Finds each list's longest wording at each place, so a stretch of words counts once for a list.

    The lists share one tree of words, in which a node is known by the hash of the words that lead to it.
    All the tokens of a batch go down the tree together, a word at a time.
    """

    def __init__(self, *lists: Sequence[bytes]) -> None:
        bounds = bounds_of(map(len, chain(*lists)))
        levels = _levels(Tokens(b"".join(chain(*lists))), bounds)
        hashes = np.concatenate([hashes for _, hashes in levels])
        self._nodes = HashTable(hashes, np.arange(len(hashes)) + 1)
        steps = []  # for each level: its nodes, and their parents
        last_nodes = np.zeros(len(bounds) - 1, np.int64)
        for wordings, hashes in levels:
            steps.append((nodes := self._nodes[hashes], last_nodes[wordings]))
            last_nodes[wordings] = nodes
        self._lists = []  # for each list: by node, its longest wording on the way there, or -1; and their lengths
        for first, last in pairwise(bounds_of(map(len, lists)).tolist()):
            longest = np.full(sum(len(nodes) for nodes, _ in steps) + 1, -1, np.int32)
            longest[last_nodes[first:last]] = np.arange(last - first)
            for nodes, parents in steps:
                longest[nodes] = np.where(longest[nodes] < 0, longest[parents], longest[nodes])
            self._lists.append((longest, np.diff(bounds[first : last + 1])))

    def scan(self, tokens: Tokens) -> list[Found]:
        """What each list matches."""
        deepest = self._nodes[tokens.hashes]
        known = going = reached = where(deepest != 0)
        hashes = tokens.hashes.take(going)
        while going.size:
            reached, onward = tokens.after(reached)
            hashes = pair_hashes(hashes, onward)
            nodes = self._nodes[hashes]
            on = where(nodes != 0)
            going, hashes, reached = going.take(on), hashes.take(on), reached.take(on)
            deepest[going] = nodes.take(on)
        ended, starts = deepest.take(known).astype(np.int64), tokens.starts.take(known)
        return [_found(longest.take(ended), starts, lengths) for longest, lengths in self._lists]


def _levels(tokens: Tokens, bounds: Integers) -> list[tuple[Integers, Hashes]]:
    """For one word, two words and so on: the wordings that have as many, and the hashes of those words."""
    wordings, reached = np.arange(len(bounds) - 1), tokens.starts.searchsorted(bounds[:-1])
    levels = [(wordings, tokens.hashes[reached])]
    while (more := tokens.ends[reached] + 1 < bounds[wordings + 1]).any():
        wordings, (reached, onward) = wordings[more], tokens.after(reached[more])
        levels.append((wordings, pair_hashes(levels[-1][1][more], onward)))
    return levels


def _found(longest: NDArray[np.int32], starts: Integers, lengths: Integers) -> Found:
    matching = where(longest >= 0)
    wordings, starts = longest.take(matching).astype(np.int64), starts.take(matching)
    ends = starts + lengths.take(wordings)
    kept = where(leftmost(starts, ends))
    return Found(wordings.take(kept), starts.take(kept), ends.take(kept))
