"""The same calls as each family of file that the readers take."""

import gzip
import json
import zipfile

import pandas as pd

from tests.benchmarks.workload import write_lines

_DETAILS = ("call_id", "campaign", "started_at")


def _dialogue(call):
    return "\n".join(
        f"{'Agent' if turn['speaker'] == 'agent' else 'Customer'}: {turn['text']}" for turn in call["transcript"]
    )


def _clock(second):
    return f"00:{second // 60:02}:{second % 60:02}"


def _captions(call):
    cues = (
        f"{_clock(second)}.000 --> {_clock(second)}.900\n<v {turn['speaker']}>{turn['text']}"
        for second, turn in enumerate(call["transcript"])
    )
    return "\n\n".join(["WEBVTT", *cues])


def _row_per_turn(calls):
    return pd.json_normalize(calls, "transcript", list(_DETAILS))


def _row_per_call(calls):
    return pd.DataFrame({name: call[name] for name in _DETAILS} | {"transcript": _dialogue(call)} for call in calls)


def _messages(call, callee="user", agent="assistant", text="content"):
    return [
        {"role": agent if turn["speaker"] == "agent" else callee, text: turn["text"]} for turn in call["transcript"]
    ]


def _calle(call):
    turns = enumerate(_messages(call, callee="USER", agent="BOT"))
    lines = (f"[{_clock(second)}] {turn['role']}: {turn['content']}" for second, turn in turns)
    result = {"call_id": call["call_id"], "transcript": "\n".join(lines)}
    return {"run_id": call["call_id"], "status": "COMPLETED", "result": result}


def _retell(call):
    return {"call_id": call["call_id"], "call_status": "ended", "transcript_object": _messages(call, agent="agent")}


def _vapi(call):
    messages = _messages(call, agent="bot", text="message")
    return {"id": call["call_id"], "orgId": "o", "status": "ended", "artifact": {"messages": messages}}


def _assemblyai(call):
    turns = [{"speaker": "AB"[turn["speaker"] != "agent"], "text": turn["text"]} for turn in call["transcript"]]
    return {"id": call["call_id"], "status": "completed", "utterances": turns}


def _lines_of(shape):
    return lambda path, calls: write_lines(path, map(shape, calls))


def _files_of(shape, suffix):
    def write(folder, calls):
        folder.mkdir()
        for call in calls:
            (folder / f"{call['call_id']}{suffix}").write_text(shape(call), encoding="utf-8")

    return write


def _zip(path, calls):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for call in calls:
            archive.writestr(f"{call['call_id']}.json", json.dumps(call))


def _gzip(path, calls):
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, calls)).encode(), 1))


# By the name of the file or folder that each writes.
LAYOUTS = {
    "plain.jsonl": write_lines,
    "plain.jsonl.gz": _gzip,
    "one-list.json": lambda path, calls: path.write_text(json.dumps(calls), encoding="utf-8"),
    "call-e.jsonl": _lines_of(_calle),
    "retell.jsonl": _lines_of(_retell),
    "vapi.jsonl": _lines_of(_vapi),
    "chat-messages.jsonl": _lines_of(lambda call: {"id": call["call_id"], "messages": _messages(call)}),
    "assemblyai-sides-guessed.jsonl": _lines_of(_assemblyai),
    "row-per-turn.csv": lambda path, calls: _row_per_turn(calls).to_csv(path, index=False),
    "row-per-call.csv": lambda path, calls: _row_per_call(calls).to_csv(path, index=False),
    "row-per-turn.parquet": lambda path, calls: _row_per_turn(calls).to_parquet(path),
    "row-per-call.xlsx": lambda path, calls: _row_per_call(calls).to_excel(path, index=False),
    "json-files.zip": _zip,
    "folder-of-json": _files_of(json.dumps, ".json"),
    "folder-of-text": _files_of(_dialogue, ".txt"),
    "folder-of-webvtt": _files_of(_captions, ".vtt"),
}
