import sqlite3
from contextlib import closing

import pytest

import sample_calls
from auditors.store import open_samples
from tests.store.making import later_release, lines


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A cache folder, for samples of three calls."""
    (campaign := tmp_path / "Renewals").mkdir()
    (campaign / "calls.jsonl").write_bytes(lines(range(3)))
    monkeypatch.setattr(sample_calls, "campaign_folders", lambda: [campaign])
    return tmp_path / "cache"


def is_usable(cache):
    with open_samples(cache) as samples:
        samples.save_settings(samples.settings())
        return len(list(samples.cards())) == 3 and not samples.facts()["stale"].any()


def running(statement):
    def damage(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(statement)

    return damage


def test_releases_with_other_rules_share_a_cache_folder(cache):
    with later_release():
        assert is_usable(cache)
    assert is_usable(cache)
    with later_release():
        assert is_usable(cache)
    assert len(list(cache.iterdir())) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.write_bytes(b""),
        lambda file: file.unlink(),
        running("DROP TABLE reviews"),
        running("UPDATE state SET settings = 'of_a_later_release = 1'"),
    ],
)
def test_a_cache_that_cannot_be_used_is_built_again(cache, damage):
    assert is_usable(cache)
    damage(next(cache.glob("*/calls.sqlite")))
    assert is_usable(cache)


def test_samples_that_were_all_deleted_come_back_at_the_next_start(cache):
    with open_samples(cache) as samples:
        samples.erase(samples.select())
    assert is_usable(cache)
