"""The plain input, exported cards, and any other JSON with ordinary key names."""

from typing import Any, get_args

from auditors.call import Sides
from auditors.errors import InputError
from auditors.readers.dialogue import is_dialogue, read_dialogue
from auditors.readers.draft import Draft, Line
from auditors.readers.names import DOUBTFUL_IDS, TURN_LISTS, TURN_TEXT, WHOLE_TRANSCRIPT, describe, keys_among
from auditors.readers.turns import first_speech, is_turn_list, lines_of, turn_lines
from auditors.readers.values import Record, plain_key

_PLAIN_TURN_KEYS = frozenset({"speaker", "text", "index"})


def listed_call(record: Record) -> Draft | None:
    """The call in a record that keeps a list of turns under a usual name."""
    lists = [record[key] for key in keys_among(tuple(record), TURN_LISTS) if is_turn_list(record[key], named=True)]
    if not lists:
        return None
    draft = describe(record)
    draft.verbatim = _is_plain(lists[0])
    draft.lines = lines_of(lists[0]) if draft.verbatim else first_speech([*lists, *_strings(record)])
    if _is_card(record):
        draft.source = record.get("source")
        draft.sides = next((sides for sides in get_args(Sides) if sides == record.get("sides")), None)
    return draft


def written_call(record: Record) -> Draft | None:
    """The call in a record whose transcript is text, or is empty."""
    names = keys_among(tuple(record), WHOLE_TRANSCRIPT)
    texts = _strings(record)
    draft = describe(record)
    if texts:
        draft.lines = first_speech(texts)
        if isinstance(texts[0], str):
            draft.fill_from(read_dialogue(texts[0][:2000])[0])
        return draft
    names = tuple(name for name in names if plain_key(name) not in ("conversations", "transcripts") or draft.call_id)
    if not names:
        return None
    value = record[names[0]]
    if (
        isinstance(value, list)
        and value
        and not all(isinstance(item, dict) and item.keys() & _PLAIN_TURN_KEYS for item in value)
    ):
        raise InputError("the transcript's turns have no speaker and text")
    if not isinstance(value, list | str | None):
        raise InputError("the transcript is neither text nor a list of turns")
    draft.verbatim = isinstance(value, list)
    if _is_card(record):
        draft.source = record.get("source")
    return draft


def loose_turn(record: Record) -> Draft:
    """One turn of a log that has a turn to each line or item."""
    draft = describe({key: value for key, value in record.items() if plain_key(key) not in _OF_THE_TURN})
    draft.lines = turn_lines(record)
    draft.loose = True
    return draft


_OF_THE_TURN = DOUBTFUL_IDS | {
    *("timestamp", "time", "start", "starttime", "createdat", "endtime", "status", "result"),
    *("duration", "durationms", "durationseconds"),
}


def any_speech(record: Record) -> list[Line]:
    """Whatever speech a record keeps under a usual name."""
    lists = (record[key] for key in keys_among(tuple(record), TURN_LISTS))
    return first_speech([*(turns for turns in lists if is_turn_list(turns, named=True)), *_strings(record)])


def _strings(record: Record) -> list[Any]:
    """Transcripts that are text. Under a name as loose as "text", only a dialogue counts."""
    keys = tuple(record)
    named = [record[key] for key in keys_among(keys, WHOLE_TRANSCRIPT)]
    loose = [record[key] for key in keys_among(keys, TURN_TEXT)]
    return [
        *(value for value in named if value and (isinstance(value, str) or _is_strings(value))),
        *(value for value in loose if isinstance(value, str) and value not in named and is_dialogue(value)),
    ]


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_plain(turns: list[Any]) -> bool:
    return all(isinstance(turn, dict) and turn.keys() <= _PLAIN_TURN_KEYS for turn in turns)


def _is_card(record: Record) -> bool:
    return "politeness" in record and "turns" in record
