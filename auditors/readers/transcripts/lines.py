"""The lines of a plain-text transcript, each taken apart into stamp, label and text."""

import re
from collections import Counter

from msgspec import Struct

from auditors.readers import limits
from auditors.readers.fields.caches import memo
from auditors.readers.fields.names import DETAILS, USUAL_EXTRAS
from auditors.readers.fields.values import folded_key
from auditors.readers.speakers.roles import is_speaker_label, role_of
from auditors.readers.transcripts import openings

FIELDS = frozenset(
    {name for names in DETAILS.values() for name in names if role_of(name) is None or name.endswith(("name", "id"))}
    | set(USUAL_EXTRAS)
    | {"note", "notes", "subject", "title", "topic", "scenario", "participants", "attendees", "phone", "from", "to"}
    | {"language", "direction", "recording", "model", "file", "goal", "reason", "address", "email", "total", "name"}
)
_FIELD_ENDINGS = (
    *("id", "name", "number", "phone", "type", "time", "date", "summary", "notes", "sentiment", "score", "status"),
    *("reason", "outcome", "result", "duration", "url", "version", "email", "mode", "goal", "count", "turns"),
)
_LIST_WORDS = ("first", "second", "third", "option", "step", "price", "cost", "amount", "important", "example")
_LONGEST_LABEL = 160  # with its stamps

_ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>")
_EMPHASIS = re.compile(
    r"""  </?(?:b|strong|i|em|p|div|span)(?:[ ]\w+=[^<>]{0,200})?>
        | \*\* | __(?=\w) | (?<=[\w:])__  # Markdown's bold
        | [_*](?=[(\[]\d) | (?<=\d[)\]])[_*]  # its italics, around a stamp
    """,
    re.VERBOSE,
)
# Copied from Teams, a turn has its name and its time twice, once for screen readers, and perhaps initials.
_TEAMS_HEAD = re.compile(
    rf"^(?:[A-Z]{{1,3}}\n)?(.{{1,60}})\n{openings.SPELLED}\n?(\d[\d:]{{3,7}})$(?:\n[A-Z]{{1,3}}$)?", re.M
)
_TEAMS_NAME = re.compile(rf"^(.{{1,60}}?) ({openings.SPELLED})$", re.MULTILINE)
_SPEAKER_FIELDS = ("speaker", "role", "speakername", "who", "sender", "from")
_TURN_FIELDS = ("text", "message", "content", "utterance", "said")
_STAMP_FIELDS = ("time", "timestamp", "start", "starttime")
_RULE_OR_HEADING = re.compile(
    r"([=_*~#─━═—-])(?: ?\1){2,}.*|```\w*"
    r"|(?:full |call )?(?:transcript|conversation|dialogue):?|end of (?:call|transcript|conversation)"
    r"|transcribed by \S+|[^:]{1,60} (?:started|stopped) transcription"
    r"|(?-i:Transcript(?:ion)?|Meeting|Recording|Chat|Call) (?:ended|stopped)(?: (?:after|at|by|on) .{1,40})?\W{0,4}"
    r"|this (?:editable )?transcript was \w+[ -]generated.*|ai-generated content may be \w+\W?"
    r"|(?:[\[(][^\])]{1,30}[\])] )?\*{0,3} ?(?:chat transferred from .{1,120}"
    r"|(?-i:(?:[A-Z\d][\w.'’-]{1,30} ){1,4})(?:has )?(?:joined|left) the (?:chat|conversation|meeting)[ *.]{0,5})",
    re.IGNORECASE,
)


class Row(Struct, gc=False):
    """One line of the file. Whether its label is a speaker depends on the other lines."""

    whole: str
    label: str | None = None
    text: str = ""
    stamp: str | None = None
    alone: bool = False  # a label with neither a colon nor a stamp, which could as well be a word of speech


def split_label(text: str) -> tuple[str | None, str]:
    """The possible label that opens one line, and the rest."""
    row = _row(text)
    return (row.label, row.text) if row.label and not row.alone and is_name(row.label) else (None, text)


