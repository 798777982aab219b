"""Compares what was said in two records, either of which may have been masked."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from auditors.text.bare_words import spoken_words

_HIDDEN = re.compile(r"(#+[0-9]{0,2})")


class Speech:
    """A call's words without case or punctuation. A hidden stretch stands for any words that fit into it."""

    def __init__(self, text: str | Callable[[], str]) -> None:
        self._source = text

    def may_be(self, other: "Speech") -> bool:
        """Whether the two are the same but for masking."""
        return _differ_only_by_masking(self._text, other._text) or len(other._words) in self._ends_in(other)

    def begins(self, other: "Speech") -> bool:
        """Whether the other says all of this, and goes on."""
        ends = self._ends_in(other)
        return bool(ends) and len(other._words) not in ends

    def is_mostly(self, other: "Speech") -> bool:
        """Whether four fifths of the words are the same."""
        return 5 * (self._counts & other._counts).total() >= 4 * max(len(self._words), len(other._words))

    @cached_property
    def _text(self) -> str:
        return self._source if isinstance(self._source, str) else self._source()

    @cached_property
    def _words(self) -> list[bytes]:
        parts = enumerate(_HIDDEN.split(self._text))
        return b" ".join([part.encode() if place % 2 else spoken_words([part]) for place, part in parts]).split()

    @cached_property
    def _counts(self) -> Counter[bytes]:
        return Counter(self._words)

    def _ends_in(self, other: "Speech") -> set[int]:
        """After how many of the other's words all of these may have been said."""
        ours, theirs = self._words, other._words
        waiting = [(0, 0)]
        seen: set[tuple[int, int]] = set()
        ends = set()
        while waiting:
            here, there = waiting.pop()
            while here < len(ours) and there < len(theirs) and ours[here] == theirs[there] and ours[here][:1] != b"#":
                here, there = here + 1, there + 1
            if here == len(ours):
                ends.add(there)
            elif there < len(theirs):
                steps = {(here + 1, there + 1)} if ours[here] == theirs[there] else set()
                steps.update((here + 1, end) for end in _covered(ours[here], theirs, there))
                steps.update((end, there + 1) for end in _covered(theirs[there], ours, here))
                waiting += steps - seen
                seen |= steps
        return ends


def _covered(word: bytes, others: list[bytes], start: int) -> Iterator[int]:
    """Where the words from `start` may end, if this one hides them. Last digits that both sides show must agree."""
    if not word.startswith(b"#"):
        return
    room, kept = len(word), word.lstrip(b"#")
    for place in range(start, len(others)):
        room -= len(others[place])
        if room < 0:
            return
        shown = others[place].lstrip(b"#")
        if not shown.isdigit() or shown.endswith(kept) or kept.endswith(shown):
            yield place + 1


def _differ_only_by_masking(one: str, other: str) -> bool:
    """Character by character, for a mask that took part of a word.

    It holds under any masking rules that keep a text's length, and may end a hidden number in its last two digits.
    """
    if one == other:
        return True

    def agree(place: int, ours: str, theirs: str) -> bool:
        if "#" in (ours, theirs) or ours.lower() == theirs.lower():
            return True
        with_digit = one if ours.isdigit() else other  # the end of "seven" may have become a digit
        return ours.isdigit() != theirs.isdigit() and "#" in with_digit[max(place - 2, 0) : place]

    return len(one) == len(other) and all(map(agree, range(len(one)), one, other))
