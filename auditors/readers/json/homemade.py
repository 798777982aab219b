"""Our own format, exported cards, and any other JSON with ordinary key names."""

from contextlib import suppress
from typing import Any, get_args

import msgspec

from auditors.call import Masked, Sides, Speaker
from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Draft, Line
from auditors.readers.fields.names import (
    DOUBTFUL_IDS,
    TURN_LISTS,
    TURN_TEXT,
    USUAL_EXTRAS,
    WHOLE_TRANSCRIPT,
    Names,
    describe,
)
from auditors.readers.fields.values import Record, as_text, first, folded_key, records
from auditors.readers.json.own_format import TURN_KEYS
from auditors.readers.json.parsing import looks_like_json
from auditors.readers.json.turns import first_speech, is_tool_step, is_turn_list, lines_of, turn_keys, turn_lines
from auditors.readers.speakers.roles import is_system, own_name, role_of
from auditors.readers.transcripts.dialogue import is_dialogue, read_dialogue

_PROGRESS_KEYS = frozenset({"interrupted", "final", "is_final", "isFinal"})
_OF_THE_TURN = Names(
    *DOUBTFUL_IDS, "timestamp time start starttime createdat endtime status result duration+|ms|seconds"
)
_CASTS = Names("participants speakers parties roles speakerroles speakermap users")
_PERSON = Names("id name speaker label speakerid participantid channel")


def exported_card(record: Record) -> Draft | None:
    """The call on one of our own cards."""
    if "politeness" not in record or not isinstance(record.get("turns"), list):
        return None
    draft = describe(record)
    draft.lines, draft.verbatim, draft.source = lines_of(record["turns"]), True, record.get("source")
    draft.sides = next((sides for sides in get_args(Sides) if sides == record.get("sides")), None)
    with suppress(msgspec.ValidationError):
        draft.masked = msgspec.convert(record.get("masked"), tuple[Masked, ...])
    return draft


def listed_call(record: Record) -> Draft | None:
    """The call in a record that keeps a list of turns under a usual name."""
    lists = [record[key] for key in TURN_LISTS.among(tuple(record)) if is_turn_list(record[key], named=True)]
    if not lists:
        return None
    draft = describe(record, whole=True)
    draft.verbatim = _in_own_format(lists[0])
    draft.lines = lines_of(lists[0]) if draft.verbatim else first_speech([*lists, *_written_transcripts(record)])
    _give_roles(draft.lines, record)
    return draft


def written_call(record: Record) -> Draft | None:
    """The call in a record whose transcript is text, or is empty."""
    names = WHOLE_TRANSCRIPT.among(tuple(record))
    texts = _written_transcripts(record)
    draft = describe(record, whole=True)
    if texts:
        draft.lines = first_speech(texts)
        if isinstance(texts[0], str):
            draft.fill_from(read_dialogue(texts[0][:2000])[0])
        return draft
    names = tuple(name for name in names if folded_key(name) not in ("conversations", "transcripts") or draft.call_id)
    names = tuple(name for name in names if "transcript" in name.lower() or not isinstance(record[name], int))  # counts
    if not names:
        return None
    value = record[names[0]]
    if (
        isinstance(value, list)
        and value
        and not all(isinstance(item, dict) and (TURN_TEXT.among(tuple(item)) or is_tool_step(item)) for item in value)
    ):
        raise InputError("the transcript's turns have no speaker and text")
    if not isinstance(value, list | str | None) or (isinstance(value, str) and len(value.strip()) > 2):
        raise InputError("the transcript is neither text nor a list of turns")
    draft.verbatim = isinstance(value, list)
    return draft


def unlabelled_call(record: Record) -> Draft | None:
    """The call in a recogniser's barest output, such as {"text": "..."}."""
    text = record.get("text")
    if not isinstance(text, str) or text.count(" ") < 4:
        return None
    draft = describe(record)
    draft.lines = lines_of(text)
    return draft


def turns_in_columns(record: Record) -> list[Record]:
    """The turns of a record that has one list of speakers and another of what they said."""
    keys = turn_keys(tuple(record))
    names = (*keys.speaker[:1], *keys.text[:1])
    columns = [record[name] for name in names if isinstance(record[name], list)]
    if len(columns) < 2 or len(columns[0]) != len(columns[1]) or not _is_strings(columns[1]):
        return []
    return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]


def loose_turn(record: Record) -> Draft:
    """One turn of a log that has a turn to each line or item."""
    lines = turn_lines(record)
    # A tool call has a "call_id" too, which is not the call's.
    is_speech = any(role_of(line.label) != "silent" or is_system(line.label) for line in lines)
    draft = describe({key: value for key, value in record.items() if is_speech and key not in _OF_THE_TURN})
    draft.fields = {key: value for key, value in draft.fields.items() if key in USUAL_EXTRAS}  # the rest are the turn's
    draft.lines, draft.loose = lines, True
    return draft


def any_speech(record: Record) -> list[Line]:
    """Whatever speech a record keeps under a usual name."""
    held = [record[key] for key in TURN_LISTS.among(tuple(record))]
    lines = first_speech([*(turns for turns in held if is_turn_list(turns, named=True)), *_written_transcripts(record)])
    return lines or next(filter(None, (any_speech(inner) for inner in held if isinstance(inner, dict))), [])


def has_written_dialogue(record: Record) -> bool:
    """Whether a record's own transcript is text with speaker labels, beside which its lists are mere extracts."""
    texts = (record[key] for key in WHOLE_TRANSCRIPT.among(tuple(record)))
    return any(_is_prose(text) and is_dialogue(text) for text in texts)


def _give_roles(lines: list[Line], record: Record) -> None:
    """Add to each label the role and the name that the record's list of participants gives it."""
    roles: dict[str, str] = {}
    names: dict[str, str | None] = {}
    for cast in (record[key] for key in _CASTS.among(tuple(record))):
        for person in records(cast):
            role = as_text(first(person, "role type"))
            labels = [as_text(person[key]) for key in _PERSON.among(tuple(person))]
            roles |= dict.fromkeys(labels, role)
            names |= dict.fromkeys(labels, own_name(as_text(person.get("name"))[: limits.LABEL_CHARACTERS]))
        for key, value in cast.items() if isinstance(cast, dict) else ():
            said = as_text(first(value, "role name") or value)
            roles |= {said: key} if role_of(key) else {key: said}
    for line in lines:
        line.name = line.name or names.get(line.label or "")
        if line.label in roles and role_of(line.label) is None:
            line.label = f"{line.label} ({roles[line.label]})"


def _written_transcripts(record: Record) -> list[Any]:
    """Transcripts that are text. Under a name as loose as "text", only a dialogue counts."""
    keys = tuple(record)
    named = [record[key] for key in WHOLE_TRANSCRIPT.among(keys)]
    loose = [record[key] for key in TURN_TEXT.among(keys)]
    dialogues = [value for value in loose if isinstance(value, str) and value not in named and is_dialogue(value)]
    return [value for value in named if value and (_is_strings(value) or _is_prose(value))] + dialogues


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and not looks_like_json(value)


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _in_own_format(turns: list[Any]) -> bool:
    return all(
        isinstance(turn, dict)
        and (turn.keys() <= TURN_KEYS or turn.get("speaker") in get_args(Speaker))
        and _PROGRESS_KEYS.isdisjoint(turn)
        for turn in turns
    )
