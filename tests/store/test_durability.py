"""Real processes, killed, starved of disk, or run side by side."""

import os
import random
import subprocess
import sys

import pytest
from sqlalchemy import event

from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import Store, import_calls, importing, regrade
from tests.store.making import assert_frames_are_current, lines, upload

CALLS = 2000
OTHER_RULES = Settings(add={"strategy.please": ["your surname"]})

# Works in small commits, and says when it reaches its Nth SQL statement. It runs on, but never far.
WORKER = """
import sys, time
from itertools import count
from sqlalchemy import event
from auditors.store import Store, import_calls, importing, regrade, regrading

task, location, moment, *files = sys.argv[1:]
importing.CALLS_IN_A_COMMIT = regrading.CALLS_IN_A_COMMIT = 20
store, statements = Store.open(location), count(1)

@event.listens_for(store.database.engine, "before_cursor_execute")
def announce(*_):
    past = next(statements) - int(moment)
    if int(moment) and past == 0:
        print("now", flush=True)
    if int(moment) and past == 12:
        time.sleep(60)

if task == "import":
    print("added", sum(import_calls(store, file, jobs=1).added for file in files))
else:
    regrade(store, jobs=1)
"""


def start(task, location, moment=0, files=()):
    command = [sys.executable, "-c", WORKER, task, location, str(moment), *map(str, files)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def kill_at(moment, task, location, files=()):
    with start(task, location, moment, files) as process:
        assert "now\n" in process.stdout
        process.kill()


def small_files(folder, numbers):
    paths = [folder / f"{first}.jsonl" for first in numbers[::20]]
    for path, first in zip(paths, numbers[::20], strict=True):
        path.write_bytes(lines(range(first, first + 20)))
    return paths


def assert_whole(store):
    """Every call is in every table once, with the grades that its words earn."""
    facts, cards = store.facts(), list(store.cards())
    assert len({card.call_id for card in cards}) == len(cards) == len(facts)
    assert list(store.search("bye")) == facts["key"].tolist()
    assert sum(each.calls for each in store.imports()) == len(cards)
    assert (facts["stale"] | (facts["bald"] == [card.politeness.counts.bald for card in cards])).all()


def test_an_import_killed_at_twenty_moments_loses_and_doubles_nothing(location, tmp_path):
    files = small_files(tmp_path, range(CALLS))
    chance, counts, notes = random.Random(7), [0], []
    for _ in range(20):
        kill_at(chance.randrange(15, 50), "import", location, files[max(counts[-1] // 20 - 1, 0) :])
        with Store.open(location) as store:
            assert_whole(store)
            assert store.reviews() == notes
            counts.append(store.count())
            if counts[-1] > counts[-2]:
                notes.append(store.review(store.select()[-1], note=f"After {counts[-1]} calls."))
    assert counts == sorted(counts)
    assert 0 < counts[-1] < CALLS
    with Store.open(location) as store:
        assert import_calls(store, files).added == CALLS - counts[-1]
        assert_whole(store)


def test_a_regrade_killed_at_twenty_moments_loses_nothing(store, location):
    import_calls(store, upload(range(CALLS)))
    review = store.review(2, politeness="BALD_REQUESTS_DETECTED")
    store.save_settings(OTHER_RULES)
    chance, left = random.Random(8), [CALLS]
    for _ in range(20):
        kill_at(chance.randrange(10, 35), "regrade", location)
        with Store.open(location) as reopened:
            left.append(reopened.stale_count())
            facts = reopened.facts()
            assert len(facts) == CALLS
            assert not facts["bald"][~facts["stale"]].any()
    assert left == sorted(left, reverse=True)
    assert 0 < left[-1] < CALLS
    assert regrade(store) == left[-1]
    assert store.reviews() == [review]
    assert_whole(store)


def test_two_importers_beside_a_reviewer(location, tmp_path):
    files = small_files(tmp_path, range(1000))
    with start("import", location, 0, files[:40]) as one, start("import", location, 0, files[:9:-1]) as other:
        reviews = []
        with Store.open(location) as store:
            while one.poll() is None or other.poll() is None:
                keys = store.facts()["key"]
                if len(keys) > len(reviews):
                    reviews.append(store.review(keys[len(reviews)], apology="PARTIAL_APOLOGY"))
            assert (one.returncode, other.returncode) == (0, 0)
            assert sum(int(process.stdout.read().split()[-1]) for process in (one, other)) == store.count() == 1000
            assert store.reviews() == reviews != []
            assert_whole(store)
            assert_frames_are_current(store, location)


def fill_then_finish(store, make_room):
    with pytest.raises(StoreError, match="disk is full"):
        import_calls(store, upload(range(6000)), jobs=1)
    make_room()
    assert_whole(store)
    assert store.review_of(1).note == "Before the disk filled."
    saved = store.count()
    assert 1 < saved < 6000
    assert import_calls(store, upload(range(6000))).added == 6000 - saved


@pytest.fixture
def reviewed(sqlite_store, monkeypatch):
    monkeypatch.setattr(importing, "CALLS_IN_A_COMMIT", 100)
    import_calls(sqlite_store, upload([0]))
    sqlite_store.review(1, note="Before the disk filled.")
    return sqlite_store


def test_a_full_database_stops_an_import_cleanly(reviewed):
    def limit_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 300")

    def make_room():
        event.remove(engine, "checkout", limit_pages)
        engine.dispose()

    engine = reviewed.database.engine
    event.listen(engine, "checkout", limit_pages)
    fill_then_finish(reviewed, make_room)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_writes_that_the_system_refuses_stop_an_import_cleanly(reviewed):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_500_000, limits[1]))
    try:
        fill_then_finish(reviewed, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
