"""What people made of the machine's verdicts. Reviews are only ever added, and a call's newest one counts."""

from datetime import UTC, datetime
from typing import get_args

from msgspec import Struct, structs
from sqlalchemy import Connection, delete, insert, select, true, update

from auditors.card import ApologyVerdict, PolitenessVerdict
from auditors.errors import StoreError
from auditors.grader import grader_for
from auditors.store.database import Write, storable
from auditors.store.rows import read_record
from auditors.store.schema import facts, reviews
from auditors.text.masking import mask

_LONGEST_NOTE = 20_000


class Review(Struct, frozen=True, gc=False):
    """One person's look at one call."""

    key: int
    politeness: PolitenessVerdict | None  # the reviewer's verdict, where it is not the machine's
    apology: ApologyVerdict | None
    machine_politeness: PolitenessVerdict  # as the reviewer saw it
    machine_apology: ApologyVerdict | None
    note: str
    reviewer: str | None
    reviewed_at: datetime

    @property
    def overridden(self) -> bool:
        return self.politeness is not None or self.apology is not None


def add_review(
    write: Write,
    key: int,
    politeness: PolitenessVerdict | None,
    apology: ApologyVerdict | None,
    note: str,
    reviewer: str | None,
) -> Review:
    for verdict, choices in ((politeness, get_args(PolitenessVerdict)), (apology, get_args(ApologyVerdict))):
        if verdict is not None and verdict not in choices:
            raise StoreError(f"That verdict must be one of {', '.join(choices)}.")
    if len(note) > _LONGEST_NOTE:
        raise StoreError(f"A note can hold at most {_LONGEST_NOTE:,} characters.")
    card = grader_for(write.state.read_settings()).grade(read_record(write.connection, key).as_call())
    review = Review(
        key,
        None if politeness == card.politeness.verdict else politeness,
        None if apology == card.apology.verdict else apology,
        card.politeness.verdict,
        card.apology.verdict,
        storable(mask(note.strip())),
        storable(reviewer) if reviewer else None,
        datetime.now(UTC),
    )
    if review.overridden and card.not_graded:
        raise StoreError("This call could not be graded, so it has no verdict to override.")
    row = structs.asdict(review) | {"reviewed_at": review.reviewed_at.replace(tzinfo=None)}
    write.connection.execute(insert(reviews).values(generation=write.state.generation), row)
    _mark_changed(write, key)
    return review


def withdraw_reviews(write: Write, key: int) -> None:
    write.connection.execute(delete(reviews).where(reviews.c.key == key))
    _mark_changed(write, key)


def read_reviews(connection: Connection, key: int | None = None) -> list[Review]:
    """One call's reviews, or all of them, oldest first."""
    columns = [reviews.c[field] for field in Review.__struct_fields__]
    query = select(*columns).where(true() if key is None else reviews.c.key == key).order_by(reviews.c.generation)
    found = [Review(*row) for row in connection.execute(query).all()]
    return [structs.replace(review, reviewed_at=review.reviewed_at.replace(tzinfo=UTC)) for review in found]


def _mark_changed(write: Write, key: int) -> None:
    write.connection.execute(update(facts).where(facts.c.key == key).values(generation=write.state.generation))
