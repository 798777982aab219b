"""The fast way through for JSON that is exactly our own format. Anything else gives None, and is read at length."""

from typing import Annotated

import msgspec

from auditors.call import Call, Speaker, Turn
from auditors.readers import limits
from auditors.readers.fields.extras import as_link, short_details
from auditors.readers.fields.times import LONGEST_DURATION, when
from auditors.readers.fields.values import as_detail, as_name
from auditors.readers.files.decoding import may_be_garbled, repair
from auditors.readers.options import ReadOptions
from auditors.readers.origin import Origin


class _OwnTurn(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    speaker: Speaker
    text: str
    name: Annotated[str, msgspec.Meta(max_length=limits.LABEL_CHARACTERS)] | None = None
    at_seconds: Annotated[float, msgspec.Meta(ge=0)] | None = None
    index: int | None = None


TURN_KEYS = frozenset(_OwnTurn.__struct_fields__)


class _OwnCall(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    transcript: list[_OwnTurn]
    call_id: str | None = None
    campaign: str | None = None
    started_at: str | float | None = None
    agent: str | None = None
    version: str | None = None
    duration_seconds: Annotated[float, msgspec.Meta(ge=0, lt=LONGEST_DURATION)] | None = None
    outcome: str | None = None
    post_summary: str | None = None
    fields: dict[str, str | int | float | bool | None] | None = None
    recording_url: str | None = None


_decode = msgspec.json.Decoder(_OwnCall).decode


def is_call(data: bytes) -> bool:
    """Whether a JSON value is one call in this format."""
    try:
        _decode(data)
    except (ValueError, RecursionError):
        return False
    return True


def read_call(data: bytes, origin: Origin, options: ReadOptions, position: int) -> Call | None:
    """The call in one JSON value, decoded straight into its turns."""
    # A value this short is within every limit. Turns that open with markup need a closer look.
    if len(data) > limits.TURN_CHARACTERS or options.agent_label or (b"<" in data and b'"<' in data):
        return None
    try:
        given = _decode(data)
    except (ValueError, RecursionError):
        return None
    started_at, stamps, problem = when(given.started_at, None, options)
    offsets = [turn.at_seconds for turn in given.transcript if turn.at_seconds is not None]
    if problem or offsets != sorted(offsets):
        return None
    turns = tuple(
        [
            Turn(turn.speaker, turn.text, as_name(turn.name) if turn.name else None, turn.at_seconds)
            for turn in given.transcript
        ]
    )
    unusual = "".join([turn.text for turn in turns if not turn.text.isascii()])
    if unusual and may_be_garbled(unusual):
        turns = tuple(msgspec.structs.replace(turn, text=repair(turn.text)) for turn in turns)
    call = Call(
        turns,
        call_id=as_detail(given.call_id) or origin.call_id(position),
        source=origin.name,
        campaign=options.campaign or as_detail(given.campaign) or origin.folder,
        started_at=started_at,
        agent=as_detail(given.agent),
        version=as_detail(given.version),
        duration_seconds=given.duration_seconds,
        outcome=as_detail(given.outcome),
        post_summary=as_detail(given.post_summary),
        fields=short_details(given.fields) if given.fields else {},
        recording_url=as_link(given.recording_url) if given.recording_url else None,
        stamps=stamps,
    )
    return call.swapped() if options.swap_sides else call
