"""When each line was spoken: the order of a call's lines, and their offsets from its start."""

import re
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from auditors.readers.draft import Line
from auditors.readers.fields.caches import memo
from auditors.readers.fields.times import EARLIEST_EPOCH, epoch_seconds, is_dated, seconds
from auditors.readers.fields.values import as_number, folded_key
from auditors.readers.options import ReadOptions

CLOCK = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,9})?"  # what `clock_seconds` reads

_UNITS = {
    "ticks": 1e-7,
    "usec": 1e-6,
    "ms": 1e-3,
    "millis": 1e-3,
    "milliseconds": 1e-3,
    "sec": 1,
    "secs": 1,
    "seconds": 1,
}
_CLOCK = re.compile(CLOCK)
_HALF_DAY = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\S* ?([ap])\.?m\b", re.IGNORECASE)
_LONG_WAIT = 480  # seconds. A first stamp past this is no offset, and "8:00" or later may be hours and minutes.
_SLOWEST_PACE = 10  # seconds to a character. Whole numbers that are further apart are milliseconds.


def stamp_under(key: str, value: Any) -> Any:
    """A stamp, in seconds if it is a number and its key or header names the unit."""
    unit = _unit(key)
    return value if unit is None or (number := as_number(value)) is None else round(float(number * unit), 6)


@memo
def _unit(key: str) -> float | None:
    return next((unit for ending, unit in _UNITS.items() if folded_key(key).endswith(ending)), None)


def offset(stamp: Any) -> float | None:
    """The seconds in 1.5, "1.5s" or Google's {"seconds": 1, "nanos": 500000000}, which leaves out a zero."""
    if isinstance(stamp, dict) and stamp.keys() <= {"seconds", "nanos"}:
        return (seconds(stamp.get("seconds")) or 0) + (seconds(stamp.get("nanos"), 1e-9) or 0)
    return None if stamp is None else seconds(stamp)


def clock_seconds(clock: str) -> float:
    """The seconds in 1:05 or 0:01:05,250."""
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = total * 60 + float(part)
    return round(total, 3)


def in_time_order(lines: list[Line], start: datetime | None, options: ReadOptions) -> list[Line]:
    """The lines as they were spoken, with their offsets filled in. One without a time stays behind the one above."""
    is_given = any(line.at is not None for line in lines)
    found = [line.at if is_given else _time(line.stamp, options) for line in lines]
    known = [(time, line) for time, line in zip(found, lines, strict=True) if time is not None]
    times = [time for time, _ in known]
    if not known or min(times) < EARLIEST_EPOCH <= max(times):
        return lines
    is_sorted = times == sorted(times)
    is_newest_first = not is_sorted and times == sorted(times, reverse=True)
    restart = None if is_sorted or is_newest_first else _restart(times, [line for _, line in known])
    if not is_given:
        _set_offsets(known[:restart], start)
    if is_sorted or restart or len(known) * 2 < len(lines):
        return lines
    keys = accumulate(found, lambda above, time: above if time is None else time, initial=times[0])
    timed = list(zip(list(keys)[1:], lines, strict=True))
    if is_newest_first and len(known) == len(lines):
        timed.reverse()  # so that lines with one time end up oldest first too
    return [line for _, line in sorted(timed, key=lambda pair: pair[0])]


def _time(stamp: Any, options: ReadOptions) -> float | None:
    if stamp is None or (type(stamp) is float and 0 <= stamp < 1e11):
        return stamp
    if isinstance(stamp, str) and _CLOCK.fullmatch(stamp):
        return clock_seconds(stamp)
    if isinstance(stamp, str) and (clock := _HALF_DAY.match(stamp)):
        return (int(clock[1]) % 12 + 12 * (clock[4] in "pP")) * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)
    if isinstance(stamp, dict):
        return offset(stamp)
    return epoch_seconds(stamp, options) if is_dated(stamp) else seconds(stamp)


def _restart(times: list[float], lines: list[Line]) -> int | None:
    """Where the clock starts anew: at one o'clock, at midnight, or with a second recording of both sides."""
    falls = [index for index, (above, time) in enumerate(pairwise(times), 1) if time < above]
    fall, end = falls[0], [*falls, len(times)][1]
    first, reached, anew = times[0], times[fall - 1], times[fall]
    are_dialogues = all(
        len(run) > 2 and len({line.label for line in run}) > 1 for run in (lines[:fall], lines[fall:end])
    )
    wraps = first - anew > _LONG_WAIT and isinstance(lines[0].stamp, str)
    return (
        fall
        if first < EARLIEST_EPOCH and (wraps or (are_dialogues and anew <= first + (reached - first) / 10))
        else None
    )


def _set_offsets(known: list[tuple[float, Line]], start: datetime | None) -> None:
    first, last = min(time for time, _ in known), max(time for time, _ in known)
    stamp, origin, unit = known[0][1].stamp, 0.0, 1.0
    if first == last and (len(known) > 1 or first >= EARLIEST_EPOCH):  # the time of the call, on every line
        return
    if first >= EARLIEST_EPOCH:
        origin = start.timestamp() if start and 0 <= first - start.timestamp() < _LONG_WAIT else first
    elif isinstance(stamp, str) and ":" in stamp and not is_dated(stamp):
        if stamp.count(":") == 1 and first >= _LONG_WAIT and not _HALF_DAY.match(stamp):
            return
        origin = first if first >= 3600 else 0  # a time of day
    elif all(str(line.stamp).isdigit() for _, line in known):
        unit = 0.001 if last - first > _SLOWEST_PACE * sum(len(line.text) + 10 for _, line in known) else 1
    for time, line in known:
        line.at = round((time - origin) * unit, 3)
