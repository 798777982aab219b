"""WebVTT and SRT."""

import html
import re
from collections import Counter

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.draft import Draft, Line
from auditors.readers.roles import is_speaker_label
from auditors.readers.text_rows import split_label

_TIME = r"(\d{1,3}(?::\d\d?){1,2})(?:[.,](\d{1,9}))?"
_TIMING = re.compile(rf"^[ \t]{{0,8}}{_TIME} ?--> ?{_TIME}.*\n*", re.MULTILINE)
_CUE_NUMBER = re.compile(r"^\d+\n(?=00:00.000 -->)", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})? ([^<>]{1,120})>")
_TAG = re.compile(r"</?[\w:.]{1,40}(?: [^<>]{0,120})?>|\{\\[^{}]{0,40}\}")
_NAME_LINE = re.compile(r"\A((?:[A-Z][\w'’-]{0,30} ?){1,4}+\d{0,2})\n")  # a name above the speech, without a colon
_FENCE = re.compile(r"```\w*")


def is_captions(text: str) -> bool:
    """Whether a text has cue timings."""
    return _TIMING.search(text, 0, 20_000) is not None


def read_captions(text: str) -> Draft:
    """The call in a caption file."""
    cues = _cues(text)
    if sum(_NAME_LINE.match(cue) is not None for cue in cues) > len(cues) * 0.8:
        cues = [_NAME_LINE.sub(r"\1: ", cue) for cue in cues]
    counts = Counter(split_label(_bare(line))[0] for cue in cues for line in cue.splitlines()[:1])
    # A name met once, where most cues have none, opens a sentence: "Remember: ...".
    mostly_named = counts[None] < len(cues) * 0.3
    names = {label for label, count in counts.items() if label and (count > 1 or (mostly_named and label[0].isupper()))}
    voices = [voice for cue in cues for voice in _voices(cue, names)]
    each_is_labelled = sum(label is None for label, _ in voices) < len(voices) * 0.3
    lines: list[Line] = []
    for label, speech in voices:
        if label is None and lines and not (each_is_labelled and lines[-1].text.endswith((".", "?", "!"))):
            label = lines[-1].label
        lines.append(Line(label, speech))
    return Draft(lines)


def _cues(text: str) -> list[str]:
    import webvtt
    from webvtt.errors import MalformedCaptionError

    limits.check_turn_count(text.count("-->"))
    # The cues are taken in file order, so one spelling of the timing serves for both formats and their dialects.
    text = "\n".join(" ".join(line.split()) for line in _FENCE.sub("", text).splitlines())
    text = _CUE_NUMBER.sub("", _TIMING.sub("00:00.000 --> 00:00.000\n", text)).replace(
        "00:00.000 -->", "\n00:00.000 -->"
    )
    if broken := re.search(r"^(?!00:00\.000 --> 00:00\.000$)[\d:.,]{1,20} ?-->", text, re.MULTILINE):
        raise InputError(f"the timing of cue {text.count('-->', 0, broken.end())} is broken")
    try:
        return [cue.raw_text for cue in webvtt.from_string(f"WEBVTT\n\n{text}").captions]
    except MalformedCaptionError:
        raise InputError("a cue's timing is broken") from None


def _voices(cue: str, names: set[str]) -> list[tuple[str | None, str]]:
    """A cue's speakers with their words. It may hold several, by voice tag or by label."""
    untagged, *tagged = _VOICE.split(cue)
    voices: list[tuple[str | None, list[str]]] = []
    for line in filter(None, map(_bare, untagged.splitlines())):
        label, speech = split_label(line)
        if label and (label in names or is_speaker_label(label)):
            voices.append((label, [speech]))
        elif voices:
            voices[-1][1].append(line)
        else:
            voices.append((None, [line]))
    voices += [(_bare(name), [_bare(speech)]) for name, speech in zip(tagged[::2], tagged[1::2], strict=True)]
    return [(label, " ".join(parts).strip()) for label, parts in voices]


def _bare(text: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", text)).split())
