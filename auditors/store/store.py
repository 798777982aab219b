"""The store as its users see it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from platformdirs import user_data_path

from auditors.call import Call
from auditors.card import ApologyVerdict, Card, ConductVerdict, PolitenessVerdict, SignalKind
from auditors.errors import StoreError
from auditors.grader import grader_for
from auditors.running.batch import Progress, Work
from auditors.settings import Settings
from auditors.store import activity, backups, edits, erasing, regrading, reviews, roster, rows
from auditors.store.audits import Audits
from auditors.store.coaching_notes import Notebook
from auditors.store.custody import Custody, FilePath
from auditors.store.database import Database, in_batches, read_state
from auditors.store.disputes import Disputes
from auditors.store.intake import Intake, Saved
from auditors.store.lookups import as_key
from auditors.store.postgres import PostgresDatabase
from auditors.store.records import new_records
from auditors.store.reviews import Review, Seen
from auditors.store.sqlite import SqliteDatabase
from auditors.store.staffing import Staffing

if TYPE_CHECKING:
    import pandas as pd

APP_NAME = "call-conduct"

# It also matches a mistyped URL, whose password must not become the name of a folder.
_URL = re.compile(r"\s*([a-z][\w+]+://|postgres[\w+]*:)", re.IGNORECASE)


class Store(Custody, Staffing, Audits, Disputes, Notebook):
    """Graded calls and their reviews. Threads can share one; processes each open their own.

    A stored call is known by its key, an integer that no other call of the store will ever have.
    """

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.location = database.location  # without any password

    @classmethod
    def open(cls, location: FilePath | None = None) -> Self:
        """Open or create the store at a folder or PostgreSQL URL; else AUDITORS_STORE; else the user's data folder."""
        location = location or os.environ.get("AUDITORS_STORE") or user_data_path(APP_NAME, appauthor=False)
        database: Database
        if _URL.match(os.fspath(location)):
            database = PostgresDatabase(os.fspath(location).strip())
        else:
            database = SqliteDatabase.in_folder(Path(location).expanduser().absolute())
        try:
            if database.prepare():
                with suppress(StoreError):  # the regrade that is now due tries again, and says what is wrong
                    erasing.wipe_remains(database)
            store = cls(database)
            store.apply_retention()
        except BaseException:
            database.close()
            raise
        return store

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def generation(self) -> int:
        """A number that grows with every write by any process: the key for caches."""
        return self.database.state().generation

    def count(self) -> int:
        with self.database.reading() as connection:
            return backups.count_calls(connection)

    def check_key(self) -> None:
        """Raises OtherKey if calls cannot be added, because the key of the stored ones is not at hand."""
        if (state := self.database.state()).key_fingerprint:
            state.key()

    def use_new_key(self) -> None:
        """Go on with the key at hand, or make one. Calls stored under another are not recognised from now on."""
        with self.database.writing() as write:
            write.adopt_key()

    # Calls

    def save(self, call: Call) -> Saved:
        """Grade and store one call, as it was read."""
        intake = Intake(self.database)
        return intake.admit(new_records(intake.state, [call]))[0]

    def card(self, key: int) -> Card:
        """The machine's card under today's rules. Raises NoSuchCall."""
        with self.database.reading() as connection:
            settings = read_state(connection).read_settings()
            (call,) = roster.as_shown(connection, [rows.read_record(connection, as_key(key))])
        return grader_for(settings).grade(call)

    def cards(self, keys: Iterable[int] | None = None) -> Iterator[Card]:
        """The cards one by one, in the order of `keys` or else of arrival. Erased calls are left out."""
        return grader_for(self.settings()).grade_many(call for _, call in self.calls(keys))

    def cards_by_key(self, keys: Iterable[int]) -> dict[int, Card]:
        calls = dict(self.calls(keys))
        return dict(zip(calls, grader_for(self.settings()).grade_many(calls.values()), strict=True))

    def calls(self, keys: Iterable[int] | None = None) -> Iterator[tuple[int, Call]]:
        """Like `cards`, but each key with its masked call, not yet graded."""
        for some in in_batches(map(as_key, self.select() if keys is None else keys)):
            with self.database.reading() as connection:
                records = rows.read_records(connection, some)
                calls = roster.as_shown(connection, records)
            yield from zip([record.key for record in records], calls, strict=True)

    # Reviews

    def review(
        self,
        key: int,
        *,
        politeness: PolitenessVerdict | None = None,
        apology: ApologyVerdict | None = None,
        conduct: ConductVerdict | None = None,
        dismissed: Iterable[SignalKind] = (),
        note: str = "",
        reviewer: str | None = None,
        seen: Seen | None = None,
    ) -> Review:
        """Agree with a call's verdicts, or override any, and dismiss mistaken kinds of signal. The note is masked.

        Raises Overtaken if the call's verdicts or its review are no longer those `seen`.
        """
        grader_for(self.settings())  # compiled now, so that other writers need not wait for it
        with self.database.writing() as write:
            return reviews.add_review(write, as_key(key), politeness, apology, conduct, dismissed, note, reviewer, seen)

    def review_of(self, key: int) -> Review | None:
        """The review that counts."""
        with self.database.reading() as connection:
            return reviews.newest_review(connection, as_key(key))

    def review_history(self, key: int) -> list[Review]:
        """Newest first."""
        with self.database.reading() as connection:
            return reviews.read_reviews(connection, as_key(key))[::-1]

    def reviews(self) -> list[Review]:
        """The review that counts, for each call that has one."""
        with self.database.reading() as connection:
            return list({review.key: review for review in reviews.read_reviews(connection)}.values())

    def withdraw_reviews(self, key: int, *, seen: Seen | None = None) -> None:
        """Make a call unreviewed again. Raises Overtaken if its review is no longer the one `seen`."""
        with self.database.writing() as write:
            reviews.withdraw_reviews(write, as_key(key), seen)

    # Changes

    def swap(self, keys: Iterable[int], *, jobs: int | None = None, progress: Progress | None = None) -> int:
        """Exchange agent and callee, and grade the calls again. Returns how many."""
        chosen = set(map(as_key, keys))
        with self.database.writing() as write:
            swapped = edits.swap_sides(write, sorted(chosen))
        regrading.regrade_stale(self.database, Work(jobs, progress=progress), chosen)
        return swapped

    def settings(self) -> Settings:
        return Settings.from_toml(self.database.state().settings)

    def save_settings(self, settings: Settings) -> None:
        """The calls that the change can affect are stale until `regrade` has run."""
        grader_for(settings)  # settings that cannot grade must never be stored
        with self.database.writing() as write:
            write.state.refuse_newer_rules()
            activity.record_settings(write, settings)
            write.set_state(settings=settings.to_toml())

    def stale_count(self) -> int:
        """How many calls were graded under other rules or settings than today's."""
        return len(regrading.stale_keys(self.database, self.settings()))

    def rename_campaign(self, old: str, new: str) -> int:
        """Its settings follow it. An `old` of "" names the calls that have none. Returns how many moved."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "a campaign renamed")
            return edits.rename_campaign(write, old, new)

    def merge_campaigns(self, sources: Iterable[str], into: str) -> int:
        """Returns the number of calls moved. Those that come under other settings are stale afterwards."""
        with self.database.writing() as write:
            activity.record(write, "changed settings", "campaigns merged")
            return edits.merge_campaigns(write, [sources] if isinstance(sources, str) else list(sources), into)


def regrade(
    store: Store, *, jobs: int | None = None, scheduler: str | None = None, progress: Progress | None = None
) -> int:
    """Mask and grade the stale calls again, and return how many. If it is stopped, running it again finishes it."""
    return regrading.regrade_stale(store.database, Work(jobs, scheduler, progress))


def preview_regrade(
    store: Store,
    settings: Settings,
    *,
    keys: Iterable[int] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> "pd.DataFrame":
    """The calls whose figures would change under other settings, with the main ones before and after."""
    import pandas as pd  # slow to load, and importing can do without it

    only = None if keys is None else set(map(as_key, keys))
    changes = regrading.changes_under(store.database, settings, Work(jobs, scheduler, progress), only)
    return pd.DataFrame(changes, columns=regrading.PREVIEW_COLUMNS)
