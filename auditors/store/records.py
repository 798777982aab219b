"""A call in the form that the store keeps. Records are made in the workers, and hold only masked text."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from auditors.call import Call, Sides, Speaker, Turn
from auditors.card import Card
from auditors.grader import grader_for
from auditors.settings import Settings
from auditors.store import identity
from auditors.store.database import storable
from auditors.store.packing import in_utc, pack
from auditors.store.stamps import Stamps
from auditors.store.words import indexed_words, spoken_words

# What a later event of the same call may add.
DETAILS = ("started_at", "agent", "version", "duration_seconds", "outcome", "post_summary")

_SPEAKERS: dict[str, Speaker] = {"a": "agent", "c": "callee", "u": "unknown"}


class Body(Struct, array_like=True, gc=False):
    """The stored JSON. It is apart from `Call`, which is free to change between releases."""

    call_id: str
    source: str
    sides: Sides
    started_at: datetime | None
    agent: str | None
    version: str | None
    duration_seconds: float | None
    outcome: str | None
    post_summary: str | None
    speakers: Annotated[str, Meta(pattern="^[acu]*$")]  # the initial of each turn's speaker
    texts: list[str]

    def indexed_words(self) -> str:
        return indexed_words([*self.texts, self.post_summary] if self.post_summary else self.texts)

    def as_call(self, campaign: str | None, swaps: int) -> Call:
        """The call with the user's edits applied."""
        call = Call(
            tuple(map(Turn, map(_SPEAKERS.__getitem__, self.speakers), self.texts)),
            self.call_id,
            self.source,
            campaign,
            self.started_at,
            self.agent,
            self.version,
            self.duration_seconds,
            self.outcome,
            self.post_summary,
            "chosen" if swaps else self.sides,
        )
        return call.swapped() if swaps % 2 else call


decode_body = msgspec.json.Decoder(Body).decode


class Record(Struct, array_like=True, gc=False):
    """The columns of `schema.calls` and `schema.facts`, and the words for the search index."""

    identity: bytes
    former: bytes | None
    call_id: str
    masked_id: bytes | None
    length: int
    details: int
    body: bytes
    campaign: str | None
    agent: str | None
    version: str | None
    outcome: str | None
    rules: str
    numbers: bytes
    findings: bytes
    words: str
    swaps: int = 0
    key: int = 0
    import_id: int = 0

    @property
    def is_stub(self) -> bool:
        return self.identity == identity.stub_of(self.identity)


class Recorder:
    """Grades calls into records, under one store's settings."""

    def __init__(self, settings: Settings, salt: bytes) -> None:
        self._grader = grader_for(settings)
        self._stamps = Stamps(settings)
        self._salt = salt

    def records(self, calls: Iterable[Call]) -> list[Record]:
        """`calls` are as they were read, before masking."""
        calls = [
            structs.replace(call, campaign=storable(call.campaign)) if call.campaign and "\0" in call.campaign else call
            for call in calls
        ]
        return list(map(self._new_record, calls, self._grader.grade_many(calls)))

    def _new_record(self, call: Call, card: Card) -> Record:
        body = _body_of(card)
        words = spoken_words(body.texts)
        former = identity.stub_of(identity.digest_of(call.stub_id, self._salt)) if call.stub_id else None
        masked_id = None if card.call_id == call.call_id else identity.plain_digest_of(card.call_id)
        return self._record(identity.identity_of(call, words, self._salt), former, masked_id, len(words), body, card)

    def revised(self, record: Record, body: Body, swaps: int) -> Record:
        """The same call with other details or sides."""
        card = self._grader.grade(body.as_call(record.campaign, swaps))
        revised = self._record(record.identity, record.former, record.masked_id, record.length, body, card)
        return structs.replace(revised, swaps=swaps, key=record.key, import_id=record.import_id)

    def _record(
        self, whose: bytes, former: bytes | None, masked_id: bytes | None, length: int, body: Body, card: Card
    ) -> Record:
        numbers, findings = pack(card)
        return Record(
            identity=whose,
            former=former,
            call_id=storable(body.call_id),
            masked_id=masked_id,
            length=length,
            details=sum([1 << bit for bit, name in enumerate(DETAILS) if getattr(body, name) is not None]),
            body=msgspec.json.encode(body),
            campaign=card.campaign or None,
            agent=_name(card.agent),
            version=_name(card.version),
            outcome=_name(card.outcome),
            rules=self._stamps[card.campaign or None],
            numbers=numbers,
            findings=findings,
            words=body.indexed_words(),
        )


def _name(text: str | None) -> str | None:
    return storable(text) if text else None


def _body_of(card: Card) -> Body:
    return Body(
        card.call_id,
        card.source,
        card.sides,
        card.started_at and in_utc(card.started_at),
        card.agent,
        card.version,
        card.duration_seconds,
        card.outcome,
        card.post_summary,
        "".join([turn.speaker[0] for turn in card.turns]),
        [turn.text for turn in card.turns],
    )
