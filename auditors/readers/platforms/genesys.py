"""Genesys Cloud: the transcript of one communication in a conversation."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text, records
from auditors.readers.platforms.mapping import Mapping
from auditors.readers.platforms.words import by_time

_COMMUNICATION = Mapping(
    call_id="conversationId communicationId",
    started_at="conversationStartTime startTime",
    duration="duration.milliseconds conversationDuration.milliseconds",
)
_MACHINES = ("ivr", "acd", "voicemail", "workflow")


def read(record: Record) -> list[Draft] | None:
    transcripts = records(record.get("transcripts"))
    if (
        not any("phrases" in transcript for transcript in transcripts)
        and not {"communicationId", "transcripts"} <= record.keys()
    ):
        return None
    phrases = [phrase for transcript in transcripts for phrase in records(transcript.get("phrases"))]
    draft = _COMMUNICATION.draft(record, by_time(map(_line, phrases)))
    participants = records(record.get("participants"))
    draft.agent = next((p["userId"] for p in participants if p.get("userId")), None)
    draft.version = next((p["flowVersion"] for p in participants if p.get("flowVersion")), None)
    return [draft]


def _line(phrase: Record) -> Line:
    purpose = as_text(phrase.get("participantPurpose"))
    label = None if purpose in ("", *_MACHINES) else purpose
    words = (as_text(word.get("word")) for word in records(phrase.get("words")))
    return Line(
        label, as_text(phrase.get("decoratedText") or phrase.get("text")) or " ".join(words), phrase.get("startTimeMs")
    )
