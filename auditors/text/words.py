"""The words of a folded text, as arrays."""

from typing import NamedTuple, Self

import numpy as np

from auditors.text.arrays import Integers, byte_codes, ranges, where
from auditors.text.folding import spelt
from auditors.text.hashes import Hashes, span_hashes


class Words(NamedTuple):
    """Each word that has a letter: its span in `Script.words`, and the hash of how it is `spelt`."""

    starts: Integers
    ends: Integers
    hashes: Hashes

    @classmethod
    def of(cls, words: bytes) -> Self:
        letters = spelt(words)
        spaces, spelt_spaces = (where(byte_codes(b" " + text) == ord(" ")) for text in (words, letters))
        kept = where(np.diff(spelt_spaces) > 1)
        return cls(
            spaces[kept], spaces[kept + 1] - 1, span_hashes(letters, spelt_spaces[kept], spelt_spaces[kept + 1] - 1)
        )

    def within(self, starts: Integers, ends: Integers) -> tuple[Self, Integers]:
        """The words of some spans, one span after another, and the bounds of each span among them."""
        chosen, bounds = ranges(self.starts.searchsorted(starts), self.starts.searchsorted(ends))
        return type(self)(self.starts[chosen], self.ends[chosen], self.hashes[chosen]), bounds
