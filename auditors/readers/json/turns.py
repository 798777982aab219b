"""Turns held as objects with ordinary keys, which covers most platforms' lists as well as home-made ones."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Line
from auditors.readers.fields.caches import memo
from auditors.readers.fields.names import (
    DETAILS,
    DOUBTFUL_IDS,
    MAYBE_SPEAKER,
    SPEAKER,
    SPEAKER_NAME,
    TURN_KIND,
    TURN_OFFSET,
    TURN_STAMP,
    TURN_TEXT,
    WHOLE_TRANSCRIPT,
    Names,
)
from auditors.readers.fields.stamps import stamp_under
from auditors.readers.fields.times import seconds
from auditors.readers.fields.values import Record, as_text, first, folded_key
from auditors.readers.speakers.roles import is_speaker_label, own_name, role_of
from auditors.readers.speech import spoken
from auditors.readers.transcripts.captions import is_captions, read_captions
from auditors.readers.transcripts.dialogue import dialogue_lines, is_dialogue
from auditors.readers.transcripts.lines import is_name, split_label

_AGENT_FLAGS = Names("isagent isbot isassistant fromagent")
_FLAGS = Names(_AGENT_FLAGS, "iscustomer isuser fromcustomer inbound incoming")
_PUBLIC = Names("public ispublic ispublished visibletocustomer")
_PRIVACY = Names(
    _PUBLIC, "|is+private|internal|note|whisper privatenote internalnote visibility type parttype messagetype kind"
)
_NOTE_KINDS = Names("|private|internal+note|comment private internal whisper agents agentsonly activity noteandreopen")
_ROLE_KEYS = Names("from party side type messagetype label")  # may give the role of a speaker who is named
_SPEECH_SUFFIXES = (
    *("message", "response", "reply", "text", "said", "says", "input", "output", "utterance", "query", "speech"),
    *("transcript", "transcription", "turn", "spoke"),
)
_TEXT_PARTS = (
    None,
    "text",
    "input_text",
    "output_text",
    "audio",
    "input_audio",
    "output_audio",
    "audio_content",
    "word",
)
_BARE_ROLES = ("user", "assistant", "agent", "agent-action", "robot")


class TurnKeys(Struct, frozen=True):
    """Where records with one set of keys keep the parts of a turn."""

    text: tuple[str, ...]
    speaker: tuple[str, ...]
    maybe_speaker: tuple[str, ...]
    flags: tuple[str, ...]
    stamp: tuple[str, ...]
    offset: tuple[str, ...]
    name: tuple[str, ...]
    privacy: tuple[str, ...]
    exchange: tuple[str, ...]  # keys that name the speaker themselves, as in {"user": "Hi", "bot": "Hello"}


@memo
def turn_keys(keys: tuple[str, ...]) -> TurnKeys:
    """Sort out a record's keys, or a table's headers."""
    return TurnKeys(
        text=TURN_TEXT.among(keys),
        speaker=SPEAKER.among(keys),
        maybe_speaker=MAYBE_SPEAKER.among(keys),
        flags=_FLAGS.among(keys),
        stamp=TURN_STAMP.among(keys),
        offset=TURN_OFFSET.among(keys),
        name=SPEAKER_NAME.among(keys),
        privacy=_PRIVACY.among(keys),
        exchange=exchange_keys(keys),
    )


def exchange_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    """The keys that name a side."""
    return tuple(key for key in keys if _side_named(key))


def _side_named(key: str) -> str | None:
    """The speaker in a key such as "user", "agent_response" or "Customer said"."""
    name = folded_key(key)
    name = next((name.removesuffix(suffix) for suffix in _SPEECH_SUFFIXES if name.endswith(suffix)), name)
    is_side = name == "caller" or (name not in ("model", "contact", "service") and role_of(name) in ("agent", "callee"))
    return name if is_side and name.isalpha() else None


def lines_of(transcript: Any) -> list[Line]:
    """The speech in a transcript, be it one string or a list of turns."""
    if isinstance(transcript, str):
        limits.check_call_length(len(transcript))
        return read_captions(transcript).lines if is_captions(transcript) else dialogue_lines(transcript)
    if not isinstance(transcript, list):
        return []
    limits.check_turn_count(len(transcript))
    if all(isinstance(item, str) for item in transcript):
        return dialogue_lines("\n".join(transcript))
    lines = []
    for number, item in enumerate(transcript, 1):
        if isinstance(item, dict):
            lines += turn_lines(item)
        elif isinstance(item, str):
            lines.append(Line(*split_label(item)))
        elif _is_pair(item):
            lines.append(Line(_label(item[0]), item[1]))
        elif item is not None:
            raise InputError(f"turn {number} is not a speaker with a text")
    return lines


def first_speech(transcripts: Iterable[Any]) -> list[Line]:
    """The first of several copies that holds speech, preferring one that tells who spoke."""
    unlabelled: list[Line] = []
    for transcript in transcripts:
        lines = spoken([line for line in lines_of(transcript) if line.text.strip()])
        if any(line.label for line in lines):
            return lines
        unlabelled = unlabelled or lines
    return unlabelled


def turn_lines(record: Record) -> list[Line]:
    """The speech in one turn: none for a tool call, a note or an interim result, two lines for an exchange."""
    keys = turn_keys(tuple(record))
    stamp = _stamp(record, keys)
    if _is_named_speech(record):
        return [Line(label, text) for label, text in record.items()]
    if not keys.text:
        said = ((key, _speech(record[key])) for key in keys.exchange)
        # In {"user": "assistant"}, a turn that lacks its text, the value is the speaker.
        return [Line(_side_named(key), text, stamp) for key, text in said if text and text not in _BARE_ROLES]
    if is_tool_step(record) or _is_interim(record) or (keys.privacy and is_private(record)):
        return []
    contents = [record[key] for key in keys.text if record[key] is not None]
    if not contents:
        return []
    label = _speaker(record, keys)
    if role_of(label) not in ("agent", "callee") and role_of(_label(record.get("type"))) == "silent":
        return []
    text = next(filter(None, map(_speech, contents)), "")
    if label == "system" and record.get("speaker") == "system":
        label = "System"  # a speaker's label, where "role" would mark a prompt
    if label is None and (split := split_label(text))[0] and is_speaker_label(split[0]):
        label, text = split
    at = seconds(stamp_under(keys.offset[0], record[keys.offset[0]])) if keys.offset else None
    name = _name(record, keys, label) if keys.name else None
    return [Line(label, text, stamp, record.get("interrupted") is True, name, at)]


def _stamp(record: Record, keys: TurnKeys) -> Any:
    """A turn's own stamp, else that of its first word."""
    for key in keys.stamp:
        if record[key] not in (None, ""):
            return stamp_under(key, record[key])
    words = record.get("words") or record.get("elements")
    return first(words, "start start_time startTime ts") if words else None


