"""Joins the fragments into which platforms cut speech."""

import re
from collections.abc import Sequence
from itertools import repeat
from operator import eq

from auditors.call import Turn
from auditors.card import CardTurn
from auditors.text.arrays import bounds_of, byte_codes, holders, where

_BACKCHANNEL = re.compile(
    r"(?:[^\w#]*(?:m+\W?h+m+|m{2,}|h+m+|uh\W?huh|aha|uh|um|oh|ok(?:ay)?|yeah|yep|yup|yes|(?:all ?)?right|sure|i see"
    r"|go on|go ahead|got it)\b){1,3}[^\w#]*",
    re.IGNORECASE,
)


def is_backchannel(text: str) -> bool:
    """Whether a turn only shows that its speaker is listening."""
    return len(text) < 40 and _BACKCHANNEL.fullmatch(text) is not None


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def join_fragments(calls: Sequence[Sequence[Turn]]) -> list[list[CardTurn]]:
    """Each call's whole, single-spaced turns. An "mm-hm" inside an unfinished sentence moves to just after it."""
    all_texts = [[turn.text if turn.text.isascii() else single_spaced(turn.text) for turn in turns] for turns in calls]
    for call in _oddly_spaced(all_texts):
        all_texts[call] = list(map(single_spaced, all_texts[call]))
    joined = []
    for turns, texts in zip(calls, all_texts, strict=True):
        speakers = [turn.speaker for turn in turns]
        if any(map(eq, speakers, speakers[1:])) or any(map(str.endswith, texts, repeat(","))):
            turns, texts = _joined(turns, texts)
        numbered = enumerate(zip(turns, texts, strict=True))
        joined.append([CardTurn(at, turn.speaker, text, turn.name, turn.at_seconds) for at, (turn, text) in numbered])
    return joined


def _oddly_spaced(calls: list[list[str]]) -> set[int]:
    """The calls whose ASCII spaces may not all be single and plain. Costs far less than splitting every turn."""
    texts = [" ".join(["|", *texts, "|"]).encode(errors="replace") for texts in calls]
    codes = byte_codes(b"".join(texts))
    is_space = codes == ord(" ")
    odd = where((is_space[:-1] & is_space[1:]) | (codes[:-1] < ord(" ")))
    return set(holders(bounds_of(map(len, texts)), odd).tolist())


def _joined(turns: Sequence[Turn], texts: list[str]) -> tuple[list[Turn], list[str]]:
    """The first fragment of each whole turn, and the whole turns' texts."""
    openers: list[Turn] = []
    fragments: list[list[str]] = []
    for turn, text in zip(turns, texts, strict=True):
        if openers and _goes_on(openers[-1], turn):
            whole = fragments[-1]
        elif (
            len(openers) > 1
            and _goes_on(openers[-2], turn)
            and _is_unfinished(fragments[-2])
            and _only_listens(fragments[-1])
        ):
            whole = fragments[-2]
        else:
            whole = []
            openers.append(turn)
            fragments.append(whole)
        if text:
            whole.append(text)
    return openers, list(map(" ".join, fragments))


def _goes_on(opener: Turn, turn: Turn) -> bool:
    """Whether the same person speaks. Some platforms name a speaker only where a turn begins."""
    return turn.speaker == opener.speaker and turn.name in (None, opener.name)


def _is_unfinished(fragments: list[str]) -> bool:
    return bool(fragments) and fragments[-1].endswith(",")


def _only_listens(fragments: list[str]) -> bool:
    # The newest is tested each time that the other side goes on, so the first and last few stand for all.
    return bool(fragments) and all(map(is_backchannel, fragments[:1] + fragments[-4:]))
