"""The empty tables of format 1, as the first release made them on PostgreSQL."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime, Integer, LargeBinary, String, Text


def _key(name):
    return Column(name, BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False)


def create():
    version = op.create_table("store_format", Column("version_num", String(32), primary_key=True))
    op.bulk_insert(version, [{"version_num": "1"}])

    counters = {"generation": 0, "removed_at": 0, "scrubbed_at": 0, "next_key": 1, "next_import": 1}
    state = op.create_table(
        "state",
        *(Column(name, BigInteger, nullable=False) for name in counters),
        Column("salt", LargeBinary, nullable=False),
        Column("settings", Text, nullable=False),
    )
    op.bulk_insert(state, [{**counters, "salt": secrets.token_bytes(16), "settings": ""}])

    op.create_table("imports", _key("import_id"), Column("imported_at", DateTime, nullable=False))

    op.create_table(
        "calls",
        _key("key"),
        Column("identity", LargeBinary, nullable=False),
        Column("former", LargeBinary),
        Column("import_id", BigInteger, nullable=False),
        Column("call_id", Text, nullable=False),
        Column("masked_id", LargeBinary),
        Column("length", Integer, nullable=False),
        Column("details", Integer, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_index("calls_by_identity", "calls", ["identity"], unique=True)
    op.create_index("calls_by_former", "calls", ["former"])
    op.create_index("calls_by_import", "calls", ["import_id"])
    op.create_index("calls_by_masked_id", "calls", ["masked_id"])

    op.create_table(
        "facts",
        _key("key"),
        Column("generation", BigInteger, nullable=False),
        Column("campaign", Text),
        Column("swaps", Integer, nullable=False),
        *(Column(name, Text) for name in ("agent", "version", "outcome")),
        Column("rules", Text, nullable=False),
        *(Column(name, LargeBinary, nullable=False) for name in ("numbers", "findings")),
    )
    op.create_index("facts_by_generation", "facts", ["generation"])
    op.create_index("facts_by_campaign", "facts", ["campaign", "rules"])

    op.create_table(
        "reviews",
        *(Column(name, BigInteger, primary_key=True, autoincrement=False) for name in ("key", "generation")),
        *(Column(name, Text) for name in ("politeness", "apology")),
        Column("machine_politeness", Text, nullable=False),
        Column("machine_apology", Text),
        Column("note", Text, nullable=False),
        Column("reviewer", Text),
        Column("reviewed_at", DateTime, nullable=False),
    )

    op.execute("CREATE TABLE search (key bigint NOT NULL, words tsvector NOT NULL)")
    op.execute("CREATE INDEX search_by_key ON search (key)")
    op.execute("CREATE INDEX search_by_words ON search USING gin (words)")
