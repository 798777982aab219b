"""Plain-text transcripts: `Speaker: text` in its many layouts, with the header lines around it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from auditors.readers import limits
from auditors.readers.draft import Draft, Line
from auditors.readers.names import DETAILS, describe
from auditors.readers.roles import is_speaker_label, role_of
from auditors.readers.values import plain_key

_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?(?: ?[AaPp][Mm]\b)?"
_TIME = rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:T|,? ))?{_CLOCK}(?:Z|[+-]\d\d:?\d\d(?![:.\d])| UTC)?"
_POINT = rf"(?:{_TIME}|\+?\d{{1,6}}(?:\.\d{{1,6}})? ?s\b|\d{{1,6}}\.\d{{1,6}})"
_UNTIL = rf"(?: ?(?:-->|->|[-–—→]) ?{_POINT})?"
_STAMP = rf"(?:[\[(] ?(?P<inside>{_POINT}){_UNTIL} ?[\])]|(?P<bare>{_TIME}){_UNTIL})"
_NAME = r"[^\W_][\w.'’&/#@+ -]{0,39}?(?: ?\([^()]{1,40}\)| \[[^\[\]]{1,40}\])??"
_LEAD = re.compile(
    rf"[^\w\[(<\"“'‘]{{0,8}}(?:(?:Turn )?\d{{1,4}}(?:[.):]| -) |\[\d{{1,4}}\] )?(?:{_STAMP}[ |:–—-]{{0,4}})?"
)
_AFTER = _STAMP.replace("inside", "inside_after").replace("bare", "bare_after")
_LABEL = (
    rf"[^\w\[(<\"“'‘]{{0,4}}(?:[\[<](?P<boxed>{_NAME}) ?[\]>]|(?P<name>{_NAME}))"
    rf"(?:[ ,|@–—-]{{0,3}}(?<![\d:]){_AFTER})?"
)
_COLON = r" ?(?P<colon>[:：])(?!//|(?<=\d:)\d)"
_WITH_COLON = re.compile(_LABEL + _COLON)
_LABELLED = re.compile(rf"{_LABEL}(?:{_COLON}| [–—|-] | ?> |$|(?<=[\])>]) )")
_BOLD = re.compile(r"\*\*|__(?=\w)|(?<=[\w:])__")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_RULE = re.compile(r"([=_*~#─━═—-])(?: ?\1){2,}.*|```\w*|(?:full |call )?(?:transcript|conversation|dialogue):?", re.I)
_ASIDE = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\*[^*]+\*")
_QUOTED = re.compile(r"\"([^\"]*)\"|“([^“”]*)”")
_INLINE_STAMP = re.compile(rf" (?=\[{_TIME}\] ?{_NAME} ?:)")
_INLINE_LABEL = re.compile(r"(?: [|/;])? (?=(\[?[^\W\d]{1,20}(?:[ _]?\d\d?)?\]?) ?: )")
_ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>")
_FIELDS = frozenset(
    {name for names in DETAILS.values() for name in names if role_of(name) is None or name.endswith(("name", "id"))}
    | {"note", "notes", "subject", "title", "topic", "scenario", "participants", "attendees", "phone", "from", "to"}
    | {"language", "direction", "recording", "model", "file", "goal", "reason", "address", "email", "total", "name"}
)
_FIELD_ENDINGS = ("id", "name", "number", "phone", "type", "time", "date", "summary", "notes", "sentiment", "score")
_FIRST_WORDS = frozenset({"hello", "hi", "hey", "good", "yes", "yeah", "no", "ok", "okay", "thanks", "thank", "sorry"})
_LONGEST_LABEL = 160  # with its stamps


class _Row(Struct, gc=False):
    """One line of the file. Whether its label is a speaker depends on the other lines."""

    whole: str
    label: str | None = None
    text: str = ""
    stamp: str | None = None
    alone: bool = False  # a label with neither a colon nor a stamp, which could as well be a word of speech


def read_dialogue(text: str) -> list[Draft]:
    """The calls in a text. A "Call ID" line after some turns opens another call."""
    rows = _rows(text)
    speakers = _speakers(rows)
    calls: list[list[_Row]] = [[]]
    spoken = False
    for row in rows:
        if spoken and row.label and plain_key(row.label) in ("callid", "conversationid"):
            calls.append([])
            spoken = False
        calls[-1].append(row)
        spoken = spoken or row.label in speakers
    drafts = [_draft(rows, speakers) for rows in calls]
    if len(drafts) > 1 and not spoken:
        drafts[-2].fill_from(drafts.pop())  # the id stood in a footer
    return drafts


def dialogue_lines(text: str) -> list[Line]:
    """The speech in the transcript of one call."""
    return [line for draft in read_dialogue(text) for line in draft.lines]


def is_dialogue(text: str) -> bool:
    """Whether a text opens as a transcript with speaker labels does."""
    rows = _rows(text[:4000])
    speakers = _speakers(rows)
    labels = [row.label for row in rows if row.label and row.label in speakers]
    return len(set(labels)) > 1 and (len(labels) > 2 or any(map(is_speaker_label, labels)))


def split_label(text: str) -> tuple[str | None, str]:
    """The possible label that opens one line, and the rest."""
    row = _row(text)
    return (row.label, row.text) if row.label and not row.alone and _is_name(row.label) else (None, text)


def _rows(text: str) -> list[_Row]:
    limits.check_turn_count(text.count("\n") // 20)
    if "\n" not in text.strip():
        text = _ESCAPED_BREAK.sub("\n", text)
    lines = _INLINE_STAMP.sub("\n", _SPACES.sub(" ", _BOLD.sub("", "\n".join(text.splitlines())))).split("\n")
    rows = [_row(line) for line in map(str.strip, lines) if line]
    labelled = [row for row in rows if row.label and not row.alone and not _is_field(row.label)]
    if len(labelled) == 1:
        rows = [part for row in rows for part in (_split_inline(row) if row is labelled[0] else [row])]
    return rows


def _split_inline(row: _Row) -> list[_Row]:
    """All the turns on one line: cut before each role, and before each name that recurs."""
    counts = Counter(_INLINE_LABEL.findall(f" {row.whole}"))

    def cut(found: re.Match[str]) -> str:
        label = found[1].strip("[]")
        is_role = (
            len(label) > 1 and is_speaker_label(label) and label[0].isupper() == row.whole.lstrip("[")[0].isupper()
        )
        recurs = counts[found[1]] > 1 and label.istitle() and not _is_field(label)
        return "\n" if is_role or recurs or (row.stamp and is_speaker_label(label) and label.isupper()) else found[0]

    start = len(row.whole) - len(row.text)
    first, *others = _INLINE_LABEL.sub(cut, row.text).split("\n")
    limits.check_turn_count(len(others))
    return [_row(line) for line in (row.whole[:start] + first, *others)]


def _row(line: str) -> _Row:
    lead = _LEAD.match(line)
    stamp = lead and (lead["inside"] or lead["bare"])
    start = lead.end() if lead else 0
    head = line[: start + _LONGEST_LABEL]
    found = _WITH_COLON.match(head, start)
    if not (found and _is_name(found["boxed"] or found["name"])):
        found = _LABELLED.match(head, start) or found
    if found:
        label, rest = (found["boxed"] or found["name"]).strip(), line[found.end() :].strip()
        stamp = stamp or found["inside_after"] or found["bare_after"]
        if found["colon"] or (stamp and not rest and _is_name(label) and not label.endswith(".")):
            return _Row(line, label, rest, stamp)
        if len(label) > 1 and is_speaker_label(label) and _is_name(label) and not label.endswith("."):
            return _Row(line, label, rest, stamp, alone=not (rest or stamp))
        if not rest and not label.endswith("."):
            return _Row(line, label, "", stamp, alone=True)
    is_stamped = lead and (lead["inside"] or (lead["bare"] and (start == len(line) or lead["bare"].count(":") > 1)))
    return _Row(line, None, line[start:], stamp) if is_stamped else _Row(line, None, line)


@lru_cache(maxsize=1024)
def _is_field(label: str) -> bool:
    last_word = label.lower().replace("_", " ").rpartition(" ")[2]
    return plain_key(label) in _FIELDS or last_word in _FIELD_ENDINGS


@lru_cache(maxsize=1024)
def _is_name(label: str) -> bool:
    """Whether a label is written like a name or a title, and not like the start of a sentence."""
    words = label.partition("(")[0].split()
    capitals = all(not word[0].islower() or word in ("de", "van", "von", "of", "from") for word in words)
    is_title = len(words) <= 3 and is_speaker_label(label) and (len(words) == 1 or is_speaker_label(words[-1]))
    return not _is_field(label) and (is_title or (len(words) <= 5 and (capitals or len(words) == 1)))


def _speakers(rows: list[_Row]) -> set[str]:
    """The labels that stand for speakers. A name met once is one only where there is room for it."""
    named = [(row.label, row) for row in rows if row.label and _is_name(row.label)]
    counts = Counter(label for label, _ in named)
    marked = {label for label, row in named if not row.alone}
    stamped = {label for label, row in named if row.stamp}
    speakers = {label for label in counts if is_speaker_label(label) and (label in marked or len(label) > 1)}
    if any(role_of(label) != "silent" for label in speakers & marked):
        speakers &= marked  # where labels have colons, a role alone on its line is a heading or a word of speech
    roles = {role_of(label) for label in speakers}
    both_known = {"agent", "callee"} <= roles
    speakers |= {label for label in marked if label in stamped or (counts[label] > 1 and not label.islower())}
    if not both_known:
        speakers |= {label for label in marked if counts[label] > 1}
    if not speakers:
        speakers = {label for label, count in counts.most_common(2) if count > 1 and label.istitle()}
    if len([label for label in speakers if role_of(label) != "silent"]) < 2 and len(marked) > 1:
        return speakers | marked
    established = [index for index, row in enumerate(rows) if row.label in speakers]
    start, end = (established[0], _footer_start(rows, established[-1])) if established else (0, len(rows))
    return speakers | {
        row.label for row in rows[start:end] if row.label in marked and row.label[0].isupper() and row.text
    }


def _footer_start(rows: list[_Row], last_turn: int) -> int:
    return next((index for index in range(last_turn + 1, len(rows)) if _is_furniture(rows[index])), len(rows))


def _draft(rows: list[_Row], speakers: set[str]) -> Draft:
    turns = [index for index, row in enumerate(rows) if row.label in speakers]
    if not turns:
        fields = [row for row in rows if row.label and _is_field(row.label) and not row.alone]
        draft = describe({row.label or "": row.text for row in fields})
        speech = (row for row in rows if not (row.label and plain_key(row.label) in _FIELDS and len(row.text) < 60))
        draft.lines = [Line(None, row.whole if row.label else row.text, row.stamp) for row in speech]
        return draft
    start = _first_turn(rows, turns)
    end = _footer_start(rows, turns[-1])
    draft = describe({row.label: row.text for row in reversed(rows[:start] + rows[end:]) if row.label and row.text})
    # Sentences above the first label are speech by nobody, unless they are a title.
    opening = [Line(None, row.text) for row in rows[:start] if not row.label and row.text.endswith((".", "?", "!"))]
    is_header = any(row.label or _is_furniture(row) for row in rows[:start])
    draft.lines = [*([] if is_header else opening), *_lines(rows[start:end], speakers)]
    return draft


def _is_furniture(row: _Row) -> bool:
    """Whether a line is a rule, a heading or a field such as "Outcome: booked"."""
    return _is_break(row) or (row.label is not None and not row.alone and plain_key(row.label) in _FIELDS)


def _is_break(row: _Row) -> bool:
    return _RULE.fullmatch(row.whole) is not None or row.whole.startswith(("# ", "##"))


def _first_turn(rows: list[_Row], turns: list[int]) -> int:
    """Where the speech starts. "Agent: Sam Reed" in a header names the agent, and is no turn."""
    start = turns[0]
    has_fields = any(row.label for row in rows[:start] if _is_furniture(row))
    for index, following in pairwise(turns[:5]):
        if rows[index].stamp or not _is_person(rows[index].text):
            break
        ends_header = rows[following].stamp or any(map(_is_furniture, rows[index + 1 : following]))
        is_introduced = any(rows[later].label == rows[index].text.partition(" ")[0] for later in turns[:8])
        if ends_header or is_introduced or (has_fields and " " in rows[index].text):
            start = following
    return start


def _is_person(text: str) -> bool:
    """Whether a text could be a name or an id, and is no sentence."""
    words = text.partition("(")[0].split()
    if not words or len(text) > 60 or text.endswith((".", "?", "!", ",", '"', "”")):
        return False
    return words[0].lower().strip(",") not in _FIRST_WORDS and (len(words) <= 2 or text.istitle())


def _lines(rows: list[_Row], speakers: set[str]) -> Iterator[Line]:
    turns: list[tuple[_Row, list[str]]] = []
    stamp = None
    is_speaking = True  # from a label to the next rule or heading
    for row in rows:
        if row.label in speakers:
            row.stamp, is_speaking = row.stamp or stamp, True
            turns.append((row, [row.text]))
        elif _is_break(row):
            is_speaking = not any(turns[-1][1])
        elif not _ASIDE.fullmatch(row.whole):
            text = row.whole if row.label else row.text
            if is_speaking:
                turns[-1][1].append(text)
            elif not row.label or row.alone:
                turns.append((_Row(text), [text]))
        stamp = None if row.label or row.text else row.stamp
    for row, parts in turns:
        text = " ".join(filter(None, parts))
        quoted = _QUOTED.fullmatch(text)
        yield Line(row.label, (quoted[1] or quoted[2] or "") if quoted else text, row.stamp)
