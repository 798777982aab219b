"""An agent's objections to the verdicts on their calls. A dispute is open until the call's next review."""

from datetime import UTC, datetime
from typing import Literal, get_args

from msgspec import Struct
from sqlalchemy import Connection, insert, select

from auditors.errors import StoreError
from auditors.grader import grader_for
from auditors.store.database import storable
from auditors.store.lookups import Lookups, as_key
from auditors.store.reviews import OPEN_DISPUTES, Review, mark_changed, masked_note, newest_review, read_reviews
from auditors.store.rows import read_record
from auditors.store.schema import disputes, reviews

Auditor = Literal["conduct", "politeness", "apology"]


class Dispute(Struct, frozen=True):
    key: int
    auditor: Auditor
    verdict: str  # the one that counted at the time
    reason: str
    by: str | None
    disputed_at: datetime
    answer: Review | None  # the last review before any further dispute of this verdict; None while it is open

    @property
    def settled_as(self) -> str | None:
        """The verdict that the reviewer gave."""
        return self.answer.verdict(self.auditor) if self.answer else None

    @property
    def outcome(self) -> Literal["open", "changed", "kept"]:
        if self.answer is None:
            return "open"
        return "kept" if self.settled_as == self.verdict else "changed"


class Disputes(Lookups):
    """The methods of `Store` for disputes."""

    def dispute(self, key: int, auditor: Auditor, reason: str, *, by: str | None = None) -> Dispute:
        """Send a call to the review queue, with an objection to one of its verdicts. The reason is masked."""
        if auditor not in get_args(Auditor):
            raise StoreError(f"A dispute is about one of the verdicts: {', '.join(get_args(Auditor))}.")
        if not (note := masked_note(reason)):
            raise StoreError("Say why the verdict is wrong, so that a reviewer knows what to look for.")
        key = as_key(key)
        grader_for(self.database.state().read_settings())  # compiled now, so that other writers need not wait for it
        with self.database.writing() as write:
            card = grader_for(write.state.read_settings()).grade(read_record(write.connection, key).as_call())
            review = newest_review(write.connection, key)
            verdict = getattr(review, auditor, None) or getattr(card, auditor).verdict
            if card.not_graded or verdict is None:
                raise StoreError("This call has no such verdict to dispute.")
            if write.connection.scalar(OPEN_DISPUTES.where(disputes.c.key == key, disputes.c.auditor == auditor)):
                raise StoreError("That verdict is disputed already, and waits for a reviewer.")
            row = {"key": key, "auditor": auditor, "verdict": verdict, "note": note, "person": by and storable(by)}
            now = datetime.now(UTC)
            write.connection.execute(insert(disputes).values(generation=write.state.generation, disputed_at=now), row)
            mark_changed(write, key)
            return _read_disputes(write.connection, key)[0]

    def disputes_of(self, key: int) -> list[Dispute]:
        """Newest first."""
        with self.database.reading() as connection:
            return _read_disputes(connection, as_key(key))


def _read_disputes(connection: Connection, key: int) -> list[Dispute]:
    moments = connection.scalars(select(reviews.c.generation).where(reviews.c.key == key).order_by("generation")).all()
    history = list(zip(moments, read_reviews(connection, key), strict=True))
    found: list[Dispute] = []
    renewed: dict[str, int] = {}  # by auditor, the generation of the next dispute of its verdict
    for row in connection.execute(select(disputes).where(disputes.c.key == key).order_by(disputes.c.generation.desc())):
        until = renewed.get(row.auditor, float("inf"))
        answer = next((review for at, review in reversed(history) if row.generation < at < until), None)
        renewed[row.auditor] = row.generation
        found.append(Dispute(key, row.auditor, row.verdict, row.note, row.person, row.disputed_at, answer))
    return found
