"""AssemblyAI transcripts."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_number, as_text, first, records
from auditors.readers.json.turns import first_speech
from auditors.readers.platforms.mapping import Mapping
from auditors.readers.platforms.words import spoken_words

_TRANSCRIPT = Mapping(call_id="id", duration="audio_duration", summary="summary")


def read(record: Record) -> list[Draft] | None:
    is_reply = "audio_url" in record and (
        "words" in record or "utterances" in record or {"text", "status"} <= record.keys()
    )
    if not (is_reply or ("audio_duration" in record and "text" in record)):
        return None
    lines = first_speech([records(record.get("utterances"))])
    if not any(line.label for line in lines):
        words = spoken_words(
            (first(word, "speaker channel"), word.get("text"), (as_number(word.get("start")) or 0) / 1000)
            for word in records(record.get("words"))
        )
        whole = as_text(record.get("text"))
        lines = words if any(line.label for line in words) or not whole else [Line(None, whole)]
    return [_TRANSCRIPT.draft(record, lines, finished=record.get("status") not in ("queued", "processing"))]
