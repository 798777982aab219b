"""Words marked in place within a turn: those that fired a rule, and those that were searched for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from auditors import labels
from auditors.annotation import Note
from auditors.rules import RULES
from auditors.store.words import phrases_of
from dashboard.components.markup import element


class Highlight(NamedTuple):
    start: int
    end: int
    colour: str
    why: str
    classes: str = ""


def highlighted(text: str, highlights: Sequence[Highlight]) -> Markup:
    """The text with its marks. Where marks overlap, the first gives the colour and each gives its reason."""
    starting: dict[int, list[int]] = defaultdict(list)
    for position, highlight in enumerate(highlights):
        starting[highlight.start].append(position)
    edges = sorted({0, len(text), *starting, *(highlight.end for highlight in highlights)})
    pieces: list[str] = []
    open_marks: list[int] = []
    for start, end in pairwise(edges):
        open_marks = sorted(position for position in open_marks + starting[start] if highlights[position].end > start)
        piece = text[start:end]
        if here := [highlights[position] for position in open_marks]:
            why = "\n".join(dict.fromkeys(highlight.why for highlight in here))
            piece = element("mark", here[0].classes, piece, style=f"--tint: {here[0].colour}", title=why)
        pieces.append(piece)
    return Markup().join(pieces)


def note_highlights(notes: Sequence[Note]) -> list[Highlight]:
    return [
        Highlight(mark.start, mark.end, note.label.colour, f"{note.label.text}: {RULES[mark.rule].why}")
        for note in notes
        for mark in note.marks
    ]


def search_highlights(text: str, search: str) -> list[Highlight]:
    """The stretches of the text that hold a word, or a quoted phrase, of the search."""
    phrases = [r"[\W_]+".join(map(re.escape, phrase.split())) for phrase in phrases_of(search)]
    found = re.finditer(rf"\b(?:{'|'.join(phrases)})\b", text, re.IGNORECASE) if phrases else ()
    return [Highlight(*match.span(), labels.GREEN, "You searched for this.", "found") for match in found]
