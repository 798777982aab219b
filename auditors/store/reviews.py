"""What people made of the machine's verdicts. Reviews are only ever added, and a call's newest one counts."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple, get_args

from msgspec import Struct, structs
from sqlalchemy import Connection, delete, exists, insert, select, true, update

from auditors.card import ApologyVerdict, Card, ConductVerdict, PolitenessVerdict, SignalKind
from auditors.errors import StoreError
from auditors.grader import grader_for
from auditors.store.database import Write, storable
from auditors.store.rows import read_record
from auditors.store.schema import disputes, facts, reviews
from auditors.text.masking import mask

_LONGEST_NOTE = 20_000
_LISTS = ("dismissed", "flags_seen")

# The key of each dispute that no review has followed.
OPEN_DISPUTES = select(disputes.c.key).where(
    ~exists().where(reviews.c.key == disputes.c.key, reviews.c.generation > disputes.c.generation)
)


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
    conduct: ConductVerdict | None = None
    machine_conduct: ConductVerdict | None = None
    dismissed: tuple[SignalKind, ...] = ()
    # The card's signals, and "failed_check", as the reviewer saw them. None if cards showed no conduct then.
    flags_seen: tuple[str, ...] | None = None

    @property
    def overridden(self) -> bool:
        return any((self.politeness, self.apology, self.conduct, self.dismissed))

    def verdict(self, auditor: str) -> str | None:
        """The reviewer's verdict, whether or not it is the machine's."""
        verdict: str | None = getattr(self, auditor) or getattr(self, f"machine_{auditor}")
        return verdict

    def changes_in(self, card: Card) -> dict[str, tuple[str | None, str | None]]:
        """By auditor, the verdict that the reviewer saw and the card's, where the two differ."""
        auditors = ("politeness", "apology") if self.flags_seen is None else ("politeness", "apology", "conduct")
        verdicts = {name: (getattr(self, f"machine_{name}"), getattr(card, name).verdict) for name in auditors}
        return {name: (then, now) for name, (then, now) in verdicts.items() if then != now}


class Seen(NamedTuple):
    """What a reviewer had before them: the card, the review that counted, and how many open disputes."""

    card: Card
    review: Review | None
    disputes: int = 0

    def is_as(self, other: "Seen") -> bool:
        """Whether a review of the one would mean the same of the other."""
        return self[1:] == other[1:] and _findings(self.card) == _findings(other.card)


class Overtaken(StoreError):
    """A call's verdicts or its review changed while a reviewer was looking at it."""


def add_review(
    write: Write,
    key: int,
    politeness: PolitenessVerdict | None,
    apology: ApologyVerdict | None,
    conduct: ConductVerdict | None,
    dismissed: Iterable[SignalKind],
    note: str,
    reviewer: str | None,
    seen: Seen | None,
) -> Review:
    for verdict, choices in ((politeness, PolitenessVerdict), (apology, ApologyVerdict), (conduct, ConductVerdict)):
        if verdict is not None and verdict not in get_args(choices):
            raise StoreError(f"That verdict must be one of {', '.join(get_args(choices))}.")
    mistaken = {dismissed} if isinstance(dismissed, str) else set(dismissed)
    if not mistaken.issubset(get_args(SignalKind)):
        raise StoreError(f"A dismissed signal must be one of {', '.join(get_args(SignalKind))}.")
    note = masked_note(note)
    card = grader_for(write.state.read_settings()).grade(read_record(write.connection, key).as_call())
    if seen:
        _refuse_unseen_review(write, key, seen)
        if _findings(card) != _findings(seen.card):
            raise Overtaken("This call was graded differently a moment ago.")
        if len(write.connection.scalars(OPEN_DISPUTES.where(disputes.c.key == key)).all()) > seen.disputes:
            raise Overtaken("This call was disputed a moment ago.")
    review = Review(
        key,
        None if politeness == card.politeness.verdict else politeness,
        None if apology == card.apology.verdict else apology,
        card.politeness.verdict,
        card.apology.verdict,
        note,
        storable(reviewer) if reviewer else None,
        datetime.now(UTC),
        None if conduct == card.conduct.verdict else conduct,
        card.conduct.verdict,
        tuple(kind for kind in card.conduct.signal_kinds if kind in mistaken),
        _flags(card),
    )
    if card.not_graded and any((review.politeness, review.apology, review.conduct)):
        raise StoreError("This call could not be graded, so it has no verdict to override.")
    row = structs.asdict(review)
    row |= {name: " ".join(row[name]) for name in _LISTS}
    write.connection.execute(insert(reviews).values(generation=write.state.generation), row)
    mark_changed(write, key)
    return review


def withdraw_reviews(write: Write, key: int, seen: Seen | None) -> None:
    if seen:
        _refuse_unseen_review(write, key, seen)
    write.connection.execute(delete(reviews).where(reviews.c.key == key))
    mark_changed(write, key)


def read_reviews(connection: Connection, key: int | None = None) -> list[Review]:
    """One call's reviews, or all of them, oldest first."""
    columns = [reviews.c[field] for field in Review.__struct_fields__]
    query = select(*columns).where(true() if key is None else reviews.c.key == key).order_by(reviews.c.generation)
    return [_review(row._asdict()) for row in connection.execute(query).all()]


def newest_review(connection: Connection, key: int) -> Review | None:
    return next(reversed(read_reviews(connection, key)), None)


def masked_note(note: str) -> str:
    if len(note) > _LONGEST_NOTE:
        raise StoreError(f"A note can hold at most {_LONGEST_NOTE:,} characters.")
    return storable(mask(note.strip()))


def _refuse_unseen_review(write: Write, key: int, seen: Seen) -> None:
    """Asked within the write, since two people can save in the same instant."""
    if newest_review(write.connection, key) != seen.review:
        raise Overtaken("This call's review changed a moment ago.")


def _flags(card: Card) -> tuple[str, ...]:
    failed = [] if all(check.passed for check in card.conduct.checks) else ["failed_check"]
    return (*card.conduct.signal_kinds, *failed)


def _findings(card: Card) -> tuple[str | None, ...]:
    """All that a review vouches for."""
    return (card.politeness.verdict, card.apology.verdict, card.conduct.verdict, *_flags(card))


def _review(row: dict[str, Any]) -> Review:
    lists: dict[str, Any] = {name: tuple(listed.split()) for name in _LISTS if (listed := row.pop(name)) is not None}
    return Review(**row | lists)


def mark_changed(write: Write, key: int) -> None:
    write.connection.execute(update(facts).where(facts.c.key == key).values(generation=write.state.generation))
