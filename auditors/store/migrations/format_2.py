"""Keyed digests in a table of their own, bodies with named fields, verdicts as text, conduct, and a recorded layout."""

from datetime import datetime
from typing import Any

import msgspec
from alembic.operations import Operations
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from auditors.store.keys import Key, find_or_make_key
from auditors.store.phones import keyed_phones, phones_in_names

# What format 1's bytes meant. A code was the place in one of these lists.
_BODY = "call_id source sides started_at agent version duration_seconds outcome post_summary speakers texts"
_CHOICES = {
    "not_graded": "no_speech no_known_agent other_language",
    "sides": "stated guessed doubted chosen",
    "machine_politeness": "NO_AGENT_REQUESTS COURTEOUS MIXED BALD_REQUESTS_DETECTED",
    "machine_apology": "NO_GRIEVANCE EFFECTIVE_APOLOGY PARTIAL_APOLOGY NON_APOLOGY GRIEVANCE_UNADDRESSED",
    "typology": "empathic explanatory rote",
    "kind": "bald weak_apology deflection",
}
_NUMBERS = {
    "b": "not_graded sides machine_politeness machine_apology typology",
    "h": "requests bald direct imperatives questions statements condescension grievances possible_grievances episodes "
    "unanswered_episodes low_agent_turns low_callee_turns agent_turns "
    "modal please gratitude apologize hedge deference counterfactual indirect formal_address",
    "?": "ACKNOWLEDGMENT REPAIR EXPLANATION REGRET FORBEARANCE FORGIVENESS_REQUEST "
    "no_chance_to_reply repair_without_apology",
    "f": "weight lowest_weight hedges formality directives context",
    "d": "duration_seconds",
    "q": "started_at",
    "i": "findings",
}
_CALLS_AT_A_TIME = 500


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False)


def _texts(names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names.split()]


