"""Words as 64-bit numbers, so that all those of a batch are looked up at once, and not one by one in a dict."""

import numpy as np
from numpy.typing import NDArray

from auditors.text.arrays import Integers, byte_codes, where

Prints = NDArray[np.uint64]

_LETTERS_READ = 64  # a longer word is known by this many letters and its length
_LOW_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_SCRAMBLE_AGAIN = np.uint64(0xBF58476D1CE4E5B9)
_HALF = np.uint64(32)
_VACANT = 2**64 - 1


def span_prints(text: bytes, starts: Integers, ends: Integers) -> Prints:
    """The fingerprint of each span. That of an empty one is 0."""
    eight_from = np.ndarray(len(text) + 1, "S8", text + bytes(8), strides=1)

    def mixed(prints: Prints, starts: Integers, lengths: Integers) -> Prints:
        mix: Prints = eight_from[starts].view("<u8")
        mix &= _LOW_BYTES.take(lengths, mode="clip")
        mix ^= prints
        mix *= _SCRAMBLE
        mix ^= mix >> _HALF
        return mix

    lengths = ends - starts
    prints = mixed(lengths.view(np.uint64), starts, lengths)
    longer, done = where(lengths > 8), 8
    while longer.size and done < _LETTERS_READ:
        left = lengths[longer] - done
        prints[longer] = mixed(prints[longer], starts[longer] + done, left)
        longer, done = longer[left > 8], done + 8
    return prints


def word_prints(words: bytes) -> Prints:
    """The fingerprint of what stands before each space."""
    spaces = where(byte_codes(b" " + words) == ord(" "))
    return span_prints(words, spaces[:-1], spaces[1:] - 1)


def pair_prints(firsts: Prints, seconds: Prints) -> Prints:
    return firsts * _SCRAMBLE_AGAIN + seconds


class PrintMap:
    """A number for each of some fingerprints, and 0 for any other. One that is given twice keeps either number.

    They are held in order, each in the slot that its leading bits name or as soon after it as there is room.
    """

    def __init__(self, prints: Prints, values: Integers) -> None:
        order = prints.argsort()
        order = np.delete(order, where(np.diff(prints[order]) == 0))
        bits = (2 * len(order) + 1).bit_length()
        self._shift = np.uint64(64 - bits)
        ranks = np.arange(len(order))
        slots = np.maximum.accumulate(self._first_slots(prints[order]) - ranks) + ranks
        self._prints = np.full(max(2**bits, slots.max(initial=0)) + 2, _VACANT, np.uint64)
        self._values = np.zeros(len(self._prints), np.int32)
        self._prints[slots], self._values[slots] = prints[order], values[order]

    def __getitem__(self, prints: Prints) -> NDArray[np.int32]:
        slots = self._first_slots(prints)
        early = where(self._prints.take(slots) < prints)
        while early.size:
            slots[early] = later = slots[early] + 1
            early = early[self._prints[later] < prints[early]]
        values: NDArray[np.int32] = self._values.take(slots) * (self._prints.take(slots) == prints)
        return values

    def _first_slots(self, prints: Prints) -> Integers:
        return (prints >> self._shift).view(np.int64)
