import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from statistics import mean

import pandas as pd
import pytest

from auditors.coaching.findings import findings_of
from auditors.settings import Settings
from auditors.store import Store, frames, import_calls, regrade
from tests.store.making import BALD, DEFLECTING, START, assert_frames_are_current, call, upload


def test_an_empty_store_has_every_column(store):
    empty, no_findings = store.facts(), store.findings()
    store.save(call(turns=BALD))
    assert len(empty) == len(no_findings) == 0
    assert empty.dtypes.astype(str).equals(store.facts().dtypes.astype(str))
    assert list(no_findings) == ["key", "kind", "group"]


def test_a_row_says_what_the_card_says(store):
    turns = [("agent", "Spell your surname, dear. Could you confirm it, please?"), *DEFLECTING]
    details = {"campaign": "north", "agent": "Ana", "version": "v2", "outcome": "sold", "duration_seconds": 61.5}
    key = store.save(call(turns=turns, started_at=START, **details)).key
    card, row = store.card(key), store.facts().iloc[0].to_dict()
    agent_turns = [turn for turn in card.weight.turns if card.turns[turn.turn_index].speaker == "agent"]
    expected = {
        **details,
        **{"key": key, "started_at": START, "sides": "stated", "politeness": "MIXED", "apology": "NON_APOLOGY"},
        **{"requests": 2, "bald": 1, "direct": 0, "imperatives": 1, "questions": 1, "statements": 0},
        **{"condescension": 1, "grievances": 1, "episodes": 1, "unanswered_episodes": 0, "agent_turns": 2},
        **{"modal": 1, "please": 1, "gratitude": 0, "REPAIR": False, "no_chance_to_reply": False, "stale": False},
        "weight": pytest.approx(card.weight.score),
        "lowest_weight": pytest.approx(min(turn.score for turn in agent_turns)),
        "directives": pytest.approx(mean(turn.directives for turn in agent_turns)),
    }
    assert {name: row[name] for name in expected} == expected
    assert store.findings().to_numpy().tolist() == [[key, each.kind, each.group] for each in findings_of(card)]


def test_what_a_call_lacks_is_missing(store):
    store.save(call(turns=[]))
    row = store.facts().iloc[0]
    assert row["not_graded"] == "no_speech"
    assert row[["campaign", "agent", "started_at", "apology", "weight", "duration_seconds", "review"]].isna().all()


def test_a_complaint_that_ends_the_call_is_not_unanswered(store):
    store.save(call("last", [("agent", "Hello."), DEFLECTING[0]]))
    store.save(call("ignored", [DEFLECTING[0], ("agent", "The office opens at nine.")]))
    assert store.facts()[["no_chance_to_reply", "unanswered_episodes"]].to_numpy().tolist() == [[True, 0], [False, 1]]


def test_times_keep_their_microseconds_in_any_century(store):
    times = [datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 30, 1, 2, 3, 456789, tzinfo=UTC)]
    for number, time in enumerate(times):
        store.save(call(str(number), started_at=time))
    assert store.facts()["started_at"].tolist() == times


@pytest.mark.slow
def test_refreshing_follows_any_run_of_writes_by_another_process(store, location, monkeypatch):
    monkeypatch.setattr(frames, "_KEYS_IN_A_READ", 7)
    chance = random.Random(5)
    with Store.open(location) as other:
        import_calls(other, upload(range(20)))
        writes = [
            lambda key, step: import_calls(other, upload(range(step * 3, step * 3 + 25))),
            lambda key, step: other.review(key, apology=chance.choice([None, "PARTIAL_APOLOGY"])),
            lambda key, step: other.withdraw_reviews(key),
            lambda key, step: other.swap([key]),
            lambda key, step: other.rename_campaign(chance.choice(list(other.campaigns())), f"{key}-{step}"),
            lambda key, step: other.save(call(f"new{step}", BALD, agent=f"{key}")),
            lambda key, step: other.save_settings(Settings(profile=chance.choice(["default", "healthcare"]))),
            lambda key, step: regrade(other),
            lambda key, step: other.erase([key]),
        ]
        for step in range(25):
            for write in chance.sample(writes, 2):
                write(chance.choice(other.select()), step)
            assert_frames_are_current(store, location)


def test_a_frame_in_hand_is_apart_from_the_store(store):
    key = store.save(call(turns=BALD)).key
    mine, kept = store.facts(), store.facts()
    mine.loc[0, "bald"] = 99
    store.review(key, politeness="COURTEOUS")
    assert (store.facts()["bald"][0], store.facts()["politeness"][0]) == (1, "COURTEOUS")
    assert kept["politeness"][0] == "MIXED"


def test_threads_see_whole_commits_while_others_write(store, location):
    def write(start):
        for first in range(start, start + 100, 10):
            import_calls(store, upload(range(first, first + 10)))

    def view(_):
        return [len(store.facts()) for _ in range(20)]

    with ThreadPoolExecutor(6) as threads:
        writers = [threads.submit(write, start) for start in (0, 100)]
        for sizes in threads.map(view, range(4)):
            assert sizes == sorted(sizes)
            assert not (pd.Series(sizes) % 10).any()
    assert [writer.result() for writer in writers] == [None, None]
    assert len(store.facts()) == 200
    assert_frames_are_current(store, location)
