"""The tables of the current format. Every change here needs a migration and a new FORMAT."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

FORMAT = "2"
FORMAT_TABLE = "store_format"

# Only a key declared as INTEGER is SQLite's row id.
_Key = BigInteger().with_variant(Integer, "sqlite")


class UtcDateTime(TypeDecorator[datetime]):
    """A time that is stored in UTC without its zone, and read back with it."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


metadata = MetaData()

# One row. Every write begins by updating it, so writers take turns and generations commit in order.
state = Table(
    "state",
    metadata,
    Column("generation", BigInteger, nullable=False),
    Column("removed_at", BigInteger, nullable=False),  # the last generation that took calls or words away
    Column("scrubbed_at", BigInteger, nullable=False),  # the last removal whose remains were wiped from the files
    Column("next_key", BigInteger, nullable=False),  # keys live in links, so none is ever used again
    Column("next_import", BigInteger, nullable=False),
    Column("salt", LargeBinary, nullable=False),
    Column("settings", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),  # the highest that has graded calls here
    Column("key_fingerprint", LargeBinary),  # null until the first import
    Column("key_place", Text),
    Column("slow_digests", Boolean, nullable=False),  # whether format 1 left calls whose ids it had masked
    Column("retention_days", Integer),
    Column("retention_applied_on", Date),
)

imports = Table(
    "imports",
    metadata,
    Column("import_id", _Key, primary_key=True, autoincrement=False),
    Column("imported_at", UtcDateTime, nullable=False),
    Column("made_by", Text),  # a person, or the source of an automatic import; null for format 1's
    Column("automatic", Boolean, nullable=False),
    Column("receipt", LargeBinary),  # a masked `receipts.Receipt` as JSON
    Column("rules", Text),  # those that masked it
    Column("undo", Text),  # "open" or "undone"; null where there is nothing to undo
)

# The stored calls that a recent import changed, or brought again, for `undoing`.
changes = Table(
    "changes",
    metadata,
    Column("import_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("held_by", BigInteger, nullable=False),  # the import that had brought the call
    Column("parts", Text, nullable=False),  # the names of those changed, with spaces between them
    Column("versions", LargeBinary),  # a list of `records.Kept` as MessagePack; an automatic import keeps none
    Column("rules", Text),  # those that masked it
    Index("changes_by_key", "key"),
    Index("changes_by_rules", "rules"),
)

# See `tombstones`.
tombstones = Table(
    "tombstones",
    metadata,
    Column("mark", LargeBinary, primary_key=True),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("sealed", LargeBinary, nullable=False),
)

# The campaigns that were renamed or merged, and where their later calls go.
forwards = Table("forwards", metadata, Column("old", Text, nullable=False), Column("new", Text, nullable=False))

# The masked call as it arrived.
calls = Table(
    "calls",
    metadata,
    Column("key", _Key, primary_key=True, autoincrement=False),
    Column("import_id", BigInteger, nullable=False),
    Column("call_id", Text, nullable=False),
    Column("started_at", Text),  # ISO 8601
    Column("body", LargeBinary, nullable=False),  # a `records.Body` as JSON
    Index("calls_by_import", "import_id"),
    Index("calls_by_id", "call_id", postgresql_using="hash"),  # which takes an id of any length
)

# A call's `readers.identity.Identity`, with each digest keyed. It holds no text.
identities = Table(
    "identities",
    metadata,
    Column("key", _Key, primary_key=True, autoincrement=False),
    Column("id_digest", LargeBinary, nullable=False),
    Column("words_digest", LargeBinary, nullable=False),
    Column("former_digest", LargeBinary),
    Column("stub_length", Integer),
    Column("own_id", Boolean, nullable=False),
    Column("exact", Boolean, nullable=False),
    Column("length", Integer, nullable=False),
    Column("stamps", LargeBinary, nullable=False),  # a list of `call.Stamp` as MessagePack
    Column("company", LargeBinary),
    Column("phones", LargeBinary),  # the digests of the call's phone numbers, end to end
    Index("identities_by_id", "id_digest"),
    Index("identities_by_former", "former_digest"),
    Index("identities_by_words", "own_id", "words_digest"),
)
MASKED_WITHOUT_ID = ~identities.c.own_id & ~identities.c.exact
Index("identities_by_length", identities.c.length, sqlite_where=MASKED_WITHOUT_ID, postgresql_where=MASKED_WITHOUT_ID)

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
    Column("layout", BigInteger, nullable=False),
    # For people who query the store. The numbers hold these too, and load several times as fast.
    *(Column(name, Text) for name in ("not_graded", "sides", "machine_politeness", "machine_apology")),
    Column("machine_conduct", Text),
    Column("check_results", Text),  # a JSON object: whether the call passed, by each check's name
    Column("fields", Text),  # a JSON object: the call's other details
    Column("shares", LargeBinary),  # where several agents spoke, a list of `packing.Share` as MessagePack
    Index("facts_by_generation", "generation"),
    Index("facts_by_campaign", "campaign", "rules").ddl_if(dialect="sqlite"),  # PostgreSQL's takes no long name
)

