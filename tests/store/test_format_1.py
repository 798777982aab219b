"""format_1/ was written by the first release. Every later one must open it whole: never write it again."""

import gzip
import json
import multiprocessing
import sqlite3
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import MetaData, create_engine, delete, insert, select

from auditors.errors import StoreError
from auditors.readers.identity import digest_of_id
from auditors.settings import Settings
from auditors.store import OtherKey, Store, keys, preview_regrade, regrade, schema
from auditors.store.postgres import PostgresDatabase
from auditors.store.sqlite import FILE_NAME
from auditors.text.bare_words import indexed_words
from tests.store import format_1_tables
from tests.store.making import (
    BALD,
    COURTEOUS,
    DEFLECTING,
    START,
    bytes_under,
    call,
    forks,
    killed_at,
    later_release,
    rows_of,
    said,
)

FIXTURES = Path(__file__).parent / "format_1"
SETTINGS = Settings(add={"strategy.please": ["be a star"]}, campaign_profiles={"arctic": "healthcare"})
DETAILS = {"started_at": START, "agent": "Ana", "version": "v2", "duration_seconds": 61.5, "outcome": "booked"}

# As they arrived. Then "north" was renamed, the third was swapped, two were reviewed and the last was erased.
CALLS = [
    call("full", COURTEOUS, campaign="north", post_summary="Zoë’s number is 555-010-4477.", **DETAILS),
    call("bald", BALD, campaign="south", sides="guessed"),
    call("swapped", BALD, campaign="south"),
    call("+15550104477", DEFLECTING),
    call("waiting", [], finished=False),
    call("dialled", [("unknown", "Hello there.")], stub_id="task"),
    call("erased"),
]


# In masked.backup.gz, as they arrived.
MASKED = [
    said("My PIN is 4821, and I am on five five five, oh one oh, four four seven seven.", "spoken"),
    said("Write to ada@example.org or ring 555-010-4477. The PIN is 4821.", "+15550104477"),
    said("Write to ada@example.org or ring 555-010-4477. The PIN is 4821.", "+15550199977"),
    call("ticket-4821", [("agent", "If your PIN is 4821,"), ("callee", "Mm-hm."), ("agent", "spell your surname.")]),
]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "old.backup").write_bytes((FIXTURES / FILE_NAME).read_bytes())
    return tmp_path / "old.backup"


@pytest.fixture
def masked_file(file):
    file.write_bytes(gzip.decompress((FIXTURES / "masked.backup.gz").read_bytes()))
    return file


