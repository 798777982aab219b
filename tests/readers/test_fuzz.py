"""Damaged input gives calls or named problems, and never an exception or text that cannot be saved."""

import gzip
import io
import json
import random
import zipfile

import msgspec
import pandas as pd
import pytest

from auditors.call import Call
from auditors.readers import Skipped, Upload, read
from tests.readers.exports import EXPORTS, ISO, STAMPED, listed, written

ROUNDS = 60
JUNK = [
    *(None, True, 0, -1, 1.5, 1e308, 10**40, float("nan"), float("inf"), "", "x", "\ud800", "\0", "²", "[{", "99:99"),
    *("01/02/03", "9999-12-31T23:59:59-23:00", "Agent: Hi\nUser: Yo", [], {}, [[]], [{}], [None], [1, 2], {"text": {}}),
]
SNIPPETS = [
    *(bytes([byte]) for byte in b'\0\n\r\t",;:[]{}()<>*#\\-0\xff\xe2'),
    b"-->",
    b"Agent:",
    b"Call ID:",
    b"1e999",
]
OTHER_JSON = [
    {"call_id": "a", "started_at": ISO, "transcript": listed("agent", "callee", "speaker", "text")},
    {
        "date": "1/2/26",
        "time": "9:30",
        "speakers": {"A": "agent"},
        "participants": [{"id": 1}],
        "turns": listed(1, "A"),
    },
    listed("assistant", "user", each=lambda number: {"id": 1, "call_id": "a", "timestamp": ISO}),
    [{"is_final": True, "channel_index": [0, 2], "channel": {"alternatives": [{"transcript": "Hi"}]}}],
]
TEXTS = {
    "a.txt": f"Call ID: a\nDate: 3 May 2026\nAgent: Ida Lund\n====\n{STAMPED}\n**Dana** (0:09)\nHi\nOutcome: none",
    "b.txt": written("AI", "User", " "),
    "a.vtt": "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v Ida>Hi &amp; bye\n\n00:02,000 --> 00:03,000\nDana: Yes\n",
    "a.csv": f'id,date,time,duration,transcript\na,13/01/2026,9:30,1:30,"{STAMPED}"\nb,,,,"[{{""text"": 1}}]"\n',
    "b.csv": f"call_id;turn;speaker;text;date;time\na;1;agent;Hi;{ISO};9:30\na;2;user;Yes;{ISO};9:31\n",
    "a.jsonl": "\n".join(map(json.dumps, [OTHER_JSON[0], *OTHER_JSON[2]])),
}


def _survives(name, data):
    results = list(read(Upload(name, data)))
    assert results, "input vanished without a word"
    assert all(isinstance(result, Call | Skipped) for result in results)
    msgspec.json.encode(results)


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


@pytest.mark.parametrize("seed", range(len(EXPORTS) + len(OTHER_JSON)))
def test_json_with_wrong_values(seed):
    chance = random.Random(seed)
    original = json.dumps([*(export for export, _ in EXPORTS.values()), *OTHER_JSON][seed])
    for _ in range(ROUNDS):
        value = json.loads(original)
        for holder, key in chance.choices(list(_places(value)), k=chance.randint(1, 4)):
            holder[key] = chance.choice(JUNK)
        _survives("a.json", json.dumps(value).encode())


@pytest.mark.parametrize("name", TEXTS)
def test_text_with_wrong_bytes(name):
    chance = random.Random(name)
    for _ in range(ROUNDS * 4):
        data = bytearray(TEXTS[name].encode())
        for _ in range(chance.randint(1, 6)):
            start = chance.randrange(len(data) + 1)
            data[start : start + chance.choice([0, 0, 1, 5, 40])] = chance.choice([b"", *SNIPPETS])
        _survives(name, bytes(data))


def _packed(kind):
    frame = pd.DataFrame({"id": ["a"], "date": [pd.Timestamp(ISO[:-1])], "transcript": [STAMPED]})
    data = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("é/a.txt.gz", gzip.compress(STAMPED.encode(), mtime=0))
    else:
        (frame.to_excel if kind == "xlsx" else frame.to_parquet)(data, index=False)
    return data.getvalue()


@pytest.mark.parametrize("kind", ["zip", "xlsx", pytest.param("parquet", marks=pytest.mark.slow)])
def test_damaged_binary_files(kind):
    chance, original = random.Random(kind), _packed(kind)
    for _ in range(ROUNDS * 2):
        data = bytearray(original)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        _survives(f"a.{kind}", bytes(data))
