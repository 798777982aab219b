import subprocess
import sys

import pytest

from auditors.grader import Grader
from auditors.readers import ReadOptions, Upload, read
from auditors.store import Store, import_calls, importing, open_samples
from tests.store.making import call, lines, upload


def test_the_receipt_accounts_for_everything(store):
    import_calls(store, upload(range(2)))
    extra = b'{"call_id": "quiet", "transcript": []}\n{"broken\n'
    told = []
    receipt = import_calls(store, [Upload("more.jsonl", lines(range(5)) + extra)], on_skipped=told.append)
    assert (receipt.added, receipt.already_there, receipt.replaced, receipt.not_gradable) == (4, 2, 0, 1)
    assert [skipped.place for skipped in receipt.skipped] == ["line 7"]
    assert (receipt.skipped_count, told) == (1, receipt.skipped)
    assert len(store.keys_of_import(receipt.import_id)) == 4
    assert [(each.calls, each.source) for each in store.imports()] == [(4, "more.jsonl"), (2, "calls.jsonl")]


def test_importing_twice_changes_nothing(store):
    import_calls(store, upload(range(9)))
    generation = store.generation()
    receipt = import_calls(store, upload(range(9)))
    assert (receipt.added, receipt.already_there, receipt.replaced) == (0, 9, 0)
    assert store.generation() == generation


def test_stored_calls_give_the_cards_that_grading_gives_after_a_restart(store, location):
    import_calls(store, upload(range(9)))
    with Store.open(location) as again:
        assert list(again.cards()) == [Grader().grade(each) for each in read(upload(range(9)), ReadOptions())]


@pytest.mark.slow
def test_workers_and_many_commits_make_one_import_in_input_order(store, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "CALLS_IN_A_COMMIT", 100)
    path = tmp_path / "calls.jsonl"
    path.write_bytes(lines(range(6000)))
    steps = []
    receipt = import_calls(store, path, jobs=2, progress=lambda done, total: steps.append((done, total)))
    assert list(store.call_ids(store.select()).items()) == [(number + 1, f"c{number}") for number in range(6000)]
    assert len(store.keys_of_import(receipt.import_id)) == 6000
    assert len(steps) > 2
    assert steps == sorted(steps)
    assert steps[-1] == (path.stat().st_size,) * 2


def test_cards_come_in_the_order_asked_for_without_the_erased(store):
    import_calls(store, upload(range(3)))
    store.erase([2])
    assert [card.call_id for card in store.cards([3, 2, 1])] == ["c2", "c0"]
    assert list(store.cards_by_key([3, 2, 1])) == [3, 1]


def test_any_text_can_be_stored(store):
    odd = "a\0b '; DROP TABLE calls; -- %s :name \\ 日本 😀"
    key = store.save(call(odd, [("agent", odd)], campaign=odd, agent=odd, outcome=odd)).key
    assert store.card(key).call_id == odd
    assert list(store.keys_of([odd])) == list(store.select(campaign=odd)) == [key]
    assert store.facts()["agent"][0] == odd.replace("\0", "\ufffd")


@pytest.mark.slow
def test_the_samples_are_built_once_and_kept_apart(tmp_path):
    with open_samples(tmp_path / "cache") as samples:
        assert len(samples.campaigns()) == 5
        generation = samples.generation()
    with open_samples(tmp_path / "cache") as samples:
        assert samples.generation() == generation
    with Store.open() as own:
        assert own.count() == 0


@pytest.mark.slow
def test_importing_the_package_loads_neither_pandas_nor_alembic():
    code = "import sys, auditors.store; sys.exit('pandas' in sys.modules or 'alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
