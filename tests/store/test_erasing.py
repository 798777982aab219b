import gc
import random
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import NoSuchCall, Store, import_calls, sqlite
from tests.store.making import DEFLECTING, START, bytes_under, call, own_word, said, upload


def test_calls_are_chosen_by_id_search_campaign_and_age(store):
    import_calls(store, upload(range(9)))
    store.save(call("undated"))

    def ids(keys):
        return " ".join(store.call_ids(keys).values())

    assert ids(store.keys_of(["c1", "c8", "c"])) == "c1 c8"
    assert ids(store.select(words="surname")) == "c1 c4 c7"
    assert ids(store.select(campaign="south")) == "c3 c4 c5"
    assert ids(store.select(before=START + timedelta(hours=2))) == "c0 c1"
    assert ids(store.select("south", START + timedelta(days=1), "surname")) == "c4"
    assert ids(store.select(words="")) == ids(store.select(campaign="")) == ""


def test_an_erased_call_is_gone_for_everyone_and_its_key_is_not_used_again(store, location):
    store.save(call("kept"))
    key = store.save(said("A zeppelin.", "gone", agent="Ana")).key
    store.review(key, note="Odd.")
    with Store.open(location) as viewer:
        viewer.facts()
        assert store.erase([key, key]) == 1
        assert (viewer.facts()["key"].tolist(), list(viewer.facts()["agent"].cat.categories)) == ([1], [])
    assert (list(store.search("zeppelin")), store.reviews(), len(store.imports())) == ([], [], 1)
    with pytest.raises(NoSuchCall):
        store.card(key)
    assert store.save(said("A zeppelin.", "gone")).status == "erased"
    assert store.save(said("A zeppelin.", "another")).key > key


def test_deleting_a_campaign_erases_its_calls_and_its_choice_of_profile(store):
    import_calls(store, upload(range(9)))
    store.save_settings(Settings(campaign_profiles={"north": "healthcare", "west": "healthcare"}))
    assert store.delete_campaign("north") == 3
    assert store.campaigns() == {"south": 3, "west": 3}
    assert store.settings().campaign_profiles == {"west": "healthcare"}


@pytest.mark.slow
def test_erased_words_are_in_no_byte_of_the_files_while_others_have_them_open(sqlite_store, folder):
    for first in range(0, 3000, 100):
        import_calls(sqlite_store, upload(range(first, first + 100)))
    numbers = random.Random(1).sample(range(3000), 400)
    # The index stores only the part of a word that differs from the word before it, so look for the ends.
    endings = {own_word(number)[5:].encode() for number in range(3000)}
    with Store.open(folder) as viewer:
        viewer.facts()
        for some in (numbers[:1], numbers[1:]):
            assert set(re.findall(rb"qx[b-m]{5}", bytes_under(folder))) == endings
            sqlite_store.erase(sqlite_store.keys_of(f"c{number}" for number in some))
            endings -= {own_word(number)[5:].encode() for number in some}
        assert set(re.findall(rb"qx[b-m]{5}", bytes_under(folder))) == endings
        assert len(viewer.search("bye")) == 2600


@pytest.mark.parametrize("others", [0, 50])
def test_nothing_that_came_with_a_call_outlives_it(sqlite_store, folder, others):
    import_calls(sqlite_store, upload(range(others)))
    details = {name: f"zq{name}" for name in ("source", "campaign", "agent", "version", "outcome", "post_summary")}
    sqlite_store.save(said("Only the zqearlier held this.", "zqid", finished=False))
    key = sqlite_store.save(said("My zqutterance.", "zqid", **details)).key
    sqlite_store.review(key, note="zqnote", reviewer="zqreviewer")
    sqlite_store.save_settings(Settings(campaign_profiles={"zqcampaign": "healthcare"}))
    assert b"zqutterance" in bytes_under(folder)
    sqlite_store.delete_campaign("zqcampaign")
    assert re.findall(rb"zq[a-z]{2,}|utterance|earlier", bytes_under(folder)) == []


def test_copies_that_sqlite_left_in_unused_space_are_wiped_too(folder, monkeypatch):
    monkeypatch.setattr(sqlite, "_PRAGMAS", "PRAGMA secure_delete = OFF")  # it misses a few; this way, all
    with Store.open(folder) as store:
        key = store.save(said("A zeppelin.")).key
        store.save(call("kept"))
        store.erase([key])
        assert b"zeppelin" not in bytes_under(folder)


def held_in_memory(ending):
    """Whether any live object holds text with "qx" and then `ending`, which no constant here spells in one piece."""
    gc.collect()
    pattern, seen, waiting = re.compile(f"[q]x{ending}"), set(), gc.get_objects()
    while waiting:
        each = waiting.pop()
        if id(each) not in seen:
            seen.add(id(each))
            if type(each) in (str, bytes) and pattern.search(each if type(each) is str else each.decode("latin-1")):
                return True
            waiting += gc.get_referents(each) + (list(each) if type(each) is dict else [])
    return False


@pytest.mark.slow
def test_no_cache_in_memory_keeps_erased_words(store):
    def use_everywhere(word):
        turns = [("agent", f"Spell {word} for me."), *DEFLECTING, ("agent", f"I am sorry about {word}.")]
        key = store.save(call(word, turns, agent=word, campaign=word)).key
        store.review(key, note=word)
        store.facts(), store.search(word), store.keys_of([word]), store.select(campaign=word)
        return key

    key = use_everywhere("qx" + "zyzzyva".lower())
    assert held_in_memory("zyzzyva")
    store.erase([key])
    assert not held_in_memory("zyzzyva")


def test_a_wipe_that_was_held_up_says_so_and_the_next_erasure_finishes_it(folder, monkeypatch):
    monkeypatch.setattr(sqlite, "_SECONDS_TO_WAIT", 0.05)
    with Store.open(folder) as store:
        key = store.save(said("A zeppelin.")).key
        with closing(sqlite3.connect(folder / sqlite.FILE_NAME, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM calls").fetchall()
            with pytest.raises(StoreError, match="until you erase or regrade again"):
                store.erase([key])
        assert store.erase([key]) == 0
        assert b"zeppelin" not in bytes_under(folder)


@pytest.mark.parametrize("keys", [[False, True], ["a"], "1"])
def test_a_mask_or_an_id_is_not_taken_for_a_key(store, keys):
    store.save(call())
    with pytest.raises(StoreError, match="keys_of"):
        store.erase(keys)
    assert store.count() == 1
