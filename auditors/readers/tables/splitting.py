"""Where the rows under one id are several records: ids come round again, and people call twice."""

from itertools import pairwise

from auditors.readers.fields.caches import memo
from auditors.readers.fields.times import epoch_seconds, is_ambiguous, is_dated, with_clock
from auditors.readers.fields.values import Record, as_text, first_filled, folded_key
from auditors.readers.options import ReadOptions
from auditors.readers.tables.columns import Layout, filled_down

LONGEST_CALL = 6 * 3600
_LONGEST_SILENCE = 600  # after which a person has called again
_NEARLY_A_DAY = 85_000


def separate_records(rows: list[Record], layout: Layout, day_first: bool | None) -> list[list[int]]:
    """The positions of each record's rows. They are one record until the campaign changes or six hours pass."""
    telling = layout.details.get("campaign", ()) + (() if layout.details["call_id"] else layout.details["started_at"])
    alike: dict[tuple[str, ...], list[int]] = {}
    for position, values in enumerate(zip(*(filled_down(rows, (name,)) for name in telling), strict=True)):
        alike.setdefault(tuple(folded_key(as_text(value)) for value in values), []).append(position)
    groups = list(alike.values()) or [list(range(len(rows)))]
    return sorted(
        [group[at] for at in part]
        for group in groups
        for part in _apart_in_time([rows[at] for at in group], layout, day_first)
    )


def _apart_in_time(rows: list[Record], layout: Layout, day_first: bool | None) -> list[list[int]]:
    days = filled_down(rows, layout.details.get("day", ()))
    times = filled_down(rows, layout.details["started_at"] or (layout.stamp or "",))
    if not (days[0] or layout.details["started_at"] or is_dated(times[0]) or layout.counts_days(times[0])):
        return [list(range(len(rows)))]
    spelled = [as_text(with_clock(day, time) if day else time) for day, time in zip(days, times, strict=True)]
    hours = {(text.partition(":")[0], text[-4:].lower().count("p")) for text in spelled}  # spares parsing most calls
    if len(set(spelled) if layout.person else hours) == 1:
        return [list(range(len(rows)))]
    longest = _LONGEST_SILENCE if layout.person else LONGEST_CALL

    def parts(day_first: bool | None) -> list[list[int]]:
        moments = [_moment(text, day_first) for text in spelled]
        above = first_filled(moments) or 0
        timed = sorted((above := moment or above, at) for at, moment in enumerate(moments))
        found = [[timed[0][1]]]
        for (earlier, one), (later, other) in pairwise(timed):
            passed_midnight = later - earlier > _NEARLY_A_DAY and days[one] and days[one] == days[other]
            if later - earlier >= longest and not (passed_midnight and not is_dated(times[one])):
                found.append([])
            found[-1].append(other)
        return list(map(sorted, found))

    # Dates whose order is unknown are apart only if they are so either way.
    if day_first is None and any(map(is_ambiguous, spelled)):
        return min(parts(day_first=True), parts(day_first=False), key=len)
    return parts(day_first)


@memo
def _moment(text: str, day_first: bool | None) -> float | None:
    return epoch_seconds(text, ReadOptions(day_first=day_first))
