"""Invented calls for the store's tests."""

import json
import multiprocessing
import os
import re
import signal
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

import pandas as pd
import pytest
from msgspec import structs
from sqlalchemy import Engine, event

from auditors import grader
from auditors.call import Call, Turn
from auditors.grader import version
from auditors.readers import Upload
from auditors.store import Store
from auditors.text import masking

COURTEOUS = [("agent", "Could you confirm your postcode, please?"), ("callee", "Yes, here it comes.")]
BALD = [("agent", "Spell your surname."), ("callee", "Could you hear me, please?")]
DEFLECTING = [
    ("callee", "This is unacceptable, you charged me twice and I am furious."),
    ("agent", "I'm sorry you feel that way."),
    ("callee", "Goodbye then."),
]
forks = pytest.mark.skipif(sys.platform != "linux", reason="needs processes that fork safely")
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


def rows_of(store, query):
    with store.database.reading() as connection:
        return [tuple(row) for row in connection.exec_driver_sql(query)]


@contextmanager
def later_release(hiding=None):
    """This package with a higher rules version, and masking that also hides what the pattern matches."""

    def hidden(text):
        return re.sub(hiding, lambda found: "#" * len(found[0]), text) if hiding else text

    def stricter_script(calls, callee_names=False):
        calls = [[structs.replace(turn, text=hidden(turn.text)) for turn in turns] for turns in calls]
        script = masked_script(calls, callee_names)
        mask_beside = script.mask_beside
        script.mask_beside = lambda texts: mask_beside([text and hidden(text) for text in texts])
        return script

    mask, mask_name, masked_script = masking.mask, masking.mask_name, masking.masked_script
    stricter = {
        mask: lambda text: mask(hidden(text)),
        mask_name: lambda name: mask_name(hidden(name)),
        masked_script: stricter_script,
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(version, "RULES_VERSION", version.RULES_VERSION + 1)
        for module in [module for name, module in sys.modules.items() if name.startswith("auditors.")]:
            for old, new in stricter.items():
                if vars(module).get(old.__name__) is old:
                    patch.setattr(module, old.__name__, new)
        grader._cached_grader.cache_clear()
        try:
            yield
        finally:
            grader._cached_grader.cache_clear()


def killed_at(statement, work):
    """Do the work in a process that gets SIGKILL as its Nth SQL statement ends. False if it has fewer."""

    def child():
        statements = count(1)

        @event.listens_for(Engine, "after_cursor_execute")
        def die(*_):
            if next(statements) == statement:
                os.kill(os.getpid(), signal.SIGKILL)

        work()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0