def lay_out(file, location):
    """Make `location` a store of format 1 that holds the file's rows."""
    if "://" not in location:
        Path(location).mkdir()
        (Path(location) / FILE_NAME).write_bytes(file.read_bytes())
        with closing(sqlite3.connect(Path(location) / FILE_NAME)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        return location
    origin, tables = create_engine(f"sqlite:///{file}"), MetaData()
    with closing(PostgresDatabase(location)) as database, database.engine.begin() as target, origin.connect() as source:
        with Operations.context(MigrationContext.configure(target)):
            format_1_tables.create()
        tables.reflect(source, only=["state", "imports", "calls", "facts", "reviews"])
        for table in tables.sorted_tables:
            target.execute(delete(table))
            if rows := source.execute(select(table)).mappings().all():
                target.execute(insert(table), rows)
        for key, body in source.exec_driver_sql("SELECT key, body FROM calls"):
            *_, summary, _, texts = json.loads(body)
            database.index(target, [(key, indexed_words([*texts, summary] if summary else texts))])
    origin.dispose()
    return location


@pytest.fixture(params=["opened", "restored"])
def upgrade(request, location):
    """Gives the store that comes of a file of format 1."""

    def upgrade(file):
        if request.param == "opened":
            return Store.open(lay_out(file, location))
        before, store = file.read_bytes(), Store.open(location)
        store.restore(file)
        assert file.read_bytes() == before
        return store

    return upgrade


@pytest.fixture
def old(upgrade, file):
    with upgrade(file) as store:
        yield store


def test_calls_and_edits_are_whole(old):
    calls = dict(old.calls())
    assert [each.call_id for each in calls.values()] == [
        "full",
        "bald",
        "swapped",
        "##########77",
        "waiting",
        "dialled",
    ]
    assert calls[1] == call("full", campaign="arctic", post_summary="Zoë’s number is ##########77.", **DETAILS)
    assert (calls[2], calls[3]) == (CALLS[1], CALLS[2].swapped())
    assert [calls[key].turns for key in (4, 5, 6)] == [each.turns for each in CALLS[3:6]]
    assert old.settings() == SETTINGS
    assert len(old.imports()) == 6


def test_the_migrations_make_the_tables_that_the_code_expects(old):
    options = {"version_table": schema.FORMAT_TABLE, "include_name": lambda name, *_: "search" not in str(name)}
    with old.database.reading() as connection:
        context = MigrationContext.configure(connection, opts=options)
        differences = compare_metadata(context, schema.metadata)  # it takes no notice of an index's `ddl_if`
        assert [index.name for _, index in differences] == (["facts_by_campaign"] if "://" in old.location else [])
        assert context.get_current_revision() == schema.FORMAT


def test_reviews_are_whole(old):
    second, first = old.review_history(2)
    assert (first.overridden, first.reviewer, first.note) == (False, "ana@example.org", "Agreed.")
    assert (second.machine_politeness, second.politeness, second.note) == ("MIXED", "COURTEOUS", "On second thoughts.")
    assert datetime(2026, 1, 1, tzinfo=UTC) < first.reviewed_at < second.reviewed_at
    assert old.review_of(4).apology == "PARTIAL_APOLOGY"


def test_its_reviews_have_not_looked_at_conduct(old):
    regrade(old)
    assert (old.review_of(2).machine_conduct, old.review_of(2).flags_seen) == (None, None)
    assert old.facts().loc[1, ["conduct", "review", "conduct_reviewed"]].tolist() == ["CIVIL", "overridden", False]


def test_the_stored_grades_read_as_they_were_written_and_can_be_made_again(old):
    for _ in ("as written", "regraded"):
        facts = old.facts()
        assert facts["machine_politeness"][:3].tolist() == ["COURTEOUS", "MIXED", "COURTEOUS"]
        assert facts["politeness"][1] == "COURTEOUS"
        assert facts.loc[3, ["machine_apology", "apology"]].tolist() == ["NON_APOLOGY", "PARTIAL_APOLOGY"]
        assert facts["not_graded"][4:].tolist() == ["no_speech", "no_known_agent"]
        assert facts["sides"][:3].tolist() == ["stated", "guessed", "chosen"]
        assert facts.loc[0, [*DETAILS, "modal", "please", "bald"]].tolist() == [*DETAILS.values(), 1, 1, 0]
        verdicts = rows_of(old, "SELECT not_graded, sides, machine_politeness, machine_apology FROM facts ORDER BY key")
        assert verdicts[3:5] == [
            (None, "stated", "NO_AGENT_REQUESTS", "NON_APOLOGY"),
            ("no_speech", "stated", "NO_AGENT_REQUESTS", None),
        ]
        assert rows_of(old, "SELECT started_at FROM calls WHERE key = 1") == [(START.isoformat(),)]
        assert preview_regrade(old, SETTINGS, keys=[5, 6]).empty
        assert old.findings()[["key", "kind"]].to_numpy().tolist() == [[2, "bald"], [4, "deflection"]]
        regrade(old)
    assert old.stale_count() == 0


def test_its_calls_are_known_when_they_come_again(old):
    for again in (*CALLS[:6], call("task", [], finished=False)):
        assert old.save(again).status == "already_there"
    assert old.save(CALLS[6]).key == 8
    assert old.save(call("waiting")).key == 5


def test_it_can_be_searched_and_erased(old):
    assert list(old.search('zoe "your postcode"')) == [1]
    assert old.erase([1, *old.keys_of(["+15550104477"])]) == 2
    assert [list(old.search(word)) for word in ("postcode", "furious", "surname")] == [[], [], [2, 3]]
    stored = b"surname" if "://" in old.location else bytes_under(Path(old.location))
    assert [word for word in (b"postcode", b"furious", b"surname") if word in stored] == [b"surname"]


@pytest.mark.parametrize("hiding", [None, "4821", r"4821|\bseven\b|4477"])
def test_its_masked_calls_are_known_again_under_any_stricter_mask(upgrade, masked_file, hiding):
    with upgrade(masked_file) as old, later_release(hiding):
        for _ in ("as written", "regraded"):
            assert [(saved.key, saved.status) for saved in map(old.save, MASKED)] == [
                (key, "already_there") for key in (1, 2, 3, 4)
            ]
            regrade(old)
        assert list(old.search("4821")) == []
        assert [list(old.keys_of([each.call_id])) for each in MASKED] == [[1], [2], [3], [4]]
        assert old.save(said(MASKED[1].turns[1].text, "+15550100077")).status == "added"
        assert old.save(said(MASKED[1].turns[1].text.replace("ring", "text"), "+15550104477")).status == "added"


def test_its_masked_calls_are_known_again_in_other_punctuation(upgrade, masked_file):
    again = [
        said("write to ada@example.org, or ring 555-010-4477 - the PIN is 4821", "+15550104477"),
        call("ticket-4821", [("agent", "If your PIN is: 4821,"), ("callee", "Mm-hm"), ("agent", "spell your surname")]),
    ]
    with upgrade(masked_file) as old:
        for _ in ("as written", "regraded"):
            assert [(saved.key, saved.status) for saved in map(old.save, again)] == [
                (key, "already_there") for key in (2, 4)
            ]
            regrade(old)


@pytest.mark.parametrize("call_id", ["4155550134", "call_4155550199_20261220.txt"])
def test_an_id_that_it_left_unmasked_is_known_again_and_can_be_erased(upgrade, file, call_id):
    with closing(sqlite3.connect(file)) as connection, connection:
        identity, body = connection.execute("SELECT identity, body FROM calls WHERE key = 2").fetchone()
        connection.execute(
            "UPDATE calls SET identity = ?, call_id = ?, body = ? WHERE key = 2",
            [digest_of_id(call_id) + identity[10:], call_id, json.dumps([call_id, *json.loads(body)[1:]]).encode()],
        )
    with upgrade(file) as old:
        regrade(old)
        assert "41555501" not in old.card(2).call_id
        assert old.save(call(call_id, BALD)).status == "already_there"
        assert old.erase(old.keys_of([call_id])) == 1


def test_settings_that_name_all_its_rules_and_profiles_still_hold(upgrade, file):
    written = (FIXTURES / "settings.toml").read_text()
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE state SET settings = ?", [written])
    with upgrade(file) as old:
        assert (regrade(old), old.stale_count()) == (6, 0)
        assert [old.card(key).weight.profile for key in (1, 2, 4)] == ["healthcare", "own", "ours"]
        settings, given = old.settings(), tomllib.loads(written)
        assert (settings.add, settings.silence) == (given["add"], given["silence"])
        assert settings.profiles["ours"].strengths == given["profiles"]["ours"]["strengths"]


def test_the_regrade_masks_the_campaigns_in_its_settings(upgrade, file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE state SET settings = ?", ['[campaign_profiles]\n4155550134 = "healthcare"'])
        connection.execute("UPDATE facts SET campaign = '4155550134' WHERE key = 1")
    with upgrade(file) as old:
        regrade(old)
        assert (old.card(1).campaign, old.card(1).weight.profile, old.stale_count()) == ("########34", "healthcare", 0)
        assert "4155550134" not in old.database.state().settings
    assert "://" in old.location or b"4155550134" not in bytes_under(Path(old.location))


def test_a_stricter_mask_reaches_its_ids_agents_and_notes(old):
    with later_release("bald|Ana|thoughts"):
        regrade(old)
        assert (old.card(1).agent, old.call_ids([2])) == ("###", {2: "####"})
        assert old.facts()["agent"].isna()[0], "a hidden name stands for nobody"
        assert old.review_of(2).note == "On second ########."
        assert [old.save(each).key for each in CALLS[:2]] == [1, *old.keys_of(["bald"])] == [1, 2]
    assert "://" in old.location or b"thoughts" not in bytes_under(Path(old.location))


def test_none_of_its_digests_is_left_to_test_guesses_against(upgrade, masked_file, tmp_path):
    with closing(sqlite3.connect(masked_file)) as connection:
        rows = connection.execute("SELECT identity, masked_id FROM calls").fetchall()
    digests = {part for identity, masked_id in rows for part in (identity[:10], identity[10:], masked_id) if part}
    assert all(digest in masked_file.read_bytes() for digest in digests)
    with upgrade(masked_file) as old:
        old.backup(tmp_path / "new.backup")
        masked_file.unlink()
        assert [digest for digest in digests if digest in bytes_under(tmp_path)] == []


def test_the_key_at_hand_becomes_its_own(old, monkeypatch):
    monkeypatch.setenv("AUDITORS_KEY", "another")
    with pytest.raises(OtherKey):
        old.save(CALLS[0])


def test_it_is_left_as_it_is_where_no_key_can_be_kept(file, location, monkeypatch):
    lay_out(file, location)
    with monkeypatch.context() as patch:
        patch.delenv("AUDITORS_KEY")
        patch.setattr(keys, "key_file", lambda: file / "key")
        with pytest.raises(StoreError, match="Set AUDITORS_KEY"):
            Store.open(location)
    assert_whole(location)


def test_a_large_one_is_whole_but_for_the_call_that_was_damaged(file, location):
    with closing(sqlite3.connect(file)) as connection, connection:
        for key in range(10, 1210):
            connection.execute(
                "INSERT INTO calls SELECT ?, randomblob(18), former, import_id, call_id, masked_id, length, details, "
                "body FROM calls WHERE key = 2",
                [key],
            )
            connection.execute(
                "INSERT INTO facts SELECT ?, generation, campaign, swaps, agent, version, outcome, rules, numbers, "
                "findings FROM facts WHERE key = 2",
                [key],
            )
        connection.execute("UPDATE calls SET body = CAST('[null, null, []]' AS BLOB) WHERE key = 700")
    with Store.open(lay_out(file, location)) as old:
        assert [each for _, each in old.calls(set(range(10, 1210)) - {700})] == [CALLS[1]] * 1199
        with pytest.raises(StoreError, match="is damaged"):
            old.card(700)


def assert_whole(location):
    with Store.open(location) as old:
        test_calls_and_edits_are_whole(old)
        test_reviews_are_whole(old)
        test_its_calls_are_known_when_they_come_again(old)
        assert list(old.search("surname")) == [2, 3]


@forks
@pytest.mark.slow
def test_an_upgrade_survives_a_kill_after_every_statement(file, location):
    lay_out(file, location)
    last = next(moment for moment in count(1) if not killed_at(moment, lambda: Store.open(location)))
    assert last > 30
    assert_whole(location)


@forks
@pytest.mark.slow
def test_several_processes_can_upgrade_one_store_at_once(file, location):
    def open_with_the_others():
        together.wait()
        assert Store.open(location).count() == 6

    lay_out(file, location)
    context = multiprocessing.get_context("fork")
    together = context.Barrier(3)
    processes = [context.Process(target=open_with_the_others) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0, 0]
    assert_whole(location)
