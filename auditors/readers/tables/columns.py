"""Which column holds what: by the user's choice, by header, then by content."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from auditors.errors import InputError
from auditors.readers.fields.names import (
    DETAILS,
    DOUBTFUL_IDS,
    MAYBE_SPEAKER,
    SPEAKER,
    TURN_KIND,
    TURN_ORDER,
    TURN_STAMP,
    TURN_TEXT,
    WHOLE_TRANSCRIPT,
    Names,
    detail_keys,
)
from auditors.readers.fields.values import Record, as_text, folded_key
from auditors.readers.json.parsing import looks_like_json
from auditors.readers.json.turns import exchange_keys, turn_keys
from auditors.readers.options import Columns
from auditors.readers.speakers.roles import is_speaker_label, role_of
from auditors.readers.transcripts.dialogue import is_dialogue

HEADER_ROWS = 30  # how far down a header is looked for

_TEXT = Names(WHOLE_TRANSCRIPT, TURN_TEXT)
_KNOWN = Names(_TEXT, SPEAKER, MAYBE_SPEAKER, TURN_STAMP, *DETAILS.values())
_TURN_CALL_ID = Names(DETAILS["call_id"], "conversation dialogue dialog file filename")
_NAMED_SPEAKER = Names("name person from channel party side character direction")


class Layout(Struct, frozen=True):
    """A table's columns by their part, each under its header."""

    header: tuple[str, ...]
    text: str | None
    speakers: tuple[str, ...]  # columns that say who spoke: with any, a row is a turn
    exchange: tuple[str, ...]  # or a column of speech for each side
    details: dict[str, tuple[str, ...]]
    stamp: str | None = None
    order: str | None = None
    kind: str | None = None  # tells speech from tool calls
    decimal_mark: str = "."

    @property
    def by_turn(self) -> bool:
        return bool(self.speakers or self.exchange)

    @property
    def has_speech(self) -> bool:
        return self.text is not None or len(self.exchange) > 1

    def columns(self) -> Columns:
        """The choices that give this layout."""
        chosen = {name: keys[0] for name, keys in self.details.items() if name in Columns.__struct_fields__ and keys}
        if start := chosen.get("started_at") or next(iter(self.details.get("day", ())), self.stamp):
            chosen["started_at"] = start
        return Columns(text=self.text, speaker=next(iter(self.speakers), None), **chosen)


def header_score(cells: list[Any], columns: Columns) -> int:
    """How many cells of a row are names that we know or that the user gave."""
    names = tuple(cell.strip() for cell in cells if isinstance(cell, str) and 0 < len(cell) < 60)
    chosen = {folded_key(name) for name in structs.astuple(columns) if name}
    known = {*_KNOWN.among(names), *(name for name in names if folded_key(name) in chosen), *exchange_keys(names)}
    # A row of speech may hold "agent" or "user", but not the name of a column of speech beside it.
    telling = [name for name in known if not is_speaker_label(name) or folded_key(name) == "speaker"]
    is_prose = any(name.endswith((".", "?", "!")) for name in known)
    return len(known) if telling and not is_prose else 0


def header_names(cells: list[Any], width: int) -> tuple[str, ...]:
    """A distinct name for each column."""
    names: dict[str, None] = {}
    for number, cell in enumerate([*cells, *[""] * (width - len(cells))], 1):
        name = as_text(cell).strip()
        names[name if name and name not in names else f"column {number}"] = None
    return tuple(names)


