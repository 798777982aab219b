"""Writes "#" over what was found, and moves no offset and no sentence's end."""

import re
from collections.abc import Iterable

from auditors.call import Masked
from auditors.text.masking.claims import LONG_KINDS
from auditors.text.masking.talk import Found, Talk

_SENTENCE_END = re.compile(rb"[.?!]+ ")
_HIDDEN = re.compile(r"##+(?:[.?!]+ #+)*(?:\d\d?(?!\d))?")


def hide(talk: Talk, folded: bytes, found: list[Found]) -> tuple[dict[int, str], list[Masked]]:
    """The new text of each turn that changes, and what was hidden where."""
    pieces: dict[int, list[str]] = {}
    reached: dict[int, int] = {}
    masked = []
    for value in _merged(found):
        start, end, turn = value.start, value.end, talk.turn_at(value.start)
        # The dot of "St." ends no sentence, but it would after a "#".
        if talk.text[end] == "." and folded[end] != ord(".") and not value.kept:
            end += 1
        hidden = ["#"] * (end - start)
        for stop in _SENTENCE_END.finditer(folded, start, end):
            hidden[stop.start() - start : stop.end() - start] = talk.text[stop.start() : stop.end()]
        hidden[len(hidden) - len(value.kept) :] = value.kept
        offset = talk.starts[turn]
        if (new := "".join(hidden)) != talk.text[start:end]:
            pieces.setdefault(turn, []).extend([talk.text[reached.get(turn, offset) : start], new])
            reached[turn] = end
            masked.append(Masked(value.kind, turn, start - offset, end - offset))
    texts = {turn: "".join(parts) + talk.text[reached[turn] : talk.turn_end(turn)] for turn, parts in pieces.items()}
    return texts, masked


def _merged(found: list[Found]) -> list[Found]:
    """In order. Values that overlap or touch become one, of the kind that was found first."""
    merged: list[tuple[int, Found]] = []
    for rank, value in sorted(enumerate(found), key=lambda ranked: ranked[1].start):
        if not merged or value.start > merged[-1][1].end:
            merged.append((rank, value))
            continue
        first_rank, last = merged.pop()
        kind, end = last.kind if first_rank < rank else value.kind, max(last.end, value.end)
        kept = max(one.kept for one in (last, value) if one.end == end) if kind in LONG_KINDS else ""
        merged.append((min(rank, first_rank), Found(kind, last.start, end, kept=kept)))
    return [value for _, value in merged]


def accounted_for(texts: list[str], known: Iterable[Masked]) -> list[Masked]:
    """One entry for each stretch of "#" in a call's turns. It is "earlier" unless `known` says what it hides."""
    entries = [
        entry
        for entry in known
        if 0 <= entry.turn_index < len(texts) and 0 <= entry.start < entry.end <= len(texts[entry.turn_index])
        if texts[entry.turn_index][entry.start] == "#"
    ]
    for turn, text in enumerate(texts):
        if "##" in text:
            entries += [Masked("earlier", turn, *hidden.span()) for hidden in _HIDDEN.finditer(text)]
    entries.sort(key=lambda entry: (entry.turn_index, entry.start))
    kept: list[Masked] = []
    for entry in entries:
        last = kept[-1] if kept else None
        if last is None or last.turn_index != entry.turn_index or last.end <= entry.start:
            kept.append(entry)
        elif entry.kind != "earlier" or last.kind == "earlier":
            kind = entry.kind if last.kind == "earlier" else last.kind
            kept[-1] = Masked(kind, last.turn_index, last.start, max(last.end, entry.end))
    return kept
