"""A table of weights for words and word pairs. It is far quicker than the network, so it chooses what that reads."""

import numpy as np
from numpy.typing import NDArray

from auditors.grader.models.network import Floats
from auditors.text.arrays import Integers
from auditors.text.hashes import Hashes, HashTable, pair_hashes

LONGEST_PASSAGE = 80  # words

# Long speech gathers weight by chance, so its sum is divided by more. Rounded, to be the same on every machine.
DAMPINGS = np.round((np.arange(LONGEST_PASSAGE + 1) + 4) ** 0.4, 2)


class WordTable:
    """Weights are hundredths of log-odds, with a column for each label: whole numbers add up alike everywhere."""

    def __init__(
        self, vocabulary: Hashes, pairs: NDArray[np.uint16], weights: NDArray[np.int16], biases: Floats
    ) -> None:
        """`weights` has a row for each word, then for each pair of them. Word 0 is the start of a passage."""
        self._start, self._biases, self._weights = vocabulary[0], biases, weights.astype(np.int32)
        self._pairs = HashTable(pair_hashes(*vocabulary[pairs.T]), len(vocabulary) + np.arange(len(pairs)))

    def shares(self, hashes: Hashes, words: Integers, bounds: Integers) -> NDArray[np.int32]:
        """What each word adds, alone and after the word before it. `words` are places in the vocabulary."""
        before = np.concatenate([[self._start], hashes])
        before[bounds] = self._start
        return self._weights.take(words, axis=0) + self._weights.take(
            self._pairs[pair_hashes(before[:-1], hashes)], axis=0
        )

    def scores(self, shares: NDArray[np.int32], bounds: Integers) -> NDArray[np.float64]:
        """The log-odds of each label for each passage. None may be empty."""
        totals: NDArray[np.float64] = np.add.reduceat(shares, bounds[:-1]) / DAMPINGS[np.diff(bounds), None]
        return totals / 100 + self._biases
