import io
import sqlite3
import threading
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from sqlalchemy import create_engine, make_url, update

import auditors
from auditors import Call, Settings, Store, Turn
from auditors.errors import StoreError
from auditors.store import acting_as, schema
from auditors.store.erasing import NotWiped
from tests.store.conftest import POSTGRES

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="AUDITORS_TEST_POSTGRES names no server")


def call(call_id, *said, **details):
    lines = ["Hello, how can I help?", *said]
    return Call(tuple(Turn("callee" if at % 2 else "agent", text) for at, text in enumerate(lines)), call_id, **details)


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def ids(store):
    return sorted(store.call_ids(store.select()).values())


def log(store):
    return [(each.action, each.detail) for each in reversed(store.activity())]


@pytest.mark.parametrize("typed", ["4155550134", "+1 (415) 555-0134", "001 415 555 0134", "1-415-555-0134"])
def test_a_persons_calls_are_found_by_their_number_wherever_it_stood(store, typed):
    theirs = [
        call("+14155550134"),
        call("a", source="call_4155550134_20261220.txt"),
        call("b", fields={"Phone": "(415) 555 0134"}),
        call("c", "You can ring me on 415-555-0134."),
        call("d", "My phone number is four one five, five five five, oh one three four."),
        call("e", "My phone number is 415", "Yes.", "555", "Go on.", "0134"),
    ]
    keys = [store.save(each).key for each in theirs]
    store.save(call("2155550134", "My number is 415-555-0234."))
    store.save_settings(Settings(profile="healthcare"))
    auditors.regrade(store, jobs=1)
    assert store.keys_of_phone(typed).tolist() == keys


def test_a_national_number_finds_its_international_form(store):
    key = store.save(call("a", fields={"mobile": "+44 7700 900123"})).key
    assert store.keys_of_phone("07700 900123").tolist() == [key]
    with pytest.raises(StoreError, match="seven digits"):
        store.keys_of_phone("0123")


def test_a_number_cannot_be_guessed_against_without_the_key(sqlite_store, monkeypatch):
    from auditors.store.phones import digest_of_phone

    sqlite_store.save(call("4155550134"))
    folder = sqlite_store.database.file.parent
    assert not any(digest_of_phone("4155550134") in file.read_bytes() for file in folder.iterdir())
    monkeypatch.setenv("AUDITORS_KEY", "another one")
    with pytest.raises(StoreError, match="another key"):
        sqlite_store.keys_of_phone("4155550134")


def test_retention_is_off_until_set_and_then_erases_by_itself(store, location):
    for name, age in (("old", 40), ("middling", 20), ("new", 1)):
        store.save(call(name, started_at=days_ago(age)))
    store.save(call("undated"))
    assert (store.retention_days(), store.apply_retention(), len(store.past_retention(30))) == (None, 0, 1)
    assert (store.set_retention(30), ids(store)) == (1, ["middling", "new", "undated"])

    with store.database.writing() as write:  # as if fifteen days had passed
        write.set_state(retention_days=15, retention_applied_on=days_ago(15).date())
        write.connection.execute(update(schema.imports).values(imported_at=days_ago(17)))
    with Store.open(location) as later:
        assert ids(later) == ["new"]
        assert later.activity()[0].person == "the retention period"


@pytest.mark.parametrize("days", [0, -1, True, 1.5, 10**9])
def test_a_senseless_period_erases_nothing(sqlite_store, days):
    sqlite_store.save(call("a", started_at=days_ago(5)))
    with pytest.raises(StoreError, match="whole number"):
        sqlite_store.set_retention(days)
    assert (sqlite_store.count(), sqlite_store.retention_days()) == (1, None)


