"""Start times and durations, however they are spelled."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal, NamedTuple

from auditors.call import Stamp
from auditors.errors import InputError
from auditors.readers.fields.values import as_number, as_text, is_blank
from auditors.readers.options import ReadOptions, zone_named

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?(?:\d{4}|\d\d)(?![\d:])")
_DATED = re.compile(r"(?<![\d.,:])(?:19|20)\d\d(?![:,]\d)|\d[/-]\d\d?[/-]\d|\d\.\d\d?\.\d\d")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d(?:[.,]\d+)?)")
_TIME_OF_DAY = re.compile(r"[\d:.,]+ ?(?:[ap]\.?m\.?|s)?", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?) ?(ms|milli|h|m|s)", re.IGNORECASE)
_UNIT_SECONDS = {"ms": 0.001, "milli": 0.001, "s": 1, "m": 60, "h": 3600}
# dateutil reads "GMT+2" as POSIX does, two hours behind. People and JavaScript mean ahead.
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?([+-]\d[\d:]*)(?: \(.*\))?")
_BRACKETED_OFFSET = re.compile(r"(?<![+-]\d{4} )(?<![+-]\d\d:\d\d )\(((?:GMT|UTC)? ?[+-]\d[\d:]*)\)$")
_ZONE_HOURS = {
    "UTC": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "SGT": 8, "JST": 9, "AEST": 10,
    "AEDT": 11, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
EARLIEST_EPOCH = 6e8  # 1989; a smaller number counts from the start of the call
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_EARLIEST_DAY, _LATEST_DAY = 30_000, 80_000  # 1982 and 2119, as a spreadsheet counts days
_LONGEST_SPELLING = 80
_UNREADABLE = "the start time is not a date that can be read; write it as 2026-01-31 14:05"

MILLISECOND = timedelta(milliseconds=1)
SECOND, MINUTE, DAY = 1000, 60_000, 86_400_000
LONGEST_DURATION = 1e18
_FRACTION = 10  # writers differ in whether they round the last digits or cut them off
_EPOCH = datetime(1970, 1, 1)
_EPOCH_IN_UTC = _EPOCH.replace(tzinfo=UTC)
_TO_THE_SECOND = re.compile(r":\d\d:\d\d|\d{9}|T\d{6}")
_TO_THE_MINUTE = re.compile(r"\d:\d\d")


class When(NamedTuple):
    """A call's time, what it was read from, and why it could not be read."""

    started_at: datetime | None
    stamps: tuple[Stamp, ...]
    problem: InputError | None


def when(started: Any, created: Any, options: ReadOptions) -> When:
    """The time of a call: its start, else its creation."""
    start = _when(started, "start", options)
    if created is None:
        return start
    creation = _when(created, "creation", options)
    best = start if start.stamps else creation
    return When(best.started_at, start.stamps + creation.stamps, best.problem)


def _when(value: Any, kind: Literal["start", "creation"], options: ReadOptions) -> When:
    try:
        found = None if value is None else _as_spelt_and_in_utc(value, options.day_first, options)
    except InputError as problem:
        if options.day_first is None and is_ambiguous(value):
            with suppress(InputError):
                if found := _as_spelt_and_in_utc(value, False, options):
                    return When(None, (_stamp(kind, value, found[0], options),), problem)
        spelling = as_text(value).strip()[:_LONGEST_SPELLING].encode(errors="replace")
        return When(None, (Stamp("unread", spelling=spelling),), problem)
    return When(found[1], (_stamp(kind, value, found[0], options),), None) if found else When(None, (), None)


def _stamp(kind: Literal["start", "creation"], value: Any, moment: datetime, options: ReadOptions) -> Stamp:
    clock, precision, zone = clock_of(moment), _precision(value, moment), None if moment.tzinfo else options.zone_name
    if moment.day > 12 or not is_ambiguous(value):
        return Stamp(kind, clock, precision, zone)
    exchanged = clock_of(moment.replace(month=moment.day, day=moment.month))
    return Stamp(kind, clock, precision, zone, exchanged, options.day_first)


def _precision(value: Any, moment: datetime) -> int:
    """How exact a time is, in milliseconds: by its spelling, or by its value if it is a spreadsheet's cell."""
    if moment.second or moment.microsecond:
        return _FRACTION if moment.microsecond else SECOND
    text = value if isinstance(value, str) and not 0 < (as_number(value) or 0) < _LATEST_DAY else ""
    if (moment.tzinfo and not text) or _TO_THE_SECOND.search(text):
        return SECOND
    return MINUTE if moment.hour or moment.minute or _TO_THE_MINUTE.search(text) else DAY


def clock_of(moment: datetime) -> int:
    """The milliseconds from 1970 on the moment's own clock, as a `Stamp` holds them."""
    return (moment - (_EPOCH_IN_UTC if moment.tzinfo else _EPOCH)) // MILLISECOND


def instant_on(clock: int, zone: str | None) -> datetime:
    """The moment in UTC at which a zone's clock reads so."""
    return (_EPOCH + clock * MILLISECOND).replace(tzinfo=zone_named(zone or "UTC")).astimezone(UTC)


def instant(value: Any, options: ReadOptions) -> datetime | None:
    """The moment in UTC, or None for a blank or a bare clock time. An ambiguous or broken date is an InputError."""
    found = _as_spelt_and_in_utc(value, options.day_first, options)
    return found[1] if found else None


