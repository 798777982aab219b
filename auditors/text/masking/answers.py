"""Looks for the value that a cue asks for, and then for the rest of it."""

from collections.abc import Callable, Iterator

from auditors.text.masking.talk import LONGEST_PAUSE, REACH, Cue, Talk
from auditors.text.masking.vocabulary import FILLER

Span = tuple[int, int]
# The first value between two places, if there is one. The flag says that none has been found for this cue yet.
Finder = Callable[[int, int, bool], Span | None]

_TURNS = 3  # the answer, or the one after "why do you need that?"


def answers(talk: Talk, cue: Cue, limit: int, find: Finder) -> Iterator[Span]:
    """The first value before `limit`, and each that follows it after filler alone, up to one that is hidden."""
    end = min(limit, cue.end + REACH, talk.turn_end(cue.turn + (1 if cue.hints else _TURNS)))
    span = find(cue.end, end, True)
    while span and not talk.plain.startswith("##", span[0]):
        yield span
        reached = span[1]
        span = find(reached, _filler_end(talk, reached, limit), False)
        if span and not talk.only_filler(reached, span[0]):
            return


def _filler_end(talk: Talk, start: int, limit: int) -> int:
    """The end of the first word that is no filler."""
    end = min(start + LONGEST_PAUSE, limit)
    return next((word.end() for word in talk.words(start, end) if word[0] not in FILLER), end)
