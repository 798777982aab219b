"""Which column holds what: by the user's choice, by header, then by content."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from auditors.errors import InputError
from auditors.readers import limits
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
from auditors.readers.fields.times import is_dated
from auditors.readers.fields.values import Record, as_number, as_text, first_filled, folded_key, is_blank
from auditors.readers.json.parsing import looks_like_json
from auditors.readers.json.turns import exchange_keys, turn_keys
from auditors.readers.options import Columns
from auditors.readers.speakers.roles import is_speaker_label, role_of
from auditors.readers.transcripts.dialogue import is_dialogue
from auditors.text.masking import kind_of_header, mask_name

HEADER_ROWS = 30  # how far down a header is looked for

_TEXT = Names(WHOLE_TRANSCRIPT, TURN_TEXT)
_KNOWN = Names(_TEXT, SPEAKER, MAYBE_SPEAKER, TURN_STAMP, *DETAILS.values())
_TURN_CALL_ID = Names(DETAILS["call_id"], "conversation dialogue dialog file filename")
_NAMED_SPEAKER = Names("name person from channel party side character direction")
_SPEAKER_NAME = Names("speaker|participant|sender|author|display|user+name speaker participant sender author who name")
_MANY_CALLS = Names("team|queue|site|region|department|branch|office|location|group|brand|country+|name|id")
_ID_ENDINGS = ("id", "ref", "reference", "key", "number", "no", "ticket", "case")
_CODE = re.compile(r"(?=.*\d)[\w#-]+")
_NO_TEXT = (
    "no column was recognised as the transcript; name it (--column text=HEADER), "
    "and the speaker's if a row is one turn (--column speaker=HEADER)"
)
_NO_ID = "no column was recognised as the call id, which says whose rows these are; name it (--column call_id=HEADER)"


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
    name: str | None = None  # the speaker's own, beside a role
    person: str | None = None  # in place of an id: a phone number or the like, which a later call may share
    in_runs: bool = False  # nothing but other people's rows parts a person's calls
    fields: tuple[str, ...] = ()
    question: str = ""  # what the user must say before the table can be read
    guessed: bool = False  # a column's content decided, or nothing tells the calls apart
    decimal_mark: str = "."

    @property
    def by_turn(self) -> bool:
        return bool(self.speakers or self.exchange)

    @property
    def key(self) -> str | None:
        """The column that brings a call's rows together."""
        return next(iter(self.details.get("call_id", ())), self.person)

    def counts_days(self, stamp: Any) -> bool:
        """Whether a stamp is a spreadsheet's count of days, and not an offset."""
        days = 0 if stamp is None else as_number(stamp) or 0
        return 40_000 < days < 60_000 and days % 1 > 0 and (self.stamp or "") in DETAILS["started_at"]

    def columns(self) -> Columns:
        """The choices that give this layout."""
        chosen = {name: keys[0] for name, keys in self.details.items() if name in Columns.__struct_fields__ and keys}
        chosen["started_at"] = chosen.get("started_at") or next(iter(self.details.get("day", ())), self.stamp or "")
        chosen["call_id"] = self.key or ""
        named = {name: header for name, header in chosen.items() if header}
        return Columns(text=self.text, speaker=next(iter(self.speakers), None), **named)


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
    """The layout of a table that opens with these rows. What it leaves unclear is its `question`."""
    chosen = chosen_columns(header, columns)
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
    if "started_at" in chosen and chosen["started_at"] == details.get("day", ())[:1]:
        del chosen["started_at"]  # a column of times may go with it
    elif "started_at" in chosen:
        details.pop("day", None)
    if speakers or len(exchange) > 1:
        layout = _of_turns(Layout(header, text, speakers, exchange, details), free, sample, chosen)
    else:
        layout = Layout(header, text, (), (), details | chosen)
    if layout.key and kind_of_header(layout.key):  # as a field, it is masked whatever its spelling
        layout = structs.replace(layout, details=layout.details | {"call_id": ()}, person=layout.key)
    taken = {layout.stamp, layout.order, layout.kind, layout.name, *whole, *named}
    taken.update(*layout.details.values(), turn_keys(header).privacy if layout.by_turn else ())
    return structs.replace(
        layout,
        fields=tuple(name for name in free if name not in taken and not re.fullmatch(r"column \d+", name)),
        question=layout.question if text is not None or len(exchange) > 1 else _NO_TEXT,
        guessed=layout.guessed or not (text in named and all(name in SPEAKER for name in speakers)),
    )


