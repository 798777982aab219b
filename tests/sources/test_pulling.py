from datetime import UTC, datetime, timedelta

import pytest

from auditors.errors import AuditorsError
from auditors.readers import ReadOptions
from auditors.sources import pulling
from auditors.sources.client import REQUESTS_AT_ONCE
from auditors.sources.health import forget_source, source_health
from auditors.sources.syncing import keep_syncing, sync
from auditors.store import Store
from tests.sources.looking import all_bytes, health, stored_ids
from tests.sources.stand_ins import KEY, Answer, Bland, CallE, ElevenLabs, Retell, Vapi


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_a_first_sync_stores_thirty_days_graded_and_masked(platform, store):
    platform.largest_page = 7
    recent = platform.add(20) + platform.add(days=29)
    platform.add(10, days=31)
    result = sync(store, platform.id)

    assert (result.problem, result.receipt.added, result.is_whole) == ("", 21, True)
    assert stored_ids(store) == sorted(recent)
    card = next(store.cards())
    assert card.politeness.counts.bald == 1
    assert [(turn.speaker, turn.at_seconds) for turn in card.turns] == [("agent", 0), ("callee", 5)]
    assert card.recording_url == (None if platform.id == "elevenlabs" else f"https://audio.invalid/{card.call_id}.wav")
    assert (health(store).state, health(store).status.added) == ("working", 21)
    held = all_bytes(store)
    assert b"Okafor" in held
    assert not [text for text in (KEY, platform.url, "555 0134", "4155550134") if text.encode() in held]


def test_a_later_sync_fetches_only_what_is_new(platform, store):
    platform.largest_page = 10
    first = platform.add(60, days=5) + platform.add(3, hours=1)
    sync(store, platform.id)
    platform.asked.clear()
    new = platform.add(2)

    assert sync(store, platform.id).receipt.calls == 2
    assert stored_ids(store) == sorted(first + new)
    assert set(platform.fetched()) <= set(new)
    assert len(platform.lists()) <= 2
    generation = store.generation()
    assert sync(store, platform.id).receipt.calls == 0
    assert store.generation() == generation  # or every page would load the calls again
    assert [(made.by, made.automatic, made.calls) for made in store.imports()] == [(platform.name, True, 65)]


@pytest.mark.parametrize("hours", [1, 100], ids=["inside the look back", "before it"])
def test_a_call_that_ends_late_is_stored_once_it_has_ended(platform, store, hours):
    done, (late,) = platform.add(2), platform.add(ended=False, hours=hours)
    assert sync(store, platform.id).waiting == 1
    assert sync(store, platform.id).waiting == 1
    assert stored_ids(store) == done

    platform.finish(late)
    assert sync(store, platform.id).waiting == 0
    assert [len(call.turns) for _, call in store.calls()] == [2, 2, 2]


def test_a_call_that_is_listed_late_is_found(platform, store):
    platform.add()
    sync(store, platform.id)
    platform.add(hours=5)
    assert sync(store, platform.id).receipt.added == 1


def test_a_transcript_that_comes_late_replaces_the_empty_call(platform, store):
    (name,) = platform.add(turns=[])
    sync(store, platform.id)
    platform.talks[name].turns = [("agent", "Spell your surname."), ("callee", "Okafor.")]
    assert sync(store, platform.id).receipt.replaced == 1
    assert [len(call.turns) for _, call in store.calls()] == [2]


def test_a_call_that_never_ends_is_stored_as_it_is_and_at_last_given_up(start, store, monkeypatch):
    start(Retell).add(ended=False)
    sync(store, "retell")
    monkeypatch.setattr(pulling, "now", lambda: days_ago(-2))
    assert (sync(store, "retell").waiting, store.count()) == (1, 1)
    monkeypatch.setattr(pulling, "now", lambda: days_ago(-31))
    assert (sync(store, "retell").waiting, store.count()) == (0, 1)


def test_since_sets_how_far_back_and_can_be_corrected(platform, store):
    recent, older, oldest = platform.add(hours=1), platform.add(hours=3), platform.add(days=50)
    sync(store, platform.id, since=datetime.now(UTC) - timedelta(hours=2))
    sync(store, platform.id)
    assert stored_ids(store) == recent
    sync(store, platform.id, since=days_ago(60).date())
    assert stored_ids(store) == recent + older + oldest


def test_a_later_since_leaves_no_gap_for_good(platform, store):
    platform.add(days=20)
    sync(store, platform.id)
    platform.add(days=10), platform.add()
    assert sync(store, platform.id, since=days_ago(1)).receipt.added == 1
    assert sync(store, platform.id).receipt.added == 1


def test_another_account_starts_with_its_own_thirty_days(start, store):
    first = start(Retell)
    first.add()
    sync(store, "retell")
    second = start(Retell)
    second.key_value = "Bearer another-key"
    second.add(2, days=20)
    assert sync(store, "retell", key="another-key").receipt.added == 2


def test_an_erased_call_is_not_pulled_again(platform, store):
    kept, gone = platform.add(2)
    sync(store, platform.id)
    store.erase(store.keys_of([gone]))
    platform.asked.clear()
    assert sync(store, platform.id).receipt.calls == 0
    assert not platform.fetched()

    forget_source(store, platform.name)
    assert not source_health(store)
    assert sync(store, platform.id).receipt.erased == 1
    assert stored_ids(store) == [kept]
    assert gone.encode() not in all_bytes(store)


