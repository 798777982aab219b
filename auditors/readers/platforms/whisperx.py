"""WhisperX and Whisper: timed segments, of which some or all may lack a speaker."""

from auditors.readers.draft import Draft
from auditors.readers.fields.names import describe
from auditors.readers.fields.values import Record, records
from auditors.readers.json.turns import turn_lines
from auditors.readers.platforms.words import spoken_words


def read(record: Record) -> list[Draft] | None:
    segments = records(record.get("segments"))
    is_silent = record.get("segments") == [] and ("word_segments" in record or "language" in record)
    if not is_silent and not (segments and {"start", "end", "text"} <= segments[0].keys()):
        return None
    draft = describe(record)
    draft.version = None  # of the file's format
    for segment in segments:
        lines = turn_lines(segment)
        if not any(line.label for line in lines):
            words = records(segment.get("words"))
            heard = spoken_words((word.get("speaker"), word.get("word"), word.get("start")) for word in words)
            lines = heard if any(line.label for line in heard) else lines
        draft.lines += lines
    return [draft]
