"""Leaving only what was said, once: no notes or tags, no restarts, no second copy from another channel."""

import re
from collections import Counter
from itertools import pairwise

from auditors.readers.draft import Line
from auditors.readers.values import as_number

_SOUNDS = (
    r"(?:long |short |brief )?pauses?|silence|inaudible|unintelligible|indistinct|crosstalk|laugh\w*|chuckl\w+|sighs?"
    r"|coughs?|music|(?:background )?noise|beep|static|interrupt\w*|no (?:speech|response|audio)|blank_audio|hold music"
    r"|on hold|hangs up|call (?:ends|ended|started|connected|disconnected)|end of (?:call|transcript)|asr confidence"
    r"|confidence|clears throat|(?:phone )?ring(?:s|ing)|typing|tool[ _]call|function[ _]call"
)
_NOTE = re.compile(
    rf"(?i:\[(?:{_SOUNDS})\b[^\[\]]{{0,80}}\]|\((?:{_SOUNDS})\b[^()]{{0,40}}\)|\*(?:{_SOUNDS})\*)"
    r"|</?(?:break|speak|prosody|emphasis|say-as|phoneme|emotion|spell|flush|unk|noise)\b[^<>]{0,80}>"
)
# A delivery tag opens a sentence. Inside one, or in capitals, brackets stand for words that were redacted.
_DELIVERY_TAG = re.compile(r"(?:^|(?<=[.!?…] ))(?:\[(?:[a-z][a-z ,-]{1,30}|[A-Z][a-z]+(?:ly|ed|ing|ful|ic))\] ?)+")
_REDACTIONS = re.compile(r"redacted|name|number|address|email|date|pii", re.IGNORECASE)
_WORD = re.compile(r"\w+(?:['’]\w+)?")
_SENTENCE_ENDS = (".", "?", "!", '"', "”")
_CUT_MARKS = ("-", "–", "—", "...", "…")
_ECHO_SHARE = 0.8


def without_notes(text: str) -> str:
    """The text without a recogniser's notes and a synthesiser's tags; "" if no word is left."""
    if "[" in text or "(" in text or "<" in text or "*" in text:
        bare = _DELIVERY_TAG.sub(lambda tag: tag[0] if _REDACTIONS.search(tag[0]) else "", _NOTE.sub("", text))
        text = text if bare == text else " ".join(bare.split())
    return text.strip() if _WORD.search(text) else ""


def without_restarts(lines: list[Line]) -> list[Line]:
    """Drop a reply that is given again from its start, straight away or after the other side cut in."""
    kept: list[Line] = []
    for line in lines:
        if kept and kept[-1].label == line.label:
            if _restarts(kept[-1], line):
                kept.pop()
        elif len(kept) > 1 and kept[-2].label == line.label and _was_cut(kept[-2], line) and _restarts(kept[-2], line):
            del kept[-2]
        kept.append(line)
    return kept


def _was_cut(earlier: Line, later: Line) -> bool:
    """A question asked twice in full was asked twice."""
    if earlier.interrupted or earlier.text.endswith(_CUT_MARKS):
        return True
    return not earlier.text.endswith(_SENTENCE_ENDS) and len(earlier.text) + 1 < len(later.text)


def _restarts(earlier: Line, later: Line) -> bool:
    if earlier.text[:2].lower() != later.text[:2].lower():
        return False
    words = _words(earlier.text)
    # "five five five" twice over is a phone number, and "no, no" is emphasis.
    if not earlier.interrupted and len({word for word in words if not word.isdigit()}) < 3:
        return False
    return " ".join(_words(later.text)).startswith(" ".join(words))


def without_echo(lines: list[Line]) -> list[Line]:
    """Keep one copy, by nobody, of words that two channels hold because the recording was mono."""
    lengths: Counter[str | None] = Counter()
    for line in lines:
        lengths[line.label] += len(line.text)
    if len(lengths) < 2:
        return lines
    (longer, most), (shorter, fewer) = lengths.most_common(2)
    if fewer >= most * _ECHO_SHARE:
        one, other = (_word_pairs(lines, label) for label in (longer, shorter))
        if one.total() >= 4 and (one & other).total() >= one.total() * _ECHO_SHARE:
            return [Line(None, line.text, line.stamp) for line in lines if line.label != shorter]
    kept: list[Line] = []
    for line in lines:
        if kept and _said_in_unison(kept[-1], line):
            kept[-1] = Line(None, line.text, line.stamp)
        else:
            kept.append(line)
    return kept


def _said_in_unison(one: Line, other: Line) -> bool:
    if one.label == other.label or abs(len(one.text) - len(other.text)) > 3:
        return False
    start, other_start = as_number(one.stamp), as_number(other.stamp)
    if start is None or other_start is None or abs(start - other_start) > 0.5:
        return False
    words = _words(one.text)
    return len(words) > 3 and words == _words(other.text)


def _word_pairs(lines: list[Line], label: str | None) -> Counter[tuple[str, str]]:
    return Counter(pairwise(_words(" ".join(line.text for line in lines if line.label == label))))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))
