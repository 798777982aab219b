"""Google Customer Experience Insights (CCAI): its import format, and the conversation resource of its API."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text, dig, first, records
from auditors.readers.platforms.mapping import Mapping

_CONVERSATION = Mapping(
    call_id="conversation_info.conversation_id conversation_id name",
    started_at="startTime start_time",
    duration="duration",
    agent="agentId agent_id",
    custom="conversation_info.metadata labels",
)
_SEGMENTS = ("transcript.transcriptSegments", "transcript.transcript_segments")
_SPEAKER = "role segmentParticipant.role segment_participant.role user_id channelTag channel_tag"


def read(record: Record) -> list[Draft] | None:
    entries = records(record.get("entries"))
    if not any("start_timestamp_usec" in entry or ("user_id" in entry and "text" in entry) for entry in entries[:5]):
        has_resource = isinstance(record.get("transcript"), dict)
        entries = [entry for path in _SEGMENTS for entry in records(dig(record, path))] if has_resource else []
    if not entries:
        return None
    lines = [
        Line(as_text(first(entry, _SPEAKER)) or None, as_text(entry.get("text")), entry.get("start_timestamp_usec"))
        for entry in entries
    ]
    return [_CONVERSATION.draft(record, lines)]
