"""Stores arriving calls as new, known, or better records of known ones. `readers.identity` says which they are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import insert, select, update

from auditors.call import DETAILS, Call
from auditors.errors import StoreError
from auditors.readers.identity import Identity, Register, differ_only_by_masking
from auditors.readers.masked_words import MaskedWords
from auditors.store.database import Database, Write, in_batches
from auditors.store.phones import keyed_phones, united_phones
from auditors.store.records import Record, decode_body, regraded
from auditors.store.rows import find_records, insert_records, remove_records, replace_records
from auditors.store.schema import identities, imports, reviews


class Saved(Struct, frozen=True, gc=False):
    """Where a call is in the store, and how it came to be there."""

    key: int
    status: Literal["added", "already_there", "replaced"]


class Intake:
    """One import, which may take many transactions."""

    def __init__(self, database: Database) -> None:
        self.state = database.state()
        self.import_id: int | None = None
        self.tally: Counter[str] = Counter()
        self._database = database

    def admit(self, records: Sequence[Record]) -> list[Saved]:
        """Store records that were made under `state`, in one transaction."""
        with self._database.writing() as write:
            if write.state.salt != self.state.salt:
                raise StoreError("Another store's backup was restored during the import. Run the import again.")
            _apply_key(write, records)
            import_id = self.import_id or write.state.next_import
            batch = _Batch(write, import_id, records)
            saved = [batch.admit(record) for record in records]
            if batch.save():
                _note_import(write, import_id)
                self.import_id = import_id
            else:
                write.abandon()
        self.tally.update(batch.tally)
        self.tally.update([each.status for each in saved])
        return saved


def _apply_key(write: Write, records: Sequence[Record]) -> None:
    """Key the records' digests. An id that the store knows by its slow digest keeps that one."""
    key = write.state.key() if write.state.key_fingerprint else write.adopt_key()
    keyed = key.keyed
    in_use: set[bytes] = set()
    for some in in_batches({keyed(record.slow_digest) for record in records if record.slow_digest}):
        query = select(identities.c.id_digest).where(identities.c.id_digest.in_(some)).distinct()
        in_use.update(write.connection.scalars(query))
    for record in records:
        plain, slow = record.identity, record.slow_digest and keyed(record.slow_digest)
        record.phones = keyed_phones(record.phones, key)
        record.identity = Identity(
            id_digest=slow if slow and slow in in_use else keyed(plain.id_digest),
            words_digest=keyed(plain.words_digest),
            former_digest=plain.former_digest and keyed(plain.former_digest),
            stub_length=plain.stub_length,
        )


def _note_import(write: Write, import_id: int) -> None:
    if write.connection.scalar(select(imports.c.import_id).where(imports.c.import_id == import_id)) is None:
        now = datetime.now(UTC).replace(tzinfo=None)
        write.connection.execute(insert(imports).values(import_id=import_id, imported_at=now))
        write.set_state(next_import=max(write.state.next_import, import_id + 1))


def _related(write: Write, records: Sequence[Record]) -> dict[int, Record]:
    """By key, the stored calls that these may turn out to be. Not all with their ids: thousands may share one."""
    column, related = identities.c, {}
    for some in in_batches(records):
        arriving = [record.identity for record in some]
        ids = {digest for each in arriving for digest in (each.id_digest, each.former_digest) if digest}
        stub_ids = {each.id_digest for each in arriving if each.stub_length is not None}
        # A masked twin was stored without its exact words, or is as long as a call that arrives without them.
        may_be_twin = ~column.exact | column.length.in_({record.length for record in some if not record.exact})
        same_words = column.words_digest.in_({each.words_digest for each in arriving})
        condition = column.id_digest.in_(ids) & (same_words | may_be_twin | column.stub_length.is_not(None))
        if stub_ids:
            condition |= column.id_digest.in_(stub_ids) | column.former_digest.in_(stub_ids)
        related.update({record.key: record for record in find_records(write.connection, condition)})
    return related


