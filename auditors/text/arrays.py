"""Types and small steps for the arrays that hold a whole batch of calls."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


def byte_codes(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def where(flags: NDArray[np.generic]) -> Integers:
    """The places of the values that are not zero."""
    return flags.nonzero()[0]


def flags_at(places: Integers | list[int], count: int) -> Flags:
    """`count` flags, of which those at `places` are set."""
    flags = np.zeros(count, np.bool_)
    flags[places] = True
    return flags


def bounds_of(lengths: Iterable[int] | Integers) -> Integers:
    """Where each item starts when they are laid end to end, and then where the last one ends."""
    each = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    bounds = np.zeros(len(each) + 1, np.int64)
    each.cumsum(out=bounds[1:])
    return bounds


def holders(bounds: Integers, places: Integers) -> Integers:
    """The item within whose bounds each place lies."""
    return bounds.searchsorted(places, "right") - 1


def ranges(starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """All the numbers from each start up to its end, and the bounds of each range among them."""
    bounds = bounds_of(lengths := ends - starts)
    return np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(lengths), bounds


def leftmost(starts: Integers, ends: Integers) -> Flags:
    """Which spans, in order of their starts, are kept if each gives way to a kept one that it overlaps."""
    kept = np.ones(len(starts), np.bool_)
    kept[1:] = starts[1:] >= np.maximum.accumulate(ends[:-1])
    # The few that overlap only spans which may give way themselves are settled one by one.
    reached = 0
    for span in where(starts >= np.maximum.accumulate(ends * kept)).tolist():
        if starts[span] >= reached:
            kept[span], reached = True, ends[span]
    return kept
