"""Decides whether an arriving call is new, known, or a better copy of a known one, and stores it so."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import bindparam, insert, or_, select, update

from auditors.errors import StoreError
from auditors.store import schema
from auditors.store.database import Database, Write, in_batches
from auditors.store.identity import bounds_of, stub_of
from auditors.store.packing import leading_choices
from auditors.store.records import DETAILS, Record, Recorder, decode_body
from auditors.store.rows import insert_records, read_records, remove_records, with_words
from auditors.store.schema import calls, reviews
from auditors.store.stamps import settings_from

Status = Literal["added", "already_there", "replaced"]

_STUB = bindparam("stub", type_=calls.c.identity.type)
_SUCCESSOR = (
    select(calls.c.key)
    .where(or_((calls.c.identity > _STUB) & (calls.c.identity <= bindparam("highest")), calls.c.former == _STUB))
    .limit(1)
)


class Saved(Struct, frozen=True, gc=False):
    """Where a call is in the store, and how it came to be there."""

    key: int
    status: Status


class Intake:
    """One import, which may take many transactions."""

    def __init__(self, database: Database) -> None:
        state = database.state()
        self.settings = settings_from(state.settings)
        self.salt = state.salt
        self.import_id: int | None = None
        self.tally: Counter[str] = Counter()
        self._database = database

    def admit(self, records: Sequence[Record]) -> list[Saved]:
        """Store the records in one transaction."""
        with self._database.writing() as write:
            if write.state.salt != self.salt:
                raise StoreError("Another store's backup was restored during the import. Run the import again.")
            import_id = self.import_id or write.state.next_import
            batch = _Batch(write, import_id, records)
            saved = [batch.admit(record) for record in records]
            if batch.changed:
                batch.save()
                _note_import(write, import_id)
                self.import_id = import_id
            else:
                write.abandon()
        self.tally.update(batch.tally)
        self.tally.update([each.status for each in saved])
        return saved


def _note_import(write: Write, import_id: int) -> None:
    imports = schema.imports
    if write.connection.scalar(select(imports.c.import_id).where(imports.c.import_id == import_id)) is None:
        now = datetime.now(UTC).replace(tzinfo=None)
        write.connection.execute(insert(imports).values(import_id=import_id, imported_at=now))
        write.set_state(next_import=max(write.state.next_import, import_id + 1))


class _Batch:
    """Settles records in memory, against each other and the stored calls that they touch, then writes once."""

    def __init__(self, write: Write, import_id: int, records: Sequence[Record]) -> None:
        self.changed: dict[int, Record] = {}
        self.tally: Counter[str] = Counter()
        self._write = write
        self._import_id = import_id
        self._next_key = write.state.next_key
        self._successors: dict[bytes, int] = {}  # by a stub's identity, the key of the call that it gave way to
        self._absorbed: dict[int, int] = {}  # by a second stub's key, likewise
        wanted = {identity for record in records for identity in (record.identity, *_stubs_of(record))}
        self._known = {
            known.identity: known
            for some in in_batches(wanted)
            for known in read_records(write.connection, calls.c.identity.in_(some))
        }

    def admit(self, record: Record) -> Saved:
        if record.is_stub and (key := self._successor_of(record.identity)):
            return Saved(key, "already_there")
        if (stub := self._known.get(stub_of(record.identity))) and _says_the_same(stub, record):
            return self._complete(stub, record)  # as an exported card does, which cannot tell that it was unfinished
        slots = _stubs_of(record)
        stubs = [self._known.pop(slot) for slot in slots if slot in self._known]
        if known := self._known.get(record.identity):
            saved = self._replace(known, record) if record.length > known.length else self._complete(known, record)
        elif stubs:
            saved = self._replace(stubs.pop(0), record)
        else:
            saved = self._add(record)
        for stub in stubs:
            self._count(stub, -1)
            self._absorbed[stub.key] = saved.key
            self.changed.pop(stub.key, None)
            self._keep(with_words(self._known[record.identity]))
        for slot in slots:
            self._successors[slot] = saved.key
        return saved

    def save(self) -> None:
        write = self._write
        remove_records(write, [key for key in (*self.changed, *self._absorbed) if key < write.state.next_key])
        insert_records(write, list(self.changed.values()))
        for old, new in self._absorbed.items():
            write.connection.execute(update(reviews).where(reviews.c.key == old).values(key=new))
        write.set_state(next_key=self._next_key)
        if self._absorbed:
            write.set_state(removed_at=write.state.generation)

    def _successor_of(self, stub: bytes) -> int | None:
        bounds = {"stub": stub, "highest": bounds_of(stub)[1]}
        return self._successors.get(stub) or self._write.connection.scalar(_SUCCESSOR, bounds)

    def _add(self, record: Record) -> Saved:
        record.key, record.import_id = self._next_key, self._import_id
        self._next_key += 1
        self._keep(record)
        self._count(record, 1)
        return Saved(record.key, "added")

    def _replace(self, stub: Record, record: Record) -> Saved:
        """The record takes over the stub's key, and so its reviews, and any swap."""
        record.key, record.import_id, record.former = stub.key, self._import_id, record.former or stub.former
        if stub.swaps:
            record = self._recorder().revised(record, decode_body(record.body), stub.swaps)
        self._keep(record)
        self._count(stub, -1)
        self._count(record, 1)
        return self._improved(stub)

    def _complete(self, known: Record, record: Record) -> Saved:
        """Fill in what the known call lacks. Nothing that it has is changed."""
        former, campaign = known.former or record.former, known.campaign or record.campaign
        if not record.details & ~known.details and (former, campaign) == (known.former, known.campaign):
            return Saved(known.key, "already_there")
        body, later = decode_body(known.body), decode_body(record.body)
        body = structs.replace(body, **{name: getattr(later, name) for name in DETAILS if getattr(body, name) is None})
        known.former, known.campaign = former, campaign
        self._keep(self._recorder().revised(known, body, known.swaps))
        return self._improved(known)

    def _improved(self, earlier: Record) -> Saved:
        # Several events of one call in one import count alike in any order: one call added, the rest repeats.
        return Saved(earlier.key, "already_there" if earlier.import_id == self._import_id else "replaced")

    def _keep(self, record: Record) -> None:
        self._known[record.identity] = self.changed[record.key] = record

    def _count(self, record: Record, sign: int) -> None:
        if record.import_id == self._import_id:
            not_graded, sides = leading_choices(record.numbers)
            self.tally["not_gradable"] += sign * (not_graded is not None)
            self.tally[sides] += sign

    def _recorder(self) -> Recorder:
        return Recorder(settings_from(self._write.state.settings), self._write.state.salt)


def _says_the_same(stub: Record, record: Record) -> bool:
    if record.is_stub or record.former or stub.length != record.length:
        return False
    return decode_body(stub.body).texts == decode_body(record.body).texts


def _stubs_of(record: Record) -> list[bytes]:
    """The identities of the stubs that give way to this record."""
    return [slot for slot in (stub_of(record.identity), record.former) if slot and slot != record.identity]