def text_rows(text: str) -> list[Row]:
    """The lines of a text that are not blank, with turns that share a line set apart."""
    limits.check_turn_count(text.count("\n") // 20)
    if "\n" not in text.strip():
        text = _ESCAPED_BREAK.sub("\n", text)
    text = text.replace("</p>", "\n")
    if "**" in text or "__" in text or "<" in text:
        text = _EMPHASIS.sub("", text)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if " second" in text or " minute" in text:
        lines = _without_spoken_times("\n".join(filter(None, lines))).split("\n")
    rows = [
        _row(part)
        for line in lines
        if line.strip(">")
        for part in (openings.BEFORE_STAMPED_LABEL.split(line) if " [" in line or " ( " in line else [line])
    ]
    rows = _with_named_speakers(rows)
    labelled = [row for row in rows if row.label and not row.alone and not is_field(row.label)]
    if len(labelled) == 1:
        rows = [part for row in rows for part in (_split_inline(row) if row is labelled[0] else [row])]
    return rows


def _without_spoken_times(text: str) -> str:
    names = {name for name, _ in _TEAMS_HEAD.findall(text)}
    names |= {
        name for name, time in _TEAMS_NAME.findall(text) if "minute" in time and "second" in time and is_name(name)
    }
    if not names:
        return text
    text = _TEAMS_HEAD.sub(r"\1 \2", text)
    return _TEAMS_NAME.sub(lambda found: f"{found[1]} ({found[2]}):" if found[1] in names else found[0], text)


def _with_named_speakers(rows: list[Row]) -> list[Row]:
    """Where turns are little forms, "Speaker: Ida" is the label "Ida:", and "Text:" and "Time:" are no labels."""
    named = [row for row in rows if row.label and row.label.lower() in _SPEAKER_FIELDS and not row.alone]
    if len(named) < 2 or not all(
        0 < len(row.text) < 40 and is_name(row.text) and row.text[-1] not in "?!" for row in named
    ):
        return rows
    counts = Counter(folded_key(row.label or "") for row in rows)
    for index, row in enumerate(rows):
        if counts[key := folded_key(row.label or "")] < 2:
            continue
        if key in _SPEAKER_FIELDS:
            rows[index] = Row(f"{row.text}:", row.text, stamp=row.stamp)
        elif key in _TURN_FIELDS or key in _STAMP_FIELDS:
            rows[index] = Row(row.text, text=row.text) if key in _TURN_FIELDS else Row(row.text, stamp=row.text)
    return rows


def _split_inline(row: Row) -> list[Row]:
    """All the turns on one line: cut before each role, and before each name that recurs."""
    counts = Counter(openings.BEFORE_INLINE_LABEL.findall(f" {row.whole}"))

    def cut(found: re.Match[str]) -> str:
        label = found[1].strip("[]")
        is_role = (
            len(label) > 1 and is_speaker_label(label) and label[0].isupper() == row.whole.lstrip("[")[0].isupper()
        )
        recurs = counts[found[1]] > 1 and label.istitle() and not is_field(label)
        return "\n" if is_role or recurs or (row.stamp and is_speaker_label(label) and label.isupper()) else found[0]

    start = len(row.whole) - len(row.text)
    first, *others = openings.BEFORE_INLINE_LABEL.sub(cut, row.text).split("\n")
    limits.check_turn_count(len(others))
    return [_row(line) for line in (row.whole[:start] + first, *others)]


def _row(line: str) -> Row:
    if line.endswith("]") and ":" in line and openings.ASIDE.fullmatch(line):  # a whole turn may stand in brackets
        inner = _row(line[1:-1])
        if inner.stamp and inner.text and role_of(inner.label) in ("agent", "callee"):
            return inner
    lead = openings.BEFORE_LABEL.match(line)
    stamp = lead and (lead["inside"] or lead["bare"])
    start = lead.end() if lead else 0
    if stamp and line.endswith("*") and openings.ASIDE.fullmatch(line, start):
        return Row(line, None, line[start:], stamp)
    head = line[: start + _LONGEST_LABEL]
    found = openings.LABEL_AND_COLON.match(head, start)
    if not (found and is_name(found["boxed"] or found["name"])):
        found = openings.LABEL_AND_ANY_MARK.match(head, start) or found
    if found:
        label, rest = (found["boxed"] or found["name"]).strip(), line[found.end() :].strip()
        stamp = stamp or found["inside_after"] or found["bare_after"]
        if found["colon"] and (late := openings.BRACKETED_STAMP.match(rest)):
            stamp, rest = stamp or late[1], rest[late.end() :]
        if found["colon"] or (stamp and not rest and is_name(label) and not label.endswith(".")):
            return Row(line, label, rest, stamp)
        if len(label) > 1 and is_speaker_label(label) and is_name(label) and not label.endswith("."):
            return Row(line, label, rest, stamp, alone=not (rest or stamp))
        if not rest and not label.endswith("."):
            return Row(line, label, "", stamp, alone=True)
    boxed = openings.ALL_IN_BRACKETS.match(line, start)
    if boxed and is_speaker_label(boxed[2]) and is_name(boxed[2]) and boxed[2][1:2].isalpha():
        return Row(line, boxed[2], line[boxed.end() :], stamp or boxed[1] or boxed[3])
    tagged = (tag := openings.ASIDE.match(line)) and openings.LABEL_AND_COLON.match(line, tag.end())
    if tagged and is_speaker_label(tagged["name"] or ""):
        return Row(line, tagged["name"].strip(), line[tagged.end() :].strip())  # after a tag such as "[INFO]"
    is_stamped = lead and (lead["inside"] or (lead["bare"] and (start == len(line) or lead["bare"].count(":") > 1)))
    return Row(line, None, line[start:], stamp) if is_stamped else Row(line, None, line)


@memo
def is_field(label: str) -> bool:
    """Whether a label names a detail or an item of a list, and no speaker."""
    words = label.lower().replace("_", " ").split() or [""]
    return (
        folded_key(label) in FIELDS
        or words[-1] in _FIELD_ENDINGS
        or folded_key(label).rstrip("0123456789") in _LIST_WORDS
    )


@memo
def is_name(label: str) -> bool:
    """Whether a label is written like a name or a title, and not like the start of a sentence."""
    words = label.partition("(")[0].split()
    if len(words) == 2 and words[0].lower() in ("tool", "function", "internal", "private") and is_speaker_label(label):
        return True
    capitals = all(not word[0].islower() or word in ("de", "van", "von", "of", "from") for word in words)
    is_title = len(words) <= 3 and is_speaker_label(label) and (len(words) == 1 or is_speaker_label(words[-1]))
    return not is_field(label) and (is_title or (len(words) <= 5 and (capitals or len(words) == 1)))


def is_furniture(row: Row) -> bool:
    """Whether a line is a rule, a heading or a field such as "Outcome: booked"."""
    return is_break(row) or (row.label is not None and not row.alone and folded_key(row.label) in FIELDS)


def is_break(row: Row) -> bool:
    """Whether a line is a rule or a heading."""
    return _RULE_OR_HEADING.fullmatch(row.whole) is not None or row.whole.startswith(("# ", "##"))
