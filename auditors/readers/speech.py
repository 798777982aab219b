"""Leaving only what was said, once: no prompts, notes or tags, no restarts, no second copy from another channel."""

import html
import re
from collections import Counter
from itertools import pairwise

from auditors.readers.draft import Line
from auditors.readers.files.decoding import TERMINAL_CODES
from auditors.readers.speakers.roles import is_system, role_of

_SOUNDS = (
    r"(?:long |short |brief )?pauses?|silence|inaudible|unintelligible|indistinct|crosstalk|laugh\w*|chuckl\w+|sighs?"
    r"|coughs?|music|(?:background )?noise|beep|static|interrupt\w*|no (?:speech|response|audio)|blank_audio|hold music"
    r"|on hold|hangs up|call (?:ends|ended|started|connected|disconnected)|end of (?:call|transcript)|asr confidence"
    r"|confidence|clears throat|(?:phone )?ring(?:s|ing)|typing|tool[ _]call|function[ _]call"
)
_NOTE = re.compile(
    rf"(?i:\[(?:{_SOUNDS})\b[^\[\]]{{0,80}}\]|\((?:{_SOUNDS})\b[^()]{{0,40}}\)|\*(?:{_SOUNDS})\*)"
    r"|</?(?:break|speak|prosody|emphasis|say-as|phoneme|emotion|spell|flush|unk|noise)\b[^<>]{0,80}>"
    r"|#\d\d?:\d\d:\d\d(?:[-.,]\d{1,3})?#|\[\d\d?:\d\d:\d\d(?:\.\d{1,3})?\]"  # a typist's stamps
    r"|(?is:\A[\[(](?:internal|private)(?: note| comment)?[\])].*)"
)
_ATTRIBUTES = r"(?:\s+[\w-]{1,40}=[^<>]{0,2000})?\s?/?>"
_HTML_BLOCK = re.compile(
    rf"</?(?:(?:o:)?p|div|br|hr|[uo]l|li|h[1-6]|blockquote|pre|table|tbody|t[rdh]|html|body){_ATTRIBUTES}"
    r"|<!--[^<>]{0,2000}-->|<style[^<>]{0,80}>[^<]{0,20000}</style>",
    re.I,
)
_HTML_INLINE = re.compile(rf"</?(?:[abisu]|span|strong|em|font|code|small|mark|su[bp]|img){_ATTRIBUTES}", re.I)
# What a "System" says about the call or to a model, and not to the callee.
_PROMPT = re.compile(
    r"^\W{0,8}(?:you(?:['’]re| are) (?:an?|the|\w+,) |act as |always |never |be (?:polite|kind|friendly|brief|concise))"
    r"|\b(?:the|a) (?:user|caller|callee|customer|patient)s?\b(?! service| care)|\byour (?:job|task|role|goal)\b",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"\W{0,3}(?:(?i:the )?(?i:call|chat|session|conversation|recording|agent|customer|user)|[A-Z]\w+)(?: [A-Z]\w*)?"
    r"(?i:(?: has| was| been)* (?:joined|left|(?:dis)?connected|started|ended|stopped|transferred|hung up))\b"
)
_ADDRESS = re.compile(r"\b(?:your?|please|we|press|this call)\b", re.IGNORECASE)
_MODEL = re.compile(r"assistant|bot|ai|model|gpt", re.IGNORECASE)
# A delivery tag opens a sentence. Inside one, or in capitals, brackets stand for words that were redacted.
_DELIVERY_TAG = re.compile(r"(?:^|(?<=[.!?…] ))(?:\[(?:[a-z][a-z ,-]{1,30}|[A-Z][a-z]+(?:ly|ed|ing|ful|ic))\] ?)+")
_ENTITY = re.compile(
    r"&(?:nbsp|amp|quot|apos|[lg]t|[lr][sd]quo|[mn]dash|hellip|pound|euro|#\d{2,4}|#x[\da-fA-F]{2,3});"
)
_CODES = re.compile(TERMINAL_CODES)
_REDACTIONS = re.compile(r"redacted|name|number|address|email|date|pii", re.IGNORECASE)
_WORD = re.compile(r"\w+(?:['’]\w+)?")
_SENTENCE_ENDS = (".", "?", "!", '"', "”")
_CUT_MARKS = ("-", "–", "—", "...", "…")
_BARGE_IN = re.compile(r"(?:(?:m+-?h+m+|uh-?huh|u[hm]|oh|yes|yeah|ok|okay|wait|hold on|hello|hi)\b\W{0,3}){1,3}", re.I)
_DIGITS = frozenset({"zero", "oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "double"})
_DOUBLED_SHARE = 0.8


def latest_readings(lines: list[Line]) -> list[Line]:
    """One line for each key of a stream: the last that has words, in the place of the first."""
    kept: list[Line] = []
    places: dict[str, int] = {}
    for line in lines:
        place = places.get(line.key) if line.key else None
        if place is not None and not line.text:
            continue
        if place is None or _is_other_speech(kept[place], line, is_last=place == len(kept) - 1):
            places[line.key] = len(kept)
            kept.append(line)
        else:
            kept[place] = line
    return kept


def _is_other_speech(earlier: Line, line: Line, *, is_last: bool) -> bool:
    """Whether a key has come again only because a stream's numbers began anew, or each side has its own."""
    goes_on = not earlier.text or (is_last and earlier.label == line.label)
    return not goes_on and shared_words([earlier], [line]) < 0.5


def spoken(lines: list[Line]) -> list[Line]:
    """The lines that someone said. "System" may be the agent, a menu in front of one, a prompt or a log of events."""
    labels = {line.label for line in lines}
    silent = {label for label in labels if role_of(label) == "silent"}
    if not silent:
        return lines
    voices = {label for label in labels - silent if label}
    agents = [label for label in voices if role_of(label) == "agent"]
    is_alone = not agents and len(voices) < 2
    answered = next((index for index, line in enumerate(lines) if line.label in voices), len(lines))
    system = {
        index: line
        for index, line in enumerate(lines)
        if is_system(line.label) and not _NOTICE.match(line.text)
        if (is_alone and index > answered) or not _PROMPT.search(line.text, 0, 1000)
    }
    is_role = all(line.label == "system" for line in system.values())  # as a model's API spells it
    if is_alone:
        speaks = not is_role or max(system, default=0) > answered
    else:
        is_prompt = is_role or any(map(_MODEL.fullmatch, agents))
        speaks = not is_prompt and any(_ADDRESS.search(line.text) for line in system.values())
    return [line for index, line in enumerate(lines) if line.label not in silent or (speaks and index in system)]


def without_notes(text: str) -> str:
    """The text without a recogniser's notes, a synthesiser's tags and a screen's codes; "" if no word is left."""
    if "<" in text:
        text = " ".join(_HTML_INLINE.sub("", _HTML_BLOCK.sub(" ", text)).split())
    if "&" in text or not text.isprintable():
        text = " ".join(_CODES.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)).split())
    if "[" in text or "(" in text or "<" in text or "*" in text:
        bare = _DELIVERY_TAG.sub(lambda tag: tag[0] if _REDACTIONS.search(tag[0]) else "", _NOTE.sub("", text))
        text = text if bare == text else " ".join(bare.split())
    return text.strip() if _WORD.search(text) else ""


