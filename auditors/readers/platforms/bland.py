"""Bland: a call, which is also the body of its webhook."""

from auditors.readers.draft import Draft
from auditors.readers.fields.times import seconds
from auditors.readers.fields.values import Record, first
from auditors.readers.platforms.mapping import Mapping

# `end_at` is the deadline at which the call would have been cut off, so it gives no duration.
_CALL = Mapping(
    turns="transcripts concatenated_transcript",
    call_id="call_id c_id",
    campaign="campaign_id batch_id",
    started_at="started_at",
    duration="corrected_duration",
    agent="pathway_id",
    version="pathway_version",
    outcome="disposition_tag status answered_by",
    summary="summary",
    fields={"answered_by": "answered_by"},
    custom="metadata request_data variables",
)
# Bland adds these to a call's variables.
_BUILT_IN = ("now", "now_utc", "from", "to", "short_from", "short_to", "phone_number", "BlandStatusCode")


def read(record: Record) -> list[Draft] | None:
    is_listed = "call_length" in record and bool(
        record.keys() & {"c_id", "answered_by", "queue_status", "batch_id", "to", "transcripts"}
    )
    if not (is_listed or "concatenated_transcript" in record or ("c_id" in record and "transcripts" in record)):
        return None
    running = record.get("completed") is False and record.get("status") not in ("completed", "failed")
    draft = _CALL.draft(record, finished=not running)
    if draft.duration is None:
        draft.duration = seconds(record.get("call_length"), unit=60)
    draft.fields = {key: value for key, value in draft.fields.items() if key not in _BUILT_IN}
    phone = first(record, "from" if record.get("inbound") is True else "to")
    draft.fields["phone"] = phone or draft.fields.get("phone")
    return [draft]