def _of_turns(
    layout: Layout, free: tuple[str, ...], sample: list[Record], chosen: dict[str, tuple[str, ...]]
) -> Layout:
    """The rest of a layout in which a row is a turn."""
    details = layout.details
    cells = {name: list(map(as_text, filled_down(sample, (name,)))) for name in free}
    of_the_call = {name for name in free if _repeats(cells[name])}
    starts = (*details.get("started_at", ()), *details.get("day", ()))
    stamps = chosen.pop("started_at", ()) or TURN_STAMP.among(free) or [n for n in starts if n not in of_the_call]
    stamp = next(iter(stamps), None)
    details["day"] = tuple(name for name in details.get("day", ()) if name != stamp)
    for detail in ("started_at", "ended_at", "duration"):  # one that changes from turn to turn is not the call's
        details[detail] = tuple(name for name in details.get(detail, ()) if name in of_the_call and name != stamp)
    order, kind = (next(iter(names.among(free)), None) for names in (TURN_ORDER, TURN_KIND))
    named = (
        name
        for name in _SPEAKER_NAME.among(free)
        if _speaks_for_one([as_text(row.get(name)) for row in sample], sample, layout)
    )
    layout = structs.replace(layout, stamp=stamp, order=order, kind=kind, name=next(named, None))
    ids = _TURN_CALL_ID.among(free)
    details["call_id"] = tuple(name for name in ids if folded_key(name) not in DOUBTFUL_IDS or name in of_the_call)[:1]
    details |= chosen
    key, is_person = layout.key, False
    if not (key or "call_id" in chosen):
        taken = {stamp, order, kind, layout.name}.union(*details.values())
        key = _unnamed_id({name: cells[name] for name in free if name in of_the_call - taken}, sample, layout)
        is_person = key is not None and _names_people(key, cells[key])
        is_group = key is not None and key in _MANY_CALLS
        details["call_id"] = (key,) if key and not (is_person or is_group) else ()
        question = _NO_ID if key and is_group and len(set(cells[key])) > 1 else ""
        layout = structs.replace(layout, person=key if is_person else None, question=question, guessed=True)
    is_timed = stamp and (details.get("day") or is_dated(cells.get(stamp, [""])[0] if sample else ""))
    return structs.replace(layout, in_runs=not is_timed and _come_in_runs(cells.get(key or "", [])))


def filled_down(rows: list[Record], names: tuple[str, ...]) -> list[Any]:
    """Each row's value in the first of these columns that has any. A blank goes with the row above."""
    for name in names:
        values = [row.get(name) for row in rows]
        if (above := first_filled(values)) is not None:
            return [above := above if value == above or is_blank(value) else value for value in values]
    return [None] * len(rows)


def chosen_columns(header: tuple[str, ...], columns: Columns) -> dict[str, tuple[str, ...]]:
    """The headers that the user's choices name, by part."""
    chosen = {}
    for part, name in structs.asdict(columns).items():
        if name is not None:
            chosen[part] = (name,) if name in header else Names(folded_key(name)).among(header)
            if name and not chosen[part]:
                raise InputError(f"there is no column {name!r} to take the {part.replace('_', ' ')} from")
    return chosen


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


def _unnamed_id(cells: dict[str, list[str]], sample: list[Record], layout: Layout) -> str | None:
    """Of the columns that may hold ids, the one that tells most calls apart: a team has many tickets."""

    def may_hold_ids(name: str) -> bool:
        values = cells[name]
        if not any(values) or name in SPEAKER:
            return False
        is_person = _names_people(name, values)
        are_codes = len(set(values)) > 1 and all(_CODE.fullmatch(value) and not is_dated(value) for value in values)
        are_long = are_codes and len(values[0]) > 2  # a short number may be a count or a score
        if not _come_in_runs(values):  # calls may be interleaved
            return (is_person or are_long) and not _speaks_for_one(values, sample, layout)
        is_named = is_person or name == first or folded_key(name).endswith(_ID_ENDINGS)
        are_many = are_codes and len(set(values)) > 11
        return is_named or ((are_long or are_many) and _runs(values) <= 2 * len(set(values)))

    def merit(name: str) -> tuple[int, bool, bool]:
        is_id = folded_key(name).endswith(_ID_ENDINGS) and not _names_people(name, cells[name])
        calls = _runs(cells[name]) if _come_in_runs(cells[name]) else len(set(cells[name]))
        return calls, name not in _MANY_CALLS, is_id

    first = next((name for name in layout.header if name not in (layout.text, *layout.speakers, *layout.exchange)), "")
    return max(filter(may_hold_ids, cells), key=merit, default=None)


def _names_people(name: str, values: list[str]) -> bool:
    return bool(kind_of_header(name)) or role_of(name) == "callee" or mask_name(values[0]) != values[0]


def _speaks_for_one(values: list[str], sample: list[Record], layout: Layout) -> bool:
    """Whether a column's values each go with one speaker, as names do and a call's details do not."""
    pairs = {
        (value, as_text(row.get(name))) for value, row in zip(values, sample, strict=True) for name in layout.speakers
    }
    return 0 < len(pairs) < 1.5 * len(set(values))


def _come_in_runs(values: list[str]) -> bool:
    runs = _runs(values)
    return runs * 3 <= len(values) or (runs <= 2 * len(set(values)) and runs < max(2, len(values) * 0.8))


def _runs(values: list[str]) -> int:
    return sum(map(str.__ne__, values, values[1:])) + 1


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
    """Whether a column holds more than counts or ids, which one headed "Messages" or "Conversation" may not."""
    texts = list(map(as_text, values))
    is_id = (any(map(str.isdigit, text)) and " " not in text for text in texts)
    return any(isinstance(value, list | dict) for value in values) or not all(is_id)


def _holds_sentences(values: list[Any]) -> bool:
    return sum(as_text(value).count(" ") > 1 and not as_text(value)[0].isdigit() for value in values) * 3 > len(values)


def _holds_roles(values: list[Any]) -> bool:
    return bool({"agent", "callee"} & {role_of(as_text(value)[: limits.LABEL_CHARACTERS]) for value in values})


def _holds_speakers(values: list[Any]) -> bool:
    labels = [as_text(value).strip() for value in values]
    known = [label for label in labels if 1 < len(label) < 25 and label[0].isalpha() and is_speaker_label(label)]
    sides = {role_of(label) or label for label in known}
    return len(known) >= len(labels) * 0.4 and len(sides) > 1 and (len(known) >= len(labels) * 0.8 or "agent" in sides)
