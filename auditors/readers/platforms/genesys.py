"""Genesys Cloud: the transcript of one communication in a conversation."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.stamps import stamp_under
from auditors.readers.fields.values import Record, as_text, first_filled, records
from auditors.readers.platforms.mapping import Mapping

_COMMUNICATION = Mapping(
    call_id="conversationId communicationId",
    started_at="conversationStartTime startTime",
    duration="duration.milliseconds conversationDuration.milliseconds",
)
_MACHINES = ("acd", "voicemail", "workflow")


def read(record: Record) -> list[Draft] | None:
    transcripts = records(record.get("transcripts"))
    has_phrases = any("phrases" in transcript for transcript in transcripts)
    if not (has_phrases or {"communicationId", "transcripts"} <= record.keys()):
        return None
    phrases = [phrase for transcript in transcripts for phrase in records(transcript.get("phrases"))]
    draft = _COMMUNICATION.draft(record, list(map(_line, phrases)))
    participants = records(record.get("participants"))
    draft.agent, draft.version, draft.fields["queue"] = (
        first_filled(participant.get(key) for participant in participants)
        for key in ("userId", "flowVersion", "queueId")
    )
    return [draft]


def _line(phrase: Record) -> Line:
    purpose = as_text(phrase.get("participantPurpose"))
    label = None if purpose in ("", *_MACHINES) else purpose
    words = (as_text(word.get("word")) for word in records(phrase.get("words")))
    text = as_text(phrase.get("decoratedText") or phrase.get("text")) or " ".join(words)
    return Line(label, text, stamp_under("ms", phrase.get("startTimeMs")))
