"""JSON and JSON Lines."""

import re
from collections.abc import Iterable
from typing import BinaryIO

import msgspec

_encode_lines = msgspec.json.Encoder().encode_lines

# JSON allows these raw, but a terminal obeys U+0080 to U+009F, and some readers end a line at U+2028 or U+2029.
# Each comes with a rare byte of its UTF-8, which is far cheaper to look for than the pattern.
_BETTER_ESCAPED = (
    (0xC2, re.compile(rb"\xc2[\x80-\x9f]")),
    (0xA8, re.compile("\u2028".encode())),
    (0xA9, re.compile("\u2029".encode())),
)


def json_line(value: object) -> bytes:
    """One value on one line, with its line end."""
    line = _encode_lines((value,))
    for telltale, pattern in _BETTER_ESCAPED:
        if telltale in line:
            line = pattern.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line)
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
