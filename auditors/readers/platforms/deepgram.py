"""Deepgram: the reply for a recording, and the messages of a stream."""

from typing import Any

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text, dig, first, records
from auditors.readers.platforms.mapping import Mapping
from auditors.readers.platforms.words import spoken_words

# `metadata.created` dates the request, not the call.
_REPLY = Mapping(call_id="metadata.request_id", duration="metadata.duration", summary="results.summary.short")


def read(record: Record) -> list[Draft] | None:
    if record.get("type") == "TurnInfo":  # Flux tells a turn again and again as it grows
        said = Line(_label("speaker", record), as_text(record.get("transcript")), record.get("audio_window_start"))
        is_final = record.get("event") == "EndOfTurn"
        return [Draft([said] if is_final else [], first(record, "request_id"), loose=True, from_platform=True)]
    if isinstance(channel := record.get("channel"), dict) and "alternatives" in channel:
        index = record.get("channel_index")
        is_stereo = isinstance(index, list) and len(index) == 2 and index[1] != 1
        lines = _channel(channel, f"channel {index[0]}" if is_stereo and index else None)
        call_id = first(record, "metadata.request_id")
        return [Draft([] if record.get("is_final") is False else lines, call_id, loose=True, from_platform=True)]
    if not isinstance(results := record.get("results"), dict):
        return None
    channels, utterances = records(results.get("channels")), records(results.get("utterances"))
    if dig(channels, "alternatives") is None and dig(utterances, "transcript") is None:
        return None
    is_stereo = len({as_text(utterance.get("channel")) for utterance in utterances}) > 1
    key = "channel" if is_stereo else "speaker"
    lines = [Line(_label(key, said), as_text(said.get("transcript")), said.get("start")) for said in utterances]
    if not any(line.label for line in lines):
        heard = [channel for channel in channels if dig(channel, "alternatives.transcript") != ""]
        labelled = [(channel, f"channel {n}" if len(heard) > 1 else None) for n, channel in enumerate(heard)]
        lines = [line for channel, label in labelled for line in _channel(channel, label)] or lines
    return [_REPLY.draft(record, lines)]


def _label(key: str, item: Record) -> str | None:
    return None if item.get(key) is None else f"{key} {as_text(item[key])}"


def _channel(channel: Any, label: str | None) -> list[Line]:
    words = records(dig(channel, "alternatives.words"))
    lines = spoken_words(
        (label or _label("speaker", word), word.get("punctuated_word") or word.get("word"), word.get("start"))
        for word in words
    )
    paragraphs = [
        Line(label or _label("speaker", paragraph), as_text(sentence.get("text")), sentence.get("start"))
        for paragraph in records(dig(channel, "alternatives.paragraphs.paragraphs"))
        for sentence in records(paragraph.get("sentences"))
    ]
    labelled = (copy for copy in (lines, paragraphs) if any(line.label for line in copy))
    whole = as_text(dig(channel, "alternatives.transcript"))
    return next(labelled, [Line(label, whole, dig(words, "start"))] if whole else lines)
