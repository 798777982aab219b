"""Looking into parsed data of any shape without tripping over it."""

import math
import re
from collections.abc import Iterable
from typing import Any

from auditors.readers.fields.caches import memo
from auditors.readers.files.decoding import repair

Record = dict[str, Any]

_NOT_IN_A_KEY = re.compile(r"[\W_]+")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '\xa0\u202f]|\.(?=\d{3}[.,]))\d{3}(?!\d)")
_HUMP = re.compile("(?=[A-Z])")
_BLANKS = frozenset({"", "null", "none", "nan", "nat", "n/a", "#n/a", "-"})


@memo
def folded_key(name: str) -> str:
    """One spelling for "Call ID", "call_id" and "callId"."""
    return _NOT_IN_A_KEY.sub("", name).lower()


def dig(value: Any, path: str) -> Any:
    """What a dotted path leads to, or None. A step into a list takes its first item."""
    for key in path.split("."):
        if isinstance(value, list) and value:
            value = value[0]
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def first(record: Any, paths: str) -> Any:
    """The first single value that is filled in, among dotted paths with spaces between them."""
    for path in paths.split():
        if (value := dig(record, path)) is not None and not (isinstance(value, dict | list) or is_blank(value)):
            return value
    return None


def either_case(paths: str) -> str:
    """Paths as Google's JSON spells them, each followed by the spelling of its Python client."""
    return " ".join(dict.fromkeys(one for path in paths.split() for one in (path, _HUMP.sub("_", path).lower())))


def first_filled(values: Iterable[Any]) -> Any:
    """The first value that is neither blank nor a container."""
    for value in values:
        if not (value is None or isinstance(value, dict | list) or is_blank(value)):
            return value
    return None


def is_blank(value: Any) -> bool:
    """Whether a value is one of the ways in which exports write nothing."""
    if isinstance(value, str):
        return value.strip().lower() in _BLANKS
    return value is None or (isinstance(value, float) and math.isnan(value))


def records(value: Any) -> list[Record]:
    """The objects in a list."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_text(value: Any) -> str:
    """A single value as text, a whole number without the ".0" that spreadsheets add. Anything else gives ""."""
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, dict | list):
        return ""
    if isinstance(value, float) and (math.isnan(value) or value.is_integer()):
        return "" if math.isnan(value) else str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_name(value: Any) -> str | None:
    """An id, name or outcome as clean text, or None."""
    return repair(as_text(value)).strip() or None


def as_detail(value: Any) -> str | None:
    """As `as_name`, but a word for nothing, such as "N/A", gives None too."""
    return None if is_blank(value) else as_name(value)


def as_number(value: Any) -> float | None:
    """A finite number, also from its spelling with a decimal comma or with marks between the thousands."""
    if value is None or isinstance(value, bool):
        return None
    try:
        if isinstance(value, str):
            grouped = _GROUPED.match(value)
            value = (value.replace(grouped[1], "") if grouped else value).replace(",", ".").replace("．", ".")
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
