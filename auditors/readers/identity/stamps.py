"""Whether two records have one time, whatever their stamps' precision and the options that they were read with."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from enum import IntEnum
from itertools import product

from msgspec import structs

from auditors.call import Stamp
from auditors.readers.fields.times import DAY, MINUTE, SECOND, clock_of, instant_on
from auditors.readers.options import ReadOptions

Stamps = tuple[Stamp, ...]

_KINDS = ("start", "creation", "either", "unread")  # the most telling first
_ODD_HOURS = (-9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75)
_OFFSETS = [round(hours * 60) * MINUTE for hours in sorted((*range(-12, 15), *_ODD_HOURS), key=abs)]


class Times(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # one has none, or one has only a start and the other only a creation
    A_ZONE_APART = 2  # and only one names its zone
    SAME = 3


def compare(ours: Stamps, theirs: Stamps) -> Times:
    """Start against start, else creation against creation, at the coarser precision."""
    if not (ours and theirs):
        return Times.UNKNOWN
    if ours == theirs:
        return Times.SAME
    for kind in _KINDS:
        if pairs := [
            (one, other) for one, other in product(ours, theirs) if _compared_as(one.kind, other.kind) == kind
        ]:
            alike = [(one, other) for one, other in pairs if (one.zone is None) == (other.zone is None)]
            return max(_compare(one, other) for one, other in alike or pairs)
    return Times.UNKNOWN


def _compared_as(one: str, other: str) -> str | None:
    if one == other:
        return one
    return "either" if "either" in (one, other) and "unread" not in (one, other) else None


def _compare(one: Stamp, other: Stamp) -> Times:
    if one.kind == "unread":
        return Times.SAME if one.spelling == other.spelling else Times.DIFFERENT
    if one.zone is not None:
        one, other = other, one  # if only one names its zone, it comes first
    step = max(one.precision, other.precision)

    def agree(offset: int) -> bool:
        return any(theirs in _span(ours + offset, step) for ours, theirs in _readings(one, other))

    if one.zone is None and other.zone is not None:
        if agree(other.clock - _in_utc(other)):
            return Times.SAME
        return Times.A_ZONE_APART if any(map(agree, _OFFSETS)) else Times.DIFFERENT
    is_one_instant = one.zone != other.zone and step < DAY and _in_utc(one) in _span(_in_utc(other), step)
    return Times.SAME if is_one_instant or agree(0) else Times.DIFFERENT


def _readings(one: Stamp, other: Stamp) -> list[tuple[int, int]]:
    """The pairs of clocks, any of which makes the two one time."""
    if one.exchanged is not None and other.exchanged is not None:
        as_spelt = one.exchanged if one.day_first else one.clock, other.exchanged if other.day_first else other.clock
        return [as_spelt, (one.clock, other.clock)] if is_settled(one) and is_settled(other) else [as_spelt]
    # A card does not tell in which order its date was read.
    if one.exchanged is not None and (not is_settled(one) or other.kind == "either"):
        return [(one.clock, other.clock), (one.exchanged, other.clock)]
    if other.exchanged is not None and (not is_settled(other) or one.kind == "either"):
        return [(one.clock, other.clock), (one.clock, other.exchanged)]
    return [(one.clock, other.clock)]


def _span(clock: int, step: int) -> range:
    """The clocks that are this one at a precision. Seconds may have been rounded; minutes and days are cut off."""
    if step <= SECOND:
        return range(clock - step + 1, clock + step)
    return range(start := clock - clock % step, start + step)


def _in_utc(stamp: Stamp) -> int:
    return stamp.clock if stamp.zone in (None, "UTC") else clock_of(instant_on(stamp.clock, stamp.zone))


def is_settled(stamp: Stamp) -> bool:
    return stamp.kind != "unread" and (stamp.exchanged is None or stamp.day_first is not None)


def best_of(stamps: Stamps) -> Stamp | None:
    """The one that dates the call."""
    return min(
        filter(is_settled, stamps),
        key=lambda stamp: (_KINDS.index(stamp.kind), stamp.precision, stamp.zone is not None),
        default=None,
    )


def moment_of(stamp: Stamp) -> datetime:
    return instant_on(stamp.clock, stamp.zone)


def is_stated(stamp: Stamp, options: ReadOptions) -> bool:
    """Whether the user has said how to read it."""
    return (stamp.zone is not None and options.time_zone is not None) or (
        stamp.exchanged is not None and options.day_first is not None
    )


def united(ours: Stamps, theirs: Stamps, options: ReadOptions) -> Stamps:
    """All that two records tell of one call's time. Only what the user states changes how a stamp was read."""
    if ours == theirs:
        return ours
    stamps: dict[tuple[str, bool], Stamp] = {}
    for new in (*ours, *theirs):
        old = stamps.get(place := (new.kind, new.zone is None))
        stamps[place] = _corrected(old, new, options) if old else new
    if any(stamp.kind in ("start", "creation") and is_settled(stamp) for stamp in stamps.values()):
        return tuple(stamp for stamp in stamps.values() if stamp.kind != "either")
    return tuple(stamps.values())


