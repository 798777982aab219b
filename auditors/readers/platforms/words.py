"""Turns out of a speech recogniser's timed words."""

from collections.abc import Iterable
from typing import Any

from auditors.readers.draft import Line
from auditors.readers.fields.stamps import offset
from auditors.readers.fields.values import as_text

_PAUSE = 1.5  # seconds between the starts of two words, after which the other channel may come in


def spoken_words(words: Iterable[tuple[Any, Any, Any]]) -> list[Line]:
    """Join (speaker, word, start in seconds) into sentences. A word without a speaker stays with the one before."""
    sentences: list[tuple[str | None, list[str], float | None]] = []
    label, latest = None, 0.0
    for speaker, word, stamp in words:
        if not (text := as_text(word).strip()):
            continue
        if sentences and not any(map(str.isalnum, text)):
            sentences[-1][1][-1] += text
            continue
        label, start = as_text(speaker) or label, offset(stamp)
        previous, latest = latest, latest if start is None else start
        said = sentences[-1][1] if sentences and sentences[-1][0] == label else None
        if said and not said[-1].endswith((".", "?", "!")) and latest - previous <= _PAUSE:
            said.append(text)
        else:
            sentences.append((label, [text], start))
    return [Line(label, " ".join(said), start) for label, said, start in sentences]