def upgrade(op: Operations) -> None:
    op.add_column("state", Column("rules_version", Integer, nullable=False, server_default="0"))
    op.add_column("state", Column("key_fingerprint", LargeBinary))
    op.add_column("state", Column("key_place", Text))
    op.add_column("state", Column("slow_digests", Boolean, nullable=False, server_default=false()))
    op.add_column("state", Column("retention_days", Integer))
    op.add_column("state", Column("retention_applied_on", Date))
    op.create_table(
        "activity",
        _key("entry"),
        Column("at", DateTime, nullable=False),
        *_texts("person action detail"),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.drop_index("facts_by_campaign")
    _add_history(op)
    _add_teamwork(op)
    _add_sources_and_notices(op)
    _name_the_facts(op)
    for name in ("machine_conduct", "check_results", "fields"):
        op.add_column("facts", Column(name, Text))
    op.add_column("facts", Column("shares", LargeBinary))
    for name in ("conduct", "machine_conduct", "dismissed", "flags_seen"):
        op.add_column("reviews", Column(name, Text))

    for index in ("identity", "former", "import", "masked_id"):
        op.drop_index(f"calls_by_{index}")
    op.rename_table("calls", "old_calls")
    calls = op.create_table(
        "calls",
        _key("key"),
        Column("import_id", BigInteger, nullable=False),
        Column("call_id", Text, nullable=False),
        Column("started_at", Text),
        Column("body", LargeBinary, nullable=False),
    )
    identities = op.create_table(
        "identities",
        _key("key"),
        *(Column(name, LargeBinary, nullable=False) for name in ("id_digest", "words_digest")),
        Column("former_digest", LargeBinary),
        Column("stub_length", Integer),
        *(Column(name, Boolean, nullable=False) for name in ("own_id", "exact")),
        Column("length", Integer, nullable=False),
        Column("stamps", LargeBinary, nullable=False),
        Column("company", LargeBinary),
        Column("phones", LargeBinary),
    )
    _move_calls(op, calls, identities)
    op.drop_table("old_calls")
    op.create_index("calls_by_import", "calls", ["import_id"])
    op.create_index("calls_by_id", "calls", ["call_id"], postgresql_using="hash")
    op.create_index("identities_by_id", "identities", ["id_digest"])
    op.create_index("identities_by_former", "identities", ["former_digest"])
    op.create_index("identities_by_words", "identities", ["own_id", "words_digest"])
    masked = ~identities.c.own_id & ~identities.c.exact
    op.create_index("identities_by_length", "identities", ["length"], sqlite_where=masked, postgresql_where=masked)


def _add_history(op: Operations) -> None:
    op.add_column("imports", Column("made_by", Text))
    op.add_column("imports", Column("automatic", Boolean, nullable=False, server_default=false()))
    op.add_column("imports", Column("receipt", LargeBinary))
    for name in ("rules", "undo"):
        op.add_column("imports", Column(name, Text))
    op.create_table(
        "changes",
        *(Column(name, BigInteger, primary_key=True, autoincrement=False) for name in ("import_id", "key")),
        Column("held_by", BigInteger, nullable=False),
        Column("parts", Text, nullable=False),
        Column("versions", LargeBinary),
        Column("rules", Text),
    )
    op.create_index("changes_by_key", "changes", ["key"])
    op.create_index("changes_by_rules", "changes", ["rules"])
    op.create_table(
        "tombstones",
        Column("mark", LargeBinary, primary_key=True),
        Column("key", BigInteger, primary_key=True, autoincrement=False),
        Column("sealed", LargeBinary, nullable=False),
    )
    op.create_table("forwards", *_texts("old new"))


def _add_teamwork(op: Operations) -> None:
    op.create_table(
        "disputes",
        *(Column(name, BigInteger, primary_key=True, autoincrement=False) for name in ("key", "generation")),
        *_texts("auditor verdict note"),
        Column("person", Text),
        Column("disputed_at", DateTime, nullable=False),
    )
    op.create_table("audit_chances", Column("chances", LargeBinary, nullable=False))
    op.create_table("audits", _key("key"), Column("drawn_at", DateTime, nullable=False), Column("judgement", Text))
    op.create_table("roster_agents", *_texts("agent"), Column("name", Text), *_texts("details"), Column("former", Text))
    op.create_table(
        "roster_calls",
        Column("id_digest", LargeBinary, primary_key=True),
        *_texts("details"),
        Column("added_on", Date, nullable=False),
    )
    op.create_table(
        "coaching_notes",
        _key("number"),
        Column("day", Date, nullable=False),
        *_texts("timezone dimension name measure text"),
        Column("author", Text),
    )


def _add_sources_and_notices(op: Operations) -> None:
    op.create_table("sources", Column("name", Text, primary_key=True), Column("status", LargeBinary, nullable=False))
    op.create_table(
        "source_marks",
        Column("scope", Text, primary_key=True),
        Column("mark", LargeBinary, primary_key=True),
    )
    op.create_table(
        "notices",
        *(Column(name, Text, primary_key=True) for name in ("audience", "subject")),
        Column("at", DateTime, nullable=False),
        Column("sent", Boolean, nullable=False),
        Column("problem", Text),
    )


def _name_the_facts(op: Operations) -> None:
    """The packed numbers stay as they are, under a layout that says what they mean."""
    codes = {name: {each: code for code, each in enumerate(choices.split())} for name, choices in _CHOICES.items()}
    fields = [(name, letter) for letter, names in _NUMBERS.items() for name in names.split()]
    op.create_table("layouts", _key("layout"), Column("meaning", Text, nullable=False))
    op.get_bind().execute(
        text("INSERT INTO layouts SELECT 1, :meaning WHERE EXISTS (SELECT 1 FROM facts)"),
        {"meaning": msgspec.json.encode({"fields": fields, "codes": codes}).decode()},
    )
    op.add_column("facts", Column("layout", BigInteger, nullable=False, server_default="1"))

    byte = "x'{:02x}'" if op.get_bind().dialect.name == "sqlite" else "decode('{:02x}', 'hex')"
    spelt = []
    for place, name in enumerate(("not_graded", "sides", "machine_politeness", "machine_apology"), 1):
        op.add_column("facts", Column(name, Text))
        cases = " ".join(f"WHEN {byte.format(code)} THEN '{choice}'" for choice, code in codes[name].items())
        spelt.append(f"{name} = CASE substr(numbers, {place}, 1) {cases} END")
    op.execute(f"UPDATE facts SET {', '.join(spelt)}")


def _move_calls(op: Operations, calls: Table, identities: Table) -> None:
    run = op.get_bind().execute
    if not run(text("SELECT 1 FROM old_calls LIMIT 1")).first():
        return  # so an empty store needs no key
    key = find_or_make_key(run(text("SELECT salt FROM state")).scalar_one())
    run(
        text(
            "UPDATE state SET key_fingerprint = :fingerprint, key_place = :place, "
            "slow_digests = EXISTS (SELECT 1 FROM old_calls WHERE masked_id IS NOT NULL), "
            "generation = generation + 1, removed_at = generation + 1"  # the unkeyed digests are to be wiped
        ),
        {"fingerprint": key.fingerprint, "place": key.place},
    )
    following = text(f"SELECT * FROM old_calls WHERE key > :last ORDER BY key LIMIT {_CALLS_AT_A_TIME}")
    last = 0
    while old := run(following, {"last": last}).all():
        # Deleted as they go, so that SQLite uses their pages again.
        run(text("DELETE FROM old_calls WHERE key > :last AND key <= :end"), {"last": last, "end": old[-1].key})
        call_rows, identity_rows = zip(*(_converted(row, key) for row in old), strict=True)
        run(calls.insert(), call_rows)
        run(identities.insert(), identity_rows)
        last = old[-1].key


def _converted(old: Any, key: Key) -> tuple[dict[str, Any], dict[str, Any]]:
    keyed, phones, has_own_id, stamps = key.keyed, None, True, []
    call = {"key": old.key, "import_id": old.import_id, "call_id": old.call_id, "started_at": None, "body": old.body}
    try:
        body = dict(zip(_BODY.split(), msgspec.json.decode(old.body), strict=True))
        length = len(" ".join(filter(None, body["texts"])))
        phones = phones_in_names([body["call_id"], body["source"]])  # the regrade is about to mask them
        has_own_id = bool(body["call_id"]) and not f"{body['call_id']}#".startswith(f"{body['source']}#")
        if body["started_at"]:
            started_at = datetime.fromisoformat(body["started_at"])
            call["started_at"], stamps = started_at.isoformat(), [("either", round(started_at.timestamp() * 1000))]
        call["body"] = msgspec.json.encode({name: value for name, value in body.items() if value is not None})
    except (msgspec.DecodeError, ValueError, TypeError):
        length = 0  # a damaged call stays as it is, and keeps no other from opening
    # An identity was a digest of the id, then one of the masked words, which for a stub was all zeros.
    own_id, words, former = old.identity[:10], old.identity[10:], old.former and old.former[:10]
    return call, {
        "key": old.key,
        "id_digest": keyed(own_id),
        "words_digest": keyed(words),
        "former_digest": keyed(former) if former and former != own_id else None,
        "stub_length": None if any(words) else length,
        "own_id": has_own_id,
        "exact": False,
        "length": length,
        "stamps": msgspec.msgpack.encode(stamps),
        "company": None,
        "phones": keyed_phones(phones, key),
    }
