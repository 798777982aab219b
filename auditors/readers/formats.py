"""Telling formats apart by their content, and cutting each file into chunks."""

import io
from collections.abc import Iterator
from functools import partial

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers import deferred
from auditors.readers.chunks import CHUNK_BYTES, Chunk
from auditors.readers.files.input_file import InputFile, reading
from auditors.readers.json.cutting import cut_document, cut_lines, is_json_lines
from auditors.readers.json.parsing import after_gap, looks_like_json
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin

_JSON_LINES_SUFFIXES = ("jsonl", "ndjson")
_JSON_SUFFIXES = ("json", *_JSON_LINES_SUFFIXES)


def read_chunk(chunk: Chunk | Skipped, options: ReadOptions) -> Iterator[Call | Skipped]:
    """A chunk's calls and problems."""
    if isinstance(chunk, Skipped):
        yield chunk
        return
    try:
        yield from chunk.read(options)
    except InputError as error:
        yield chunk.origin.skipped(error)


def cut(file: InputFile, options: ReadOptions) -> Iterator[Chunk | Skipped]:
    """The chunks of one file that is no archive."""
    try:
        with reading():
            if file.is_binary_table():
                yield from deferred.tables.cut_tables(deferred.grids.stored_grids(file), file.origin, options)
            elif len(head := file.head(CHUNK_BYTES)) < CHUNK_BYTES:
                yield Chunk(file.origin, len(head), partial(_read_small_file, head, file.origin))
            else:
                yield from _cut_json_or_text(file, head, options)
    except InputError as error:
        yield file.origin.skipped(error)


def is_json(file: InputFile, head: bytes) -> bool:
    """Whether a file that opens with `head` is JSON or JSON Lines."""
    opening = after_gap(head.lstrip()[:2000].decode("latin-1"))
    named_so = file.origin.suffix in _JSON_SUFFIXES and opening.startswith(("{", "[")) and not opening[1:2].isdigit()
    return named_so or looks_like_json(opening) or is_json_lines(head)


def _read_small_file(data: bytes, origin: Origin, options: ReadOptions) -> Iterator[Call | Skipped]:
    """A text file so small that even telling its format is left to the worker."""
    for chunk in _cut_json_or_text(InputFile(origin, partial(io.BytesIO, data), len(data)), data, options):
        yield from read_chunk(chunk, options)


def _cut_json_or_text(file: InputFile, head: bytes, options: ReadOptions) -> Iterator[Chunk | Skipped]:
    if not head.strip() and len(head) < CHUNK_BYTES:
        raise InputError("the file is empty")
    if is_json(file, head):
        is_long_line = file.origin.suffix in _JSON_LINES_SUFFIXES and len(head) == CHUNK_BYTES and b"\n" not in head
        yield from cut_lines(file, head) if is_long_line or is_json_lines(head) else cut_document(file)
    else:
        yield from deferred.transcripts.cut_text(file, head, options)
