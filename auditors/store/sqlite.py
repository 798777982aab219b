"""A store in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    LargeBinary,
    QueuePool,
    StaticPool,
    Table,
    cast,
    column,
    create_engine,
    func,
    select,
    table,
)
from sqlalchemy.exc import OperationalError

from auditors.errors import StoreError
from auditors.running import private_files
from auditors.store.database import Database
from auditors.store.schema import UtcDateTime

FILE_NAME = "calls.sqlite"

_SECONDS_TO_WAIT = 300  # long enough for another process to rewrite a million calls after an erasure
_LARGEST_CHECKED_ON_OPENING = 32 * 2**20
_PRAGMAS = """
    PRAGMA page_size = 8192;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -16000;
    PRAGMA wal_autocheckpoint = 5000;
    PRAGMA journal_size_limit = 67108864;
"""
_search = table("search", column("rowid"), column("words"))


class SqliteDatabase(Database):
    plain_collation = "BINARY"
    search_schema = ("CREATE VIRTUAL TABLE search USING fts5(words, content='', columnsize=0, tokenize='ascii')",)

    def __init__(self, file: Path, location: str, mode: Literal["rw", "ro", "scratch"] = "rw") -> None:
        """A scratch database is empty, and lives in a temporary file without a name, which not even a kill leaves."""
        self.file = file.resolve()
        self._found_sound = False
        self._is_shared = mode == "rw"
        address = "" if mode == "scratch" else f"{self.file.as_uri()}?mode={mode}"

        def connect() -> Any:
            # The driver would begin a transaction only at the first change, so we begin each one ourselves.
            connection = sqlite3.connect(
                address, uri=True, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
            )
            try:
                connection.executescript(_PRAGMAS)
            except sqlite3.Error:
                connection.close()
                raise
            return connection

        pool = StaticPool(connect) if mode == "scratch" else QueuePool(connect, max_overflow=-1)
        engine = create_engine(URL.create("sqlite"), pool=pool, hide_parameters=True)
        super().__init__(engine, location)

    @classmethod
    def in_folder(cls, folder: Path) -> "SqliteDatabase":
        """The folder's database. What is missing is created, for its owner's eyes only."""
        file = folder / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not all(_writable(path) for path in (folder, file) if path.exists()):
                raise _read_only(str(folder))
            if not file.exists():
                # SQLite gives its side files the same mode. An existing file is never opened here, as closing it
                # would drop the locks that this process holds on it.
                private_files.create(file, _empty_database())
        except FileExistsError:
            raise StoreError(f"{folder} is a file. A store is a folder, or a PostgreSQL URL.") from None
        except OSError as error:
            raise StoreError(f"The store cannot be kept in {folder}: {error.strerror}.") from None
        return cls(file, str(folder))

    def prepare(self) -> bool:
        if not (size := self.file.stat().st_size):  # to SQLite that is a new database, but ours begin with a page
            raise self.damaged()
        if size <= _LARGEST_CHECKED_ON_OPENING:
            self.check()
        upgraded = self.upgrade()
        with self._connection() as connection:
            _when_free(connection, "PRAGMA journal_mode = WAL")
        return upgraded

    def check(self) -> None:
        if self._found_sound:  # reading every page takes seconds at a million calls, so once is enough
            return
        with self.reading() as connection:
            self.format_in_use(connection)
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self.damaged()
        self._found_sound = True

    def is_kept_in(self, path: Path) -> bool:
        return any(path.resolve() == Path(f"{self.file}{ending}") for ending in ("", "-wal", "-shm", ".lock"))

    def copy_to(self, empty_file: Path) -> None:
        """Write one consistent, compact copy, while others go on reading and writing."""
        with self._connection() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(empty_file),))

    def upgraded_copy(self) -> "SqliteDatabase":
        """A scratch copy in this release's format."""
        copy = SqliteDatabase(self.file, self.location, "scratch")
        with self._connection() as source, copy._connection() as target:
            try:
                source.connection.backup(target.connection.driver_connection)
            except sqlite3.Error as error:
                raise self._explain(error) from None
        copy.upgrade()
        return copy

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Before SQLite 3.51.3, a commit beside another connection's checkpoint can lose data (the WAL-reset bug).

        A commit's own checkpoint runs after SQLite has let the next writer in, so this lock outlasts SQLite's.
        """
        with ExitStack() as stack:
            if self._is_shared:
                try:
                    lock = FileLock(f"{self.file}.lock", mode=0o600)
                    stack.enter_context(lock.acquire(_SECONDS_TO_WAIT, poll_interval=0.005))
                except Timeout:
                    raise _busy(self.location) from None
                except OSError as error:
                    raise StoreError(f"The store at {self.location} cannot be used: {error.strerror}.") from None
            yield

    def _begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def _begin_writing(self, connection: Connection) -> None:
        _when_free(connection, "BEGIN IMMEDIATE")

    _begin_upgrading = _begin_writing

    def _explain(self, error: Any) -> StoreError:
        match _code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return self.damaged()
            case sqlite3.SQLITE_READONLY:
                return _read_only(self.location)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return StoreError(
                    f"The disk is full or failing, so work on the store at {self.location} stopped. "
                    "What was saved before is safe: free some space and run it again."
                )
            case sqlite3.SQLITE_BUSY:
                return _busy(self.location)
        return StoreError(f"The store at {self.location} cannot be used: {error}.")

    def json_array(self, values: ColumnElement[Any]) -> ColumnElement[str]:
        return func.json_group_array(values)

    def joined_bytes(self, values: ColumnElement[bytes]) -> ColumnElement[bytes]:
        return cast(func.group_concat(values, ""), LargeBinary)

    def insert_rows(self, connection: Connection, table: Table, rows: list[Any]) -> None:
        if any(isinstance(column.type, UtcDateTime) for column in table.c):
            super().insert_rows(connection, table, rows)
            return
        # Straight to the driver: preparing each value takes SQLAlchemy longer than storing it takes SQLite.
        columns, places = ", ".join(f'"{column.name}"' for column in table.c), ", ".join("?" * len(table.c))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({columns}) VALUES ({places})", rows)

    def index(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        connection.exec_driver_sql("INSERT INTO search (rowid, words) VALUES (?, ?)", sorted(words_by_key))

    def unindex(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        statement = "INSERT INTO search (search, rowid, words) VALUES ('delete', ?, ?)"
        connection.exec_driver_sql(statement, sorted(words_by_key))

    def clear_index(self, connection: Connection) -> None:
        connection.exec_driver_sql("INSERT INTO search (search) VALUES ('delete-all')")

    def search(self, phrases: Sequence[str]) -> list[int]:
        # A phrase holds only letters, digits and spaces, so its quotes cannot be escaped from.
        query = select(_search.c.rowid).where(_search.c.words.match(" ".join(f'"{phrase}"' for phrase in phrases)))
        with self.reading() as connection:
            return self.numbers_from(connection, query)

    def scrub(self) -> None:
        with self._turn_to_write(), self._connection() as connection:
            # Deleted words stay in the index until it is merged, in moved rows' old places until the file is
            # rewritten, and in the log until it is emptied.
            connection.exec_driver_sql("INSERT INTO search (search) VALUES ('optimize')")
            connection.exec_driver_sql("VACUUM")
            deadline = time.monotonic() + _SECONDS_TO_WAIT
            while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
                if time.monotonic() > deadline:
                    raise StoreError(f"Another program is still reading the store at {self.location}.")
                time.sleep(0.05)


def _when_free(connection: Connection, statement: str) -> None:
    """Wait for the write lock in short spells. SQLite's own wait ignores Ctrl-C, and a new journal mode skips it."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    connection.exec_driver_sql("PRAGMA busy_timeout = 50").close()
    while True:
        try:
            connection.exec_driver_sql(statement).close()
            break
        except OperationalError as error:
            if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                connection.invalidate()  # it must not return to the pool with its short patience
                raise
            time.sleep(0.005)
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SECONDS_TO_WAIT * 1000:.0f}").close()


def _empty_database() -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(f"{_PRAGMAS}; PRAGMA user_version = 0")  # any write makes the first page
        return connection.serialize()


def _writable(path: Path) -> bool:
    # An administrator could write anyway, but should not where the owner has forbidden it.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def _code(error: Any) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _busy(location: str) -> StoreError:
    return StoreError(f"Another program has kept the store at {location} busy. Try again later.")


def _read_only(location: str) -> StoreError:
    return StoreError(f"The store at {location} is read-only. Allow writing there, or choose another folder.")
