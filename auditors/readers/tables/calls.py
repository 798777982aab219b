"""The calls in a table's rows."""

import re

from msgspec import structs

from auditors.readers.draft import Draft, Found, Line, Problem
from auditors.readers.fields.names import DETAILS, details
from auditors.readers.fields.times import sort_key, unit_of, with_clock
from auditors.readers.fields.values import Record, as_number, as_text, folded_key, is_blank
from auditors.readers.json.documents import find, gather
from auditors.readers.json.parsing import literal, looks_like_json
from auditors.readers.json.turns import is_tool_step, turn_keys, turn_lines
from auditors.readers.options import ReadOptions
from auditors.readers.tables.columns import Layout
from auditors.readers.transcripts.dialogue import read_dialogue

_THOUSANDS_OR_FRACTION = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")
_MOST_CHARACTERS_A_SECOND = 30  # twice the pace of ordinary speech
_LONGEST_CALL = 6 * 3600


def call_in_row(record: Record, layout: Layout) -> list[Found]:
    """A row's calls: its cell holds text, or turns as JSON."""
    cell = record.get(layout.text or "")
    value = literal(cell) if isinstance(cell, str) and looks_like_json(cell) else cell
    if isinstance(value, list | dict):
        found = gather(find({"transcript": value})) or [Problem("the transcript's JSON holds no turns")]
    else:
        found = list(read_dialogue("" if is_blank(cell) else as_text(cell)))
    given = details(record, layout.details)
    for index, item in enumerate(found):
        if isinstance(item, Draft):
            found[index] = draft = structs.replace(given, lines=item.lines, verbatim=item.verbatim)
            _settle_duration(draft, record, layout)
            draft.fill_from(item)
    return found


def call_in_rows(records: list[Record], layout: Layout, options: ReadOptions) -> Draft:
    """The call whose turns are these rows."""
    # A detail may stand on every row of its call, or on just one.
    names = [name for keys in layout.details.values() for name in keys]
    given = {name: next((row[name] for row in records if not is_blank(row.get(name))), None) for name in names}
    draft = details(given, layout.details)
    rows = [(row, line) for row in _in_order(records, layout, options) for line in _lines(row, layout)]
    draft.lines = [line for _, line in rows]
    _settle_duration(draft, given, layout)
    if layout.stamp and rows:
        stamp = draft.lines[0].stamp = rows[0][0].get(layout.stamp)
        if 40_000 < (serial := as_number(stamp) or 0) < 60_000 and serial % 1 and layout.stamp in DETAILS["started_at"]:
            draft.started_at = draft.started_at or serial  # a spreadsheet's count of days, not an offset
        elif (
            layout.details.get("day")
            and not layout.details["started_at"]
            and not as_text(stamp).startswith(("0:", "00:"))
        ):
            draft.started_at = with_clock(draft.started_at, stamp)
    return draft


def _settle_duration(draft: Draft, record: Record, layout: Layout) -> None:
    """Read 1.250 or 1,250 by the table's custom, unless the speech would not fit or the call would last for days."""
    name = next((name for name in layout.details.get("duration", ()) if not is_blank(record.get(name))), "")
    if isinstance(cell := record.get(name), str) and (found := _THOUSANDS_OR_FRACTION.fullmatch(cell.strip())):
        thousands = float(found[1] + found[3]) * unit_of(folded_key(name))
        spoken = sum(len(line.text) for line in draft.lines) / _MOST_CHARACTERS_A_SECOND
        is_fraction = thousands > _LONGEST_CALL or (found[2] == layout.decimal_mark and spoken <= thousands / 1000)
        draft.duration = round(thousands / 1000 if is_fraction else thousands, 6)


def _lines(row: Record, layout: Layout) -> list[Line]:
    if layout.kind and is_tool_step({"type": as_text(row.get(layout.kind)).lower()}):
        return []
    if layout.exchange:
        return turn_lines({name: row.get(name) for name in layout.exchange})
    speaker, text = layout.speakers[0], row.get(layout.text or "")
    if turn_keys(layout.speakers).flags or not isinstance(text, str):
        return turn_lines({speaker if turn_keys(layout.speakers).flags else "speaker": row.get(speaker), "text": text})
    label = as_text(row.get(speaker)).strip().removesuffix(":")[:100] or None
    return [] if text in ("null", "NULL", "nan", "NaN") else [Line(label, text, row.get(layout.stamp or ""))]


def _in_order(records: list[Record], layout: Layout, options: ReadOptions) -> list[Record]:
    """The turns by their numbers or times, where every one has them: exports are often sorted newest first."""
    keys = [as_number(row.get(layout.order or "")) for row in records]
    if None in keys or len(set(keys)) < len(keys):
        if not layout.stamp or not layout.details["call_id"]:
            return records
        keys = [sort_key(row.get(layout.stamp), options) for row in records]
    known = [key for key in keys if key is not None]
    if len(known) < len(keys) or (max(known) < 86_400 and max(known) - min(known) > 80_000):  # a clock passed midnight
        return records
    if known[0] > known[-1] and known == sorted(known, reverse=True):
        return records[::-1]
    return [records[index] for index in sorted(range(len(records)), key=known.__getitem__)]
