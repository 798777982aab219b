"""JSON and JSON Lines files: cut into chunks without parsing them, and read a chunk at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import IO

import msgspec

from auditors.call import Call
from auditors.readers import deferred, limits
from auditors.readers.chunks import CHUNK_BYTES, Chunk
from auditors.readers.draft import Draft
from auditors.readers.files.input_file import InputFile, read_whole
from auditors.readers.grouping import grouped
from auditors.readers.json import own_format
from auditors.readers.json.parsing import check_items
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin

_SAMPLE = 20  # the values that tell calls from loose turns


def _read_document(data: bytes, origin: Origin, options: ReadOptions) -> Iterator[Call | Skipped]:
    """A JSON file that is read in one go."""
    if call := own_format.read_call(data, origin, options, 1):
        yield call
    else:
        yield from deferred.any_shape.in_document(data, origin, options)


def _read_values(
    data: bytes, origin: Origin, options: ReadOptions, *, first: int, position: int, unit: str, wrapper: Draft | None
) -> Iterator[Call | Skipped]:
    """A run of lines or items, one to a line, that each hold whole calls. `position` does not count blank lines."""
    for number, line in enumerate(data.split(b"\n"), first):
        if not line or line.isspace():
            continue
        if wrapper is None and (call := own_format.read_call(line, origin, options, position)):
            yield call
        else:
            place = f"{unit} {number}"
            yield from deferred.any_shape.in_value(line, origin, options, position, place, wrapper)
        position += 1


def is_json_lines(head: bytes) -> bool:
    """Whether a file that opens with these bytes has one value to each line, though some lines may be broken."""
    lines = [line.rstrip() for line in head.lstrip().split(b"\n", 200)[:200] if line.strip()]
    if len(lines) < 2:
        return False
    with suppress(ValueError, RecursionError):
        msgspec.json.decode(lines[0], type=msgspec.Raw)
        return lines[0].startswith((b"{", b"["))
    whole = sum(line.startswith(b'{"') and line.endswith(b"}") for line in lines)
    return whole * 2 >= len(lines) and not lines[0].endswith(b"[") and not lines[0].startswith(b"[")


def cut_lines(file: InputFile, head: bytes) -> Iterator[Chunk | Skipped]:
    """The chunks of a JSON Lines file."""
    if _is_log(head.split(b"\n", _SAMPLE)[:_SAMPLE]):
        yield from _cut_log(file.origin, partial(_numbered_lines, file), "line")
        return
    number = position = 1
    with file.open_text() as stream:
        for block in _blocks(stream):
            if block is None:
                yield file.origin.skipped(limits.too_large("the line", limits.VALUE_BYTES), f"line {number}")
                number, position = number + 1, position + 1
                continue
            read = partial(_read_values, block, file.origin, first=number, position=position, unit="line", wrapper=None)
            yield Chunk(file.origin, len(block), read)
            lines = block.split(b"\n")
            number += len(lines) - 1
            position += len(lines) - lines.count(b"") - sum(map(bytes.isspace, lines))


def _blocks(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Runs of whole lines, with None for a line that is too long."""
    while block := stream.read(CHUNK_BYTES):
        whole, end, started = block.rpartition(b"\n")
        rest = stream.readline(limits.VALUE_BYTES + 1 - len(started)) if started else b""
        if len(started) + len(rest) > limits.VALUE_BYTES:
            yield from (whole + end, None)
            while rest and not rest.endswith(b"\n"):
                rest = stream.readline(CHUNK_BYTES)
        else:
            yield block + rest


def _numbered_lines(file: InputFile) -> Iterator[tuple[int, bytes]]:
    number = 1
    with file.open_text() as stream:
        for block in _blocks(stream):
            if block is None:
                raise limits.too_large(f"line {number}", limits.VALUE_BYTES)
            lines = block.split(b"\n")
            yield from ((at, line) for at, line in enumerate(lines, number) if line.strip())
            number += len(lines) - 1


def _is_log(values: list[bytes]) -> bool:
    return not own_format.is_call(values[0]) and deferred.any_shape.are_turns(values)


def _cut_log(origin: Origin, lines: Callable[[], Iterator[tuple[int, bytes]]], unit: str) -> Iterator[Chunk]:
    call_id_in = deferred.any_shape.call_id_in

    def keyed() -> Iterator[tuple[str | None, int, tuple[int, bytes]]]:
        # A prompt or a tool call at the top belongs to the first call that is named.
        key = next(filter(None, (call_id_in(line) for _, line in islice(lines(), _SAMPLE))), None)
        for number, line in lines():
            key = call_id_in(line) or key
            yield key, len(line), (number, line)

    for position, group in enumerate(grouped(keyed), 1):
        read = partial(deferred.any_shape.in_log, group, origin, position=position, unit=unit)
        yield Chunk(origin, sum(len(line) for _, line in group), read)


def cut_document(file: InputFile) -> Iterator[Chunk]:
    """The chunks of a file that is one JSON value: runs of items if it is a long list of calls."""
    with file.open_text() as stream:
        data = read_whole(stream, "one JSON value", limits.VALUE_BYTES, "save the calls as JSON Lines")
    items, wrapper = _long_list(data) if len(data) > CHUNK_BYTES else ([], None)
    sample = [bytes(item) for item in items[:_SAMPLE]]
    if len(items) > limits.CALL_TURNS and data[:100].lstrip().startswith(b"[") and _is_log(sample):
        yield from _cut_log(file.origin, lambda: enumerate(map(bytes, items), 1), "item")
        return
    if not items or not deferred.any_shape.are_calls(sample):
        yield Chunk(file.origin, len(data), partial(_read_document, data, file.origin))
        return
    read = partial(_read_values, unit="item", wrapper=wrapper)
    start = size = 0
    for end, item in enumerate(items, 1):
        size += len(item)
        if size >= CHUNK_BYTES or end == len(items):
            run = b"\n".join([bytes(item).replace(b"\n", b" ") for item in items[start:end]])
            yield Chunk(file.origin, size, partial(read, run, file.origin, first=start + 1, position=start + 1))
            start, size = end, 0


def _long_list(data: bytes) -> tuple[list[msgspec.Raw], Draft | None]:
    """The unparsed items of a list, also of one that makes up nearly all of an object, with that object's details."""
    check_items(data, b",")
    with suppress(ValueError, RecursionError):
        outer = msgspec.json.decode(data, type=list[msgspec.Raw] | dict[str, msgspec.Raw])
        if isinstance(outer, list):
            return outer, None
        key = max(outer, key=lambda key: len(outer[key]))
        if len(data) - len(outer[key]) < 10_000:
            items = msgspec.json.decode(outer.pop(key), type=list[msgspec.Raw])
            rest = {name: msgspec.json.decode(value) for name, value in outer.items()}
            wrapper = deferred.any_shape.wrapper(rest, key, list(map(bytes, items[:_SAMPLE])))
            if wrapper is not None:
                return items, None if wrapper == Draft([]) else wrapper
    return [], None
