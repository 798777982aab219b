"""Where the words of a search stand in a turn."""

import re

from auditors.store.words import phrases_of


def spans_of(search: str, text: str) -> list[tuple[int, int]]:
    """The stretches of the text that hold a word, or a quoted phrase, of the search."""
    phrases = [r"[\W_]+".join(map(re.escape, phrase.split())) for phrase in phrases_of(search)]
    if not phrases:
        return []
    return [found.span() for found in re.finditer(rf"\b(?:{'|'.join(phrases)})\b", text, re.IGNORECASE)]
