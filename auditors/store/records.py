"""A call in the form that the store keeps. Records are made in the workers, and hold only masked text."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from hashlib import scrypt
from itertools import repeat
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from auditors.call import Call, Masked, Sides, Speaker, Turn
from auditors.card import Card
from auditors.grader import grader_for
from auditors.grader.figures import check_results
from auditors.grader.shares import agents_of, main_agent
from auditors.readers.identity import Identity, identify
from auditors.settings import Settings
from auditors.store.database import State, storable
from auditors.store.packing import LAYOUT_ID, in_utc, pack, pack_shares
from auditors.store.phones import phones_of
from auditors.text.bare_words import indexed_words
from auditors.text.field_names import field_key, field_value
from auditors.text.masking import mask_name

_SPEAKERS: dict[str, Speaker] = {"a": "agent", "c": "callee", "u": "unknown"}
_LETTERS = {speaker: letter for letter, speaker in _SPEAKERS.items()}


class Body(Struct, kw_only=True, omit_defaults=True, gc=False):
    """The stored JSON, with the sides as they arrived. A new field with a default needs no migration."""

    call_id: str
    source: str
    sides: Sides
    started_at: datetime | None = None
    agent: str | None = None
    version: str | None = None
    duration_seconds: float | None = None
    outcome: str | None = None
    post_summary: str | None = None
    fields: Mapping[str, str] = {}
    recording_url: str | None = None
    speakers: Annotated[str, Meta(pattern="^[acu]*$")]  # a letter for each turn
    texts: list[str]
    names: list[str | None] = []  # this and the next: one for each turn, or none at all
    at_seconds: list[float | None] = []
    masked: tuple[Masked, ...] = ()  # the texts cannot tell what each "#" hides

    def speech(self) -> str:
        return " ".join(filter(None, self.texts))

    def indexed_words(self) -> str:
        return indexed_words([*self.texts, self.post_summary] if self.post_summary else self.texts)


decode_body = msgspec.json.Decoder(Body).decode

# The fields that a card, a body and a call all hold under one name.
_SHARED = [name for name in Body.__struct_fields__ if name not in ("speakers", "texts", "names", "at_seconds")]


class Kept(Struct, kw_only=True, gc=False):
    """All that a call's grades can be made again from. It is also how an earlier version is kept, for undoing."""

    identity: Identity
    body: bytes
    campaign: str | None
    phones: bytes | None = None
    swaps: int = 0
    key: int = 0
    import_id: int = 0
    generation: int = 0

    def as_call(self) -> Call:
        """The masked call, with the user's edits applied."""
        body = decode_body(self.body)
        speakers = map(_SPEAKERS.__getitem__, body.speakers)
        turns = tuple(map(Turn, speakers, body.texts, body.names or repeat(None), body.at_seconds or repeat(None)))
        body.sides = "chosen" if self.swaps else body.sides
        call = Call(turns, campaign=self.campaign, **{name: getattr(body, name) for name in _SHARED})
        return call.swapped() if self.swaps % 2 else call


class Record(Kept, kw_only=True, array_like=True, gc=False):
    """A call's columns in `schema.identities`, `schema.calls` and `schema.facts`."""

    call_id: str
    started_at: str | None
    agent: str | None
    version: str | None
    outcome: str | None
    sides: str
    not_graded: str | None
    machine_politeness: str | None
    machine_apology: str | None
    machine_conduct: str | None
    check_results: str | None
    rules: str
    layout: int
    numbers: bytes
    findings: bytes
    fields: str | None = None
    shares: bytes | None = None
    # These are not stored, and only an arriving record has them.
    words: str = ""  # for the search index
    slow_digest: bytes | None = None


def after_swaps(speakers: str, swaps: int) -> str:
    """A body's letters, once agent and callee have been exchanged so many times."""
    return speakers.translate(str.maketrans("ac", "ca")) if swaps % 2 else speakers


