"""Calls to time: the sample conversations, each made unique so that no cache can help."""

import json
import random
import re
import string
from datetime import UTC, datetime, timedelta
from functools import cache

import sample_calls

_FIRST_DAY = datetime(2026, 1, 1, tzinfo=UTC)
_CLOSING_MARK = re.compile(r"[.?!](?=\s|$)")


@cache
def _conversations():
    files = [file for folder in sample_calls.campaign_folders() for file in sorted(folder.glob("*.jsonl"))]
    calls = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return [call for call in calls if call["transcript"]]


def calls(count, *, longer_calls=1, longer_turns=1):
    """`count` calls in the plain input, over 40 campaigns, 200 agents and a year. Every sentence gains a name."""
    chance = random.Random(count)
    for number in range(count):
        sample = chance.choice(_conversations())
        name = "".join(chance.choices(string.ascii_lowercase, k=7)).title()
        turns = [
            {"speaker": turn["speaker"], "text": " ".join([_with_name(turn["text"], name)] * longer_turns)}
            for turn in sample["transcript"]
        ]
        yield {
            "call_id": f"call-{number:x}",
            "campaign": f"Campaign {chance.randrange(40)}",
            "started_at": (_FIRST_DAY + timedelta(days=365) * number / count).isoformat(timespec="seconds"),
            "agent": f"Agent {chance.randrange(200)}",
            "version": f"v{1 + 3 * number // count}",
            "outcome": sample["outcome"],
            "transcript": turns * longer_calls,
        }


def _with_name(text, name):
    return _CLOSING_MARK.sub(lambda mark: f", {name}{mark[0]}", text)


def write_lines(path, values):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(value) + "\n" for value in values)
    return path
