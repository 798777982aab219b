"""OpenAI's Realtime API: a log of server events, in which only the kind of event tells who spoke."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text

_SPEAKERS = {
    "conversation.item.input_audio_transcription.completed": "user",
    "response.audio_transcript.done": "assistant",
    "response.output_audio_transcript.done": "assistant",
}
# These repeat the speech, in bits or whole, or hold the prompt.
_OTHERS = ("response.", "conversation.item.input_audio_transcription.", "session.created", "session.updated")


def read(record: Record) -> list[Draft] | None:
    kind = as_text(record.get("type"))
    if kind in _SPEAKERS:
        return [Draft([Line(_SPEAKERS[kind], as_text(record.get("transcript")))], loose=True)]
    return [] if kind.startswith(_OTHERS) and "event_id" in record else None
