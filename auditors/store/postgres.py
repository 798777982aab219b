"""A store in a PostgreSQL database, which several machines can share."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import (
    ARRAY,
    URL,
    BigInteger,
    ColumnElement,
    Connection,
    LargeBinary,
    Text,
    any_,
    cast,
    column,
    create_engine,
    delete,
    func,
    literal,
    make_url,
    select,
    table,
    text,
)
from sqlalchemy.exc import ArgumentError

from auditors.errors import StoreError
from auditors.store import schema
from auditors.store.database import Database

_UPGRADE_LOCK = 0x6175_6469_746F_7273  # any number that other programs are unlikely to lock
_UNTRANSLATABLE_CHARACTER = "22P05"

# A tsvector forgets all but 255 places of a word, so a long call is indexed as overlapping passages.
_WORDS_IN_A_PASSAGE = 500
_WORDS_OF_OVERLAP = 100

# Reading passages is what makes a search slow, and the planner does not know how long they are. The index alone
# answers for a word, given the memory to note each match exactly.
_FROM_THE_INDEX_ALONE = "SET LOCAL enable_seqscan = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off"
_FEW_CALLS = 20_000  # up to so many are quicker to look into than all that hold a common word

_search = table("search", column("key"), column("words"))
_LONG_CALLS = select(_search.c.key).group_by(_search.c.key).having(func.count() > 1)
_INDEX = text(
    "INSERT INTO search SELECT key, to_tsvector('simple', words) "
    "FROM unnest(CAST(:keys AS bigint[]), CAST(:passages AS text[])) AS passages (key, words)"
)


class PostgresDatabase(Database):
    plain_collation = "C"
    search_schema = (
        "CREATE TABLE search (key bigint NOT NULL, words tsvector NOT NULL)",
        "CREATE INDEX search_by_key ON search (key)",
        "CREATE INDEX search_by_words ON search USING gin (words)",
    )

    def __init__(self, address: str) -> None:
        url = _parse(address)
        try:
            engine = create_engine(
                url.set(
                    drivername="postgresql+psycopg",
                    query={"connect_timeout": "10", **url.query, "client_encoding": "utf8"},
                ),
                pool_pre_ping=True,
                max_overflow=-1,
                hide_parameters=True,
            )
        except ImportError:
            raise StoreError("A PostgreSQL store needs its driver: pip install 'call-conduct[postgres]'.") from None
        # A password may also stand among the options, so they are left out too.
        shown = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        super().__init__(engine, str(shown))

    def _create(self, connection: Connection) -> None:
        if connection.scalar(select(func.current_setting("server_encoding"))) != "UTF8":
            raise self._not_utf8()
        super()._create(connection)

    def _not_utf8(self) -> StoreError:
        return StoreError(
            f"The database at {self.location} is not in UTF-8, so it cannot hold every character. Use one made by "
            "CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0. A backup brings any stored calls along."
        )

    def _begin_reading(self, connection: Connection) -> None:
        connection.execution_options(isolation_level="REPEATABLE READ")

    def _begin_writing(self, connection: Connection) -> None:
        # Each statement must see what the writer before us committed, whatever the server's default is.
        connection.execution_options(isolation_level="READ COMMITTED")

    def _begin_upgrading(self, connection: Connection) -> None:
        self._begin_writing(connection)
        connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))

    def _explain(self, error: Any) -> StoreError:
        if getattr(error, "sqlstate", None) == _UNTRANSLATABLE_CHARACTER:
            return self._not_utf8()
        cause = str(error).partition("\n")[0]  # later lines may quote a row
        return StoreError(f"The store at {self.location} cannot be used: {cause}")

    def json_array(self, values: ColumnElement[Any]) -> ColumnElement[str]:
        return cast(func.json_agg(values), Text)

    def joined_bytes(self, values: ColumnElement[bytes]) -> ColumnElement[bytes]:
        return func.string_agg(values, cast(b"", LargeBinary), type_=LargeBinary)

    def index(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        keys, passages = zip(*((key, part) for key, words in words_by_key for part in _passages(words)), strict=True)
        connection.execute(_INDEX, {"keys": list(keys), "passages": list(passages)})

    def unindex(self, connection: Connection, words_by_key: Sequence[tuple[int, str]]) -> None:
        connection.execute(delete(_search).where(_search.c.key.in_([key for key, _ in words_by_key])))

    def clear_index(self, connection: Connection) -> None:
        connection.execute(delete(_search))

    def search(self, phrases: Sequence[str]) -> list[int]:
        """A long call's passages may each hold another phrase, so those calls are searched one phrase at a time."""
        with self.reading() as connection:
            connection.exec_driver_sql(_FROM_THE_INDEX_ALONE)
            long_calls = self.numbers_from(connection, _LONG_CALLS.limit(_FEW_CALLS + 1)) if len(phrases) > 1 else []
            if len(long_calls) > _FEW_CALLS:
                return self._one_by_one(connection, phrases, None)
            in_one_passage = self.numbers_from(connection, _holding(*phrases))
            return in_one_passage + self._one_by_one(connection, phrases, long_calls)

    def _one_by_one(self, connection: Connection, phrases: Sequence[str], among: list[int] | None) -> list[int]:
        for phrase in sorted(phrases, key=len, reverse=True):  # the longest is likely to be the rarest
            if among is None:
                among = self.numbers_from(connection, _holding(phrase))
            elif len(among) > _FEW_CALLS:
                keys = np.array(self.numbers_from(connection, _holding(phrase)), np.int64)
                among = keys[np.isin(keys, among)].tolist()
            elif among:
                few = _search.c.key == any_(literal(among, ARRAY(BigInteger)))
                among = self.numbers_from(connection, _holding(phrase).where(few))
        return among or []

    def scrub(self) -> None:
        warnings: list[str] = []

        def hear(notice: Any) -> None:
            if notice.severity_nonlocalized == "WARNING":
                warnings.append(notice.message_primary)

        with self._connection() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            # A role that may not vacuum a table is only warned, and the table is skipped.
            connection.connection.add_notice_handler(hear)
            try:
                connection.exec_driver_sql("SET client_min_messages = warning")
                connection.exec_driver_sql(f"VACUUM (ANALYZE) search, {', '.join(schema.metadata.tables)}")
            finally:
                connection.invalidate()  # so that neither the handler nor the setting returns to the pool
        if warnings:
            raise StoreError(
                f"PostgreSQL did not vacuum the tables ({warnings[0]}). "
                "Run `auditors regrade` as the role that owns them."
            )


def _holding(*phrases: str) -> Any:
    """A query for the key of each passage that holds all of the phrases."""
    tests = (_search.c.words.bool_op("@@")(func.phraseto_tsquery("simple", phrase)) for phrase in phrases)
    return select(_search.c.key).where(*tests)


def _parse(address: str) -> URL:
    """No message here quotes the address: where it cannot be parsed, the password could be any part of it."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or address.count("@") > 1 or "@" in f"{url.database}{address.partition('?')[2]}":
        raise StoreError(
            "The store's URL cannot be read. Write it as postgresql://user:password@host:port/database, "
            "with any other @ as %40, and a ? in the password as %3F."
        )
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise StoreError("A store is a folder, or a URL that begins with postgresql://.")
    return url


def _passages(words: str) -> Iterator[str]:
    if words.count(" ") < _WORDS_IN_A_PASSAGE:
        yield words
        return
    split = words.split()
    for start in range(0, len(split) or 1, _WORDS_IN_A_PASSAGE - _WORDS_OF_OVERLAP):
        yield " ".join(split[start : start + _WORDS_IN_A_PASSAGE])
