"""Finds stored calls by their id, words, campaign or import."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct
from sqlalchemy import Connection, func, select

from auditors.store.database import Database, in_batches, read_state, storable
from auditors.store.identity import bounds_of, digest_of, plain_digest_of
from auditors.store.records import decode_body
from auditors.store.schema import calls, facts, imports
from auditors.store.words import phrases_of


class Import(Struct, frozen=True, gc=False):
    """The calls that came in together and are still stored."""

    import_id: int
    imported_at: datetime
    calls: int
    source: str  # the file of its first call
    first_key: int


def keys_with_ids(connection: Connection, call_ids: Iterable[str]) -> list[int]:
    salt = read_state(connection).salt
    keys: set[int] = set()
    for call_id in call_ids:
        as_read = calls.c.identity.between(*bounds_of(digest_of(call_id, salt)))
        as_shown = calls.c.masked_id == plain_digest_of(call_id)
        keys.update(connection.scalars(select(calls.c.key).where(as_read | as_shown)))
    return list(keys)


def ids_of_keys(connection: Connection, keys: Iterable[int]) -> dict[int, str]:
    ids: dict[int, str] = {}
    for some in in_batches(keys):
        ids.update(connection.execute(select(calls.c.key, calls.c.call_id).where(calls.c.key.in_(some))).all())
    return ids


def keys_with_words(database: Database, connection: Connection, words: str) -> list[int]:
    phrases = phrases_of(words)
    return database.numbers_from(connection, database.matching(phrases)) if phrases else []


def keys_in_campaign(database: Database, connection: Connection, campaign: str | None) -> list[int]:
    """With no campaign, every key."""
    query = select(facts.c.key)
    if campaign is not None:
        query = query.where(facts.c.campaign == storable(campaign))
    return database.numbers_from(connection, query)


def keys_in_import(database: Database, connection: Connection, import_id: int) -> list[int]:
    return database.numbers_from(connection, select(calls.c.key).where(calls.c.import_id == import_id))


def count_by_campaign(connection: Connection) -> dict[str, int]:
    query = select(facts.c.campaign, func.count()).where(facts.c.campaign.is_not(None)).group_by(facts.c.campaign)
    return dict(sorted((name, count) for name, count in connection.execute(query)))


def list_imports(connection: Connection) -> list[Import]:
    sizes = (
        select(calls.c.import_id, func.count().label("size"), func.min(calls.c.key).label("first"))
        .group_by(calls.c.import_id)
        .subquery()
    )
    query = (
        select(imports.c.import_id, imports.c.imported_at, sizes.c.size, calls.c.body, calls.c.key)
        .join_from(imports, sizes, sizes.c.import_id == imports.c.import_id)
        .join(calls, calls.c.key == sizes.c.first)
        .order_by(imports.c.import_id.desc())
    )
    return [
        Import(import_id, moment.replace(tzinfo=UTC), size, decode_body(body).source, key)
        for import_id, moment, size, body, key in connection.execute(query).all()
    ]
