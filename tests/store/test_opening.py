import os
import socket
import sqlite3
import stat
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import Store, import_calls, regrade, regrading, schema, sqlite
from auditors.store.sqlite import FILE_NAME
from tests.store.making import call, upload

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_refused_and_untouched(folder, cause):
    before = files_of(folder)
    with pytest.raises(StoreError, match=cause):
        Store.open(folder)
    assert files_of(folder) == before


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def closed(folder):
    with Store.open(folder) as store:
        import_calls(store, upload(range(200)))
    return folder


def test_the_environment_names_the_store(location, monkeypatch):
    monkeypatch.setenv("AUDITORS_STORE", location)
    with Store.open() as default, Store.open(location) as named:
        default.save(call())
        assert named.count() == 1


def test_a_new_store_has_the_tables_that_the_code_expects(store):
    options = {"version_table": schema.FORMAT_TABLE, "include_name": lambda name, *_: "search" not in str(name)}
    with store.database.reading() as connection:
        context = MigrationContext.configure(connection, opts=options)
        missing = [change[1].name for change in compare_metadata(context, schema.metadata)]
        assert missing == (["facts_by_campaign"] if connection.dialect.name == "postgresql" else [])
        assert context.get_current_revision() == schema.FORMAT


def test_many_can_create_one_store_at_once(location):
    def use(number):
        with Store.open(location) as store:
            return store.save(call(str(number))).key

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(use, range(6))) == [1, 2, 3, 4, 5, 6]


@posix_only
def test_the_files_are_private_to_their_owner(sqlite_store, folder):
    sqlite_store.erase([sqlite_store.save(call()).key])
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()] == [0o600] * 4


def test_a_newer_store_is_refused(closed):
    run_sql(closed, "UPDATE store_format SET version_num = '12'")
    assert_refused_and_untouched(closed, "newer release")


def test_a_store_that_a_newer_release_takes_over_gets_no_more_writes(store):
    with store.database.writing() as write:
        write.connection.exec_driver_sql("UPDATE store_format SET version_num = '12'")
    with pytest.raises(StoreError, match="newer release"):
        store.save(call())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database " * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[: len(data) // 2] + b"\xff" * 20_000 + data[len(data) // 2 + 20_000 :],
    ],
)
def test_a_damaged_store_is_refused(closed, spoil):
    file = closed / FILE_NAME
    file.write_bytes(spoil(file.read_bytes()))
    assert_refused_and_untouched(closed, "is damaged")


@pytest.mark.parametrize(
    "work",
    [
        lambda store, backup: import_calls(store, upload([900])),
        lambda store, backup: regrade(store),
        lambda store, backup: store.erase([1]),
        lambda store, backup: store.delete_campaign("absent"),
        lambda store, backup: store.backup(backup),
        lambda store, backup: store.restore(backup),
    ],
)
def test_a_store_too_large_to_check_on_opening_is_checked_before_heavy_work(closed, tmp_path, monkeypatch, work):
    with Store.open(closed) as store:
        store.backup(backup := tmp_path / "backup")
        store.save_settings(Settings(profile="healthcare"))
    run_sql(closed, "CREATE TABLE aside (text)")
    file = closed / FILE_NAME
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'aside'").fetchone()
    with file.open("r+b") as damaged:  # in a page that no work would ever read
        damaged.seek((page - 1) * 8192)
        damaged.write(b"\xff" * 8192)
    monkeypatch.setattr(sqlite, "_LARGEST_CHECKED_ON_OPENING", 0)
    monkeypatch.setattr(regrading, "CALLS_IN_A_COMMIT", 50)
    before = files_of(closed)
    with Store.open(closed) as store, pytest.raises(StoreError, match="is damaged"):
        work(store, backup)
    assert files_of(closed) == before


def test_damage_inside_a_row_is_named_when_it_is_met(closed):
    run_sql(closed, "UPDATE calls SET body = x'00ff' WHERE key = 1")
    run_sql(closed, "UPDATE facts SET numbers = x'00ff' WHERE key = 1")
    with Store.open(closed) as store:
        for use in (lambda: store.card(1), store.facts, lambda: store.swap([1])):
            with pytest.raises(StoreError, match="is damaged"):
                use()


def test_another_programs_database_is_refused(folder):
    folder.mkdir()
    run_sql(folder, "CREATE TABLE recipes (name)")
    assert_refused_and_untouched(folder, "another program")


@posix_only
def test_a_read_only_folder_is_refused(closed):
    closed.chmod(0o500)
    try:
        assert_refused_and_untouched(closed, "read-only")
    finally:
        closed.chmod(0o700)


def test_a_file_is_no_store(tmp_path):
    (tmp_path / "calls.json").write_text("{}")
    with pytest.raises(StoreError, match="is a file"):
        Store.open(tmp_path / "calls.json")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ana:hunter2@127.0.0.1:{port}/calls",
        "postgres://ana@127.0.0.1:{port}/calls?password=hunter2",
        "postgresql://ana:x@hunter2@127.0.0.1:{port}/calls",
        "postgresql://ana:hunter2/calls",
        "postgresql://127.0.0.1:{port}/calls?password=x@hunter2",
        "postgresql:/ana:hunter2@127.0.0.1:{port}/calls",
        "mysql://ana:hunter2@127.0.0.1:{port}/calls",
    ],
)
def test_no_error_shows_a_password(url):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held but not listening, so every connection is refused
        with pytest.raises(StoreError) as raised:
            Store.open(url.format(port=ours.getsockname()[1]))
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
