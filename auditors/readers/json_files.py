"""JSON and JSON Lines files: cut into parts without parsing them, and read a part at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

import msgspec

from auditors.call import Call
from auditors.readers import limits
from auditors.readers.assemble import Origin, assemble, assemble_one
from auditors.readers.documents import NO_CALL, find, gather, in_items
from auditors.readers.draft import Draft, Found, Problem
from auditors.readers.grouping import grouped
from auditors.readers.names import describe
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.parsing import check_items, parse
from auditors.readers.parts import PIECE_BYTES, Part
from auditors.readers.plain import plain_call
from auditors.readers.sources import Source, read_whole
from auditors.readers.values import as_name

_SAMPLE = 20  # the values that tell calls from loose turns


class Document(Part, frozen=True):
    """A JSON file that is read in one go."""

    data: bytes

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        if call := plain_call(self.data, self.origin, options, 1):
            yield call
            return
        values = parse(self.data)
        if len(values) == 1 and not isinstance(values[0], Problem):
            found = gather(find(values[0])) or [Problem(NO_CALL)]
        else:
            found = in_items([("" if isinstance(v, Problem) else f"item {n}", v) for n, v in enumerate(values, 1)])
        yield from assemble(found, self.origin, options)


class Values(Part, frozen=True):
    """A run of lines, or of a list's items with line breaks between them, in which each holds whole calls."""

    data: bytes
    number: int  # of the first line
    position: int  # not counting blank lines
    unit: str = "line"
    wrapper: Draft | None = None  # the details given around a list

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        position = self.position - 1
        for number, line in enumerate(self.data.split(b"\n"), self.number):
            if not line or line.isspace():
                continue
            position += 1
            if self.wrapper is None and (call := plain_call(line, self.origin, options, position)):
                yield call
                continue
            for count, found in enumerate(gather(_in_line(line)), 1):
                found.place = f"{self.unit} {number}" + (f", {found.place}" if found.place else "")
                if self.wrapper and isinstance(found, Draft):
                    found.fill_from(self.wrapper)
                yield from assemble_one(found, self.origin, options, position if count == 1 else f"{position}.{count}")


class Log(Part, frozen=True):
    """The numbered lines of one call, from a file that has a turn to each line."""

    lines: list[tuple[int, bytes]]
    position: int
    unit: str

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        items = [(f"{self.unit} {number}", value) for number, line in self.lines for value in parse(line)]
        return assemble(in_items(items), self.origin, options, self.position)


def _in_line(line: bytes) -> list[Found]:
    return [
        found
        for value in parse(line)
        for found in ([value] if isinstance(value, Problem) else find(value) or [Problem(NO_CALL)])
    ]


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


def cut_lines(source: Source, head: bytes) -> Iterator[Part | Skipped]:
    """The parts of a JSON Lines file."""
    if _is_log(head.split(b"\n", _SAMPLE)[:_SAMPLE]):
        yield from _cut_log(source.origin, lambda: _numbered_lines(source), "line")
        return
    number = position = 1
    with source.open_text() as stream:
        for block in _blocks(stream):
            if block is None:
                yield source.origin.skipped(limits.too_large("the line", limits.VALUE_BYTES), f"line {number}")
                number, position = number + 1, position + 1
                continue
            yield Values(source.origin, len(block), block, number, position)
            lines = block.split(b"\n")
            number += len(lines) - 1
            position += len(lines) - lines.count(b"") - sum(map(bytes.isspace, lines))


def _blocks(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Runs of whole lines, with None for a line that is too long."""
    while block := stream.read(PIECE_BYTES):
        whole, end, started = block.rpartition(b"\n")
        rest = stream.readline(limits.VALUE_BYTES + 1 - len(started)) if started else b""
        if len(started) + len(rest) > limits.VALUE_BYTES:
            yield from (whole + end, None)
            while rest and not rest.endswith(b"\n"):
                rest = stream.readline(PIECE_BYTES)
        else:
            yield block + rest


def _numbered_lines(source: Source) -> Iterator[tuple[int, bytes]]:
    number = 1
    with source.open_text() as stream:
        for block in _blocks(stream):
            if block is None:
                raise limits.too_large(f"line {number}", limits.VALUE_BYTES)
            lines = block.split(b"\n")
            yield from ((at, line) for at, line in enumerate(lines, number) if line.strip())
            number += len(lines) - 1


def _is_log(lines: list[bytes]) -> bool:
    """Whether the first values are single turns more often than whole calls."""
    drafts = [found for line in lines for found in _in_line(line) if isinstance(found, Draft) and found.lines]
    return bool(drafts) and sum(draft.loose for draft in drafts) * 2 >= len(drafts)


def _cut_log(origin: Origin, lines: Callable[[], Iterator[tuple[int, bytes]]], unit: str) -> Iterator[Part]:
    def keyed() -> Iterator[tuple[str | None, int, tuple[int, bytes]]]:
        for number, line in lines():
            found = _in_line(line)
            key = as_name(found[0].call_id) if found and isinstance(found[0], Draft) else None
            yield key, len(line), (number, line)

    for position, group in enumerate(grouped(keyed), 1):
        yield Log(origin, sum(len(line) for _, line in group), group, position, unit)


def cut_document(source: Source) -> Iterator[Part]:
    """The parts of a file that is one JSON value: runs of items if it is a long list of calls."""
    with source.open_text() as stream:
        data = read_whole(stream, "one JSON value", limits.VALUE_BYTES, "save the calls as JSON Lines")
    items, wrapper = _long_list(data) if len(data) > PIECE_BYTES else ([], None)
    sample = [found for item in items[:_SAMPLE] for found in _in_line(bytes(item))]
    if not any(isinstance(found, Draft) and not found.loose for found in sample) or _is_log(
        list(map(bytes, items[:_SAMPLE]))
    ):
        yield Document(source.origin, len(data), data)
        return
    start = size = 0
    for end, item in enumerate(items, 1):
        size += len(item)
        if size >= PIECE_BYTES or end == len(items):
            run = b"\n".join([bytes(item).replace(b"\n", b" ") for item in items[start:end]])
            yield Values(source.origin, size, run, start + 1, start + 1, "item", wrapper)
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
            if not any(isinstance(found, Draft) and (found.lines or found.from_platform) for found in find(rest)):
                given = describe(rest)
                shared = Draft([], campaign=given.campaign, agent=given.agent, version=given.version)
                return items, None if shared == Draft([]) else shared
    return [], None
