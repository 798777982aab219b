"""Erasing calls, keeping them for a set time, backing them up, and the log of who did so."""

import logging
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import Select, select

from auditors.errors import StoreError
from auditors.labels import counted
from auditors.running.batch import Progress
from auditors.store import activity, backups, coaching_notes, edits, erasing, roster
from auditors.store.activity import Action, Activity
from auditors.store.database import Write, start_of_retention
from auditors.store.lookups import Keys, Lookups, as_key, campaign_query, stored_names
from auditors.store.schema import calls, imports

FilePath: TypeAlias = str | os.PathLike[str]

LONGEST_RETENTION = 36_500


class Custody(Lookups):
    """The methods of `Store` that a privacy officer asks about."""

    def erase(self, keys: Iterable[int]) -> int:
        """Remove the calls and their reviews, and wipe their text from the store's files. Returns how many."""
        if keys := list(map(as_key, keys)):
            self.database.check()
        with self.database.writing() as write:
            if not (erased := _erase(write, keys)):
                write.abandon()
        self._wipe()
        return erased

    def delete_campaign(self, name: str) -> int:
        """Erase a campaign's calls, and the settings that are its alone."""
        self.database.check()
        with self.database.writing() as write:
            erased = _erase(write, self.database.numbers_from(write.connection, campaign_query(str(name))))
            edits.move_settings(write, stored_names(name), None)
        self._wipe()
        return erased

    def retention_days(self) -> int | None:
        """How long calls are kept. None means until someone erases them."""
        return self.database.state().retention_days

    def past_retention(self, days: int) -> Keys:
        """The calls that such a period would erase today. One without a date is as old as its import."""
        return self._keys_from(_older_than(start_of_retention(_valid(days))))

    def set_retention(self, days: int | None) -> int:
        """Erase the calls that are older than this, now and every day. Returns how many went now."""
        with self.database.writing() as write:
            write.set_state(retention_days=days if days is None else _valid(days), retention_applied_on=None)
            activity.record(write, "changed settings", f"retention {counted(days, 'day') if days else 'off'}")
        return self.apply_retention()

    def apply_retention(self) -> int:
        """Erase what has passed the period, unless that was done today. Opening a store does this."""
        today, state = datetime.now(UTC).date(), self.database.state()
        if state.retention_days is None or state.retention_applied_on == today:
            return 0
        self.database.check()
        with self.database.writing() as write, activity.acting_as("the retention period"):
            oldest = write.state.oldest_kept()
            erased = _erase(write, self.database.numbers_from(write.connection, _older_than(oldest))) if oldest else 0
            coaching_notes.expire_notes(write)
            roster.expire_unmatched(write)
            write.set_state(retention_applied_on=today)
        try:
            self._wipe()
        except erasing.NotWiped as error:  # it must not keep the store from opening
            logging.getLogger(__name__).warning("%s", error)
        return erased

    def backup(self, path: FilePath, progress: Progress | None = None) -> int:
        """Copy the whole store to one private file, while it is in use. Returns the number of calls."""
        count = backups.back_up(self.database, Path(path), progress)
        self.record("backed up", counted(count))
        return count

    def restore(self, path: FilePath, progress: Progress | None = None) -> int:
        """Replace the calls, reviews and settings by a backup's, erased calls included. Returns the number of calls."""
        restored = backups.restore(self.database, Path(path), progress)
        self._wipe()
        return restored

    def record(self, action: Action, detail: str) -> None:
        """Add to the activity log. The detail must hold nothing that an erasure would have to take away."""
        with self.database.writing() as write:
            activity.record(write, action, detail)
            write.keep_generation()

    def activity(self, most: int | None = None) -> list[Activity]:
        """The log, newest first."""
        with self.database.reading() as connection:
            return activity.read(connection, most)

    def _wipe(self) -> None:
        self._frames = None
        erasing.clear_caches(self.database)
        erasing.wipe_remains(self.database)


def _erase(write: Write, keys: Iterable[int]) -> int:
    if erased := erasing.remove_calls(write, keys):
        activity.record(write, "erased", counted(erased))
    return erased


def _valid(days: int) -> int:
    if isinstance(days, bool) or not isinstance(days, int) or not 1 <= days <= LONGEST_RETENTION:
        raise StoreError(f"A retention period is a whole number of days, from 1 to {LONGEST_RETENTION:,}.")
    return days


def _older_than(oldest: datetime) -> Select[Any]:
    old_imports = select(imports.c.import_id).where(imports.c.imported_at < oldest)
    undated = calls.c.started_at.is_(None) & calls.c.import_id.in_(old_imports)
    return select(calls.c.key).where((calls.c.started_at < oldest.date().isoformat()) | undated)