def as_kept(record: Record) -> Kept:
    return Kept(**{name: getattr(record, name) for name in Kept.__struct_fields__})


def new_records(state: State, calls: Sequence[Call]) -> list[Record]:
    """Grade calls as they were read. Their digests are yet to be keyed, as the key goes to no worker."""
    calls = [_with_storable_campaign(call) for call in calls]
    records = []
    for call, card in zip(calls, grader_for(state.read_settings()).grade_many(calls), strict=True):
        body = _body_of(card)
        record = _record(identify(call), body, card)
        record.words, record.slow_digest = body.indexed_words(), slow_digest_of(call.call_id, state)
        record.phones = phones_of(call, card)
        records.append(record)
    return records


def regraded(settings: Settings, records: Sequence[Kept], calls: Sequence[Call] = ()) -> list[Record]:
    """Stored records masked and graded again, from their own calls or from these amended ones."""
    cards = grader_for(settings).grade_many(calls or map(Kept.as_call, records))
    again = []
    for old, card in zip(records, cards, strict=True):
        new = _record(old.identity, _body_of(card, old), card)
        new.swaps, new.key, new.import_id, new.generation = old.swaps, old.key, old.import_id, old.generation
        new.phones = old.phones
        again.append(new)
    return again


def slow_digest_of(call_id: str, state: State) -> bytes | None:
    """What format 1 kept of an id that it masked, in a store that has such calls."""
    if not state.slow_digests or mask_name(call_id) == call_id:
        return None
    return scrypt(call_id.encode(errors="replace"), salt=state.salt, n=64, r=8, p=1, dklen=10)


def _record(identity: Identity, body: Body, card: Card) -> Record:
    numbers, findings = pack(card)
    agents = agents_of(card)
    main = main_agent(card, agents)
    return Record(
        identity=structs.replace(identity, length=len(body.speech())),
        call_id=storable(body.call_id),
        started_at=body.started_at.isoformat() if body.started_at else None,
        body=msgspec.json.encode(body),
        campaign=_name(card.campaign),
        agent=_name(main),
        version=_name(card.version),
        outcome=_name(card.outcome),
        sides=card.sides,
        not_graded=card.not_graded,
        machine_politeness=card.politeness.verdict,
        machine_apology=card.apology.verdict,
        machine_conduct=card.conduct.verdict,
        check_results=check_results(card),
        rules=card.rules_version,
        layout=LAYOUT_ID,
        numbers=numbers,
        findings=findings,
        fields=_fields(card),
        shares=pack_shares(card, agents, main),
    )


def _with_storable_campaign(call: Call) -> Call:
    """The campaign decides the profile, so the call is graded under the name that will be stored."""
    return structs.replace(call, campaign=storable(call.campaign)) if call.campaign and "\0" in call.campaign else call


def _name(text: str | None) -> str | None:
    return storable(text) if text else None


def _fields(card: Card) -> str | None:
    """The details to group calls by. Masked values are of no use for that, and are left out."""
    fields = {
        field_key(header): field_value(value)
        for header, value in card.fields.items()
        if "##" not in value and value != "#"
    }
    fields.pop("", None)
    return msgspec.json.encode(fields).decode() if fields else None


def _unless_empty(values: list[Any]) -> list[Any]:
    return [] if values.count(None) == len(values) else values


def _body_of(card: Card, stored: Kept | None = None) -> Body:
    body = Body(
        speakers="".join([_LETTERS[turn.speaker] for turn in card.turns]),
        texts=[turn.text for turn in card.turns],
        names=_unless_empty([turn.name for turn in card.turns]),
        at_seconds=_unless_empty([turn.at_seconds for turn in card.turns]),
        **{name: getattr(card, name) for name in _SHARED},
    )
    body.started_at, body.masked = body.started_at and in_utc(body.started_at), tuple(body.masked)
    if stored and stored.swaps:
        body.sides = decode_body(stored.body).sides
        body.speakers = after_swaps(body.speakers, stored.swaps)
    return body