def _as_spelt_and_in_utc(value: Any, day_first: bool | None, options: ReadOptions) -> tuple[datetime, datetime] | None:
    try:
        moment = _moment(value, day_first)
        if moment is None:
            return None
        in_utc = (moment if moment.tzinfo else moment.replace(tzinfo=options.zone())).astimezone(UTC)
    except (ValueError, ArithmeticError, OSError):
        raise InputError(_UNREADABLE) from None
    return (moment, in_utc) if 1970 < in_utc.year < 2200 else None  # beyond them lie only stand-ins for "no date"


def _moment(value: Any, day_first: bool | None) -> datetime | None:
    if isinstance(value, datetime):
        return value
    if isinstance(value, str):
        value = value.strip()
        if not value[:9].isdigit():  # fromisoformat would find a date in some epoch times
            try:
                return datetime.fromisoformat(value)
            except ValueError:
                pass
    if (number := as_number(value)) is not None:
        return _from_number(number)
    text = as_text(value)
    if is_blank(text) or _CLOCK.fullmatch(text) or (_TIME_OF_DAY.fullmatch(text) and text.count(".") < 2):
        return None
    return _from_words(text, day_first)


def _from_number(number: float) -> datetime | None:
    if _EARLIEST_DAY < number < _LATEST_DAY:
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    if 19_900_101 <= number <= 21_000_101 or 19_900_101e6 <= number <= 21_000_101e6:
        return datetime.strptime(f"{number:.0f}".ljust(14, "0"), "%Y%m%d%H%M%S")
    if number < EARLIEST_EPOCH:
        return None
    while number > 1e11:
        number /= 1000
    return datetime.fromtimestamp(number, UTC)


def _from_words(text: str, day_first: bool | None) -> datetime:
    from dateutil import parser

    if len(text) > _LONGEST_SPELLING:
        raise InputError(_UNREADABLE)
    numeric = _DAY_AND_MONTH.search(text)
    if numeric and day_first is None and is_ambiguous(text):
        raise InputError(
            f"the date {numeric[0]} could have the day or the month first; say which (--day-first or --month-first)"
        )
    if numeric and day_first is not None and int(numeric[3 if day_first else 1]) > 12:
        raise InputError(f"the date {numeric[0]} cannot have the {'day' if day_first else 'month'} first")
    text = _NAMED_OFFSET.sub(r" \1", _BRACKETED_OFFSET.sub(r"\1", text))
    # What the text leaves out is taken from the default, so two defaults show it up.
    one, other = (
        parser.parse(text, default=default, dayfirst=bool(numeric and day_first), tzinfos=_zone_offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        raise InputError(_UNREADABLE)
    return one


def _zone_offset(name: str | None, offset: int | None) -> Any:
    if offset is not None or name is None:
        return offset
    if name not in _ZONE_HOURS:
        raise InputError("the start time's zone is unknown or ambiguous; write an offset such as +05:30")
    return _ZONE_HOURS[name] * 3600


def is_ambiguous(value: Any) -> bool:
    """Whether a date would be another with its day and month exchanged."""
    found = _DAY_AND_MONTH.search(value) if isinstance(value, str) else None
    return found is not None and int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12


def day_comes_first(values: Iterable[Any]) -> bool | None:
    """What the dates of one column prove about their order: None if nothing, or both."""
    proofs = {
        int(found[1]) > 12
        for value in values
        if isinstance(value, str) and (found := _DAY_AND_MONTH.search(value))
        if (int(found[1]) > 12) != (int(found[3]) > 12)
    }
    return proofs.pop() if len(proofs) == 1 else None


def with_clock(day: Any, clock: Any) -> Any:
    """A date and a time of day that were kept apart, as one value. A `clock` that has its own date wins."""
    if _EARLIEST_DAY < (days := as_number(day) or 0) < _LATEST_DAY:
        day = _from_number(days)
    if isinstance(day, date) and as_text(day)[11:] in ("", "00:00:00"):
        day = as_text(day)[:10]
    text = as_text(clock).strip()
    if isinstance(clock, time) or re.match(r"\d\d?:\d\d", text):
        return f"{day} {text}" if isinstance(day, str) and ":" not in day else day
    return clock if is_dated(clock) else day


def epoch_seconds(value: Any, options: ReadOptions) -> float | None:
    """A date as a number, or None if it cannot be read."""
    try:
        moment = instant(value, options)
    except InputError:
        return None
    return moment.timestamp() if moment else None


def is_dated(value: Any) -> bool:
    """Whether a stamp has a date in it, and is not an offset or a time of day."""
    if not (isinstance(value, str) and "-" in value) and (number := as_number(value)) is not None:
        return number >= EARLIEST_EPOCH
    return _DATED.search(as_text(value)[:_LONGEST_SPELLING]) is not None


def seconds(value: Any, unit: float = 1) -> float | None:
    """A duration in seconds, from a number of `unit` seconds, a clock reading or words such as "2 min 5 s"."""
    if isinstance(value, timedelta):
        return value.total_seconds()
    if (number := as_number(value)) is not None:
        return round(number * unit, 6) if 0 <= number < LONGEST_DURATION else None
    text = as_text(value)[:_LONGEST_SPELLING].partition("(")[0].strip()  # an aside restates it, or gives a part of it
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    amounts = [float(amount.replace(",", ".")) * _UNIT_SECONDS[name.lower()] for amount, name in _AMOUNT.findall(text)]
    return sum(amounts) if amounts else None


def unit_of(key: str) -> float:
    """The seconds in one unit of a duration, going by the folded key of its column or field."""
    if "milli" in key or key.endswith(("ms", "msec")):
        return 0.001
    if key.endswith(("min", "mins", "minutes", "durationm")):
        return 60
    return 3600 if key.endswith(("hours", "hrs")) else 1
