"""Brings the stored calls that arriving ones may turn out to be into a `Register`."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from msgspec import structs
from sqlalchemy import Column, ColumnElement, select, true

from auditors.readers import ReadOptions
from auditors.readers.identity import Identity
from auditors.readers.identity.register import Match, Register, in_runs
from auditors.readers.identity.speech import Speech
from auditors.store import tombstones
from auditors.store.database import Write, in_batches, storable
from auditors.store.phones import keyed_phones
from auditors.store.records import Record
from auditors.store.rows import find_identities
from auditors.store.schema import MASKED_WITHOUT_ID, calls, identities

_ARRIVALS_PER_LOADED_CALL = 4  # the register is kept until so many calls have arrived for each unmet one

_column = identities.c


def apply_key(write: Write, records: Sequence[Record]) -> None:
    """Key the records' digests. An id that the store knows by its slow digest keeps that one."""
    key = write.key()
    slow = {key.keyed(record.slow_digest) for record in records if record.slow_digest}
    in_use = {identity.id_digest for _, identity in tombstones.filed_under(write.connection, slow)}
    for some in in_batches(slow):
        in_use.update(write.connection.scalars(select(_column.id_digest).where(_column.id_digest.in_(some)).distinct()))
    for record in records:
        record.identity = record.identity.keyed(key.keyed)
        record.phones = keyed_phones(record.phones, key)
        if record.slow_digest and (digest := key.keyed(record.slow_digest)) in in_use:
            record.identity = structs.replace(record.identity, id_digest=digest)


class Acquaintance:
    """One import's register. It starts afresh with each transaction, unless it holds very many stored calls.

    Where thousands of stored calls share an id or a script, loading them for every transaction would take quadratic
    time. So they are kept until several times as many calls have arrived, or someone else has written.
    """

    def __init__(self, speech_of: Callable[[int], Speech | None], options: ReadOptions, with_erased: bool) -> None:
        self.generation = -1  # the store's generation when the register was last up to date
        self._register = Register(speech_of, options)
        self._with_erased = with_erased
        self._asked: dict[str, set[Any]] = {}
        self._unmet: set[int] = set()  # the keys that were loaded, and that no record has turned out to be
        self._arrived = 0

    def matches(self, write: Write, records: Sequence[Record], speeches: Sequence[Speech]) -> Iterator[Match]:
        """Each record's call. A new one gets the next key."""
        others_wrote = write.state.generation != self.generation + 1
        if others_wrote or len(self._unmet) * _ARRIVALS_PER_LOADED_CALL <= self._arrived:
            self._register.clear()
            self._asked, self._unmet, self._arrived = {}, set(), 0
        self._arrived += len(records)
        arriving = [record.identity for record in records]
        self._load(write, arriving)
        self._register.next_number = write.state.next_key
        for run in in_runs(zip(arriving, speeches, strict=True), itemgetter(0)):
            for match in self._register.enter(run):
                self._unmet.discard(match.number)
                yield match

    def _load(self, write: Write, arriving: list[Identity]) -> None:
        connection, found = write.connection, {}
        without_id = [each for each in arriving if not each.own_id]
        for shown in self._not_yet_asked("shown", {storable(each.masked_id) for each in without_id if each.masked_id}):
            condition = _column.key.in_(select(calls.c.key).where(calls.c.call_id == shown))
            for key, identity in find_identities(connection, condition).items():
                found[key] = structs.replace(identity, masked_id=shown)
        ids = {digest for each in arriving for digest in (each.id_digest, each.former_digest) if digest}
        wanted: dict[str, tuple[ColumnElement[bool], Column[Any], set[Any]]] = {
            "id": (true(), _column.id_digest, ids),
            "former": (
                true(),
                _column.former_digest,
                {each.id_digest for each in arriving if each.stub_length is not None},
            ),
            "words without an id": (~_column.own_id, _column.words_digest, {each.words_digest for each in arriving}),
            "words with an id": (_column.own_id, _column.words_digest, {each.words_digest for each in without_id}),
            "length": (MASKED_WITHOUT_ID, _column.length, {each.length for each in arriving}),
        }
        for name, (among, column, values) in wanted.items():
            for some in in_batches(self._not_yet_asked(name, values)):
                for key, identity in find_identities(connection, among & column.in_(some)).items():
                    found.setdefault(key, identity)
        for key in sorted(found):
            self._register.remember(found[key], key)
        self._unmet.update(found)
        if self._with_erased:
            for key, identity in tombstones.filed_under(
                connection, self._not_yet_asked("erased", tombstones.sought(connection, arriving))
            ):
                self._register.remember(identity, key, erased=True)
                self._unmet.add(key)

    def _not_yet_asked(self, name: str, values: set[Any]) -> set[Any]:
        """The values that have not been looked up yet. From now on they count as looked up."""
        asked = self._asked.setdefault(name, set())
        values = values - asked
        asked |= values
        return values
