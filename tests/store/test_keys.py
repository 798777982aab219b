import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from auditors.readers.identity import identify
from auditors.running import private_files
from auditors.settings import Settings
from auditors.store import OtherKey, Store, import_calls, keys, regrade
from tests.store.making import bytes_under, call, rows_of, said, upload

PHONE = "+15550104477"


@pytest.fixture
def key_file(tmp_path, monkeypatch):
    monkeypatch.delenv("AUDITORS_KEY")
    monkeypatch.setattr(keys, "key_file", lambda: tmp_path / "config" / "key")
    return keys.key_file()


def test_the_key_file_is_made_by_the_first_import_and_is_private(key_file, store):
    store.facts(), store.keys_of([PHONE]), store.check_key()
    assert not key_file.parent.exists()
    store.save(call())
    assert list(key_file.parent.iterdir()) == [key_file]
    assert os.name != "posix" or stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_all_who_make_the_key_at_once_get_the_same(key_file):
    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(keys.find_or_make_key, [b"salt"] * 6))) == 1


def test_neither_the_key_nor_an_unkeyed_digest_is_stored(key_file, sqlite_store, folder):
    arriving = said("Ring 555-010-4477.", PHONE, stub_id="+15550199977")
    sqlite_store.save(arriving)
    plain = identify(arriving)
    secrets = [plain.id_digest, plain.words_digest, plain.former_digest, key_file.read_bytes().strip()]
    assert [
        each for each in (*secrets, sqlite_store.database.state().key().secret) if each in bytes_under(folder)
    ] == []


def test_digests_differ_from_store_to_store(store, sqlite_store):
    for each in (store, sqlite_store):
        each.save(call(PHONE))
    (one,), (other,) = (
        rows_of(each, "SELECT id_digest, words_digest FROM identities") for each in (store, sqlite_store)
    )
    assert set(one).isdisjoint(other)


def test_stored_digests_are_made_as_they_always_were():
    identity, key = identify(said("Is that  Zoë?", PHONE)), keys.find_key(b"salt")
    digests = [key.fingerprint, key.keyed(identity.id_digest), key.keyed(identity.words_digest)]
    assert [digest.hex() for digest in digests] == [
        "7d50df6cd1c56ee8fdf33b1a5f4158e3",
        "296beb68361e10d4cf16",
        "22fcaf00308c038a",
    ]


def test_all_but_importing_works_without_the_key(key_file, store, location, tmp_path):
    import_calls(store, upload(range(3)))
    store.save(call(PHONE))
    key_file.unlink()
    with Store.open(location) as keyless:
        keyless.save_settings(Settings(profile="healthcare"))
        assert regrade(keyless) == keyless.backup(tmp_path / "backup") == 4
        assert keyless.erase(keyless.keys_of(["c1", keyless.card(4).call_id])) == 2
        assert keyless.restore(tmp_path / "backup") == len(keyless.facts()) == 4
        for needs_it in (lambda: import_calls(keyless, upload([9])), lambda: keyless.keys_of([PHONE])):
            with pytest.raises(OtherKey, match="a key that is missing") as raised:
                needs_it()
            assert str(key_file) in str(raised.value)
    assert not key_file.exists()


def test_the_files_contents_serve_as_the_variable(key_file, store, monkeypatch):
    store.save(call())
    monkeypatch.setenv("AUDITORS_KEY", key_file.read_text())
    key_file.unlink()
    assert store.save(call()).status == "already_there"


def test_importing_under_another_key_stops_until_told_to_go_on(store, monkeypatch):
    import_calls(store, upload(range(3)))
    monkeypatch.setenv("AUDITORS_KEY", "another")
    for adding in (lambda: import_calls(store, upload(range(4))), lambda: store.save(call())):
        with pytest.raises(OtherKey, match="It was in AUDITORS_KEY"):
            adding()
    assert store.count() == 3
    assert import_calls(store, upload(range(4)), new_key=True).added == 4
    assert import_calls(store, upload(range(4))).already_there == 4


def test_the_key_file_is_made_where_there_are_no_hard_links(key_file, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    key = keys.find_or_make_key(b"salt")
    private_files.create(key_file, b"another")
    assert (keys.find_key(b"salt"), list(key_file.parent.iterdir())) == (key, [key_file])
    assert os.name != "posix" or stat.S_IMODE(key_file.stat().st_mode) == 0o600
