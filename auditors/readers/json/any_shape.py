"""The calls in JSON bytes of any shape."""

from collections.abc import Iterator

from auditors.call import Call
from auditors.readers.assemble import assemble, assemble_one
from auditors.readers.draft import Draft, Found, Problem
from auditors.readers.fields.names import describe
from auditors.readers.fields.values import Record, as_name
from auditors.readers.json.documents import NO_CALL, find, gather, in_items
from auditors.readers.json.homemade import loose_turn
from auditors.readers.json.parsing import parse
from auditors.readers.json.turns import is_turn
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.platforms import read_platform


def in_document(data: bytes, origin: Origin, options: ReadOptions) -> Iterator[Call | Skipped]:
    """The calls in a whole file."""
    values = parse(data)
    if len(values) == 1 and not isinstance(values[0], Problem):
        found = gather(find(values[0]))
    else:
        found = in_items([("" if isinstance(v, Problem) else f"item {n}", v) for n, v in enumerate(values, 1)])
    return assemble(found or [Problem(NO_CALL)], origin, options)


def in_value(
    data: bytes, origin: Origin, options: ReadOptions, position: int, place: str, shared: Draft | None
) -> Iterator[Call | Skipped]:
    """The calls in one line or item, with the details that they share with their neighbours."""
    for count, found in enumerate(gather(_found(data)), 1):
        found.place = f"{place}, {found.place}" if found.place else place
        if shared and isinstance(found, Draft):
            found.fill_from(shared)
        yield from assemble_one(found, origin, options, position if count == 1 else f"{position}.{count}")


def in_log(
    lines: list[tuple[int, bytes]], origin: Origin, options: ReadOptions, *, position: int, unit: str
) -> Iterator[Call | Skipped]:
    """The call whose turns are these numbered lines."""
    items = [(f"{unit} {number}", value) for number, line in lines for value in parse(line)]
    return assemble(in_items(items), origin, options, position)


def are_turns(values: list[bytes]) -> bool:
    """Whether values are single turns at least as often as whole calls, or pages of a call."""
    drafts = [one for value in values for one in _found(value) if isinstance(one, Draft) and (one.lines or one.loose)]
    if not drafts:
        return False
    return any(draft.note for draft in drafts) or sum(draft.loose for draft in drafts) * 2 >= len(drafts)


def are_calls(values: list[bytes]) -> bool:
    """Whether values are whole calls, which can be read apart."""
    drafts = [found for value in values for found in _found(value) if isinstance(found, Draft)]
    return not any(draft.note for draft in drafts) and sum(not draft.loose for draft in drafts) * 2 > len(drafts)


def call_id_in(line: bytes) -> str | None:
    """The id of the call that a line of a log belongs to, if it says."""
    value = next(iter(parse(line)), None)
    if isinstance(value, dict) and is_turn(value):  # spares the search for a platform or a wrapper
        return as_name(loose_turn(value).call_id)
    return next((as_name(found.call_id) for found in _found(line) if isinstance(found, Draft)), None)


def wrapper(record: Record, key: str, sample: list[bytes]) -> Draft | None:
    """The details that a record gives to every call in its list under `key`; None if the list is part of a call."""
    shortened = record | {key: [value for item in sample for value in parse(item)]}
    if read_platform(shortened) is not None or (len(sample) > 1 and len(gather(find(shortened))) == 1):
        return None
    if any(isinstance(found, Draft) and (found.lines or found.from_platform) for found in find(record)):
        return None
    return describe(record).shared_details()


def _found(data: bytes) -> list[Found]:
    return [
        found
        for value in parse(data)
        for found in ([value] if isinstance(value, Problem) else find(value) or [Problem(NO_CALL)])
    ]
