"""Puts whole calls into the tables, reads them back and takes them out, keeping the search index in step."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import attrgetter
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, update

from auditors.call import Stamp
from auditors.errors import StoreError
from auditors.readers.identity import Identity
from auditors.store.database import Write, in_batches
from auditors.store.packing import LAYOUT_ID, LAYOUT_JSON, Layout
from auditors.store.records import Record, decode_body
from auditors.store.schema import calls, disputes, facts, identities, layouts, reviews
from auditors.text.masking import mask

_COLUMNS = {column.name: column for table in (identities, calls, facts) for column in table.c}
_IDENTITY_FIELDS = [field for field in Identity.__struct_fields__ if field in _COLUMNS]
_STAMPS_AT = _IDENTITY_FIELDS.index("stamps")
_OTHER_FIELDS = [field for field in Record.__struct_fields__ if field in _COLUMNS]
_RECORDS = select(*(_COLUMNS[field] for field in (*_IDENTITY_FIELDS, *_OTHER_FIELDS))).select_from(
    identities.join(calls, calls.c.key == identities.c.key).join(facts, facts.c.key == identities.c.key)
)
_IDENTITIES = select(*(identities.c[field] for field in _IDENTITY_FIELDS), identities.c.key)

_decode_stamps = msgspec.msgpack.Decoder(tuple[Stamp, ...]).decode


class NoSuchCall(StoreError):
    """The key belongs to no stored call."""


def insert_records(write: Write, records: Sequence[Record]) -> None:
    if records:
        _insert(write, records, identities, calls, facts)
        words = [(record.key, record.words or decode_body(record.body).indexed_words()) for record in records]
        write.database.index(write.connection, words)


def replace_records(write: Write, changes: Sequence[tuple[Record, Record]]) -> None:
    """Put each pair's second record in the place of its first. Reviews stay.

    If the rules have changed, the call's notes are masked again too. `wipe_remains` then wipes the old text.
    """
    whole = {new.key: new for old, new in changes if old.body != new.body}
    remove_records(write, whole)
    insert_records(write, list(whole.values()))
    rest = [(old, new) for old, new in changes if new.key not in whole]
    better_known = [(old, new) for old, new in rest if (old.identity, old.phones) != (new.identity, new.phones)]
    for table, pairs in ((facts, rest), (identities, better_known)):
        for some in in_batches(new for _, new in pairs):
            write.connection.execute(delete(table).where(table.c.key.in_([record.key for record in some])))
            _insert(write, some, table)
    stale = [(old, new) for old, new in changes if old.rules != new.rules]
    notes_changed = _mask_notes(write, [old.key for old, _ in stale])
    if notes_changed or any((old.body, old.campaign) != (new.body, new.campaign) for old, new in stale):
        write.note_removal()


def _insert(write: Write, records: Sequence[Record], *tables: Table) -> None:
    write.claim_rules()
    if write.connection.scalar(select(layouts.c.layout).where(layouts.c.layout == LAYOUT_ID)) is None:
        write.connection.execute(insert(layouts).values(layout=LAYOUT_ID, meaning=LAYOUT_JSON))
    for record in records:
        record.generation = write.state.generation
    for table in tables:
        row_of = attrgetter(*(f"identity.{name}" if name in _IDENTITY_FIELDS else name for name in table.c.keys()))  # noqa: SIM118
        rows = list(map(row_of, records))
        if table is identities:
            at = table.c.keys().index("stamps")
            rows = [(*row[:at], msgspec.msgpack.encode(row[at]), *row[at + 1 :]) for row in rows]
        write.database.insert_rows(write.connection, table, rows)


def _mask_notes(write: Write, keys: list[int]) -> bool:
    changed = False
    for some, table in product(in_batches(keys), (reviews, disputes)):
        for row in write.connection.execute(select(table).where(table.c.key.in_(some))).all():
            if (note := mask(row.note)) != row.note:
                this = (table.c.key == row.key) & (table.c.generation == row.generation)
                write.connection.execute(update(table).where(this).values(note=note))
                changed = True
    return changed


def remove_records(write: Write, keys: Iterable[int]) -> int:
    """Remove the calls but not their reviews. Returns how many there were."""
    removed = 0
    for some in in_batches(keys):
        gone = write.connection.execute(delete(calls).where(calls.c.key.in_(some)).returning(calls.c.key, calls.c.body))
        if words := [(key, decode_body(body).indexed_words()) for key, body in gone]:
            write.database.unindex(write.connection, words)
            for table in (identities, facts):
                write.connection.execute(delete(table).where(table.c.key.in_(some)))
            removed += len(words)
    return removed


def find_records(connection: Connection, condition: ColumnElement[bool]) -> list[Record]:
    split = len(_IDENTITY_FIELDS)
    return [
        Record(identity=_identity(row), **dict(zip(_OTHER_FIELDS, row[split:], strict=True)))
        for row in connection.execute(_RECORDS.where(condition)).all()
    ]


def find_identities(connection: Connection, condition: ColumnElement[bool]) -> dict[int, Identity]:
    """By key."""
    return {row[-1]: _identity(row) for row in connection.execute(_IDENTITIES.where(condition)).all()}


def _identity(row: Sequence[Any]) -> Identity:
    values = list(row[: len(_IDENTITY_FIELDS)])
    values[_STAMPS_AT] = _decode_stamps(values[_STAMPS_AT])
    return Identity(*values)


def read_records(connection: Connection, keys: Sequence[int]) -> list[Record]:
    """Those of the calls that exist, in the order of `keys`."""
    found = {record.key: record for record in find_records(connection, identities.c.key.in_(keys))}
    return [found[key] for key in keys if key in found]


def read_record(connection: Connection, key: int) -> Record:
    if found := read_records(connection, [key]):
        return found[0]
    raise NoSuchCall("That call is not in the store. It may have been erased.")


def read_layouts(connection: Connection) -> dict[int, Layout]:
    return {number: msgspec.json.decode(text, type=Layout) for number, text in connection.execute(select(layouts))}
