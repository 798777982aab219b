"""Makes written sentences more like transcribed speech, so that a model cannot tell the labels apart by style."""

import re
from collections.abc import Sequence
from random import Random

_FILLERS = ("uh", "um", "you know,", "like,", "I mean,", "just", "so", "actually", "basically", "kinda", "yeah", "well")
_SLURRED = {"going to": "gonna", "want to": "wanna", "because": "cuz", "trying to": "tryna", "got to": "gotta"}
_SLURRABLE = re.compile(rf"\b(?:{'|'.join(_SLURRED)})\b")


def spoken(text: str, chance: Random) -> str:
    """The text with fillers and false starts, and at times without punctuation."""
    words = _SLURRABLE.sub(lambda found: _SLURRED[found[0]], text).split()
    said: list[str] = []
    for place, word in enumerate(words):
        luck = chance.random()
        if luck < 0.06:
            said.append(chance.choice(_FILLERS))
        elif luck < 0.11 and len(word) < 6:
            said += words[place : place + chance.randint(1, 2)]
        said.append(word)
    text = " ".join(said)
    return re.sub(r"[^\w' ]+", " ", text) if chance.random() < 0.25 else text


def among(text: str, others: Sequence[str], chance: Random) -> str:
    """The text before, after or between other speech, which must neither hide it nor add to it."""
    parts = [chance.choice(others) for _ in range(chance.choice((1, 1, 2)))]
    parts.insert(chance.randint(0, len(parts)), text)
    return " ".join(parts)