activity = Table(
    "activity",
    metadata,
    Column("entry", _Key, primary_key=True, autoincrement=False),  # random, so that two logs can be united
    Column("at", UtcDateTime, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("person", "action", "detail")),
)

layouts = Table(
    "layouts",
    metadata,
    Column("layout", _Key, primary_key=True, autoincrement=False),
    Column("meaning", Text, nullable=False),  # a `packing.Layout` as JSON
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
    Column("reviewed_at", UtcDateTime, nullable=False),
    Column("conduct", Text),
    Column("machine_conduct", Text),
    Column("dismissed", Text),  # this and the next: names with spaces between them
    Column("flags_seen", Text),
)

# An agent's objection to a verdict. Any later review of the call settles it.
disputes = Table(
    "disputes",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("generation", BigInteger, primary_key=True, autoincrement=False),
    *(Column(name, Text, nullable=False) for name in ("auditor", "verdict", "note")),
    Column("person", Text),
    Column("disputed_at", UtcDateTime, nullable=False),
)

# At most one row: by key, each call's chance of having been drawn for an audit, as compressed 32-bit floats.
audit_chances = Table("audit_chances", metadata, Column("chances", LargeBinary, nullable=False))

# The calls that were drawn at random.
audits = Table(
    "audits",
    metadata,
    Column("key", _Key, primary_key=True, autoincrement=False),
    Column("drawn_at", UtcDateTime, nullable=False),
    Column("judgement", Text),  # an `audits.Judgement` as JSON; null until a reviewer has chosen
)

# What the team says of its agents. It is laid over the calls as they are read, so it can be corrected.
roster_agents = Table(
    "roster_agents",
    metadata,
    Column("agent", Text, nullable=False),  # as the calls have it
    Column("name", Text),
    Column("details", Text, nullable=False),  # a JSON object
    Column("former", Text),  # the name that a rename or merge displaced, so that it can be undone
)

# Details that a roster gives of single calls, which may be yet to come.
roster_calls = Table(
    "roster_calls",
    metadata,
    Column("id_digest", LargeBinary, primary_key=True),  # as in `identities`
    Column("details", Text, nullable=False),  # a JSON object
    Column("added_on", Date, nullable=False),
)

# That someone was coached, or a prompt changed. See `coaching_notes`.
coaching_notes = Table(
    "coaching_notes",
    metadata,
    Column("number", _Key, primary_key=True, autoincrement=False),  # the generation that wrote it
    Column("day", Date, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("dimension", Text, nullable=False),  # "all", or what `name` is the name of
    *(Column(name, Text, nullable=False) for name in ("name", "measure", "text")),
    Column("author", Text),
)

# How each source of calls is doing, and where it goes on from. See `sources`.
sources = Table(
    "sources", metadata, Column("name", Text, primary_key=True), Column("status", LargeBinary, nullable=False)
)

# Keyed digests of the calls and files that a source has brought, so that they are not fetched again.
source_marks = Table(
    "source_marks",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("mark", LargeBinary, primary_key=True),
)

# What was announced to whom, so that each notice is sent once. It holds no address and no name.
notices = Table(
    "notices",
    metadata,
    Column("audience", Text, primary_key=True),  # a digest of the address without its secrets
    Column("subject", Text, primary_key=True),  # a call's key, a week, or a digest of what changed
    Column("at", UtcDateTime, nullable=False),
    Column("sent", Boolean, nullable=False),
    Column("problem", Text),  # why it was not sent; null while it is being sent
)
