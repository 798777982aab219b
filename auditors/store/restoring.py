"""A restore, with an account of what it did to the calls that were meant to be gone."""

from typing import NamedTuple

from sqlalchemy import select

from auditors.running.batch import Progress
from auditors.store.custody import Custody, FilePath
from auditors.store.schema import tombstones


class Restored(NamedTuple):
    calls: int
    expired: int  # those of them that the retention period erased at once
    brought_back: list[int] | None  # the keys of erased calls. None for another store's backup, where nobody can tell.


def restore_backup(store: Custody, path: FilePath, progress: Progress | None = None) -> Restored:
    """Replace the store's contents by a backup's, and apply the retention period to them."""
    database = store.database
    salt = database.state().salt
    with database.reading() as connection:
        erased = set(database.numbers_from(connection, select(tombstones.c.key)))
    calls = store.restore(path, progress)
    expired = store.apply_retention()
    back = sorted(erased.intersection(store.select().tolist())) if database.state().salt == salt else None
    return Restored(calls, expired, back)
