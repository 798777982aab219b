"""Transactions, and the few things that SQLite and PostgreSQL each do in their own way."""

import logging
import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import structs
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Engine,
    Executable,
    MetaData,
    Select,
    Table,
    Text,
    insert,
    inspect,
    select,
    update,
)
from sqlalchemy.exc import DBAPIError

from auditors.errors import StoreError
from auditors.grader import version
from auditors.settings import Settings
from auditors.store import migrations, schema
from auditors.store.keys import Key, OtherKey, find_key, find_or_make_key

Item = TypeVar("Item")

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_FORMAT = Table(schema.FORMAT_TABLE, MetaData(), Column("version_num", Text, primary_key=True))
_NEXT_GENERATION: Executable = (
    update(schema.state).values(generation=schema.state.c.generation + 1).returning(schema.state)
)

parsed_settings = lru_cache(maxsize=8)(Settings.from_toml)


class DamagedStore(StoreError):
    """The stored bytes make no sense."""


class State(msgspec.Struct, frozen=True):
    """The row of `schema.state`. The defaults are a new store's."""

    salt: bytes
    generation: int = 0
    removed_at: int = 0
    scrubbed_at: int = 0
    next_key: int = 1
    next_import: int = 1
    settings: str = ""
    rules_version: int = 0
    key_fingerprint: bytes | None = None
    key_place: str | None = None
    slow_digests: bool = False
    retention_days: int | None = None
    retention_applied_on: date | None = None

    def oldest_kept(self) -> datetime | None:
        """The retention period erases the calls from before this."""
        return None if self.retention_days is None else start_of_retention(self.retention_days)

    def read_settings(self) -> Settings:
        """Shared with other callers, so not to be changed."""
        return parsed_settings(self.settings)

    def refuse_newer_rules(self) -> None:
        """Older rules would bring back mistakes, and may mask less."""
        if self.rules_version > version.RULES_VERSION:
            raise StoreError(
                f"A newer release has graded calls in this store (rules version {self.rules_version}; this one has "
                f"{version.RULES_VERSION}). They were left as they are: upgrade to import, regrade or change settings."
            )

    def key(self) -> Key:
        """The key that the store's digests were made under. Raises OtherKey."""
        key = find_key(self.salt)
        if key and key.fingerprint == self.key_fingerprint:
            return key
        raise OtherKey(
            f"The stored calls were imported under {'another key' if key else 'a key that is missing'}. It was "
            f"{self.key_place}. Put it back, or set AUDITORS_KEY to it. You can also go on with a new key, but then "
            "a stored call that is imported again counts twice, and a masked id finds no earlier call."
        )


@dataclass
class Write:
    """A transaction that no other writer runs beside."""

    database: "Database"
    connection: Connection
    state: State

    def set_state(self, **values: Any) -> None:
        self.connection.execute(update(schema.state).values(values))
        self.state = structs.replace(self.state, **values)

    def note_removal(self) -> None:
        """Note that this write takes calls or words away, so that caches are dropped and the files are wiped."""
        self.set_state(removed_at=self.state.generation)

    def claim_rules(self) -> None:
        """Call it before storing a grade. New rules may mask a campaign's name, which the settings hold too."""
        self.state.refuse_newer_rules()
        if self.state.rules_version < version.RULES_VERSION:
            self.set_state(rules_version=version.RULES_VERSION)
            settings = self.state.read_settings()
            if msgspec.toml.decode(self.state.settings).get("campaign_profiles", {}) != settings.campaign_profiles:
                self.set_state(settings=settings.to_toml())
                self.note_removal()

    def key(self) -> Key:
        """The store's key. A store that has none yet adopts the one at hand."""
        return self.state.key() if self.state.key_fingerprint else self.adopt_key()

    def adopt_key(self) -> Key:
        """Make the key at hand the store's own."""
        key = find_or_make_key(self.state.salt)
        self.set_state(key_fingerprint=key.fingerprint, key_place=key.place)
        return key

    def keep_generation(self) -> None:
        """For a write that changes no call, review or setting, so that every cache stays as it is."""
        self.set_state(generation=self.state.generation - 1)

    def abandon(self) -> None:
        """End a write that found nothing to do, so that the generation and every cache stay as they are."""
        self.connection.rollback()


