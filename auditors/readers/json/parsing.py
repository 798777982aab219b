"""JSON bytes to values, with errors that give the place and quote nothing."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Problem
from auditors.readers.files.decoding import decode

TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.JSON_NESTING} levels"

_OPENING = re.compile(r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[{\]"]|\[\s*[\[{"]|$))')
_GAP = re.compile(r"(?:[\s,\ufeff\x1e\x1a]+|```\w*|(?://|# ).*)*+")  # with code fences and comment lines
_LENIENT = json.JSONDecoder(strict=False)


def looks_like_json(text: str) -> bool:
    """Whether a text opens as an object or a list does, and not as "[00:01] Agent:"."""
    return _OPENING.match(text) is not None


def after_gap(text: str) -> str:
    """The text from where its first value would start."""
    return _GAP.sub("", text, count=1)


def check_items(data: bytes, marks: bytes = b",:[{") -> None:
    """Refuse JSON that would take gigabytes once parsed."""
    if len(data) > limits.VALUE_ITEMS and sum(map(data.count, marks)) > limits.VALUE_ITEMS:
        raise InputError(f"one JSON value is over the limit of {limits.VALUE_ITEMS:,} keys and values")


def parse(data: bytes) -> list[Any]:
    """The values in a line or a file. Where it is damaged, the whole ones before the damage, then a Problem."""
    try:
        check_items(data)
        try:
            return [msgspec.json.decode(data)]
        except ValueError:
            return list(_parse_leniently(decode(data)))
    except InputError as error:
        return [Problem(str(error))]
    except RecursionError:
        return [Problem(TOO_DEEP)]


def _parse_leniently(text: str) -> Iterator[Any]:
    """Python's own parser also takes NaN, lone surrogates, raw line breaks, and one value after another."""
    position = 0
    in_broken_list = False
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        if in_broken_list and text[position] == "]":
            in_broken_list, position = False, position + 1
            continue
        try:
            value, position = _LENIENT.raw_decode(text, position)
            yield value
        except json.JSONDecodeError as error:
            if text[position] == "[" and not in_broken_list:
                in_broken_list, position = True, position + 1
                continue
            cause = f"not valid JSON ({error.msg.removesuffix(' at').lower()} at column {error.colno})"
            yield Problem(cause, f"line {error.lineno}" if "\n" in text.strip() else "")
            return
        except ValueError:
            yield Problem("not valid JSON (a number is too long)")
            return
    if in_broken_list:
        yield Problem("not valid JSON (the list is cut off before its end)")


def literal(text: str) -> Any:
    """JSON that was saved inside a string or a cell, also in the Python spelling that pandas writes; else None."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    if len(text) < limits.MB:
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd escapes, quoting the text
            return msgspec.to_builtins(ast.literal_eval(text), str_keys=True)
    return None
