"""Plain-text transcripts: `Speaker: text` in its many layouts, with the header lines around it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.names import describe
from auditors.readers.fields.values import folded_key
from auditors.readers.speakers.roles import is_speaker_label, role_of
from auditors.readers.transcripts.lines import FIELDS, Row, is_break, is_field, is_furniture, is_name, text_rows
from auditors.readers.transcripts.openings import ASIDE, CLOSING_STAMP

_NUMBERED_CALL = re.compile(
    r"\W{0,80}(?:call|conversation|transcript|dialogue) #?(\d{1,9})(?:\W*| ?[:(–—-].{0,80})", re.I
)
_COMMENTARY = re.compile(
    r"(?:#{1,4}|[=-]{3,40}) ?(?:\w{1,20} )?(?:analysis|summary|notes|evaluation|findings|observations)\W{0,40}", re.I
)
_QUOTED = re.compile(r"\"([^\"]*)\"|“([^“”]*)”")
_SENTENCE_ENDS = (".", "?", "!")
_FIRST_WORDS = frozenset({"hello", "hi", "hey", "good", "yes", "yeah", "no", "ok", "okay", "thanks", "thank", "sorry"})


def read_dialogue(text: str) -> list[Draft]:
    """The calls in a text. A "Call ID" line or a heading such as "Call 2", after some turns, opens another call."""
    rows = text_rows(text)
    headings = {index: found[1] for index, row in enumerate(rows) if (found := _NUMBERED_CALL.fullmatch(row.whole))}
    if len(set(headings.values())) < 2:
        headings = {}
    for index in headings:
        rows[index] = Row("---")
    speakers = _speakers(rows)
    calls: list[list[Row]] = [[]]
    spoken = False
    for index, row in enumerate(rows):
        if spoken and (index in headings or (row.label and folded_key(row.label) in ("callid", "conversationid"))):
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
    rows = text_rows(text[:4000])
    speakers = _speakers(rows)
    labels = [row.label for row in rows if row.label and row.label in speakers]
    return len(set(labels)) > 1 and (len(labels) > 2 or any(map(is_speaker_label, labels)))


def _speakers(rows: list[Row]) -> set[str]:
    """The labels that stand for speakers. A name met once is one only where there is room for it."""
    named = [
        (row.label, row)
        for above, row in pairwise([Row(""), *rows])
        if row.label and is_name(row.label) and not _is_speech_under(above, row)
    ]
    counts = Counter(label for label, _ in named)
    marked = {label for label, row in named if not row.alone}
    stamped = {label for label, row in named if row.stamp and (row.text or not label.islower())}
    speakers = {label for label in counts if is_speaker_label(label) and (label in marked or len(label) > 1)}
    if any(role_of(label) != "silent" and (label in speakers or counts[label] > 1) for label in marked):
        speakers &= marked  # where labels have colons, a role alone on its line is a heading or a word of speech
    roles = {role_of(label) for label in speakers}
    both_known = {"agent", "callee"} <= roles
    speakers |= {label for label in marked if label in stamped or (counts[label] > 1 and not label.islower())}
    if not both_known:
        speakers |= {label for label in marked if counts[label] > 1}
    if not speakers:
        speakers = {label for label, count in counts.most_common(2) if count > 1 and label.istitle()}
        over_stamps = {row.label for row, below in pairwise(rows) if below.stamp and not (below.text or below.label)}
        if speakers and speakers <= over_stamps:
            speakers = {label for label in counts if label in over_stamps}
    if len([label for label in speakers if role_of(label) != "silent"]) < 2 and len(marked) > 1:
        return speakers | marked
    established = [index for index, row in enumerate(rows) if row.label in speakers]
    start, end = (established[0], _footer_start(rows, established[-1])) if established else (0, len(rows))
    is_punctuated = any(row.text.endswith(_SENTENCE_ENDS) for row in rows[start:end])
    return speakers | {
        row.label
        for above, row in pairwise([Row(""), *rows[start:end]])
        if row.label in marked and row.label[0].isupper() and row.text and not (is_punctuated and _runs_on(above))
    }


def _is_speech_under(above: Row, row: Row) -> bool:
    """Whether a line such as "No service - again!" only looks labelled, under a speaker who has yet to speak."""
    is_waiting = above.whole.endswith(":") and not above.text and is_speaker_label(above.label or "")
    return is_waiting and bool(row.text) and ":" not in row.whole


def _runs_on(row: Row) -> bool:
    """Whether a line stops in the middle of a sentence, as a wrapped one does."""
    return row.whole[-1:].isalnum() or row.whole.endswith((",", "-", ":"))


def _footer_start(rows: list[Row], last_turn: int) -> int:
    return next((index for index in range(last_turn + 1, len(rows)) if is_furniture(rows[index])), len(rows))


def _draft(rows: list[Row], speakers: set[str]) -> Draft:
    turns = [index for index, row in enumerate(rows) if row.label in speakers]
    if not turns:
        fields = [row for row in rows if row.label and is_field(row.label) and not row.alone and len(row.text) < 60]
        draft = describe({row.label or "": row.text for row in fields})
        speech = (row for row in rows if not (row.label and folded_key(row.label) in FIELDS and len(row.text) < 60))
        draft.lines = [Line(None, row.whole if row.label else row.text, row.stamp) for row in speech]
        return draft
    rows, turns = _labels_above(rows, turns)
    turns = _before_commentary(rows, turns)
    start = _first_turn(rows, turns)
    end = _footer_start(rows, turns[-1])
    header = {row.label: row.text for row in reversed(rows[:start] + rows[end:]) if row.label and row.text}
    draft = describe(header, whole=True)
    draft.fields = {
        key: text for key, text in reversed(draft.fields.items()) if not is_speaker_label(key) and key not in speakers
    }
    # Sentences above the first label are speech by nobody, unless they are a title.
    opening = [Line(None, row.text) for row in rows[:start] if not row.label and row.text.endswith(_SENTENCE_ENDS)]
    is_header = any(row.label or is_furniture(row) for row in rows[:start])
    draft.lines = [*([] if is_header else opening), *_lines(rows[start:end], speakers)]
    return draft


def _labels_above(rows: list[Row], turns: list[int]) -> tuple[list[Row], list[int]]:
    """Where each label stands alone below its speech, as the last one shows, move it to the top."""
    start = next((index + 1 for index in reversed(range(turns[0])) if is_furniture(rows[index])), 0)
    below = rows[turns[-1] + 1 : _footer_start(rows, turns[-1])]
    is_said = any(row.text for row in rows[start : turns[0]])
    if not is_said or any(row.text for row in (*below, *(rows[index] for index in turns))):
        return rows, turns
    tops = [start, *(index + 1 for index in turns[:-1])]
    moved = [row for top, index in zip(tops, turns, strict=True) for row in (rows[index], *rows[top:index])]
    return [*rows[:start], *moved, *rows[turns[-1] + 1 :]], tops


def _before_commentary(rows: list[Row], turns: list[int]) -> list[int]:
    """The turns above a closing section such as "## Analysis", which may quote the call or remark on a speaker."""
    headings = [index for index in range(turns[0], turns[-1]) if _COMMENTARY.fullmatch(rows[index].whole)]
    if not headings or len({rows[index].whole for index in headings}) < len(headings):  # one to each turn
        return turns
    spoken = [index for index in turns if index < headings[0]]
    return spoken if len(spoken) * 2 > len(turns) else turns


def _first_turn(rows: list[Row], turns: list[int]) -> int:
    """Where the speech starts. In a header, "Agent: Sam Reed" and "Patient: wants a refill" are no turns."""
    start = turns[0]
    among_fields = False
    for previous, index, following in zip([-1, *turns], turns[:12], turns[1:], strict=False):
        row, below = rows[index], rows[index + 1 : following]
        for above in rows[previous + 1 : index]:
            among_fields = (among_fields or is_furniture(above)) and not is_break(above)
        ends_header = any(map(is_furniture, below)) or rows[following].stamp
        is_statement = row.text and not row.text.endswith("?")
        if row.stamp or any(rows[earlier].label == row.label for earlier in turns[: turns.index(index)]):
            break
        if _is_person(row.text):
            is_introduced = any(rows[later].label == row.text.partition(" ")[0] for later in turns[:8])
            if ends_header or is_introduced or (among_fields and " " in row.text):
                start = following
        elif (among_fields and ends_header and is_statement) or _is_stray_field(rows, turns, index):
            start = following
        else:
            break
    return start


def _is_stray_field(rows: list[Row], turns: list[int], index: int) -> bool:
    """Whether a label that is no role and never comes again stands right above a field."""
    label = rows[index].label or ""
    is_once = not is_speaker_label(label) and sum(rows[turn].label == label for turn in turns) == 1
    return is_once and is_furniture(rows[index + 1])


def _is_person(text: str) -> bool:
    """Whether a text could be a name or an id, and is no sentence."""
    words = text.partition("(")[0].split()
    if not words or len(text) > 60 or text.endswith((".", "?", "!", ",", '"', "”")):
        return False
    return words[0].lower().strip(",") not in _FIRST_WORDS and (len(words) <= 2 or text.istitle())


def _lines(rows: list[Row], speakers: set[str]) -> Iterator[Line]:
    turns: list[tuple[Row, list[str]]] = []
    stamp = None
    is_speaking = True  # from a label to the next rule or heading
    for above, row in pairwise([Row(""), *rows]):
        if row.label in speakers:
            row.stamp, is_speaking = row.stamp or stamp, True
            turns.append((row, [row.text]))
        elif is_break(row):
            is_speaking = not any(turns[-1][1])
        elif not ASIDE.fullmatch(row.whole if row.label else row.text) or (row.whole[0] == "(" and _runs_on(above)):
            text = row.whole if row.label else row.text
            if text and not any(turns[-1][1]):
                turns[-1][0].stamp = turns[-1][0].stamp or row.stamp or stamp  # between a label and its speech
            if is_speaking:
                turns[-1][1].append(text)
            elif not row.label or row.alone:
                turns.append((Row(text), [text]))
        stamp = None if row.label or row.text else row.stamp
    texts = [" ".join(filter(None, parts)) for _, parts in turns]
    closing = [CLOSING_STAMP.search(text, max(len(text) - 60, 0)) if ":" in text else None for text in texts]
    are_stamps = len(closing) > 1 and closing.count(None) * 2 < len(closing)  # one alone is a time that was spoken of
    for (row, _), whole, last in zip(turns, texts, closing, strict=True):
        text, stamp = (whole[: last.start()], last[1] or last[2]) if last and are_stamps else (whole, None)
        quoted = _QUOTED.fullmatch(text)
        yield Line(row.label, (quoted[1] or quoted[2] or "") if quoted else text, row.stamp or stamp)