class Database(ABC):
    """One store's tables. Every failure of the database leaves here as a StoreError."""

    search_schema: Sequence[str]  # the statements that make the search index
    plain_collation: str  # compares bytes, which is quicker than going by a language

    def __init__(self, engine: Engine, location: str) -> None:
        self.engine = engine
        self.location = location

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view. Keep it short: erased text cannot be wiped while a reader still sees it."""
        with self._connection() as connection:
            self._begin_reading(connection)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Write]:
        """Wait for the other writers, then commit all of the block or none of it."""
        with self._turn_to_write(), self._connection() as connection:
            self._begin_writing(connection)
            state = State(**connection.execute(_NEXT_GENERATION).one()._asdict())
            self._refuse_newer(connection.scalar(select(_FORMAT)))
            yield Write(self, connection, state)
            connection.commit()

    def state(self) -> State:
        with self.reading() as connection:
            return read_state(connection)

    def format_in_use(self, connection: Connection) -> str | None:
        """The store's format, or None before its tables are made. Refuses what this release must not touch."""
        tables = inspect(connection).get_table_names()
        if schema.FORMAT_TABLE in tables:
            return self._refuse_newer(connection.scalar(select(_FORMAT)))
        if tables:
            raise StoreError(f"{self.location} holds another program's tables. The store needs a place of its own.")
        return None

    def prepare(self) -> bool:
        """Make ready for use as a store, or refuse without changing anything. True if it had an earlier format."""
        return self.upgrade()

    def upgrade(self) -> bool:
        """Make the tables, or bring them up to this release's format."""
        with self.reading() as connection:
            found = self.format_in_use(connection)
        if found == schema.FORMAT:
            return False
        if found:
            self.check()
            logging.getLogger(__name__).warning(
                "Upgrading from store format %s, which takes a minute or two for a million calls.", found
            )
        with self._turn_to_write(), self._connection() as connection:
            self._begin_upgrading(connection)
            if now := self.format_in_use(connection):  # another process may have been first
                migrations.upgrade(connection, int(now), int(schema.FORMAT))
                connection.execute(update(_FORMAT).values(version_num=schema.FORMAT))
            else:
                self._create(connection)
            connection.commit()
        return found is not None

    def _create(self, connection: Connection) -> None:
        _FORMAT.create(connection)
        schema.metadata.create_all(connection, checkfirst=False)
        for statement in self.search_schema:
            connection.exec_driver_sql(statement)
        connection.execute(insert(_FORMAT).values(version_num=schema.FORMAT))
        connection.execute(insert(schema.state).values(structs.asdict(State(salt=secrets.token_bytes(16)))))

    def close(self) -> None:
        self.engine.dispose()

    def damaged(self) -> StoreError:
        return DamagedStore(
            f"The store at {self.location} is damaged. Move it aside, then restore a backup or import the calls again."
        )

    def numbers_from(self, connection: Connection, query: Select[Any]) -> list[int]:
        """The one integer column of a query, in no order."""
        gathered = connection.scalar(select(self.json_array(query.subquery().c[0])))
        return msgspec.json.decode(gathered or "[]", type=list[int])

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self.explaining(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a failure of the database, or stored bytes that make no sense, into a StoreError."""
        try:
            yield
        except DBAPIError as error:
            raise self._explain(error.orig) from None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self.damaged() from None

    def _refuse_newer(self, found: str | None) -> str:
        if not (found and found.isdecimal()):
            raise self.damaged()
        if int(found) > int(schema.FORMAT):
            raise StoreError(
                f"{self.location} was written by a newer release (format {found}; this one reads up to "
                f"{schema.FORMAT}). It was left as it is: upgrade to open it."
            )
        return found

    def check(self) -> None:  # noqa: B027
        """Refuse a store that is damaged anywhere. Call it before work that writes much, or copies it.

        A server looks after its own files.
        """

    def is_kept_in(self, path: Path) -> bool:
        """Whether the path is one of the store's own files."""
        return False

    def _turn_to_write(self) -> AbstractContextManager[None]:
        return nullcontext()

    @abstractmethod
    def _begin_reading(self, connection: Connection) -> None: ...

    @abstractmethod
    def _begin_writing(self, connection: Connection) -> None: ...

    @abstractmethod
    def _begin_upgrading(self, connection: Connection) -> None: ...

    @abstractmethod
    def _explain(self, error: Any) -> StoreError:
        """The driver's error in the user's terms."""

    # Whole columns come back as one value each: fetching a million rows one by one takes seconds, and far
    # longer beside other busy threads, because the driver gives up the interpreter lock for every row.

    @abstractmethod
    def json_array(self, values: ColumnElement[Any]) -> ColumnElement[str]:
        """An aggregate: the values as JSON text, which may be null when there are none."""

    @abstractmethod
    def joined_bytes(self, values: ColumnElement[bytes]) -> ColumnElement[bytes]:
        """An aggregate: the values end to end, which may be null when there are none."""

    def insert_rows(self, connection: Connection, table: Table, rows: list[Any]) -> None:
        """Insert many rows, each with all the columns in order."""
        connection.execute(insert(table), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])

    @abstractmethod
    def index(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        """Add calls to the search index."""

    @abstractmethod
    def unindex(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        """Take calls out of the search index, given the very words that they were added with."""

    @abstractmethod
    def clear_index(self, connection: Connection) -> None:
        """Take every call out of the search index."""

    @abstractmethod
    def search(self, phrases: Sequence[str]) -> list[int]:
        """The keys of the calls that hold every phrase, in any order and perhaps more than once."""

    @abstractmethod
    def scrub(self) -> None:
        """Wipe what deleted rows left behind, as far as this database can."""


def read_state(connection: Connection) -> State:
    return State(**connection.execute(select(schema.state)).one()._asdict())


def start_of_retention(days: int) -> datetime:
    """Midnight in UTC, so that it moves only once a day."""
    return datetime.combine(datetime.now(UTC) - timedelta(days=days), time(), UTC)


def in_batches(items: Iterable[Item], size: int = 500) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def storable(text: str) -> str:
    """PostgreSQL cannot store a NUL, and neither database can store half of a surrogate pair."""
    return text if text.isprintable() else _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