def find_layout(header: tuple[str, ...], sample: list[Record], columns: Columns) -> Layout:
    """The layout of a table that opens with these rows. Its `text` is None where that is unclear."""
    chosen = {
        name: _chosen(header, name, value) for name, value in structs.asdict(columns).items() if value is not None
    }
    cells = {name: [value for row in sample if (value := row.get(name)) not in (None, "")] for name in header}
    whole = [name for name in header if _holds_calls(cells[name])]
    named = [name for name in _TEXT.among(header) if _holds_words(cells[name]) or not cells[name]]
    named.sort(key=lambda name: not cells[name])
    texts = chosen.pop("text", None) or [name for name in named if name in whole] or named or whole
    speakers = chosen.pop("speaker", None)
    if speakers is None:
        speakers = () if texts and texts[0] in whole else _speaker_columns(header, cells, texts[:1])
    if not texts and speakers:
        prose = [name for name in header if name not in speakers and _holds_sentences(cells[name])]
        texts = prose if len(prose) == 1 else []
    exchange = () if texts else tuple(name for name in turn_keys(header).exchange if _holds_sentences(cells[name]))
    text = next(iter(texts), None)
    free = tuple(name for name in header if name != text and name not in (*speakers, *exchange))
    details = dict(detail_keys(free))
    if not (speakers or len(exchange) > 1):
        if "started_at" in chosen and chosen["started_at"] != details.get("day", ())[:1]:
            details.pop("day", None)
        elif "started_at" in chosen:
            del chosen["started_at"]
        return Layout(header, text=text, speakers=(), exchange=(), details=details | chosen)

    stamp = next(iter(chosen.pop("started_at", ()) or TURN_STAMP.among(free)), None)
    of_the_call = {name for name in free if _repeats(cells[name]) or len(cells[name]) < len(sample) * 0.8}
    ids = _TURN_CALL_ID.among(free)
    details["call_id"] = tuple(name for name in ids if folded_key(name) not in DOUBTFUL_IDS or name in of_the_call)[:1]
    if not details["call_id"]:
        details["call_id"] = _unnamed_id(free, cells, details)
    details["started_at"] = tuple(name for name in details.get("started_at", ()) if name != stamp)
    for detail in ("started_at", "ended_at", "duration"):  # one that changes from turn to turn is not the call's
        details[detail] = tuple(name for name in details.get(detail, ()) if name in of_the_call)
    order, kind = (next(iter(names.among(free)), None) for names in (TURN_ORDER, TURN_KIND))
    details |= chosen
    return Layout(header, text, speakers, exchange=exchange, details=details, stamp=stamp, order=order, kind=kind)


def _chosen(header: tuple[str, ...], field: str, name: str) -> tuple[str, ...]:
    found = tuple(column for column in header if column == name) or Names(folded_key(name)).among(header)
    if name and not found:
        raise InputError(f"there is no column {name!r} to take the {field.replace('_', ' ')} from")
    return found if name else ()


def _speaker_columns(header: tuple[str, ...], cells: dict[str, list[Any]], texts: Sequence[str]) -> tuple[str, ...]:
    keys = turn_keys(header)
    by_content = [name for name in header if name not in texts and _holds_speakers(cells[name])]
    named = [*keys.speaker, *keys.flags]
    with_roles = [name for name in (*named, *by_content) if _holds_roles(cells[name])]
    few_names = [
        name
        for name in _NAMED_SPEAKER.among(header)
        if len(set(map(as_text, cells[name]))) > 1
        and (_repeats(cells[name]) or len(cells[name]) < 4)
        and not any(text in WHOLE_TRANSCRIPT for text in texts)
    ]
    return tuple(with_roles or named or by_content or few_names)[:1]


def _unnamed_id(
    free: tuple[str, ...], cells: dict[str, list[Any]], details: dict[str, tuple[str, ...]]
) -> tuple[str, ...]:
    """A column under another name that is plainly an id, or else an unexplained first one whose values come in runs."""
    taken = {name for names in details.values() for name in names}
    for name in free:
        is_id = folded_key(name).endswith(("id", "ref", "key", "number", "no")) or name == free[0]
        values = list(map(as_text, cells[name]))
        runs = sum(map(str.__ne__, values, values[1:])) + 1
        if is_id and name not in taken and _repeats(values) and runs == len(set(values)):
            return () if name in TURN_STAMP or name in TURN_ORDER else (name,)
    return ()


def _repeats(values: list[Any]) -> bool:
    return len(set(map(as_text, values))) < len(values) * 0.8 or len(values) == 1


def _holds_calls(values: list[Any]) -> bool:
    whole = sum(
        (isinstance(value, list) and isinstance(next(iter(value), None), dict))
        or (isinstance(value, str) and (is_dialogue(value) or (looks_like_json(value) and '"text"' in value)))
        for value in values[:10]
    )
    return whole * 2 >= len(values[:10]) > 0


def _holds_words(values: list[Any]) -> bool:
    """Not counts or ids, which a "Messages" or "Conversation" column may hold."""
    texts = list(map(as_text, values))
    is_id = (any(map(str.isdigit, text)) and " " not in text for text in texts)
    return any(isinstance(value, list | dict) for value in values) or not all(is_id)


def _holds_sentences(values: list[Any]) -> bool:
    return sum(as_text(value).count(" ") > 1 and not as_text(value)[0].isdigit() for value in values) * 3 > len(values)


def _holds_roles(values: list[Any]) -> bool:
    return bool({"agent", "callee"} & {role_of(as_text(value)[:100]) for value in values})


def _holds_speakers(values: list[Any]) -> bool:
    labels = [as_text(value).strip() for value in values]
    known = [label for label in labels if 1 < len(label) < 25 and label[0].isalpha() and is_speaker_label(label)]
    sides = {role_of(label) or label for label in known}
    return len(known) >= len(labels) * 0.4 and len(sides) > 1 and (len(known) >= len(labels) * 0.8 or "agent" in sides)
