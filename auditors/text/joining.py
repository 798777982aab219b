"""Joins the fragments into which platforms cut speech."""

import re
from collections.abc import Iterable

from auditors.call import Speaker, Turn

_BACKCHANNEL = re.compile(
    r"(?:\W*(?:m+\W?h+m+|m{2,}|h+m+|uh\W?huh|aha|uh|um|oh|ok(?:ay)?|yeah|yep|yup|yes|(?:all ?)?right|sure|i see"
    r"|go on|go ahead|got it)\b){1,3}\W*",
    re.IGNORECASE,
)


def is_backchannel(text: str) -> bool:
    """Whether a turn only shows that its speaker is listening."""
    return len(text) < 40 and _BACKCHANNEL.fullmatch(text) is not None


def single_spaced(text: str) -> str:
    # Every space but the plain one is unprintable, and these tests cost far less than splitting.
    return " ".join(text.replace("\0", " ").split()) if "  " in text or not text.isprintable() else text.strip()


def join_fragments(turns: Iterable[Turn]) -> tuple[list[Speaker], list[str]]:
    """Each whole turn's speaker and text. An "mm-hm" inside an unfinished sentence moves to just after it."""
    speakers: list[Speaker] = []
    parts: list[list[str]] = []
    for turn in turns:
        text = single_spaced(turn.text)
        if speakers and speakers[-1] == turn.speaker:
            place = -1
        elif (
            len(parts) > 1
            and parts[-2][-1][-1:] == ","
            and speakers[-2] == turn.speaker
            and all(map(is_backchannel, parts[-1][-3:]))
            and is_backchannel(parts[-1][0])
        ):
            place = -2
        else:
            speakers.append(turn.speaker)
            parts.append([text])
            continue
        if text:
            parts[place] = parts[place] if parts[place][0] else []
            parts[place].append(text)
    return speakers, list(map(" ".join, parts))