def _name(record: Record, keys: TurnKeys, label: str | None) -> str | None:
    """The speaker's own name, where it stands beside a role. On the callee's turn, "agent" is someone else."""
    if "name" in keys.name and record.get("speaker") in ("agent", "callee", "unknown") and _label(record["name"]):
        return _label(record["name"])  # in our own format, any name will do
    for key in keys.name:
        given = record[key]
        name = _label(first(given, "name display_name displayName") if isinstance(given, dict) else given)
        is_theirs = role_of(label) == "agent" or not key.lower().startswith(("agent", "assistant"))
        if name != label and is_theirs and own_name(name):
            return own_name(name)
    return None


def is_private(record: Record) -> bool:
    """Whether a message or a table's row is marked as a note that the customer never saw."""
    keys = turn_keys(tuple(record))
    for key in keys.privacy:
        mark = as_text(record[key]).lower()
        if key in TURN_KIND or folded_key(key) in ("visibility", "parttype"):
            # An "internal" speaker is the agent, and most comments are public.
            if mark in _NOTE_KINDS and mark != "comment" and (mark != "internal" or key not in TURN_KIND):
                return True
        elif mark in (("false", "0", "no") if key in _PUBLIC else ("true", "1", "yes")):
            return "internal" not in key.lower() or role_of(_speaker(record, keys)) == "agent"
    return False


def is_tool_step(record: Record) -> bool:
    """Whether a record is a call to a tool, or its reply."""
    kind = record.get("type")
    return (
        isinstance(kind, str)
        and kind.removeprefix("response.").startswith(("tool", "function"))
        and role_of(kind) == "silent"
    )


