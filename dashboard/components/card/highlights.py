"""Words marked in place within a turn: those that fired a rule, and those that were searched for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from auditors import labels
from auditors.call import Masked
from auditors.card import Passage
from auditors.labels import Label
from auditors.output.notes import LONGEST_PHRASE, Note
from auditors.rules import WHY
from auditors.text.bare_words import phrases_of
from dashboard.components.markup import element

_COMPLAINTS = ("complaint", "possible_grievance")
_QUOTED_AROUND = 100  # characters; a recogniser's sentence may run for pages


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


def quotation(said: Passage, label: Label) -> Markup:
    """A sentence in quotation marks with the words that fired marked, less what stands far from the first of them."""
    first = min((mark.start for mark in said.marks), default=said.start) - said.start
    start = said.sentence.rfind(" ", 0, max(first - _QUOTED_AROUND, 0)) + 1
    text = labels.shortened(said.sentence[start:], first - start + 2 * _QUOTED_AROUND)
    offset = said.start + start
    marks = [
        Highlight(mark.start - offset, min(mark.end - offset, len(text)), label.colour, WHY[mark.rule])
        for mark in said.marks
        if mark.start - offset < len(text)
    ]
    return Markup("“{}{}”").format("…" if start else "", highlighted(text, marks))


def note_highlights(text: str, notes: Sequence[Note]) -> list[Highlight]:
    """The words that fired, then the passages, which are only underlined so that words within them stand out."""
    words: list[Highlight] = []
    passages: list[Highlight] = []
    for note in notes:
        for mark in note.marks:
            marked = Highlight(mark.start, mark.end, note.label.colour, f"{note.label.text}: {WHY[mark.rule]}")
            if mark.end - mark.start > LONGEST_PHRASE:
                passages.append(marked._replace(classes="passage"))
            else:
                words.append(marked)
        # A complaint's weightiest words may be scattered, and make sense only within their sentence.
        if note.name in _COMPLAINTS and (start := text.find(note.sentence)) >= 0:
            passages.append(Highlight(start, start + len(note.sentence), note.label.colour, note.label.text, "passage"))
    return words + passages


def masked_highlights(masked: Sequence[Masked]) -> dict[int, list[Highlight]]:
    """By turn, each hidden value with its kind."""
    marks: dict[int, list[Highlight]] = defaultdict(list)
    for value in masked:
        why = f"Masked: {labels.MASKED_KINDS[value.kind]}"
        marks[value.turn_index].append(Highlight(value.start, value.end, labels.GREY, why, "passage"))
    return marks


def search_highlights(text: str, search: str) -> list[Highlight]:
    """The stretches of the text that hold a word, or a quoted phrase, of the search."""
    phrases = [r"[\W_]+".join(map(re.escape, phrase.split())) for phrase in phrases_of(search)]
    found = re.finditer(rf"\b(?:{'|'.join(phrases)})\b", text, re.IGNORECASE) if phrases else ()
    return [Highlight(*match.span(), labels.GREEN, "You searched for this.", "found") for match in found]