class _Batch:
    """Matches records in memory, against each other and the stored calls that they touch, then writes once."""

    def __init__(self, write: Write, import_id: int, records: Sequence[Record]) -> None:
        self.tally: Counter[str] = Counter()
        self._write = write
        self._import_id = import_id
        self._next_key = write.state.next_key
        self._stored = _related(write, records)
        self._calls: dict[int, Record] = {}  # by key, as they are to be
        self._absorbed: dict[int, int] = {}  # by a second stub's key, that of the call that it gave way to
        self._of_length: dict[tuple[bytes, int], list[Record]] = defaultdict(list)  # by id too
        self._inexact: dict[bytes, list[tuple[MaskedWords, Record]]] = defaultdict(list)  # by id
        self._register = Register()
        for record in self._stored.values():
            self._register.remember(record.identity, record.key)
            self._keep(record)

    def admit(self, record: Record) -> Saved:
        if twin := self._masked_twin(record):
            record.identity = structs.replace(twin.identity, former_digest=record.identity.former_digest)
        key, standing, absorbed = self._register.enter(record.identity, self._next_key)
        for stub in absorbed:
            self._count(self._calls.pop(stub), -1)
            self._absorbed[stub] = key
        if standing == "outdated":
            return Saved(key, "already_there")
        record.key, record.import_id = key, self._import_id
        if standing == "new":
            self._next_key += 1
            self._count(self._keep(record), 1)
            return Saved(key, "added")
        known = self._calls[key]
        better = self._succeeding(known, record) if standing == "fuller" else self._filled(known, record)
        if better is known:
            return Saved(key, "already_there")
        self._count(known, -1)
        self._count(self._keep(better), 1)
        # Several events of one call in one import count alike in any order: one call added, the rest repeats.
        return Saved(key, "already_there" if known.import_id == self._import_id else "replaced")

    def save(self) -> bool:
        """Whether there was anything to write."""
        write, stored = self._write, self._stored
        changed = [record for key, record in self._calls.items() if record is not stored.get(key)]
        remove_records(write, self._absorbed)
        for old, new in self._absorbed.items():
            write.connection.execute(update(reviews).where(reviews.c.key == old).values(key=new))
        replace_records(write, [(stored[record.key], record) for record in changed if record.key in stored])
        insert_records(write, [record for record in changed if record.key not in stored])
        write.set_state(next_key=self._next_key)
        if self._absorbed:
            write.set_state(removed_at=write.state.generation)
        return bool(changed or self._absorbed)

    def _masked_twin(self, record: Record) -> Record | None:
        """The call that is this one, where either came masked and so has no digest of all its words."""
        if record.identity.stub_length is not None or self._register.has_finished(record.identity):
            return None
        for known in self._of_length.get((record.identity.id_digest, record.length), ()):
            # A card cannot tell that its call was unfinished, so only a card may be a stub's twin.
            if record.exact and (known.exact or known.identity.stub_length is not None):
                continue
            if differ_only_by_masking(decode_body(known.body).speech(), decode_body(record.body).speech()):
                return known
        if record.exact and (inexact := self._inexact.get(record.identity.id_digest)):
            words = _masked_words(record)  # for a twin in other punctuation
            return next((known for theirs, known in inexact if words.may_be(theirs)), None)
        return None

    def _succeeding(self, stub: Record, record: Record) -> Record:
        """The record takes over the stub's key, and so its reviews, and any swap."""
        record.identity, record.swaps = _with_former(record.identity, stub.identity), stub.swaps
        record.phones = united_phones(stub.phones, record.phones)
        return self._graded(record, record.as_call()) if stub.swaps else record

    def _filled(self, known: Record, record: Record) -> Record:
        """Fill in what the known call lacks. Nothing that it has is changed."""
        identity = _with_former(known.identity, record.identity)
        if (known.identity, known.body, known.campaign) == (identity, record.body, record.campaign):
            return known
        ours, theirs = known.as_call(), record.as_call()
        gained = {name: getattr(theirs, name) for name in DETAILS if getattr(ours, name) is None}
        filled = structs.replace(ours, **gained)
        if (identity, filled) == (known.identity, ours):
            return known
        return self._graded(
            structs.replace(known, identity=identity, phones=united_phones(known.phones, record.phones)), filled
        )

    def _graded(self, record: Record, call: Call) -> Record:
        return regraded(self._write.state.read_settings(), [record], [call])[0]

    def _keep(self, record: Record) -> Record:
        self._calls[record.key] = record
        self._of_length[record.identity.id_digest, record.length].append(record)
        if not record.exact and record.identity.stub_length is None:
            self._inexact[record.identity.id_digest].append((_masked_words(record), record))
        return record

    def _count(self, record: Record, sign: int) -> None:
        if record.import_id == self._import_id:
            self.tally["not_gradable"] += sign * (record.not_graded is not None)
            self.tally[record.sides] += sign


def _masked_words(record: Record) -> MaskedWords:
    return MaskedWords(decode_body(record.body).speech())


def _with_former(identity: Identity, other: Identity) -> Identity:
    return identity if identity.former_digest else structs.replace(identity, former_digest=other.former_digest)
