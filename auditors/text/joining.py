"""Joins the fragments into which platforms cut speech."""

import re
from collections.abc import Sequence
from operator import eq

from auditors.call import Speaker, Turn
from auditors.card import CardTurn

_SPACING = bytes.maketrans(b"|\t\v\f\r\x1c\x1d\x1e\x1f", b" " + b"\n" * 8)
_BACKCHANNEL = re.compile(
    r"(?:\W*(?:m+\W?h+m+|m{2,}|h+m+|uh\W?huh|aha|uh|um|oh|ok(?:ay)?|yeah|yep|yup|yes|(?:all ?)?right|sure|i see"
    r"|go on|go ahead|got it)\b){1,3}\W*",
    re.IGNORECASE,
)


def is_backchannel(text: str) -> bool:
    """Whether a turn only shows that its speaker is listening."""
    return len(text) < 40 and _BACKCHANNEL.fullmatch(text) is not None


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def join_fragments(turns: Sequence[Turn]) -> list[CardTurn]:
    """Whole, single-spaced turns. An "mm-hm" inside an unfinished sentence moves to just after it."""
    speakers = [turn.speaker for turn in turns]
    texts = [turn.text for turn in turns]
    together = "|".join(["", *texts, ""])
    if _has_odd_spacing(together):
        texts = list(map(single_spaced, texts))
        together = "|".join([*texts, ""])
    if any(map(eq, speakers, speakers[1:])) or ",|" in together:
        speakers, texts = _joined(speakers, texts)
    return list(map(CardTurn, range(len(texts)), speakers, texts))


def _has_odd_spacing(together: str) -> bool:
    """Costs far less than splitting. Every space but the plain one is unprintable."""
    if together.isascii():
        shapes = together.encode().translate(_SPACING)
        return b"\n" in shapes or b"  " in shapes
    return "  " in together.replace("|", " ") or not together.isprintable()


def _joined(speakers: list[Speaker], texts: list[str]) -> tuple[list[Speaker], list[str]]:
    sides: list[Speaker] = []
    fragments: list[list[str]] = []
    for speaker, text in zip(speakers, texts, strict=True):
        if sides[-1:] == [speaker]:
            whole = fragments[-1]
        elif sides[-2:-1] == [speaker] and _is_unfinished(fragments[-2]) and _only_listens(fragments[-1]):
            whole = fragments[-2]
        else:
            whole = []
            sides.append(speaker)
            fragments.append(whole)
        if text:
            whole.append(text)
    return sides, list(map(" ".join, fragments))


def _is_unfinished(fragments: list[str]) -> bool:
    return bool(fragments) and fragments[-1].endswith(",")


def _only_listens(fragments: list[str]) -> bool:
    # The newest is tested each time that the other side goes on, so the first and last few stand for all.
    return bool(fragments) and all(map(is_backchannel, fragments[:1] + fragments[-4:]))
