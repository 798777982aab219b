"""Amazon Transcribe, with speaker labels, channel labels or neither."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text, dig, records
from auditors.readers.json.turns import lines_of
from auditors.readers.platforms.mapping import Mapping
from auditors.readers.platforms.words import spoken_words

_JOB = Mapping(call_id="jobName")


def read(record: Record) -> list[Draft] | None:
    results = record.get("results")
    if not isinstance(results, dict) or "transcripts" not in results or not ("items" in results or "jobName" in record):
        return None
    channels = records(dig(results, "channel_labels.channels"))
    lines = [line for channel in channels for line in _channel(channel)] if len(channels) > 1 else _speakers(results)
    return [_JOB.draft(record, lines or [Line(None, as_text(dig(results, "transcripts.transcript")))])]


def _channel(channel: Record) -> list[Line]:
    label = channel.get("channel_label")
    return spoken_words((label, _word(item), item.get("start_time")) for item in records(channel.get("items")))


def _speakers(results: Record) -> list[Line]:
    # Older files keep the speakers apart from the words, to be matched by time.
    speaker_at = {
        as_text(item.get("start_time")): item.get("speaker_label", segment.get("speaker_label"))
        for segment in records(dig(results, "speaker_labels.segments"))
        for item in [segment, *records(segment.get("items"))]
    }
    words = spoken_words(
        (
            item.get("speaker_label") or speaker_at.get(as_text(item.get("start_time"))),
            _word(item),
            item.get("start_time"),
        )
        for item in records(results.get("items"))
    )
    return words or lines_of(records(results.get("audio_segments")))


def _word(item: Record) -> object:
    return dig(item, "alternatives.content")
