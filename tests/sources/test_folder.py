import json
import sys

import pytest

from auditors.errors import InputError
from auditors.sources import folder as folder_source
from auditors.sources.health import source_health
from auditors.sources.syncing import sync
from auditors.store import Store, import_calls, undoing
from tests.scripted_calls import plain
from tests.sources.looking import all_bytes, health, stored_ids


def call(name):
    return json.dumps(plain([("agent", f"Spell your surname, {name}."), ("callee", "It is Okafor.")], name)) + "\n"


@pytest.fixture
def inbox(tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    return inbox


def as_they_are(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_it_takes_new_and_changed_files_and_leaves_them_alone(store, inbox):
    assert sync(store, inbox).problem == ""
    (inbox / "Renewals").mkdir()
    (inbox / "Renewals/a.json").write_text(call("a"))
    (inbox / "log.jsonl").write_text(call("b"))
    before = as_they_are(inbox)
    assert sync(store, inbox).receipt.added == 2
    assert as_they_are(inbox) == before
    assert store.campaigns() == {"Renewals": 1, "inbox": 1}
    assert sync(store, inbox).receipt.records == 0

    (inbox / "log.jsonl").write_text(call("b") + call("c"))
    receipt = sync(store, str(inbox)).receipt
    assert (receipt.added, receipt.already_there) == (1, 1)
    assert import_calls(store, inbox).already_there == 3
    assert (health(store).status.name, health(store).status.added) == ("Folder inbox", 3)


def test_a_file_that_grows_meanwhile_waits(store, inbox, monkeypatch):
    (file := inbox / "call.txt").write_text("Agent: Spell your surname.\nCustomer: It is")
    with monkeypatch.context() as patch:
        patch.setattr(folder_source.time, "sleep", lambda _: file.write_text(file.read_text() + " Okafor."))
        assert (sync(store, inbox).waiting, store.count()) == (1, 0)
    sync(store, inbox)
    assert [call.turns[-1].text for _, call in store.calls()] == ["It is Okafor."]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells who has a file open")
def test_a_file_whose_writer_has_only_paused_waits(store, inbox):
    with (inbox / "call.txt").open("w") as writer:
        print("Agent: Spell your surname.\nCustomer: It is", file=writer, flush=True)
        assert (sync(store, inbox).waiting, store.count()) == (1, 0)
    assert sync(store, inbox).receipt.added == 1


def test_downloads_under_way_and_empty_files_are_passed_over(store, inbox):
    for name in ("a.json.part", "a.json.crdownload", ".a.json.Xy12", "a.TMP"):
        (inbox / name).write_text(call("a"))
    (inbox / "b.json").touch()
    assert sync(store, inbox).receipt.records == 0


def test_a_bad_file_is_named_once_and_read_again_when_mended(store, inbox):
    (inbox / "4155550134.json").write_text(call("a")[:60])
    assert sync(store, inbox).receipt.unread == 1
    assert store.receipt(health(store).status.import_id).skipped[0].source == "inbox/########34.json"
    assert sync(store, inbox).receipt.records == 0
    assert "could not be read" in health(store).status.problem
    (inbox / "4155550134.json").write_text(call("a"))
    assert sync(store, inbox).receipt.added == 1
    assert not [text for text in ("4155550134", str(inbox)) if text.encode() in all_bytes(store)]


def test_a_large_file_is_read_in_place(store, inbox, monkeypatch):
    monkeypatch.setattr(folder_source, "_BYTES_IN_AN_IMPORT", 10)
    (inbox / "a.json").write_text(call("a")), (inbox / "b.json").write_text(call("b"))
    sync(store, inbox)
    assert store.campaigns() == {"inbox": 2}


def test_a_store_inside_the_folder_is_no_input(inbox):
    (inbox / "a.json").write_text(call("a"))
    with Store.open(inbox / "store") as store:
        assert sync(store, inbox).receipt.records == 1


def test_an_erased_call_stays_out_when_its_file_grows(store, inbox):
    (inbox / "log.jsonl").write_text(call("a"))
    sync(store, inbox)
    store.erase(store.keys_of(["a"]))
    (inbox / "log.jsonl").write_text(call("a") + call("b"))
    sync(store, inbox)
    assert stored_ids(store) == ["b"]


def test_syncs_bury_no_import_and_leave_it_to_be_undone(store, inbox, tmp_path):
    (by_hand := tmp_path / "by-hand.json").write_text(call("by hand"))
    import_calls(store, by_hand, by="Ana")
    for name in "abc":
        (inbox / f"{name}.json").write_text(call(name))
        sync(store, inbox)
    assert [made.by for made in store.imports()] == ["Folder inbox", "Ana"]
    undoing.undo_import(store)
    assert stored_ids(store) == ["a", "b", "c"]


def test_a_slip_makes_no_source_and_a_lost_folder_fails(store, inbox):
    with pytest.raises(InputError, match="no such folder"):
        sync(store, "vappi")
    assert not source_health(store)
    sync(store, inbox)
    inbox.rmdir()
    assert "missing" in sync(store, inbox).problem
    assert health(store).state == "failing"
