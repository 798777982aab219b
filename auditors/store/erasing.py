"""Removes calls for good: the rows in one transaction, then whatever they left in the files."""

from collections.abc import Iterable

from sqlalchemy import delete

from auditors.coaching.findings import group_of
from auditors.errors import StoreError
from auditors.store import history, roster, tombstones
from auditors.store.database import Database, Write, in_batches, parsed_settings
from auditors.store.rows import find_identities, remove_records
from auditors.store.schema import audits, disputes, identities, reviews


def remove_calls(write: Write, keys: Iterable[int]) -> int:
    """Erase calls, so that they stay out of later imports too. Follow it with `wipe_remains`, once it is committed."""
    keys, digests = sorted(set(keys)), []
    for some in in_batches(keys):
        found = find_identities(write.connection, identities.c.key.in_(some))
        tombstones.bury(write, found)
        digests += [identity.id_digest for identity in found.values()]
    removed = take_out(write, keys)
    roster.forget_calls(write, digests)
    return removed


def take_out(write: Write, keys: list[int]) -> int:
    """Remove calls with their reviews, disputes, audits and earlier versions."""
    history.forget_calls(write, keys)
    removed = remove_records(write, keys)
    if removed:
        for some in in_batches(keys):
            for table in (reviews, disputes, audits):
                write.connection.execute(delete(table).where(table.c.key.in_(some)))
        history.drop_empty_imports(write)
        write.note_removal()
    return removed


def clear_caches(database: Database) -> None:
    """Drop the text that this process may still hold."""
    group_of.cache_clear()
    parsed_settings.cache_clear()
    database.engine.clear_compiled_cache()  # a compiled statement keeps the values that it was first run with


class NotWiped(StoreError):
    """Text is gone from the tables, but may remain in the store's files."""


def wipe_remains(database: Database) -> None:
    """Wipe what any removal or stricter masking left behind, also one whose own wiping was cut short."""
    state = database.state()
    if state.scrubbed_at >= state.removed_at:
        return
    try:
        database.scrub()
    except StoreError as error:
        raise NotWiped(
            f"The tables are up to date, but old text may remain in the store's files until you erase or "
            f"regrade again. {error}"
        ) from None
    with database.writing() as write:
        write.set_state(scrubbed_at=max(write.state.scrubbed_at, state.removed_at))
