"""A later release masks more than the one that stored the calls."""

import shutil
from itertools import count

import pytest
from msgspec import structs

from auditors.grader import grader_for
from auditors.settings import Settings
from auditors.store import Store, database, import_calls, regrade, regrading
from tests.store.making import (
    assert_frames_are_current,
    bytes_under,
    call,
    forks,
    killed_at,
    later_release,
    rows_of,
    upload,
)

SECRET = "zq4821"
TURNS = [("agent", f"Spell {SECRET} for me."), ("callee", f"It is {SECRET}, or ring 555-010-4477.")]
NAMES = {name: f"{name}-{SECRET}" for name in ("source", "agent", "version", "outcome", "post_summary")}
CALL = call(f"id-{SECRET}", TURNS, **NAMES)


def fill(store):
    key = store.save(CALL).key
    store.review(key, note=f"They said {SECRET}.")
    import_calls(store, upload(range(4)))
    return key


def texts_in(store):
    """The calls without their lists of what is masked, which a stricter mask makes longer."""
    return repr({key: structs.replace(each, masked=()) for key, each in store.calls()})


def everything_in(store):
    return repr([rows_of(store, f"SELECT * FROM {table}") for table in ("calls", "facts", "reviews")])


@pytest.mark.parametrize("swaps", [0, 1, 2])
def test_regrading_hides_it_everywhere_and_the_call_is_still_known(store, location, swaps):
    key = fill(store)
    for _ in range(swaps):
        store.swap([key])
    before = texts_in(store)
    assert (list(store.search(SECRET)), SECRET in everything_in(store)) == ([key], True)
    with later_release(SECRET):
        assert regrade(store) == 5
        assert (list(store.search(SECRET)), SECRET in everything_in(store)) == ([], False)
        assert list(store.search("spell ring")) == list(store.keys_of([CALL.call_id])) == [key]
        assert texts_in(store) == before.replace(SECRET, "######")
        assert store.review_of(key).note == "They said ######."
        assert store.save(CALL).status == "already_there"
        assert_frames_are_current(store, location)
        other_secret = call(CALL.call_id, [(speaker, text.replace("4821", "9999")) for speaker, text in TURNS])
    with later_release(r"zq\d+"):
        assert store.save(other_secret).status == "added"


def test_a_findings_group_tells_nothing_of_what_is_now_hidden(store):
    for word in ("apple", "melon"):
        store.save(call(word, [("agent", f"Spell {word} for me."), ("callee", "No.")]))
    assert store.findings()["group"].nunique() == 2
    with later_release("apple|melon"):
        regrade(store)
        assert store.findings()["group"].nunique() == 1


def test_no_old_byte_is_left_while_others_have_the_store_open(sqlite_store, folder):
    fill(sqlite_store)
    with Store.open(folder), later_release(SECRET):
        assert SECRET.encode() in bytes_under(folder)
        regrade(sqlite_store)
        assert SECRET.encode() not in bytes_under(folder)


def test_nor_of_a_call_that_an_import_improved_before_the_regrade(sqlite_store, folder):
    sqlite_store.review(sqlite_store.save(CALL).key, note=SECRET)
    with later_release(SECRET):
        assert sqlite_store.save(structs.replace(CALL, duration_seconds=9)).status == "replaced"
        assert regrade(sqlite_store) == 0
        assert SECRET.encode() not in bytes_under(folder)


def test_nor_of_a_campaigns_name_that_the_settings_now_mask(sqlite_store, folder, monkeypatch):
    sqlite_store.save(call())
    sqlite_store.save_settings(Settings(campaign_profiles={SECRET: "healthcare"}))
    monkeypatch.setattr(database, "parsed_settings", lambda text: Settings.from_toml(text.replace(SECRET, "hidden")))
    with later_release():
        regrade(sqlite_store)
    assert sqlite_store.settings().campaign_profiles == {"hidden": "healthcare"}
    assert SECRET.encode() not in bytes_under(folder)


def test_a_regrade_that_hides_nothing_does_not_rewrite_the_file(sqlite_store, monkeypatch):
    sqlite_store.swap([fill(sqlite_store)])
    monkeypatch.setattr(sqlite_store.database, "scrub", pytest.fail)
    with later_release():
        assert regrade(sqlite_store) == 5


@forks
@pytest.mark.slow
def test_nor_after_a_kill_at_any_statement_once_the_regrade_is_run_again(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(regrading, "CALLS_IN_A_COMMIT", 3)
    with Store.open(folder) as store:
        fill(store)
    with later_release(SECRET):
        grader_for()  # the children inherit the compiled rules
        for moment in count(1):
            copy = shutil.copytree(folder, tmp_path / str(moment))
            if not killed_at(moment, lambda copy=copy: regrade(Store.open(copy), jobs=1)):
                break
            with Store.open(copy) as store:
                regrade(store, jobs=1)
                assert SECRET.encode() not in bytes_under(copy)
                assert (store.count(), store.stale_count(), list(store.search("spell ring"))) == (5, 0, [1])
    assert moment > 40
