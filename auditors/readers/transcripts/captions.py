"""WebVTT and SRT, with the dialects of meeting tools and recognisers."""

import html
import re
from collections import Counter
from itertools import pairwise

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Draft, Line
from auditors.readers.fields.stamps import CLOCK, clock_seconds
from auditors.readers.speakers.roles import is_speaker_label
from auditors.readers.speech import without_notes
from auditors.readers.transcripts.lines import split_label

_SETTINGS = r"(?: (?:align|line|position|size|vertical|region|[XY][12]):\S+)*+"
_TIMING = re.compile(rf"^[ \t]{{0,8}}({CLOCK})[ \t]{{0,8}}-->[ \t]{{0,8}}{CLOCK}{_SETTINGS}", re.MULTILINE)
_BROKEN_TIMING = re.compile(r"^[\d:.,]{1,20} ?-->", re.MULTILINE)
_NAME_IN_ID = re.compile(r'^\d+ "([^"\n]{1,120})" \(\d+\)\n(.*-->.*)\n', re.MULTILINE)  # as Webex writes it
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_FENCE = re.compile(r"```\w*")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})? ([^<>]{1,120})>")
_TAG = re.compile(r"</?[\w:.]{1,40}(?: [^<>]{0,120})?>|\{\\[^{}]{0,40}\}")
_NAME = r"(?:[A-Z][\w'’-]{0,30}(?:, | |\b)){1,4}+\d{0,2}"
_NAME_LINE = re.compile(rf"\A({_NAME})(?: ?\([^()]{{1,40}}\))?\n")  # above the speech, without a colon
_BOXED_NAME = re.compile(rf"[\[(]({_NAME}|(?i:speaker)[ _]?\w{{1,3}})[\])](?: (.*))?")
_DISPLAY_NAME = re.compile(r"([^:?!]{1,60}): (.*)")  # whatever someone typed on joining a meeting

_WORDS_ON_SCREEN = 100

Voice = tuple[str | None, str]


def is_captions(text: str) -> bool:
    """Whether a text has cue timings."""
    return "-->" in text and _TIMING.search(text, 0, 20_000) is not None


def read_captions(text: str) -> Draft:
    """The call in a caption file."""
    timed = _cues(text)
    cues = [cue for _, cue in timed]
    if sum(_NAME_LINE.match(cue) is not None for cue in cues) > len(cues) * 0.8:
        cues = [_NAME_LINE.sub(r"<v \1>", cue) for cue in cues]
    names = _names([cue for cue in cues if not cue.startswith("<v")])
    shown = [[Line(*voice, at=at) for voice in _voices(cue, names)] for (at, _), cue in zip(timed, cues, strict=True)]
    _unroll(shown)
    lines = [line for cue in shown for line in cue if line.text or line.label]
    each_is_labelled = sum(line.label is None for line in lines) < len(lines) * 0.3
    for above, line in pairwise(lines):
        if line.label is None and not (each_is_labelled and above.text.endswith((".", "?", "!"))):
            line.label = above.label
    return Draft(lines)


def _unroll(cues: list[list[Line]]) -> None:
    """In live captions, each cue opens with the end of the one before. Keep only what it adds."""
    words = [[word for line in cue for word in line.text.split()] for cue in cues]
    goes_on = [
        bool(above and cue) and cue[0].label in (None, *(line.label for line in above)) for above, cue in pairwise(cues)
    ]
    overlaps = [_overlap(*pair) if may else 0 for may, pair in zip(goes_on, pairwise(words), strict=True)]
    if sum(count > 1 for count in overlaps) * 2 < max(sum(goes_on), 1):
        return
    for cue, count in zip(cues[1:], overlaps, strict=True):
        for line in cue:
            said = line.text.split()
            line.text, count = " ".join(said[count:]), max(count - len(said), 0)


def _overlap(above: list[str], words: list[str]) -> int:
    """How many words end one cue and open the next. Digits may be said twice."""
    counts = range(min(len(above), len(words), _WORDS_ON_SCREEN), 0, -1)
    count = next((count for count in counts if above[-count] == words[0] and above[-count:] == words[:count]), 0)
    return count if any(word[0].isalpha() for word in words[:count]) else 0


def _cues(text: str) -> list[tuple[float, str]]:
    """Each start, and what stands between its timing and the next, less the next cue's identifier and any comments."""
    limits.check_turn_count(text.count("-->"))
    text = "\n".join([" ".join(line.split()) for line in _FENCE.sub("", text).splitlines()])
    if '" (' in text:
        text = _NAME_IN_ID.sub(r"\2\n<v \1>", text)
    cues = []
    parts = _TIMING.split(text)
    starts, bodies = parts[1::2], parts[::2]
    for number, body in enumerate(bodies, 1):
        if "-->" in body and _BROKEN_TIMING.search(body):
            raise InputError(f"the timing of cue {number} is broken")
        above, _, last_line = body.removesuffix("\n").rpartition("\n")
        if number < len(bodies) and (above.endswith("\n") or (above and last_line.isdigit())):
            body = above
        blocks = (block.strip() for block in body.split("\n\n"))
        cues.append("\n".join([block for block in blocks if block and not _NO_CUE.match(block)]))
    return [(clock_seconds(start), cue) for start, cue in zip(starts, cues[1:], strict=True) if cue]


def _names(cues: list[str]) -> set[str]:
    """The labels that are speakers. One met once, where most cues have none, opens a sentence: "Remember: ..."."""
    counts = Counter(_split(_bare(cue.partition("\n")[0]))[0] for cue in cues)
    mostly_named = counts[None] < len(cues) * 0.3
    return {label for label, count in counts.items() if label and (count > 1 or (mostly_named and label[0].isupper()))}


def _split(line: str) -> Voice:
    """The possible label that opens a line, and the rest."""
    if (boxed := _BOXED_NAME.fullmatch(line)) and without_notes(f"({boxed[1]})"):
        return boxed[1], boxed[2] or ""
    label, speech = split_label(line)
    if label is None and (named := _DISPLAY_NAME.fullmatch(line)):
        return named[1], named[2]
    return label, speech


def _voices(cue: str, names: set[str]) -> list[Voice]:
    """A cue's speakers with their words. It may hold several, by voice tag or by label."""
    untagged, *tagged = _VOICE.split(cue)
    voices: list[tuple[str | None, list[str]]] = []
    for line in filter(lambda line: line.strip("-"), map(_bare, untagged.splitlines())):
        label, speech = _split(line)
        if label and (label in names or (label.count(" ") < 3 and is_speaker_label(label))):
            voices.append((label, [speech]))
        elif voices:
            voices[-1][1].append(line)
        else:
            voices.append((None, [line]))
    voices += [(_bare(name), [_bare(speech)]) for name, speech in zip(tagged[::2], tagged[1::2], strict=True)]
    return [(label, " ".join(parts).strip()) for label, parts in voices]


def _bare(text: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", text)).split())
