"""AssemblyAI: transcripts, and the messages of a stream."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.stamps import stamp_under
from auditors.readers.fields.values import Record, as_text, first, records
from auditors.readers.json.turns import first_speech
from auditors.readers.platforms.mapping import Mapping
from auditors.readers.platforms.words import spoken_words

_TRANSCRIPT = Mapping(call_id="id", duration="audio_duration", summary="summary", recording_url="audio_url")


def read(record: Record) -> list[Draft] | None:
    if record.get("type") == "Begin" and "expires_at" in record:
        return [Draft([], first(record, "id"), loose=True)]
    if "turn_order" in record and "end_of_turn" in record:  # a stream tells each turn in bits, whole, and punctuated
        text = as_text(record.get("transcript")) if record["end_of_turn"] else ""
        label, start = as_text(first(record, "speaker_label speaker channel")), first(record, "words.start")
        return [Draft([Line(label or None, text, stamp_under("ms", start), key=f"{record['turn_order']}")], loose=True)]
    is_reply = "audio_url" in record and (
        "words" in record or "utterances" in record or {"text", "status"} <= record.keys()
    )
    if not (is_reply or ("audio_duration" in record and "text" in record)):
        return None
    lines = first_speech([records(record.get("utterances"))])
    for line in lines:
        line.stamp = stamp_under("ms", line.stamp)
    if not any(line.label for line in lines):
        words = spoken_words(
            (first(word, "speaker channel"), word.get("text"), stamp_under("ms", word.get("start")))
            for word in records(record.get("words"))
        )
        whole = as_text(record.get("text"))
        lines = words if any(line.label for line in words) or not whole else [Line(None, whole)]
    return [_TRANSCRIPT.draft(record, lines, finished=record.get("status") not in ("queued", "processing"))]
