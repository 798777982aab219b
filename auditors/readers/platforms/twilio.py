"""Twilio: a page of sentences from Conversational Intelligence, and the events of a live transcription."""

import re

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_number, as_text, dig, first, records
from auditors.readers.json.parsing import literal
from auditors.readers.platforms.mapping import Mapping, as_page

_TRANSCRIPT = Mapping(
    call_id="transcript_sid sid transcript.sid",
    started_at="media_start_time transcript.media_start_time",
    created_at="date_created transcript.date_created",
    duration="duration transcript.duration",
    recording_url="channel.media_properties.media_url transcript.channel.media_properties.media_url",
)
_TRANSCRIPT_ID = re.compile(r"/(GT\w+)")


def read(record: Record) -> list[Draft] | None:
    if "TranscriptionEvent" in record:
        return [_event(record)]
    if not isinstance(record.get("sentences"), list):
        return None
    sentences = records(record["sentences"])
    named = _TRANSCRIPT_ID.search(as_text(first(record, "meta.url meta.first_page_url")))
    if not named and not any("media_channel" in sentence for sentence in sentences[:5]):
        return None
    participants = records(dig(record, "channel.participants") or dig(record, "transcript.channel.participants"))
    roles = {as_text(p.get("channel_participant")): as_text(p.get("role")) for p in participants}
    lines = []
    for sentence in sorted(sentences, key=lambda sentence: as_number(sentence.get("sentence_index")) or 0):
        channel = as_text(sentence.get("media_channel"))
        label = roles.get(channel) or channel or None
        lines.append(Line(label, as_text(sentence.get("transcript")), sentence.get("start_time")))
    draft = as_page(_TRANSCRIPT.draft(record, lines), has_more=bool(first(record, "meta.next_page_url")))
    draft.call_id = named[1] if named else draft.call_id
    if first(record, "meta.previous_page_url"):
        draft.loose, draft.id_suffix = True, f" page {as_text(first(record, 'meta.page'))}"
    return [draft]


def _event(event: Record) -> Draft:
    data = event.get("TranscriptionData")
    text = as_text(dig(literal(data) if isinstance(data, str) else data, "transcript"))
    line = Line(as_text(event.get("Track")) or None, text, first(event, "Timestamp"))
    is_speech = text and as_text(event.get("Final")) != "false"
    return Draft([line] if is_speech else [], first(event, "CallSid"), loose=True, from_platform=True)
