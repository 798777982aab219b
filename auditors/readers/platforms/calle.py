"""CALL-E: MCP runs, REST call tasks and call objects. Webhooks and envelopes are ordinary wrappers around them."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, as_text, dig, first, folded_key, records
from auditors.readers.platforms.mapping import Mapping

_FINAL = {"", "completed", "failed", "noanswer", "declined", "canceled", "cancelled", "voicemail", "busy", "expired"}

_RUN = Mapping(
    turns="result.transcript transcript",
    call_id="result.call_id call_id",
    started_at="result.extracted.calling.started_at started_at",
    ended_at="result.extracted.calling.ended_at",
    duration="""result.extracted.calling.duration_seconds result.extracted.call_duration_seconds
        server_duration_seconds duration_seconds""",
    outcome="status final_status",
    summary="result.post_summary post_summary result.summary summary",
    recording_url="result.recording_url",
    fields={"phone": "to_phone phone"},
    custom="metadata",
)
_CALL = Mapping(
    turns="transcript_turns transcript",
    call_id="id call_id",
    campaign="goal_id",
    started_at="started_at",
    ended_at="completed_at ended_at",
    duration="duration_seconds",
    version="run_spec.version",
    outcome="call_outcome failure_code status",
    summary="post_summary summary",
    fields={"phone": "phone", "region": "region", "locale": "locale"},
    custom="metadata",
)


def read(record: Record) -> list[Draft] | None:
    kind = record.get("object")
    if kind == "call_task" or ("recipients" in record and dig(record, "recipients.attempts") is not None):
        return _task(record)
    if (kind in ("call", "goal_run") and "call_status" not in record) or "transcript_turns" in record:
        return [_CALL.draft(record, finished=_is_final(record))]
    if "run_id" in record and isinstance(final := record.get("final_result"), dict):  # the batch runner's results
        inner = final.get("structured_content") or final.get("structuredContent") or final
        return [_run(record | inner if isinstance(inner, dict) else record)]
    result = record.get("result")
    has_result = (
        isinstance(result, dict) and "transcript" in result and isinstance(result["transcript"], str | list | None)
    )
    if "status" in record and (has_result or ("run_id" in record and _is_run(record))):
        return [_run(record)]
    return None


def _is_run(record: Record) -> bool:
    """Not a line of a log that holds the run itself further down."""
    wrapped = (dig(record, f"{key}.run_id") for key in record if key not in ("activity", "next_step"))
    envelopes = ("structuredContent", "structured_content", "status_result", "messages", "turns")
    is_wrapper = any(wrapped) or any(key in record or dig(record, f"result.{key}") for key in envelopes)
    return "transcript" in record or (as_text(record["status"]).isupper() and not is_wrapper)


def _is_final(record: Record) -> bool:
    return folded_key(as_text(record.get("status"))) in _FINAL


def _run(record: Record) -> Draft:
    draft = _RUN.draft(record, finished=_is_final(record))
    ids = dig(record, "result.call_ids")
    draft.stub_id = first(record, "run_id")
    draft.call_id = draft.call_id or (ids[0] if isinstance(ids, list) and ids else draft.stub_id)
    return draft


def _task(task: Record) -> list[Draft]:
    """A call for each attempt, and a stub for each recipient who has not been dialled."""
    whole = _CALL.draft(task, [])
    recipients = records(task.get("recipients"))
    drafts = []
    for number, recipient in enumerate(recipients or [{}], 1):
        stub_id = whole.call_id if number == 1 or whole.call_id is None else f"{whole.call_id}/{number}"
        for attempt in records(recipient.get("attempts")) or [{"status": recipient.get("status")}]:
            draft = _CALL.draft(attempt, finished=_is_final(attempt))
            draft.stub_id = stub_id
            summary = first(recipient, "summary") or (whole.summary if len(recipients) < 2 else None)
            draft.fill_from(whole.shared_details())
            draft.fill_from(Draft([], call_id=stub_id, outcome=whole.outcome, summary=summary))
            if draft.started_at is None:
                draft.created_at = draft.created_at or whole.created_at
            drafts.append(draft)
    return drafts
