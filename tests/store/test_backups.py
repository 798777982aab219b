import os
import stat

import pandas as pd
import pytest

from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import Store, import_calls
from auditors.store.sqlite import FILE_NAME
from tests.store.making import bytes_under, call, said, upload


def contents(store):
    return list(store.cards()), store.reviews(), store.settings(), store.imports(), list(store.search("surname"))


@pytest.fixture
def filled(store):
    store.save_settings(Settings(campaign_profiles={"north": "healthcare"}))
    import_calls(store, upload(range(12)))
    store.save(call("+15550104477"))
    store.review(2, politeness="COURTEOUS", note="Fine.")
    store.swap([5])
    return store


@pytest.fixture
def backup(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "monday 100%?.backup"


def test_restoring_brings_everything_back_under_a_viewers_eyes(filled, location, backup):
    before, facts = contents(filled), filled.facts()
    assert filled.backup(backup) == 13
    filled.erase([1, 2])
    newer = filled.save(said("A zeppelin.")).key
    with Store.open(location) as viewer:
        viewer.facts()
        generation = viewer.generation()
        assert filled.restore(backup) == 13
        assert contents(viewer) == before
        pd.testing.assert_frame_equal(viewer.facts(), facts)
        assert viewer.generation() > generation
    assert list(filled.search("zeppelin")) == []
    assert filled.save(said("A zeppelin.")).key > newer
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_moves_a_store_between_databases(filled, sqlite_store, backup):
    before = contents(filled)
    for source, target in ((filled, sqlite_store), (sqlite_store, filled)):
        source.backup(backup)
        target.restore(backup)
        assert contents(target) == before
        assert target.save(call("+15550104477")).status == "already_there"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")
def test_a_backup_is_private(filled, backup):
    filled.backup(backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"Dear diary" * 99, lambda data: data[: len(data) // 2]]
)
def test_a_spoilt_backup_costs_nothing(filled, backup, spoil):
    filled.backup(backup)
    backup.write_bytes(spoil(backup.read_bytes()))
    generation = filled.generation()
    with pytest.raises(StoreError, match="no backup"):
        filled.restore(backup)
    assert (filled.generation(), filled.count()) == (generation, 13)


def test_a_stopped_restore_leaves_the_store_as_it_was(filled, backup):
    def stop(done, total):
        raise KeyboardInterrupt

    filled.backup(backup)
    filled.erase([2])
    before = contents(filled)
    with pytest.raises(KeyboardInterrupt):
        filled.restore(backup, stop)
    assert contents(filled) == before


def test_what_a_restore_replaces_is_wiped(sqlite_store, folder, backup):
    sqlite_store.backup(backup)
    sqlite_store.save(said("A zeppelin."))
    assert sqlite_store.restore(backup) == 0
    assert b"zeppelin" not in bytes_under(folder)


def test_a_backup_overwrites_nothing_but_a_backup(sqlite_store, folder, backup):
    backup.write_text("My thesis.")
    places = {
        backup: "exists and is no backup",
        folder / FILE_NAME: "outside the store",
        backup.parent: "is a folder",
        backup.parent / "missing" / "file": "cannot be written",
    }
    for place, cause in places.items():
        with pytest.raises(StoreError, match=cause):
            sqlite_store.backup(place)
    assert backup.read_text() == "My thesis."


def test_the_backup_of_an_empty_store_replaces_none_that_holds_calls(filled, sqlite_store, backup):
    filled.backup(backup)
    with pytest.raises(StoreError, match="is empty"):
        sqlite_store.backup(backup)
    assert sqlite_store.restore(backup) == 13
