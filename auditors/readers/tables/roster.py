"""Reads a roster: a table with a row for each agent, or for each call id."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Problem
from auditors.readers.fields.extras import is_extra
from auditors.readers.fields.names import DETAILS, DOUBTFUL_IDS, Names
from auditors.readers.fields.values import as_name, folded_key, is_blank
from auditors.readers.files.input_file import reading
from auditors.readers.options import DEFAULT_OPTIONS, Input
from auditors.readers.tables.columns import HEADER_ROWS, header_names
from auditors.readers.tables.grids import Row
from auditors.readers.tables.lone import grids_in, only_file
from auditors.text.field_names import field_key
from auditors.text.joining import single_spaced
from auditors.text.masking import mask_agent, mask_name

_AGENT_IDS = Names("agent|rep|assistant|bot|advisor|operator|employee|staff|user+id|code|number|no username login")
_AGENTS = Names(_AGENT_IDS, "agent rep representative advisor operator assistant employee")
_NAMES = Names("display|shown|new|agent|full|employee|rep|assistant|advisor+name name shownas")
_NAME_PARTS = Names("firstname forename givenname"), Names("lastname surname familyname")
_GUARD = re.compile(r"^'(?=[-+=@])")  # a CSV export's, against text that could run as a formula
_NO_HEADER = (
    "no column is headed agent or call id. A roster has one of them in its header, beside what it adds, "
    "as in: agent, name, team"
)


class RosterRow(Struct, frozen=True):
    subject: str  # the agent as the calls have them, or the call's id. It is not yet masked.
    name: str | None
    details: dict[str, str]  # by `field_key`; an empty cell is ""


class RosterTable(Struct, frozen=True):
    by_call: bool
    rows: list[RosterRow]
    problems: list[str]  # the rows and columns that were left out, and why


class _Layout(Struct, frozen=True):
    by_call: bool
    subject: list[int]  # this and the next: the columns that spell it together
    name: list[int]
    details: dict[str, int]
    left_out: list[str]


def read_roster(table: Input) -> RosterTable:
    """The roster in a CSV, Parquet file or workbook. Of several sheets, the first that has a roster's header."""
    with reading():
        for grid in grids_in(only_file(table, "the roster"), DEFAULT_OPTIONS):
            rows = (row for row in grid.rows() if isinstance(row, Problem) or not all(map(is_blank, row[1])))
            for row in islice(rows, HEADER_ROWS):
                if not isinstance(row, Problem) and (layout := _layout(header_names(row[1], len(row[1])))):
                    return _collect(rows, layout, row)
    raise InputError(_NO_HEADER)


def _layout(header: tuple[str, ...]) -> _Layout | None:
    ids = DETAILS["call_id"].among(header)
    call_ids = [name for name in ids if folded_key(name) not in DOUBTFUL_IDS]
    parts = [name for names in _NAME_PARTS for name in names.among(header)[:1]]
    agents, names = list(_AGENTS.among(header)), list(_NAMES.among(header)[:1]) or parts
    if call_ids:
        subject, name = call_ids[:1], []
        own = {each: found[0] for each in ("agent", "version", "outcome") if (found := DETAILS[each].among(header))}
    else:
        subject, own = agents[:1] or (list(ids[:1]) if names else []) or names, {}
        name = [] if subject == names else names or agents[1:2]
    taken = {*subject, *name, *own.values(), *(() if call_ids else parts)}
    rest = [each for each in header if each not in taken and not each.startswith("column ")]
    if not (subject and (rest or name or own)):
        return None
    # A campaign decides how a call is graded, and a time whether two records are one call.
    settled = {each for kind in ("campaign", "started_at", "day") for each in DETAILS[kind].among(header)}
    reserved = {each for each in rest if field_key(each) in ("", "agent", "version", "outcome")}
    left_out = [each for each in rest if each in settled | reserved or not is_extra(each) or mask_name(each) != each]
    kept = {field_key(each): each for each in rest if each not in left_out}
    details = {key: header.index(each) for key, each in islice(chain(own.items(), kept.items()), limits.CALL_FIELDS)}
    return _Layout(bool(call_ids), list(map(header.index, subject)), list(map(header.index, name)), details, left_out)


def _collect(rows: Iterator[Row | Problem], layout: _Layout, header: Row) -> RosterTable:
    kind = "call id" if layout.by_call else "agent"
    problems = [f"The column “{mask_name(name)}” is not one that a roster can add." for name in layout.left_out]
    found: dict[str, tuple[int, RosterRow]] = {}
    for row in rows:
        if isinstance(row, Problem):
            problems.append(f"{row.place.capitalize()}: {row.cause}.")
            continue
        number, cells = row
        if cells == header[1]:
            continue
        read = _row(cells, layout)
        same = read.subject if layout.by_call else read.subject.casefold()
        first, earlier = found.get(same, (number, read))
        if not read.subject:
            problems.append(f"Row {number} has no {kind}.")
        elif len(cells) == 1:
            problems.append(f"Row {number} has only one cell.")
        elif not all(map(is_blank, cells[len(header[1]) :])):
            problems.append(f"Row {number} has more cells than the header. Put quotation marks around a comma.")
        elif max(map(len, (read.name or "", *read.details.values()))) > limits.FIELD_CHARACTERS:
            problems.append(f"Row {number} has a cell of over {limits.FIELD_CHARACTERS} characters.")
        elif (earlier.name, earlier.details) != (read.name, read.details):
            problems.append(f"Row {number} has the same {kind} as row {first}, which was kept.")
        else:
            found[same] = first, earlier
    if not found:
        raise InputError(" ".join(["the roster has no row that can be used.", *problems[:3]]).rstrip("."))
    return RosterTable(layout.by_call, [row for _, row in found.values()], problems)


def _row(cells: list[object], layout: _Layout) -> RosterRow:
    def text(*places: int) -> str:
        filled = (cells[place] for place in places if place < len(cells) and not is_blank(cells[place]))
        return _GUARD.sub("", " ".join(filter(None, map(as_name, filled))))

    details = {key: text(place) for key, place in layout.details.items()}
    if "agent" in details:
        details["agent"] = mask_agent(details["agent"])
    subject, name = text(*layout.subject), mask_agent(single_spaced(text(*layout.name)))
    return RosterRow(subject if layout.by_call else mask_agent(subject), name or None, details)
