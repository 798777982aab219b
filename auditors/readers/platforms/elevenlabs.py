"""ElevenLabs conversations, and their summaries in a list."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, dig
from auditors.readers.platforms.mapping import Mapping

_CONVERSATION = Mapping(
    turns="transcript",
    call_id="conversation_id",
    campaign="""metadata.campaign.campaign_id metadata.batch_call.campaign.campaign_id
        metadata.batch_call.batch_call_id""",
    started_at="metadata.start_time_unix_secs start_time_unix_secs",
    duration="metadata.call_duration_secs call_duration_secs",
    agent="agent_name agent_id",
    version="version_id branch_id",
    outcome="analysis.call_successful call_successful failure_reason metadata.termination_reason status",
    summary="analysis.transcript_summary transcript_summary",
    fields={
        "phone": "metadata.phone_call.external_number",
        "direction": "metadata.phone_call.direction direction",
        "language": "metadata.main_language main_language",
        "rating": "metadata.feedback.rating rating",
    },
    custom="conversation_initiation_client_data.dynamic_variables",
)
_OWN_PATHS = (
    *("transcript.time_in_call_secs", "metadata.start_time_unix_secs", "start_time_unix_secs"),
    *("analysis.call_successful", "call_duration_secs", "full_audio", "failure_reason"),
)


def read(record: Record) -> list[Draft] | None:
    if "conversation_id" not in record:
        return None
    has_turns = "agent_id" in record and (
        record.get("transcript") == [] or dig(record, "transcript.message") is not None
    )
    if not has_turns and all(dig(record, path) is None for path in _OWN_PATHS):
        return None
    running = record.get("status") in ("initiated", "in-progress", "processing")
    return [_CONVERSATION.draft(record, finished=not running)]