def is_turn(item: Any) -> bool:
    """Whether something met outside any transcript is one turn, and not a call or a wrapper."""
    if not isinstance(item, dict):
        return False
    keys = turn_keys(tuple(item))
    if not keys.text:
        return "role" in item and ("tool_calls" in item or "toolCalls" in item)
    name, said = keys.text[0], item[keys.text[0]]
    has_role = any(
        role_of(_label_under(key, item)) in ("agent", "callee")
        for key in keys.speaker + keys.maybe_speaker
        if key != "agent"
    )
    if not (keys.speaker or (name not in WHOLE_TRANSCRIPT and (has_role or keys.flags))):
        return False
    if isinstance(said, list):
        return name in ("words", "elements") or not any(
            isinstance(part, dict) and turn_keys(tuple(part)).speaker for part in said[:3]
        )
    if isinstance(said, dict):
        return has_role
    # A prompt may quote a dialogue, but a record with a "role" and "content" is a message all the same.
    is_message = "role" in item and name not in WHOLE_TRANSCRIPT
    return is_message or not (isinstance(said, str) and said.count(":") > 1 and is_dialogue(said))


def is_turn_list(value: Any, *, named: bool) -> bool:
    """Whether a value is a list of turns. Under a `named` key such as "transcript", they need name no speaker."""
    if not isinstance(value, list):
        return False
    for item in value[:50]:
        if is_turn(item) or (_is_pair(item) and (named or is_speaker_label(item[0]))):
            return True
        if named and isinstance(item, dict) and _is_named_speech(item):
            return True
        if named and isinstance(item, dict) and not is_tool_step(item):
            has_id = any(folded_key(key) not in DOUBTFUL_IDS for key in DETAILS["call_id"].among(tuple(item)))
            if has_id or any(is_turn_list(inner, named=False) for key, inner in item.items() if key != "words"):
                return False
            keys = turn_keys(tuple(item))
            said = [item[key] for key in keys.text or keys.exchange]
            if said and isinstance(said[0], str):
                return not is_dialogue(said[0])
    return False


def _is_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and all(isinstance(part, str) for part in item)


def _is_named_speech(record: Record) -> bool:
    """Whether a turn is as bare as {"Ida": "Hello"}."""
    if len(record) != 1:
        return False
    ((key, said),) = record.items()
    return (
        isinstance(said, str) and key[:1].isupper() and is_name(key) and key not in TURN_TEXT and not _side_named(key)
    )


def _is_interim(record: Record) -> bool:
    return (
        False in (record.get("is_final"), record.get("isFinal"), record.get("final"))
        or True in (record.get("IsPartial"), record.get("is_partial"))
        or record.get("transcriptType") == "partial"
    )


def _speaker(record: Record, keys: TurnKeys) -> str | None:
    """The first label that states a role, else the first that tells speakers apart."""
    labels = [label for key in keys.speaker if (label := _label(record[key]))]
    if labels and role_of(labels[0]):
        return labels[0]
    others = [(key, label) for key in keys.maybe_speaker if (label := _label_under(key, record))]
    for label in (*labels, *(label for key, label in others if key != "agent" and (key in _ROLE_KEYS or not labels))):
        if role_of(label) in ("agent", "callee") or (not labels and role_of(label) == "silent"):
            return label
    for key in keys.flags:
        if (flag := as_text(record[key]).lower()) in ("true", "false", "1", "0", "yes", "no"):
            return "agent" if (flag in ("true", "1", "yes")) == (key in _AGENT_FLAGS) else "callee"
    if keys.speaker:
        return next(iter(labels), None) or next((label for key, label in others if "channel" in key.lower()), None)
    return next((label for key, label in others if key not in TURN_KIND), None)


def _label_under(key: str, record: Record) -> str | None:
    label = _label(record[key])
    return _side_named(label) if label and key in TURN_KIND and role_of(label) != "silent" else label


def _label(value: Any) -> str | None:
    if isinstance(value, dict):
        value = first(value, "role type name display_name displayName label id")
    return as_text(value).strip()[: limits.LABEL_CHARACTERS] or None


def _speech(content: Any) -> str:
    """The words in a message's content, which may be a list of parts with tool calls and images among them."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join([_mark(part) or f" {_speech(part)}".rstrip() for part in content]).lstrip()
    if isinstance(content, dict):
        if content.get("type") not in _TEXT_PARTS:
            return ""
        keys = ("text", "transcript", "content", "parts", "value", "punctuated_word", "word")
        return next(filter(None, (_speech(content.get(key)) for key in keys)), "")
    return as_text(content)


def _mark(part: Any) -> str:
    """The punctuation that a recogniser lists between its words."""
    is_mark = isinstance(part, dict) and part.get("type") in ("punct", "punctuation")
    return as_text(first(part, "value text content word")).strip() if is_mark else ""
