"""Puts whole calls into the tables, reads them back and takes them out, keeping the search index in step."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from sqlalchemy import ColumnElement, Connection, delete, literal, select

from auditors.call import Call
from auditors.errors import StoreError
from auditors.store.database import Write, in_batches
from auditors.store.records import Record, decode_body
from auditors.store.schema import calls, facts

_CALL_NAMES = calls.c.keys()
_FACT_NAMES = [column.name for column in facts.c if column is not facts.c.generation]
_JOINED = calls.join(facts, calls.c.key == facts.c.key)
_COLUMNS = {**dict(facts.c.items()), **dict(calls.c.items()), "words": literal("")}
_RECORDS = select(*(_COLUMNS[field] for field in Record.__struct_fields__)).select_from(_JOINED)
_CALLS = select(facts.c.key, facts.c.generation, facts.c.campaign, facts.c.swaps, calls.c.body).select_from(_JOINED)

StoredCall = tuple[int, int, str | None, int, bytes]  # as `_CALLS` selects them


class NoSuchCall(StoreError):
    """The key belongs to no stored call."""


def insert_records(write: Write, records: Sequence[Record]) -> None:
    if records:
        insert_rows, generation = write.database.insert_rows, write.state.generation
        insert_rows(write.connection, calls, _CALL_NAMES, list(map(attrgetter(*_CALL_NAMES), records)))
        rows = [(generation, *row) for row in map(attrgetter(*_FACT_NAMES), records)]
        insert_rows(write.connection, facts, ["generation", *_FACT_NAMES], rows)
        write.database.index(write.connection, [(record.key, record.words) for record in records])


def remove_records(write: Write, keys: Iterable[int]) -> int:
    """Remove the calls but not their reviews. Returns how many there were."""
    removed = 0
    for batch in in_batches(keys):
        gone = write.connection.execute(
            delete(calls).where(calls.c.key.in_(batch)).returning(calls.c.key, calls.c.body)
        )
        if words := [(key, decode_body(body).indexed_words()) for key, body in gone]:
            write.database.unindex(write.connection, words)
            write.connection.execute(delete(facts).where(facts.c.key.in_(batch)))
            removed += len(words)
    return removed


def read_records(connection: Connection, condition: ColumnElement[bool]) -> list[Record]:
    """Their `words` are left empty: call `with_words` before inserting one again."""
    return [Record(*row) for row in connection.execute(_RECORDS.where(condition)).all()]


def with_words(record: Record) -> Record:
    record.words = record.words or decode_body(record.body).indexed_words()
    return record


def read_calls(connection: Connection, keys: Sequence[int]) -> list[StoredCall]:
    """Those of the calls that exist, in the order of `keys`."""
    found = {row[0]: tuple(row) for row in connection.execute(_CALLS.where(facts.c.key.in_(keys))).all()}
    return [found[key] for key in keys if key in found]


def read_call(connection: Connection, key: int) -> StoredCall:
    if found := read_calls(connection, [key]):
        return found[0]
    raise NoSuchCall("That call is not in the store. It may have been erased.")


def as_call(stored: StoredCall) -> Call:
    _, _, campaign, swaps, body = stored
    return decode_body(body).as_call(campaign, swaps)
