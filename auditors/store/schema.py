"""The tables of the current format. Every change here needs a migration and a new FORMAT."""

from sqlalchemy import BigInteger, Column, DateTime, Index, Integer, LargeBinary, MetaData, Table, Text

FORMAT = "1"  # the newest Alembic revision
FORMAT_TABLE = "store_format"

# Only a key declared as INTEGER is SQLite's row id.
_Key = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

# One row. Every write begins by updating it, so writers take turns and generations commit in order.
state = Table(
    "state",
    metadata,
    Column("generation", BigInteger, nullable=False),
    Column("removed_at", BigInteger, nullable=False),  # the last generation that took calls away
    Column("scrubbed_at", BigInteger, nullable=False),  # the last removal whose remains were wiped from the files
    Column("next_key", BigInteger, nullable=False),  # keys live in links, so none is ever used again
    Column("next_import", BigInteger, nullable=False),
    Column("salt", LargeBinary, nullable=False),
    Column("settings", Text, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    Column("import_id", _Key, primary_key=True, autoincrement=False),
    Column("imported_at", DateTime, nullable=False),
)

# The masked call as it arrived.
calls = Table(
    "calls",
    metadata,
    Column("key", _Key, primary_key=True, autoincrement=False),
    Column("identity", LargeBinary, nullable=False),
    Column("former", LargeBinary),  # the identity of a stub that the platform listed under another id
    Column("import_id", BigInteger, nullable=False),
    Column("call_id", Text, nullable=False),
    Column("masked_id", LargeBinary),  # a digest of `call_id`, where masking changed it
    Column("length", Integer, nullable=False),  # of its words: the longer of two stubs is the later
    Column("details", Integer, nullable=False),  # one bit for each of `records.DETAILS` that it has
    Column("body", LargeBinary, nullable=False),
    Index("calls_by_identity", "identity", unique=True),
    Index("calls_by_former", "former"),
    Index("calls_by_import", "import_id"),
    Index("calls_by_masked_id", "masked_id"),
)

# What can change about a call: the user's edits and its grades. Narrow, so that a million rows are quick to read.
facts = Table(
    "facts",
    metadata,
    Column("key", _Key, primary_key=True, autoincrement=False),
    Column("generation", BigInteger, nullable=False),
    Column("campaign", Text),
    Column("swaps", Integer, nullable=False),
    Column("agent", Text),
    Column("version", Text),
    Column("outcome", Text),
    Column("rules", Text, nullable=False),
    Column("numbers", LargeBinary, nullable=False),
    Column("findings", LargeBinary, nullable=False),
    Index("facts_by_generation", "generation"),
    Index("facts_by_campaign", "campaign", "rules"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("generation", BigInteger, primary_key=True, autoincrement=False),
    Column("politeness", Text),
    Column("apology", Text),
    Column("machine_politeness", Text, nullable=False),
    Column("machine_apology", Text),
    Column("note", Text, nullable=False),
    Column("reviewer", Text),
    Column("reviewed_at", DateTime, nullable=False),
)
