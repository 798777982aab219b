"""LiveKit session reports. A bare history is an ordinary list of messages."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record
from auditors.readers.platforms.mapping import Mapping

# The report's `timestamp` is near the end of the call, and its `events` repeat the turns.
_REPORT = Mapping(
    turns="chat_history.items",
    call_id="job_id room_id room",
    started_at="started_at audio_recording_started_at",
    duration="duration duration_ms duration_seconds",
    agent="agent_name",
    outcome="close_reason",
)
_OWN_KEYS = frozenset({"job_id", "room_id", "room", "events", "audio_recording_started_at"})


def read(record: Record) -> list[Draft] | None:
    history = record.get("chat_history")
    if isinstance(history, dict) and "items" in history and record.keys() & _OWN_KEYS:
        return [_REPORT.draft(record)]
    return None
