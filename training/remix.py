"""Makes new passages out of known ones, for the teacher to label. A student learns only the words that it meets."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from training.speech import spoken

_MOST_WORDS = 40
_LONGER_WORD = re.compile(r"[A-Za-z']{4,}")
# How often each change is made.
_CROSSED, _SPOKEN, _SWAPPED, _FOR_A_NEIGHBOUR = 0.6, 0.15, 0.25, 0.75


def remixed(texts: Sequence[str], neighbours: Mapping[str, Sequence[str]], chance: Random) -> list[str]:
    """Each text with some words swapped, and often run into another text at a word that they share."""
    passages, vocabulary = [words for text in texts if (words := text.split())], list(neighbours)
    uses: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
    for words in passages:
        for place, word in enumerate(words):
            uses[word.lower()].append((words, place))

    def swapped(word: re.Match[str]) -> str:
        if chance.random() >= _SWAPPED:
            return word[0]
        near = neighbours.get(word[0].lower(), vocabulary)
        return chance.choice(near if chance.random() < _FOR_A_NEIGHBOUR else vocabulary)

    def remix(words: list[str]) -> str:
        if chance.random() < _CROSSED:
            cut = chance.randrange(len(words))
            other, place = chance.choice(uses[words[cut].lower()])
            words = words[:cut] + other[place:]
        text = _LONGER_WORD.sub(swapped, " ".join(words[:_MOST_WORDS]))
        return spoken(text, chance) if chance.random() < _SPOKEN else text

    return list(map(remix, passages))
