"""What grading gives under one RULES_VERSION. After raising that, run `python -m tests.grader.snapshot`."""

import json
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec.structs import replace

import auditors
import sample_calls
from auditors.coaching.findings import findings_of
from auditors.coaching.vocabulary import ordinary_words, words
from auditors.grader.version import RULES_VERSION
from auditors.rules import RULES
from auditors.rules.profiles import SHIPPED
from tests.grader.speech import COMPLAINT, call_of

FILE = Path(__file__).with_name("snapshot.jsonl")
SECRETS = (
    "It's 555-010-4477, or +44 20 7946 0958.",
    "five five five, oh one oh, double four seven seven",
    "The card is 4111 1111 1111 1111, expiry 09/28, security code 737.",
    "Write to jo@example.com, or jo dot lund at example dot com.",
    "My PIN is 4821, I was born on 3 May 1980, and I live at 12 Mill Lane, LS1 4AP.",
    "I paid $12,500.00 at 10:30 on 2026-12-30 for order 123456.",
)


def digest(value):
    return blake2b(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


def graded(lines):
    """The verdicts, for whoever reads a diff, then digests of the whole card and of how its findings are grouped."""
    card = replace(auditors.grade(call_of(*lines)), rules_version="")
    return {
        "verdicts": [card.politeness.verdict, card.apology.verdict],
        "masked": digest(card.turns),
        "card": digest(card),
        "groups": digest(findings_of(card)),
    }


def data_digests():
    """No set of calls meets every phrase, word and weight, so these are pinned as values. Comments play no part."""
    lists = msgspec.toml.decode((files("auditors.coaching") / "words" / "lists.toml").read_bytes())
    weights = (file for file in files("auditors.grader.models").iterdir() if file.name.endswith((".json", ".npz")))
    return {
        "phrases": digest({rule.id: (rule.phrases, rule.unless, rule.negatable) for rule in RULES.values()}),
        "profiles": digest(dict(SHIPPED)),
        "word lists": digest([ordinary_words(), {name: words(name) for name in lists}]),
        "weights": digest({file.name: file.read_bytes().replace(b"\r\n", b"\n") for file in weights}),
    }


def recorded():
    """The heading, then each call with its results. The calls are kept too, so that the samples are free to change."""
    heading, *calls = map(json.loads, FILE.read_text("utf-8").splitlines())
    return heading, calls


def calls_to_record():
    for rule in RULES.values():
        examples = (*rule.matches, *rule.ignores)
        yield [line for text in examples for line in (f"c:{text} {COMPLAINT}", f"a:Sorry about that. {text}")]
        yield [line for text in examples for line in ("a:Hello.", f"c:{text}")]
    for secret in SECRETS:
        yield ["a:Go ahead.", f"c:{secret}"]
    for call in list(auditors.read(sample_calls.campaign_folders()))[::50]:
        yield [f"{turn.speaker[0]}:{turn.text}" for turn in call.turns]


if __name__ == "__main__":
    if FILE.exists() and recorded()[0]["version"] >= RULES_VERSION:
        raise SystemExit("Raise RULES_VERSION in auditors/grader/version.py first, so that stored calls are regraded.")
    rows = [{"version": RULES_VERSION, "data": data_digests()}]
    rows += [{"results": graded(lines), "turns": lines} for lines in calls_to_record()]
    FILE.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
