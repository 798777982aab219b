"""Finds stored calls by their id, words, campaign or import."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct
from sqlalchemy import Connection, func, select

from auditors.readers.identity import digest_of_id
from auditors.store.database import Database, in_batches, read_state, storable
from auditors.store.records import decode_body, slow_digest_of
from auditors.store.schema import calls, facts, identities, imports
from auditors.text.bare_words import phrases_of
from auditors.text.masking import mask_name


class Import(Struct, frozen=True, gc=False):
    """The calls that came in together and are still stored."""

    import_id: int
    imported_at: datetime
    calls: int
    source: str  # the file of its first call
    first_key: int


def keys_with_ids(connection: Connection, call_ids: Iterable[str]) -> list[int]:
    state = read_state(connection)
    keys: set[int] = set()
    for call_id in call_ids:
        keys.update(connection.scalars(select(calls.c.key).where(calls.c.call_id == storable(call_id))))
        if state.key_fingerprint and mask_name(call_id) != call_id:
            # Without the key this raises: to find nothing would pass for there being nothing to erase.
            digests = map(state.key().keyed, filter(None, (digest_of_id(call_id), slow_digest_of(call_id, state))))
            keys.update(connection.scalars(select(identities.c.key).where(identities.c.id_digest.in_(list(digests)))))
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