def test_the_log_says_who_did_what_and_outlasts_a_restore(store, tmp_path):
    key = store.save(call("a", campaign="Secret name")).key
    store.backup(tmp_path / "backup")
    with acting_as("lead@example.com"):
        generation = store.generation()
        auditors.export_calls(store, "csv", io.BytesIO(), jobs=1)
        assert store.generation() == generation
        store.save_settings(Settings(mask_callee_name=True))
        store.erase([key])
        store.set_retention(90)
        store.restore(tmp_path / "backup")
    assert log(store) == [
        ("backed up", "1 call"),
        ("downloaded", "1 call as csv"),
        ("changed settings", "masking"),
        ("erased", "1 call"),
        ("changed settings", "retention 90 days"),
        ("restored", "1 call"),
    ]
    *later, first = (each.person for each in store.activity())
    assert set(later) == {"lead@example.com"} and first.startswith("local account")
    assert store.retention_days() == 90


@pytest.mark.parametrize("damage", [(schema.calls, {"body": b'{"call_id'}), (schema.facts, {"numbers": b"x"})])
def test_a_damaged_call_leaves_the_good_backup_alone(store, tmp_path, damage):
    key = store.save(call("a")).key
    store.save(call("b"))
    store.backup(backup := tmp_path / "backup")
    good, (table, values) = backup.read_bytes(), damage
    with store.database.writing() as write:
        write.connection.execute(update(table).where(table.c.key == key).values(values))
    with pytest.raises(StoreError, match="No backup was made"):
        store.backup(backup)
    assert backup.read_bytes() == good
    assert store.restore(backup) == 2


def test_a_store_cut_to_nothing_is_not_taken_for_a_new_one(folder):
    Store.open(folder).close()
    (folder / "calls.sqlite").write_bytes(b"")
    with pytest.raises(StoreError, match="damaged"):
        Store.open(folder)


def test_a_very_long_campaign_name_is_kept(store):
    name = " ".join(
        uuid.uuid5(uuid.NAMESPACE_DNS, str(n)).hex.translate(dict.fromkeys(range(48, 58), "x")) for n in range(600)
    )
    store.save(call("a", campaign="Short"))
    store.rename_campaign("Short", name)
    store.save(call("b", campaign=name))
    assert store.campaigns() == {name: 2}


def test_no_commit_runs_beside_a_checkpoint(sqlite_store):
    """SQLite's own write lock is free during a checkpoint, so both must wait for ours."""
    database = sqlite_store.database
    for work in (database.scrub, lambda: sqlite_store.record("downloaded", "a report")):
        with FileLock(f"{database.file}.lock"):
            (thread := threading.Thread(target=work)).start()
            thread.join(0.1)
            assert thread.is_alive()
            with sqlite3.connect(database.file, timeout=0) as other:
                other.execute("BEGIN IMMEDIATE")
        thread.join()


@pytest.fixture
def server():
    url = make_url(POSTGRES)
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield url, connection.exec_driver_sql, f"test_{uuid.uuid4().hex}"
    engine.dispose()


@needs_postgres
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_named_as_the_cause(server, encoding):
    url, run, name = server
    run(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(StoreError, match="not in UTF-8"):
        Store.open(url.set(database=name).render_as_string(hide_password=False))
    run(f"DROP DATABASE {name}")


@needs_postgres
def test_a_role_that_cannot_vacuum_is_not_told_that_it_has_wiped(server):
    url, run, name = server
    url = url.update_query_dict({"options": f"-csearch_path={name}"})
    run(f"CREATE SCHEMA {name}; CREATE ROLE {name} LOGIN PASSWORD 'only-for-tests'")
    with Store.open(url.render_as_string(hide_password=False)) as owner:
        key = owner.save(call("a")).key
        run(f"GRANT USAGE ON SCHEMA {name} TO {name}; GRANT ALL ON ALL TABLES IN SCHEMA {name} TO {name}")
        guest_url = url.set(username=name, password="only-for-tests")
        with Store.open(guest_url.render_as_string(hide_password=False)) as guest:
            with pytest.raises(NotWiped, match="role that owns"):
                guest.erase([key])
            assert (guest.count(), auditors.regrade(guest)) == (0, 0)
        assert (state := owner.database.state()).scrubbed_at < state.removed_at
        auditors.regrade(owner)
        assert (state := owner.database.state()).scrubbed_at == state.removed_at
    run(f"DROP SCHEMA {name} CASCADE; DROP ROLE {name}")
