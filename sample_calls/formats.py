"""Writes an invented call as each of a few kinds of file."""

import csv
import io
import json
from collections.abc import Callable
from datetime import datetime
from itertools import accumulate, pairwise

import msgspec

NOTICE = "An invented call. No person, company or conversation in it is real."


class SampleCall(msgspec.Struct, frozen=True):
    call_id: str
    campaign: str
    started_at: datetime
    agent: str
    version: str
    outcome: str
    duration_seconds: int
    post_summary: str | None
    transcript: list[dict[str, str]]
    fields: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    invented: bool = True


def seconds_to_say(text: str) -> int:
    """At a telephone pace, with the pause before it."""
    return 2 + len(text) // 14


def as_json_line(call: SampleCall) -> str:
    """The plain input, on one line."""
    return msgspec.json.encode(call).decode() + "\n"


def _as_json(call: SampleCall) -> str:
    return msgspec.json.format(as_json_line(call)) + "\n"


def _as_text(call: SampleCall) -> str:
    labels = {"agent": "Agent", "callee": "Customer"}
    return "".join(f"{labels[turn['speaker']]}: {turn['text']}\n" for turn in call.transcript)


def _as_csv(call: SampleCall) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["call_id", "campaign", "started_at", "speaker", "text"])
    for turn in call.transcript:
        writer.writerow([call.call_id, call.campaign, call.started_at.isoformat(), turn["speaker"], turn["text"]])
    return table.getvalue()


def _as_webvtt(call: SampleCall) -> str:
    cues = [
        f"{start}.000 --> {end}.000\n<v {turn['speaker'].title()}>{turn['text']}\n"
        for turn, (start, end) in zip(call.transcript, pairwise(_clock(call)), strict=True)
    ]
    return "\n".join(["WEBVTT\n", f"NOTE {NOTICE}\n", *cues])


def _as_calle_run(call: SampleCall) -> str:
    labels = {"agent": "BOT", "callee": "USER"}
    lines = [
        f"[{start}] {labels[turn['speaker']]}: {turn['text']}"
        for turn, start in zip(call.transcript, _clock(call), strict=False)
    ]
    calling = {"started_at": call.started_at.isoformat(), "duration_seconds": call.duration_seconds}
    result = {"call_id": call.call_id, "transcript": "\n".join(lines), "extracted": {"calling": calling}}
    return (
        json.dumps({"notice": NOTICE, "run_id": call.call_id, "status": "COMPLETED", "result": result}, indent=2) + "\n"
    )


def _clock(call: SampleCall) -> list[str]:
    """When each turn starts, and when the last one ends."""
    offsets = accumulate((seconds_to_say(turn["text"]) for turn in call.transcript), initial=0)
    return [f"00:{offset // 60:02}:{offset % 60:02}" for offset in offsets]


WRITERS: dict[str, Callable[[SampleCall], str]] = {
    "json": _as_json,
    "txt": _as_text,
    "csv": _as_csv,
    "vtt": _as_webvtt,
    "calle.json": _as_calle_run,
}
