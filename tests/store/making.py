"""Invented calls for the store's tests."""

import json
from datetime import UTC, datetime, timedelta

import pandas as pd

from auditors.call import Call, Turn
from auditors.readers import Upload
from auditors.store import Store

COURTEOUS = [("agent", "Could you confirm your postcode, please?"), ("callee", "Yes, here it comes.")]
BALD = [("agent", "Spell your surname."), ("callee", "Could you hear me, please?")]
DEFLECTING = [
    ("callee", "This is unacceptable, you charged me twice and I am furious."),
    ("agent", "I'm sorry you feel that way."),
    ("callee", "Goodbye then."),
]
START = datetime(2026, 3, 1, 9, tzinfo=UTC)


def call(call_id="a", turns=COURTEOUS, **details):
    return Call(tuple(Turn(*turn) for turn in turns), call_id, **{"source": "calls.json", **details})


def said(text, call_id="a", **details):
    return call(call_id, [("agent", "Good morning."), ("callee", text)], **details)


def own_word(number):
    """A word that only this call holds, and that no other call's word begins or ends like."""
    letters = "".join("bcdfghjklm"[int(digit)] for digit in f"{number:05}")
    return f"{letters[::-1]}qx{letters}"


def lines(numbers):
    """The plain input, an hour apart, in three campaigns and three kinds."""
    rows = (
        {
            "call_id": f"c{number}",
            "campaign": ("north", "south", "west")[number // 3 % 3],
            "agent": f"agent-{number % 7}",
            "started_at": (START + timedelta(hours=number)).isoformat(),
            "transcript": [
                {"speaker": speaker, "text": text}
                for speaker, text in [*(COURTEOUS, BALD, DEFLECTING)[number % 3], ("agent", f"Bye {own_word(number)}.")]
            ],
        }
        for number in numbers
    )
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def upload(numbers):
    return Upload("calls.jsonl", lines(numbers))


def bytes_under(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


def assert_frames_are_current(store, location):
    """What was refreshed step by step equals what a new process reads."""
    with Store.open(location) as fresh:
        pd.testing.assert_frame_equal(store.facts(), fresh.facts())
        pd.testing.assert_frame_equal(store.findings(), fresh.findings())
