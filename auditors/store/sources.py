"""How each source of calls is doing, and where it goes on from. No key, address, file name or speech is kept here."""

from collections.abc import Callable, Collection
from datetime import datetime
from hashlib import blake2b
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import delete, insert, select

from auditors.store.database import Database, in_batches
from auditors.store.keys import find_or_make_key
from auditors.store.schema import source_marks, sources

Kind = Literal["platform", "folder", "webhook"]


class Position(Struct):
    """How far one account on a platform has been read."""

    floor: datetime  # no earlier call is wanted
    reached: datetime | None = None  # the newest call of the last list that was read to its end
    waiting: dict[str, datetime] = {}  # the ids of calls that had not ended or could not be fetched, and since when


class SourceStatus(Struct, omit_defaults=True):
    """What a source last did. For the webhook, a "sync" is a batch of posts."""

    name: str
    kind: Kind
    first_at: datetime
    active_at: datetime  # its last sign of life
    under_way: bool = False  # a sync has begun and not ended. It may have been killed.
    every: float | None = None  # seconds to the next sync, if it repeats
    succeeded_at: datetime | None = None
    last_call_at: datetime | None = None  # when it last brought a new one
    added: int = 0  # since it was set up
    added_last: int = 0  # this and the next two are the last sync's
    waiting: int = 0
    notes: list[str] = []
    import_id: int | None = None
    failing: bool = False
    problem: str = ""  # the last one, also once it has passed
    problem_at: datetime | None = None
    positions: dict[str, Position] = {}  # by `SourceLedger.account`


_decode = msgspec.json.Decoder(SourceStatus).decode


def read_statuses(database: Database) -> list[SourceStatus]:
    with database.reading() as connection:
        return list(map(_decode, connection.scalars(select(sources.c.status).order_by(sources.c.name))))


def forget(database: Database, name: str) -> None:
    with database.writing() as write:
        write.connection.execute(delete(sources).where(sources.c.name == name))
        write.connection.execute(
            delete(source_marks).where(source_marks.c.scope.startswith(f"{name}/", autoescape=True))
        )
        write.keep_generation()


class SourceLedger:
    """One source's records. A mark stands for one version of a call or a file that has been imported."""

    def __init__(self, database: Database, blank: SourceStatus, account: str) -> None:
        self._database, self._blank, self._state = database, blank, database.state()
        # Tells two keys or two folders apart, and is far too short to give either away.
        self.account = blake2b(_encoded(account), key=self._state.salt, digest_size=3).hexdigest()
        self._scope = f"{blank.name}/{self.account}"
        self._own_marks = source_marks.c.scope == self._scope

    def marker(self) -> Callable[[str], bytes]:
        """What makes marks. They are keyed, since a file's name may be a phone number."""
        key = find_or_make_key(self._state.salt)
        return lambda text: key.keyed(blake2b(_encoded(text), digest_size=12).digest())

    def marks(self) -> set[bytes]:
        with self._database.reading() as connection:
            return set(connection.scalars(select(source_marks.c.mark).where(self._own_marks)))

    def is_undisturbed(self) -> bool:
        """False once calls were taken away, as by a restore, which may have taken what this sync had stored."""
        return self._database.state().removed_at == self._state.removed_at

    def update(
        self, change: Callable[[SourceStatus], None], add: Collection[bytes] = (), drop: Collection[bytes] = ()
    ) -> SourceStatus:
        """Change the status as it is now, so that two syncs keep each other's news."""
        name = self._blank.name
        with self._database.writing() as write:
            run = write.connection.execute
            stored = run(delete(sources).where(sources.c.name == name).returning(sources.c.status)).scalar()
            status = _decode(stored or msgspec.json.encode(self._blank))
            change(status)
            run(insert(sources).values(name=name, status=msgspec.json.encode(status)))
            for some in in_batches([*add, *drop]):
                run(delete(source_marks).where(self._own_marks, source_marks.c.mark.in_(some)))
            if add:
                rows = [(self._scope, mark) for mark in sorted(set(add))]
                self._database.insert_rows(write.connection, source_marks, rows)
            write.keep_generation()
        return status


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
