"""Retell: calls, alone or in a webhook or a list."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record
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
    custom="metadata retell_llm_dynamic_variables",
)
_OWN_KEYS = frozenset({"transcript_object", "transcript_with_tool_calls", "disconnection_reason", "call_analysis"})


def read(record: Record) -> list[Draft] | None:
    is_listed = "agent_id" in record and ("call_status" in record or "start_timestamp" in record)
    if "call_id" not in record or not (is_listed or record.keys() & _OWN_KEYS):
        return None
    return [_CALL.draft(record, finished=record.get("call_status") not in ("registered", "ongoing"))]
