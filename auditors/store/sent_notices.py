"""What was announced to whom. A sender claims a subject before it sends, so that no other process sends it too."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from auditors.store.database import Database, in_batches
from auditors.store.schema import calls, imports, notices

REMEMBERED = timedelta(weeks=8)  # by then a change has left both of the periods that are compared
CLAIM_HOLDS = timedelta(minutes=10)  # far longer than any send, so an older claim is that of a process that died


class Attempt(NamedTuple):
    at: datetime
    problem: str | None


class NoticeLedger:
    """One audience's notices, as of one moment."""

    def __init__(self, database: Database, audience: str, now: datetime) -> None:
        self._database, self._now = database, now.astimezone(UTC)
        self._audience = digest(database, audience)
        self._own = notices.c.audience == self._audience

    def claim(self, due: Callable[[set[str]], set[str]]) -> set[str]:
        """Take the subjects that are `due`, given those that were sent or are being sent. Follow it with `settle`."""
        taken = select(notices.c.subject).where(self._own, self._holding())
        with self._database.reading() as connection:  # as a rule nothing is due, and no writer need wait
            if not due(set(connection.scalars(taken))):
                return set()
        with self._database.writing() as write:
            write.keep_generation()
            write.connection.execute(delete(notices).where(notices.c.at < self._now - REMEMBERED))
            claimed = due(set(write.connection.scalars(taken)))
            for some in in_batches(claimed):
                write.connection.execute(delete(notices).where(self._own, notices.c.subject.in_(some)))
                rows = [(self._audience, subject, self._now, False, None) for subject in some]
                self._database.insert_rows(write.connection, notices, rows)
        return claimed

    def settle(self, subjects: Iterable[str], problem: str | None) -> None:
        """Mark claimed subjects as sent or, given a problem, as free to be tried again."""
        with self._database.writing() as write:
            write.keep_generation()
            for some in in_batches(subjects):
                claimed = update(notices).where(self._own, notices.c.subject.in_(some))
                write.connection.execute(claimed.values(sent=problem is None, problem=problem))

    def last_attempt(self) -> Attempt | None:
        settled = self._own & (notices.c.sent | notices.c.problem.is_not(None))
        latest = select(notices.c.at, notices.c.problem).where(settled).order_by(notices.c.at.desc(), notices.c.sent)
        with self._database.reading() as connection:
            row = connection.execute(latest.limit(1)).first()
        return Attempt(row.at, row.problem) if row else None

    def _holding(self) -> ColumnElement[bool]:
        being_sent = notices.c.problem.is_(None) & (notices.c.at >= self._now - CLAIM_HOLDS)
        return (notices.c.at >= self._now - REMEMBERED) & (notices.c.sent | being_sent)


def digest(database: Database, text: str) -> str:
    """What stands in the table for a text, so that no name outlasts the erasure of its calls."""
    return blake2b(text.encode(errors="replace"), key=database.state().salt, digest_size=12).hexdigest()


def imported_without_a_past(database: Database, since: datetime, now: datetime) -> list[int]:
    """The keys of the calls imported since then that have no date, or one that is still to come."""
    recent = select(imports.c.import_id).where(imports.c.imported_at >= since)
    is_to_come = calls.c.started_at > now.astimezone(UTC).replace(tzinfo=None).isoformat()
    ageless = calls.c.started_at.is_(None) | is_to_come
    with database.reading() as connection:
        return database.numbers_from(connection, select(calls.c.key).where(calls.c.import_id.in_(recent), ageless))