def without_restarts(lines: list[Line]) -> list[Line]:
    """Keep one copy of a reply that is given again from its start, straight away or after the other side cut in."""
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or runs[-1][0].label != line.label:
            runs.append([line])
        elif _opens(runs[-1][-1], line):
            line.interrupted = line.interrupted and runs[-1][-1].interrupted
            line.at, runs[-1][-1] = runs[-1][-1].at, line
        elif not (line.interrupted and _opens(line, runs[-1][-1])):
            runs[-1].append(line)
    kept: list[tuple[Line, list[Line]]] = []
    for run in runs:
        whole = Line(run[0].label, " ".join([line.text for line in run]), interrupted=run[-1].interrupted)
        if len(kept) > 1 and (earlier := kept[-2][0]).label == whole.label:
            if _opens(earlier, whole) and _was_cut(earlier, kept[-1][0], whole):
                del kept[-2]
            elif whole.interrupted and _opens(whole, earlier):
                continue
        kept.append((whole, run))
    return [line for _, run in kept for line in run]


def _was_cut(earlier: Line, between: Line, later: Line) -> bool:
    """A question asked twice was asked twice, and so was anything that the other side asked to hear again."""
    if earlier.interrupted or earlier.text.endswith(_CUT_MARKS):
        return True
    goes_further = len(earlier.text) + 1 < len(later.text)
    if goes_further and not earlier.text.endswith(_SENTENCE_ENDS):
        return True
    return not earlier.text.endswith("?") and _BARGE_IN.fullmatch(between.text) is not None


def _opens(start: Line, line: Line) -> bool:
    if start.text[:2].lower() != line.text[:2].lower():
        return False
    words = _words(start.text)
    # "five five five" twice over is a phone number, and "no, no" is emphasis.
    if not start.interrupted and len({word for word in words if not word.isdigit()} - _DIGITS) < 3:
        return False
    return " ".join(_words(line.text)).startswith(" ".join(words))


def without_doubled_channel(lines: list[Line]) -> list[Line]:
    """Keep one copy, by nobody, of words that two channels hold because the recording was mono."""
    lengths: Counter[str | None] = Counter()
    for line in lines:
        lengths[line.label] += len(line.text)
    if len(lengths) < 2:
        return lines
    (longer, most), (shorter, fewer) = lengths.most_common(2)
    if fewer >= most * _DOUBLED_SHARE and _opening(lines, longer) & _opening(lines, shorter):
        one, other = (_word_pairs(lines, label) for label in (longer, shorter))
        if one.total() >= 4 and (one & other).total() >= one.total() * _DOUBLED_SHARE:
            return [Line(None, line.text, at=line.at) for line in lines if line.label != shorter]
    kept: list[Line] = []
    for line in lines:
        if kept and _said_in_unison(kept[-1], line):
            kept[-1] = Line(None, line.text, at=line.at)
        else:
            kept.append(line)
    return kept


def shared_words(one: list[Line], other: list[Line]) -> float:
    """The share of the shorter transcript's words that the longer has too."""
    fewer, more = sorted((Counter(_words(" ".join(line.text for line in lines))) for lines in (one, other)), key=len)
    return (fewer & more).total() / (fewer.total() or 1)


def _said_in_unison(one: Line, other: Line) -> bool:
    if one.label == other.label or abs(len(one.text) - len(other.text)) > 3:
        return False
    if one.at is None or other.at is None or abs(one.at - other.at) > 0.5:
        return False
    words = _words(one.text)
    return len(words) > 3 and words == _words(other.text)


def _opening(lines: list[Line], label: str | None) -> set[tuple[str, str]]:
    """A speaker's first pairs of words: a cheap way to rule a doubled channel out."""
    return set(pairwise(_words(" ".join([line.text[:80] for line in lines if line.label == label][:20])[:80])))


def _word_pairs(lines: list[Line], label: str | None) -> Counter[tuple[str, str]]:
    return Counter(pairwise(_words(" ".join(line.text for line in lines if line.label == label))))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))
