"""Words as 64-bit numbers, so that all those of a batch are looked up at once, and not one by one in a dict."""

import numpy as np
from numpy.typing import NDArray

from auditors.text.arrays import Integers, byte_codes, where

Hashes = NDArray[np.uint64]

_LETTERS_READ = 64  # a longer word is known by this many letters and its length
_LOW_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_SCRAMBLE_AGAIN = np.uint64(0xBF58476D1CE4E5B9)
_HALF = np.uint64(32)
_VACANT = 2**64 - 1


def span_hashes(text: bytes, starts: Integers, ends: Integers) -> Hashes:
    """The hash of each span. That of an empty one is 0."""
    eight_from = np.ndarray(len(text) + 1, "S8", text + bytes(8), strides=1)

    def mixed(hashes: Hashes, starts: Integers, lengths: Integers) -> Hashes:
        mix: Hashes = eight_from[starts].view("<u8")
        mix &= _LOW_BYTES.take(lengths, mode="clip")
        mix ^= hashes
        mix *= _SCRAMBLE
        mix ^= mix >> _HALF
        return mix

    lengths = ends - starts
    hashes = mixed(lengths.view(np.uint64), starts, lengths)
    longer, done = where(lengths > 8), 8
    while longer.size and done < _LETTERS_READ:
        left = lengths[longer] - done
        hashes[longer] = mixed(hashes[longer], starts[longer] + done, left)
        longer, done = longer[left > 8], done + 8
    return hashes


def word_hashes(words: bytes) -> Hashes:
    """The hash of what stands before each space."""
    spaces = where(byte_codes(b" " + words) == ord(" "))
    return span_hashes(words, spaces[:-1], spaces[1:] - 1)


def pair_hashes(firsts: Hashes, seconds: Hashes) -> Hashes:
    return firsts * _SCRAMBLE_AGAIN + seconds


class HashTable:
    """A number for each of some hashes, and 0 for any other. One that is given twice keeps either number.

    They are held in order, each in the slot that its leading bits name or as soon after it as there is room.
    """

    def __init__(self, hashes: Hashes, values: Integers) -> None:
        order = hashes.argsort()
        order = np.delete(order, where(np.diff(hashes[order]) == 0))
        bits = (2 * len(order) + 1).bit_length()
        self._shift = np.uint64(64 - bits)
        ranks = np.arange(len(order))
        slots = np.maximum.accumulate(self._first_slots(hashes[order]) - ranks) + ranks
        self._hashes = np.full(max(2**bits, slots.max(initial=0)) + 2, _VACANT, np.uint64)
        self._values = np.zeros(len(self._hashes), np.int32)
        self._hashes[slots], self._values[slots] = hashes[order], values[order]

    def __getitem__(self, hashes: Hashes) -> NDArray[np.int32]:
        slots = self._first_slots(hashes)
        early = where(self._hashes.take(slots) < hashes)
        while early.size:
            slots[early] = later = slots[early] + 1
            early = early[self._hashes[later] < hashes[early]]
        values: NDArray[np.int32] = self._values.take(slots) * (self._hashes.take(slots) == hashes)
        return values

    def _first_slots(self, hashes: Hashes) -> Integers:
        return (hashes >> self._shift).view(np.int64)
