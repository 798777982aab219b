"""OpenAI's Realtime API: a log of server events, which tell of each item of the conversation several times."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.values import Record, as_text, first, records
from auditors.readers.json.turns import turn_lines

_SPEAKERS = {
    "conversation.item.input_audio_transcription.completed": "user",
    "response.audio_transcript.done": "assistant",
    "response.output_audio_transcript.done": "assistant",
    "response.text.done": "assistant",
    "response.output_text.done": "assistant",
}
_EVENTS = ("response.", "conversation.item.", "input_audio_buffer.", "session.created", "transcription_session.")


def read(record: Record) -> list[Draft] | None:
    kind = as_text(record.get("type"))
    if not kind.startswith(_EVENTS) or not (kind in _SPEAKERS or record.keys() & {"event_id", "item_id", "session"}):
        return None
    if kind.endswith("session.created"):
        return [Draft([], first(record, "session.id"), loose=True)]
    # The caller's words often come after the reply to them, so an item keeps the place where it was first named.
    keys = (as_text(first(record, paths)) for paths in ("previous_item_id", "item_id item.id"))
    lines = [Line(None, "", key=key) for key in keys if key and key != "root"]
    if kind in _SPEAKERS:
        text = as_text(first(record, "transcript text"))
        lines.append(Line(_SPEAKERS[kind], text, key=as_text(record.get("item_id"))))
    response = record.get("response")
    for item in records(response.get("output") if isinstance(response, dict) else [record.get("item")]):
        for line in turn_lines(item) if first(item, "id") else ():
            line.key = as_text(item["id"])
            lines.append(line)
    return [Draft(lines, loose=True)] if lines else []
