"""Azure, Google, IBM and Speechmatics, whose recognisers list phrases or words with their likeliest readings."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.stamps import offset, stamp_under
from auditors.readers.fields.values import Record, as_text, dig, either_case, first, records
from auditors.readers.platforms.words import spoken_words

_TEXT = "nBest.display alternatives.transcript alternatives.content"
_SPEAKER = either_case("speaker alternatives.speaker channelTag channel alternatives.channel")
_WORD_SPEAKER = either_case("speakerLabel speakerTag")
_START = either_case("startTime startOffset offset time start from").split()
_END = either_case("resultEndTime resultEndOffset").split()


def read(record: Record) -> list[Draft] | None:
    results = records(record.get("recognizedPhrases") or record.get("results"))
    spans = records(record.get("speaker_labels") or record.get("speakers") or record.get("diarization"))
    if spans and _start(spans[0]) is not None and (words := _timed_words(record, results)):
        return [Draft(_by_span(words, spans))]
    if all(first(result, _TEXT) is None for result in results[:20]):
        # One result on its own, as when a list of them was saved without its wrapper.
        return [Draft(_lines([record]), loose=True)] if "alternatives" in record and first(record, _TEXT) else None
    kind = as_text(record.get("message"))
    is_stream = "AddTranscript" in kind or kind == "AddPartialTranscript"
    draft = Draft([] if "Partial" in kind and is_stream else _lines(results), loose=is_stream)
    draft.recording_url = record.get("source")
    return [draft]


def _lines(results: list[Record]) -> list[Line]:
    results = [result for result in results if first(result, "isFinal is_final final") is not False]
    heard = [records(dig(result, "alternatives.words")) for result in results]
    told = [words for words in heard if any(first(word, _WORD_SPEAKER) for word in words)]  # a tag of 0 is no speaker
    if told and len({as_text(first(result, _SPEAKER)) for result in results} - {"", "0"}) < 2:
        # Google's first API repeats the call so far in each result that has speakers.
        repeats = len(told[-1]) > len(told[0]) and _opening(told[-1], len(told[0])) == _opening(told[0], len(told[0]))
        words = told[-1] if repeats else [word for words in told for word in words]
        return spoken_words((first(word, _WORD_SPEAKER), word.get("word"), _start(word)) for word in words)
    starts = [_start(words[0] if words else result) for result, words in zip(results, heard, strict=True)]
    if starts and starts[0] is None and any(starts):  # Google may leave out a zero
        starts[0] = 0.0
    said = (
        (first(result, _SPEAKER), first(result, _TEXT), start) for result, start in zip(results, starts, strict=True)
    )
    ends = [_start(result, _END) for result in results]
    if None in starts and None not in ends:  # they order the channels' results, though they are no offsets
        said = (phrase for _, phrase in sorted(zip(ends, said, strict=True), key=lambda pair: pair[0] or 0))
    return spoken_words(said)


def _opening(words: list[Record], count: int) -> list[Any]:
    return [word.get("word") for word in words[:count]]


def _start(item: Record, keys: Iterable[str] = _START) -> float | None:
    if "offsetInTicks" in item:
        return offset(stamp_under("ticks", item["offsetInTicks"]))
    return next((offset(item[key]) for key in keys if key in item), None)


def _timed_words(record: Record, results: list[Record]) -> list[tuple[Any, float | None]]:
    """The words of a record that keeps its speakers apart from them."""
    if words := records(record.get("words")):
        return [(first(word, "name word text"), _start(word)) for word in words]
    stamps = (dig(result, "alternatives.timestamps") for result in results)
    listed = (word for each in stamps if isinstance(each, list) for word in each)
    return [(word[0], offset(word[1])) for word in listed if isinstance(word, list) and len(word) > 1]


def _by_span(words: list[tuple[Any, float | None]], spans: list[Record]) -> list[Line]:
    spans = sorted(spans, key=lambda span: _start(span) or 0)
    starts = [_start(span) or 0 for span in spans]
    speakers = [first(span, "speaker name label") for span in (spans[0], *spans)]
    return spoken_words((None if at is None else speakers[bisect_right(starts, at)], word, at) for word, at in words)
