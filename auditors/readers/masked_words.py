"""Compares masked speech word by word, where the words before masking are no longer to be had."""

import re
from collections.abc import Iterator

from auditors.text.bare_words import spoken_words

_HIDDEN = re.compile(r"(#+[0-9]{0,2})")


class MaskedWords:
    """A call's words without case or punctuation. A hidden stretch stands for any words that fit into it."""

    def __init__(self, speech: str) -> None:
        parts = [
            part.encode() if place % 2 else spoken_words([part]) for place, part in enumerate(_HIDDEN.split(speech))
        ]
        self._opening, self._closing = parts[0], parts[-1]
        self._text = b" ".join(parts)

    def may_be(self, other: "MaskedWords") -> bool:
        # Thousands of calls may share an id, and their ends tell nearly all of them apart.
        if not (self._opening.startswith(other._opening) or other._opening.startswith(self._opening)):
            return False
        if not (self._closing.endswith(other._closing) or other._closing.endswith(self._closing)):
            return False
        ours, theirs = self._text.split(), other._text.split()
        waiting = [(0, 0)]
        seen: set[tuple[int, int]] = set()
        while waiting:
            here, there = waiting.pop()
            if here == len(ours) or there == len(theirs):
                if (here, there) == (len(ours), len(theirs)):
                    return True
                continue
            steps = {(here + 1, there + 1)} if ours[here] == theirs[there] else set()
            steps.update((here + 1, end) for end in _covered(ours[here], theirs, there))
            steps.update((end, there + 1) for end in _covered(theirs[there], ours, here))
            waiting += steps - seen
            seen |= steps
        return False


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
