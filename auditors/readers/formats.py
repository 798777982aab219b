"""Telling formats apart by their content, and cutting each file into parts.

The readers of text, tables and platforms are imported on first need, so that the plain input starts fast.
"""

import io
from collections.abc import Iterator
from functools import partial

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers.json_files import cut_document, cut_lines, is_json_lines
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.parsing import after_gap, looks_like_json
from auditors.readers.parts import PIECE_BYTES, Part
from auditors.readers.sources import Source, reading

_JSON_SUFFIXES = ("json", "jsonl", "ndjson")


class SmallFile(Part, frozen=True):
    """A text file so small that even telling its format is left to the worker."""

    data: bytes

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        source = Source(self.origin, partial(io.BytesIO, self.data), self.size)
        for part in _cut_text(source, self.data, options):
            yield from read_part(part, options)


def read_part(part: Part | Skipped, options: ReadOptions) -> Iterator[Call | Skipped]:
    """A part's calls and problems."""
    if isinstance(part, Skipped):
        yield part
        return
    try:
        yield from part.read(options)
    except InputError as error:
        yield part.origin.skipped(error)


def cut(source: Source, options: ReadOptions) -> Iterator[Part | Skipped]:
    """The parts of one file that is no archive."""
    try:
        with reading():
            if source.is_binary_table():
                from auditors.readers.grids import stored_grids
                from auditors.readers.tables import cut_tables

                yield from cut_tables(stored_grids(source), source.origin, options)
            elif len(head := source.head(PIECE_BYTES)) < PIECE_BYTES:
                yield SmallFile(source.origin, len(head), head)
            else:
                yield from _cut_text(source, head, options)
    except InputError as error:
        yield source.origin.skipped(error)


def is_json(source: Source, head: bytes) -> bool:
    """Whether a file that opens with `head` is JSON or JSON Lines."""
    opening = after_gap(head.lstrip()[:2000].decode("latin-1"))
    named_so = source.origin.suffix in _JSON_SUFFIXES and opening.startswith(("{", "[")) and not opening[1:2].isdigit()
    return named_so or looks_like_json(opening) or is_json_lines(head)


def _cut_text(source: Source, head: bytes, options: ReadOptions) -> Iterator[Part | Skipped]:
    if not head.strip() and len(head) < PIECE_BYTES:
        raise InputError("the file is empty")
    if is_json(source, head):
        is_long_line = source.origin.suffix in _JSON_SUFFIXES[1:] and len(head) == PIECE_BYTES and b"\n" not in head
        yield from cut_lines(source, head) if is_long_line or is_json_lines(head) else cut_document(source)
    else:
        from auditors.readers.text_files import cut_text

        yield from cut_text(source, head, options)
