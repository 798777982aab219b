"""Bringing the rows of each call together, in a file of any size and any order."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from auditors.readers import limits

T = TypeVar("T")

_ROW_OVERHEAD = 200  # bytes that Python spends on a row beyond its text


def grouped(rows: Callable[[], Iterable[tuple[str | None, int, T]]]) -> Iterator[list[T]]:
    """Group (call id, size, row) by id; a row without one goes with the row above.

    A first pass notes where each call ends, so the second holds only the calls that are under way, and no unmasked
    text has to be spilled to disk.
    """
    ends: dict[int, int] = {}
    for number, (key, _, _) in enumerate(_filled(rows())):
        ends[hash(key)] = number
        if key is None:  # no row so far has an id, so all are one call; half of a log may be other events
            limits.check_turn_count(number // 2)
    last_rows = set(ends.values())
    del ends
    waiting: dict[str | None, list[T]] = {}
    sizes: dict[str | None, int] = {}
    held = 0
    for number, (key, size, row) in enumerate(_filled(rows())):
        waiting.setdefault(key, []).append(row)
        sizes[key] = sizes.get(key, 0) + size + _ROW_OVERHEAD
        held += size + _ROW_OVERHEAD
        if number in last_rows:
            held -= sizes.pop(key)
            yield waiting.pop(key)
        elif held > limits.WAITING_BYTES:
            raise limits.too_large("the text of calls under way", limits.WAITING_BYTES, "sort the file by call id")
    yield from waiting.values()


def _filled(rows: Iterable[tuple[str | None, int, T]]) -> Iterator[tuple[str | None, int, T]]:
    above = None
    for key, size, row in rows:
        above = key or above
        yield above, size, row
