"""Turns out of a speech recogniser's timed words."""

from collections.abc import Iterable
from typing import Any

from auditors.readers.draft import Line
from auditors.readers.fields.values import as_number, as_text

_PAUSE = 1.5  # seconds between the starts of two words, after which the other channel may come in


def spoken_words(words: Iterable[tuple[Any, Any, Any]]) -> list[Line]:
    """Join (speaker, word, start in seconds) into sentences. A word without a speaker stays with the one before."""
    sentences: list[tuple[str | None, list[str], float]] = []
    label, latest = None, 0.0
    for speaker, word, start in words:
        label = as_text(speaker) or label
        previous, latest = latest, as_number(start) or latest
        if not (text := as_text(word).strip()):
            continue
        said = sentences[-1][1] if sentences and sentences[-1][0] == label else None
        if said and not any(map(str.isalnum, text)):
            said[-1] += text
        elif said and not said[-1].endswith((".", "?", "!")) and latest - previous <= _PAUSE:
            said.append(text)
        else:
            sentences.append((label, [text], latest))
    return [Line(label, " ".join(said), start) for label, said, start in sentences]


def by_time(lines: Iterable[Line]) -> list[Line]:
    """The lines of several channels in the order spoken, if every one has a time."""
    lines = list(lines)
    if any(as_number(line.stamp) is None for line in lines):
        return lines
    return sorted(lines, key=lambda line: as_number(line.stamp) or 0)