def _corrected(old: Stamp, new: Stamp, options: ReadOptions) -> Stamp:
    if not is_settled(old) and is_settled(new):
        return new if options.time_zone or old.zone == "UTC" else structs.replace(new, zone=old.zone)
    if new.clock in (span := _span(old.clock, max(old.precision, new.precision))):
        kept = new if new.precision < old.precision and is_settled(new) else old
    elif new.exchanged is not None and new.exchanged in span:
        kept = old if options.day_first is None else new
    else:  # one instant, on the clocks of two zones
        return old
    return structs.replace(kept, zone=new.zone if options.time_zone else old.zone)


class Timeline:
    """Many calls that share an id or their words, in order of time, so that a record meets only those near it."""

    def __init__(self) -> None:
        self._by_clock: dict[tuple[bool, int], list[tuple[int, int]]] = defaultdict(list)  # by zone named, precision
        self._by_kinds: dict[frozenset[str], list[tuple[int, int]]] = defaultdict(list)

    def add(self, number: int, stamps: Stamps) -> None:
        for shelf, clock in self._places(stamps):
            insort(shelf, (clock, number))

    def discard(self, number: int, stamps: Stamps) -> None:
        for shelf, clock in self._places(stamps):
            if shelf[(at := bisect_left(shelf, (clock, number))) : at + 1] == [(clock, number)]:
                del shelf[at]

    def near(self, stamps: Stamps) -> Iterator[int]:
        """Every call whose time may not differ, the likeliest first. One may come twice."""
        for stamp, ((named, precision), shelf) in product(stamps, self._by_clock.items()):
            offsets = [0] if named == (stamp.zone is None) else _OFFSETS
            step, sign = max(precision, stamp.precision), -1 if named else 1
            spans = (_span(clock + sign * offset, step) for offset, clock in product(offsets, _clocks(stamp)))
            for span in dict.fromkeys(spans):
                for at in range(bisect_left(shelf, (span.start,)), bisect_left(shelf, (span.stop,))):
                    yield shelf[at][1]
        for kinds, shelf in self._by_kinds.items():
            if not any(_compared_as(kind, stamp.kind) for kind, stamp in product(kinds, stamps)):
                yield from (number for _, number in shelf)

    def _places(self, stamps: Stamps) -> Iterator[tuple[list[tuple[int, int]], int]]:
        yield self._by_kinds[frozenset(stamp.kind for stamp in stamps)], 0
        for stamp in stamps:
            for clock in _clocks(stamp):
                yield self._by_clock[stamp.zone is None, stamp.precision], clock


def _clocks(stamp: Stamp) -> list[int]:
    if stamp.kind == "unread":
        return [int.from_bytes(stamp.spelling)]
    return list(dict.fromkeys((stamp.clock, stamp.exchanged or stamp.clock, _in_utc(stamp))))
