"""Vapi: calls, and the server messages that tell of them."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, as_text, dig
from auditors.readers.json.turns import turn_lines
from auditors.readers.platforms.mapping import Mapping

_CALL = Mapping(
    turns="""artifact.messages messages artifact.messagesOpenAIFormatted artifact.transcript transcript conversation
        call.artifact.messages call.messages call.artifact.transcript call.transcript""",
    call_id="call.id id callId",
    campaign="campaignId call.campaignId",
    started_at="startedAt call.startedAt",
    created_at="createdAt call.createdAt",
    ended_at="endedAt call.endedAt",
    duration="durationSeconds durationMs durationMinutes",
    agent="assistant.name call.assistant.name assistantId call.assistantId assistant.id",
    version="assistantVersion call.assistantVersion",
    outcome="endedReason call.endedReason analysis.successEvaluation",
    summary="analysis.summary summary",
    recording_url="""artifact.recording.mono.combinedUrl artifact.recordingUrl recordingUrl artifact.recording.stereoUrl
        artifact.stereoRecordingUrl stereoRecordingUrl call.artifact.recordingUrl call.recordingUrl""",
    fields={"phone": "customer.number call.customer.number"},
    custom="""metadata call.metadata assistantOverrides.metadata assistantOverrides.variableValues
        call.assistantOverrides.metadata call.assistantOverrides.variableValues analysis.structuredData""",
)
_EVENTS = (
    *("end-of-call-report", "status-update", "conversation-update", "speech-update", "transcript", "hang"),
    *("tool-calls", "function-call", "user-interrupted", "model-output", "assistant-request", "assistant.started"),
)


def read(record: Record) -> list[Draft] | None:
    kind = as_text(record.get("type")).partition("[")[0]
    if kind == "end-of-call-report":
        return [_CALL.draft(record)]
    if isinstance(record.get("call"), dict) and (kind in _EVENTS or (kind and dig(record, "call.orgId"))):
        if kind != "transcript":
            return [_CALL.draft(record, finished=False)]
        draft = _CALL.draft(record, turn_lines(record), finished=False)
        draft.loose = True
        return [draft]
    is_call = "endedReason" in record or ("orgId" in record and ("assistantId" in record or kind.endswith("Call")))
    has_artifact = "artifact" in record and (dig(record, "artifact.messages") or dig(record, "artifact.transcript"))
    if has_artifact or (is_call and ("status" in record or "phoneNumberId" in record or "number" not in record)):
        under_way = record.get("status") in ("scheduled", "queued", "ringing", "in-progress", "forwarding")
        return [_CALL.draft(record, finished=not under_way)]
    return None
