"""Retell: calls, alone or in a webhook or a list."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, first
from auditors.readers.platforms.mapping import Mapping

_CALL = Mapping(
    turns="transcript_object transcript_with_tool_calls transcript scrubbed_transcript_with_tool_calls",
    call_id="call_id",
    campaign="batch_call_id",
    started_at="start_timestamp",
    ended_at="end_timestamp",
    duration="duration_ms",
    agent="agent_name agent_id",
    version="agent_version agent_tag",
    outcome="disconnection_reason call_analysis.call_successful call_status",
    summary="call_analysis.call_summary",
    recording_url="recording_url recording_multi_channel_url scrubbed_recording_url",
    fields={"direction": "direction", "sentiment": "call_analysis.user_sentiment"},
    custom="metadata retell_llm_dynamic_variables collected_dynamic_variables call_analysis.custom_analysis_data",
)
_OWN_KEYS = frozenset({"transcript_object", "transcript_with_tool_calls", "disconnection_reason", "call_analysis"})


def read(record: Record) -> list[Draft] | None:
    if isinstance(call := record.get("call"), dict) and (beside := record.keys() & _CALL.turns.split()):
        record = call | {key: record[key] for key in beside}  # an update keeps the words so far outside its call
    is_listed = "agent_id" in record and ("call_status" in record or "start_timestamp" in record)
    if "call_id" not in record or not (is_listed or record.keys() & _OWN_KEYS):
        return None
    draft = _CALL.draft(record, finished=record.get("call_status") not in ("registered", "ongoing"))
    if phone := first(record, "from_number" if record.get("direction") == "inbound" else "to_number"):
        draft.fields = draft.fields | {"phone": phone}
    return [draft]
