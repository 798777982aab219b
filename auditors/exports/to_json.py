"""JSON and JSON Lines."""

import re
from collections.abc import Iterable
from typing import BinaryIO

import msgspec

_encode = msgspec.json.Encoder().encode

# JSON allows these raw, but a terminal obeys U+0080 to U+009F, and some readers end a line at U+2028 or U+2029.
_BETTER_ESCAPED = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")


def json_line(value: object) -> bytes:
    """One value on one line, with its line end."""
    line = _encode(value) + b"\n"
    if b"\xc2" in line or b"\xa8" in line or b"\xa9" in line:  # far cheaper than the search that it spares
        return _BETTER_ESCAPED.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line)
    return line


def write_lines(values: Iterable[object], file: BinaryIO) -> None:
    """Write a value a line."""
    file.writelines(map(json_line, values))


def write_list(values: Iterable[object], file: BinaryIO) -> None:
    """Write one list, without ever holding it."""
    file.write(b"[")
    for position, value in enumerate(values):
        file.write((b",\n" if position else b"\n") + json_line(value)[:-1])
    file.write(b"\n]\n")