def test_calls_past_the_retention_period_are_not_fetched(start, store):
    retell = start(Retell)
    recent, _ = retell.add(), retell.add(days=10)
    store.set_retention(5)
    sync(store, "retell")
    assert retell.fetched() == recent


def test_after_a_restore_the_calls_since_the_backup_are_pulled_again(start, location, tmp_path):
    retell = start(Retell)
    with Store.open(location) as store:
        retell.add(days=9)
        sync(store, "retell")
        store.backup(tmp_path / "backup")
        retell.add(days=5), retell.add()
        sync(store, "retell")
        store.restore(tmp_path / "backup")
        assert sync(store, "retell").receipt.added == 2
        forget_source(store, "Retell")
        assert sync(store, "retell").receipt.already_there == 3


def test_a_few_calls_are_fetched_at_once(start, store):
    elevenlabs = start(ElevenLabs)
    elevenlabs.add(16)
    elevenlabs.latency = 0.03
    sync(store, "elevenlabs")
    assert 1 < elevenlabs.busiest <= REQUESTS_AT_ONCE


def test_calls_that_arrive_between_pages_cost_none(platform, store):
    platform.largest_page = 5
    first = platform.add(17, hours=1)

    def arrive(asked):
        platform.add(0 if asked.call_id else 2, minutes=40 - 2 * len(platform.lists()))

    platform.fault = arrive
    assert sync(store, platform.id).is_whole
    assert set(first) <= set(stored_ids(store))
    platform.fault = lambda asked: None
    sync(store, platform.id)
    assert stored_ids(store) == sorted(platform.talks)


@pytest.mark.parametrize("oldest_first", [False, True])
@pytest.mark.parametrize("together", [3, 100, 130])
def test_vapi_is_paged_in_either_order_though_calls_share_a_time(start, store, oldest_first, together):
    vapi = start(Vapi)
    vapi.oldest_first = oldest_first
    vapi.add(99, hours=1), vapi.add(together, hours=5, apart=timedelta()), vapi.add(99, hours=9)
    result = sync(store, "vapi")
    assert (result.problem, result.is_whole, result.receipt.records) == ("", True, 198 + together)
    assert not vapi.fetched()


def test_more_calls_at_one_moment_than_vapi_can_list_are_reported(start, store, monkeypatch):
    monkeypatch.setattr("auditors.sources.paging.PAGE", 4)
    monkeypatch.setattr("auditors.sources.paging.LARGEST_PAGE", 8)
    vapi = start(Vapi)
    vapi.add(10, apart=timedelta()), (older := vapi.add(hours=1))
    assert "share one moment" in str(sync(store, "vapi").receipt.skipped[0])
    assert older[0] in stored_ids(store)


def test_vapi_calls_that_are_listed_without_their_words_are_fetched(start, store):
    vapi = start(Vapi)
    vapi.lists_artifacts = False
    vapi.add(2)
    sync(store, "vapi")
    assert [len(call.turns) for _, call in store.calls()] == [2, 2]


def test_a_vapi_plan_that_keeps_fourteen_days_gives_those(start, store):
    vapi = start(Vapi)
    vapi.add(days=13)
    message = "Your subscription plan only covers the last 14 days of call history."

    def refuse_old(asked):
        if datetime.fromisoformat(asked.query["createdAtGe"]) < days_ago(14):
            return Answer(400, {"message": message, "error": "Bad Request", "statusCode": 400})
        return None

    vapi.fault = refuse_old
    result = sync(store, "vapi")
    assert (result.problem, result.receipt.added) == ("", 1)
    assert "14 days" in result.notes[0]


def test_bland_is_not_listed_past_the_first_old_page(start, store):
    bland = start(Bland)
    bland.largest_page = 5
    bland.add(3), bland.add(50, days=40)
    sync(store, "bland")
    assert len(bland.lists()) == 1


def test_calle_calls_are_fetched_by_id_and_waited_for(start, store):
    calle = start(CallE)
    done, (late,) = calle.add(2), calle.add(ended=False)
    with pytest.raises(AuditorsError, match="cannot list"):
        sync(store, "calle")
    result = sync(store, "calle", ids=[*done, late, "../no/such?call"])
    assert (result.receipt.added, result.receipt.unread, result.waiting) == (2, 1, 1)
    assert "/v1/goals/%2E%2E/runs/no%2Fsuch%3Fcall" in [asked.path for asked in calle.asked]
    calle.finish(late)
    assert sync(store, "calle").receipt.added == 1
    assert "could not be fetched" in sync(store, "calle", ids="absent").problem


@pytest.mark.parametrize(("folder", "name"), [("/v1/calls", "call-0"), ("/v1/goals/renew/runs", "renew/call-0")])
def test_calle_tasks_and_goal_runs_are_found(start, store, folder, name):
    calle = start(CallE)
    calle.call_folder = folder
    calle.add()
    assert sync(store, "calle", ids=[name]).receipt.added == 1


def test_it_keeps_syncing_into_the_stated_campaign(start, store):
    vapi = start(Vapi)
    rounds = keep_syncing(store, "vapi", 0.01, options=ReadOptions(campaign="Renewals"))
    for count in (2, 0, 3):
        vapi.add(count)
        assert next(rounds).receipt.added == count
    assert store.campaigns() == {"Renewals": 5}
