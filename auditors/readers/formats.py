"""Telling formats apart by their content, and cutting each file into parts."""

import io
from collections.abc import Iterator
from functools import partial

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.assemble import assemble
from auditors.readers.captions import is_captions, read_captions
from auditors.readers.decoding import NOT_TEXT, decode
from auditors.readers.dialogue import read_dialogue
from auditors.readers.grids import Grid, delimited_grid, is_binary_table, stored_grids
from auditors.readers.json_files import cut_document, cut_lines, is_json_lines
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.parsing import looks_like_json
from auditors.readers.parts import PIECE_BYTES, Part
from auditors.readers.sources import Source, read_whole, reading
from auditors.readers.tables import cut_tables

_JSON_SUFFIXES = ("json", "jsonl", "ndjson")
_PROSE_SUFFIXES = ("", "txt", "text")


class SmallFile(Part, frozen=True):
    """A text file so small that even telling its format is left to the worker."""

    data: bytes

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        source = Source(self.origin, partial(io.BytesIO, self.data), self.size)
        for part in _cut_text(source, self.data, options):
            yield from read_part(part, options)


class Text(Part, frozen=True):
    """Captions or a plain-text transcript."""

    data: bytes

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        text = decode(self.data).replace("\r\n", "\n").replace("\r", "\n")
        if is_captions(text):
            return assemble([read_captions(text)], self.origin, options)
        drafts = read_dialogue(text)
        if self.origin.suffix not in _PROSE_SUFFIXES and not any(line.label for line in drafts[0].lines):
            raise InputError("no transcript was found: no line starts with a speaker, as in 'Agent: Hello'")
        return assemble(drafts, self.origin, options)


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
            if is_binary_table(source):
                yield from cut_tables(stored_grids(source), source.origin, options)
            elif len(head := _head(source)) < PIECE_BYTES:
                yield SmallFile(source.origin, len(head), head)
            else:
                yield from _cut_text(source, head, options)
    except InputError as error:
        yield source.origin.skipped(error)


def grids(source: Source, options: ReadOptions) -> Iterator[Grid]:
    """The tables in a file; none if it has another format."""
    if is_binary_table(source):
        yield from stored_grids(source)
    elif not _is_json(source, head := _head(source)) and (grid := delimited_grid(source, head, options)):
        yield grid


def _head(source: Source) -> bytes:
    with source.open_text() as stream:
        return stream.read(PIECE_BYTES)


def _is_json(source: Source, head: bytes) -> bool:
    opening = head.lstrip()[:200].decode("latin-1")
    named_so = source.origin.suffix in _JSON_SUFFIXES and opening.startswith(("{", "[")) and not opening[1:2].isdigit()
    return named_so or looks_like_json(opening) or is_json_lines(head)


def _cut_text(source: Source, head: bytes, options: ReadOptions) -> Iterator[Part | Skipped]:
    if not head.strip() and len(head) < PIECE_BYTES:
        raise InputError("the file is empty")
    if _is_json(source, head):
        is_long_line = source.origin.suffix in _JSON_SUFFIXES[1:] and len(head) == PIECE_BYTES and b"\n" not in head
        yield from cut_lines(source, head) if is_long_line or is_json_lines(head) else cut_document(source)
    elif b"\0" in head[:1000] or head.startswith(b"%PDF"):
        raise InputError(NOT_TEXT)
    elif grid := delimited_grid(source, head, options):
        yield from cut_tables([grid], source.origin, options)
    else:
        with source.open_text() as stream:
            data = read_whole(stream, "a text file", limits.TEXT_BYTES)
        yield Text(source.origin, len(data), data)
