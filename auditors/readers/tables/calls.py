"""The calls in a table's rows."""

import re

from msgspec import structs

from auditors.readers import limits
from auditors.readers.draft import Draft, Found, Line, Problem
from auditors.readers.fields.extras import extras
from auditors.readers.fields.names import details
from auditors.readers.fields.stamps import in_time_order, stamp_under
from auditors.readers.fields.times import instant, unit_of, with_clock
from auditors.readers.fields.values import Record, as_detail, as_number, as_text, first_filled, folded_key, is_blank
from auditors.readers.json.documents import find, gather
from auditors.readers.json.parsing import literal, looks_like_json
from auditors.readers.json.turns import is_private, is_tool_step, turn_keys, turn_lines
from auditors.readers.options import DEFAULT_OPTIONS, ReadOptions
from auditors.readers.speakers.roles import role_of
from auditors.readers.tables.columns import Layout
from auditors.readers.tables.splitting import LONGEST_CALL
from auditors.readers.transcripts.dialogue import read_dialogue

_THOUSANDS_OR_FRACTION = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")
_WHOLE = re.compile(r"^(\d+)\.0$")
_MOST_CHARACTERS_A_SECOND = 30  # twice the pace of ordinary speech


def call_in_row(record: Record, layout: Layout) -> list[Found]:
    """A row's calls: its cell holds text, or turns as JSON."""
    cell = record.get(layout.text or "")
    value = literal(cell) if isinstance(cell, str) and looks_like_json(cell) else cell
    if isinstance(value, list | dict):
        found = gather(find({"transcript": value})) or [Problem("the transcript's JSON holds no turns")]
    else:
        found = list(read_dialogue("" if is_blank(cell) else as_text(cell)))
    given = _described(record, layout)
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
    given |= {name: values[0] for name in layout.fields if len(values := _distinct(records, name)) == 1}
    draft = _described(given, layout)
    has_marks = bool(layout.kind or turn_keys(layout.header).privacy)
    rows = [(row, line) for row in _in_order(records, layout) for line in _lines(row, layout, has_marks)]
    draft.lines = [line for _, line in rows]
    agent = next((name for name in layout.details.get("agent", ()) if len(_distinct(records, name)) > 1), None)
    for row, line in rows if layout.name or agent else ():  # an agent's column changes where the call is handed on
        name = row.get(layout.name or (agent if agent and role_of(line.label) == "agent" else ""))
        line.name = as_detail(name)
    _settle_duration(draft, given, layout)
    if layout.stamp and rows and layout.details.get("day") and not layout.details["started_at"]:
        draft.lines = in_time_order(draft.lines, None, options)
        row = next(row for row, line in rows if line is draft.lines[0])
        day = first_filled(row.get(name) for name in layout.details["day"]) or draft.started_at
        clock = row.get(layout.stamp)
        draft.started_at = day if as_text(clock).startswith(("0:", "00:")) else with_clock(day, clock)
    return draft


def _distinct(records: list[Record], name: str) -> list[str]:
    """A column's values, each as it is first spelled."""
    texts = dict.fromkeys([as_text(row.get(name)) for row in records])
    return list({folded_key(text[:200]): text for text in reversed(texts) if not is_blank(text)}.values())


def _described(record: Record, layout: Layout) -> Draft:
    """A draft without speech. An id or a field loses the ".0" that comes of a column with gaps."""
    draft = details(record, layout.details)
    draft.fields = {name: _WHOLE.sub(r"\1", text) for name, text in extras(record, layout.fields).items()}
    if isinstance(draft.call_id, str):
        draft.call_id = _WHOLE.sub(r"\1", draft.call_id)
    return draft


def _settle_duration(draft: Draft, record: Record, layout: Layout) -> None:
    """Read 1.250 or 1,250 by the table's custom, unless the speech would not fit or the call would last for days."""
    name = next((name for name in layout.details.get("duration", ()) if not is_blank(record.get(name))), "")
    if isinstance(cell := record.get(name), str) and (found := _THOUSANDS_OR_FRACTION.fullmatch(cell.strip())):
        thousands = float(found[1] + found[3]) * unit_of(folded_key(name))
        spoken = sum(len(line.text) for line in draft.lines) / _MOST_CHARACTERS_A_SECOND
        is_fraction = thousands > LONGEST_CALL or (found[2] == layout.decimal_mark and spoken <= thousands / 1000)
        draft.duration = round(thousands / 1000 if is_fraction else thousands, 6)


def _lines(row: Record, layout: Layout, has_marks: bool) -> list[Line]:
    if has_marks and (is_private(row) or is_tool_step({"type": as_text(row.get(layout.kind or "")).lower()})):
        return []
    stamp = stamp_under(layout.stamp, row.get(layout.stamp)) if layout.stamp else None
    if layout.counts_days(stamp) and (moment := instant(stamp, DEFAULT_OPTIONS)):
        stamp = moment.replace(tzinfo=None)
    text = row.get(layout.text or "")
    if layout.exchange:
        lines = turn_lines({name: row.get(name) for name in layout.exchange})
    elif (flags := turn_keys(layout.speakers).flags) or not isinstance(text, str):
        lines = turn_lines({layout.speakers[0] if flags else "speaker": row.get(layout.speakers[0]), "text": text})
    else:
        label = as_text(row.get(layout.speakers[0])).strip().removesuffix(":")[: limits.LABEL_CHARACTERS] or None
        return [] if text in ("null", "NULL", "nan", "NaN") else [Line(label, text, stamp)]
    return [structs.replace(line, stamp=stamp) for line in lines]


def _in_order(records: list[Record], layout: Layout) -> list[Record]:
    """The turns by their numbers, where each has its own. Their times are looked at later, as for any format."""
    numbers = [as_number(row.get(layout.order)) for row in records] if layout.order else []
    if None in numbers or len(set(numbers)) < len(records):
        return records
    return [records[at] for at in sorted(range(len(records)), key=lambda at: numbers[at] or 0)]
