"""Each fault gives a clear state, and the next sync loses and doubles nothing."""

import logging
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from auditors.errors import AuditorsError
from auditors.sources import client
from auditors.sources.health import source_health
from auditors.sources.syncing import sync
from auditors.store import Store
from tests.processes import AUDITORS, eventually
from tests.sources.looking import all_bytes, health, stored_ids
from tests.sources.stand_ins import KEY, Answer, Bland, CallE, Retell, Vapi

FAULTS = {
    "a revoked key": (Answer(401, {"message": f"{KEY} is revoked"}), "refused the key (HTTP 401)"),
    "a key without the right": (Answer(403, {}), "refused the key (HTTP 403)"),
    "429": (Answer(429, {}, {"Retry-After": "3600"}), "fewer requests (HTTP 429)"),
    "503": (Answer(503, b"<html>"), "fault of its own (HTTP 503)"),
    "a hang": (Answer(200, {}, after=60), "did not answer in time"),
    "an answer cut short": (Answer(200, b"[{", {"Content-Length": 99, "Connection": "close"}), "broke off"),
    "a web page": (Answer(200, b"<html>Sign in</html>"), "shape"),
    "a changed shape": (Answer(200, {"results": [{"uuid": "a"}]}), "shape"),
}


def heals(platform, store):
    platform.fault = lambda asked: None
    result = sync(store, platform.id, ids=() if platform.list_path else platform.talks)
    assert (result.problem, result.is_whole, result.waiting) == ("", True, 0)
    assert stored_ids(store) == sorted(platform.talks)
    assert health(store).state == "working"


def over_weeks(platform, count=12):
    """So far apart that no looking back would find those that a sync had skipped."""
    platform.largest_page = 4
    return platform.add(count, apart=timedelta(days=2))


def fail_with(fault, monkeypatch, platform, when):
    answer, words = FAULTS[fault]
    platform.fault = lambda asked: answer if when(asked) else None
    if answer.after:  # only the request that hangs is timed, so that a slow machine fails no other
        monkeypatch.setattr(client, "SECONDS_OF_SILENCE", 1)
    return words


def each_fault(test):
    faults = [pytest.param(name, marks=[pytest.mark.slow] * bool(FAULTS[name][0].after)) for name in FAULTS]
    return pytest.mark.usefixtures("no_rests")(pytest.mark.parametrize("fault", faults)(test))


@each_fault
def test_a_fault_in_the_middle_of_the_list(platform, store, fault, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    over_weeks(platform)
    with monkeypatch.context() as patch:
        words = fail_with(fault, patch, platform, lambda asked: not asked.call_id and len(platform.lists()) > 1)
        result = sync(store, platform.id)

    assert words in result.problem
    assert store.count() == 4
    assert (health(store).state, health(store).status.problem) == ("failing", result.problem)
    assert KEY not in result.problem + caplog.text + "".join(str(vars(record)) for record in caplog.records)
    assert KEY.encode() not in all_bytes(store)
    heals(platform, store)


@each_fault
@pytest.mark.parametrize("kind", [Retell, CallE])
def test_a_fault_in_every_call(start, store, kind, fault, monkeypatch):
    ids = over_weeks(platform := start(kind), 4)
    with monkeypatch.context() as patch:
        words = fail_with(fault, patch, platform, lambda asked: asked.call_id)
        assert words in sync(store, platform.id, ids=() if platform.list_path else ids).problem
    assert (health(store).state, store.count()) == ("failing", 0)
    heals(platform, store)


@pytest.mark.usefixtures("no_rests")
@pytest.mark.parametrize("answer", [Answer(500), Answer(404), Answer(403), Answer(200, {"a": 1}), Answer(200, b"{")])
def test_one_bad_call_costs_no_other(start, store, answer):
    ids = over_weeks(retell := start(Retell))
    retell.fault = lambda asked: answer if asked.call_id == ids[5] else None
    result = sync(store, "retell")
    assert (result.problem, result.receipt.added, result.waiting) == ("", 11, 1)
    assert [skipped.place for skipped in result.receipt.skipped] == [f"call {ids[5]}"]
    assert "1 record could not be read" in health(store).status.problem
    heals(retell, store)


def test_odd_items_in_a_list_cost_no_other(start, store):
    vapi = start(Vapi)
    vapi.add(2, turns=[("agent", "Spell \ud800 that."), ("callee", "No.")])
    vapi.fault = lambda asked: Answer(200, [None, *vapi.page(asked)]) if len(vapi.asked) == 1 else None
    receipt = sync(store, "vapi").receipt
    assert (receipt.added, receipt.unread) == (2, 1)


@pytest.mark.usefixtures("no_rests")
def test_many_calls_that_always_fail_do_not_block_the_rest(start, store):
    retell = start(Retell)
    bad, good = retell.add(10), retell.add(3, hours=2)
    retell.fault = lambda asked: Answer(500) if asked.call_id in bad else None
    sync(store, "retell"), sync(store, "retell")
    assert stored_ids(store) == good


def test_a_wrong_key_is_tried_once(platform, store):
    over_weeks(platform)
    assert "refused the key" in sync(store, platform.id, key="wrong").problem
    assert len(platform.asked) == 1
    heals(platform, store)


@pytest.mark.slow
@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(start, store, as_date):
    vapi, times = start(Vapi), []
    vapi.add()
    until = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=3)

    def limit_once(asked):
        times.append(time.time())
        return (
            Answer(429, {}, {"Retry-After": format_datetime(until, True) if as_date else "2"})
            if not times[1:]
            else None
        )

    vapi.fault = limit_once
    assert sync(store, "vapi").receipt.added == 1
    assert times[1] >= (until.timestamp() if as_date else times[0] + 2)


def test_a_long_retry_after_is_passed_on_and_not_waited_for(start, store):
    vapi = start(Vapi)
    vapi.fault = lambda asked: FAULTS["429"][0]
    assert (sync(store, "vapi").retry_after, len(vapi.asked)) == (3600, 1)


@pytest.mark.usefixtures("no_rests")
def test_passing_faults_are_tried_again(platform, store):
    over_weeks(platform)
    platform.fault = lambda asked: Answer(502) if platform.asked.count(asked) == 1 and len(platform.asked) < 4 else None
    assert sync(store, platform.id).receipt.added == 12


@pytest.mark.parametrize("page", [1, 2])
def test_an_empty_page_moves_nothing_on(platform, store, page, monkeypatch):
    monkeypatch.setattr("auditors.sources.paging.PAGE", 4)
    over_weeks(platform)
    empty = Answer(200, platform.empty_page())
    platform.fault = lambda asked: empty if not asked.call_id and len(platform.lists()) == page else None
    result = sync(store, platform.id)
    if page > 1:  # an empty first page looks like an idle account
        assert not result.is_whole
        assert "no new call" in health(store).status.notes[0]
    heals(platform, store)


def test_a_repeated_page_ends_the_sync(platform, store, monkeypatch):
    monkeypatch.setattr("auditors.sources.paging.PAGE", 4)
    over_weeks(platform)
    platform.fault = lambda asked: None if asked.call_id else Answer(200, platform.page(platform.asked[0]))
    assert "the same page" in sync(store, platform.id).problem
    assert len(platform.lists()) == 2
    heals(platform, store)


def test_transcripts_that_vanish_from_every_call_are_noticed(start, store):
    retell = start(Retell)
    retell.add(3, days=2, apart=timedelta(days=2))
    retell.fault = lambda asked: asked.call_id and Answer(200, retell.listed(retell.talks[asked.call_id]))
    assert "no transcript" in sync(store, "retell").problem
    heals(retell, store)
    assert all(call.turns for _, call in store.calls())


def test_silent_calls_among_spoken_ones_are_no_fault(start, store):
    retell = start(Retell)
    retell.add(hours=4)
    sync(store, "retell")
    retell.add(3, hours=5, turns=[])
    assert (sync(store, "retell").problem, store.count()) == ("", 4)
    assert sync(store, "retell").receipt.calls == 0


def test_blands_errors_in_a_good_answer_are_a_fault(start, store):
    start(Bland).fault = lambda asked: Answer(200, {"errors": [{"error": "AUTH_FAILURE"}], "calls": []})
    assert "Check the key" in sync(store, "bland").problem


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(platform, store, status):
    elsewhere = type(platform)()
    platform.fault = lambda asked: Answer(status, {}, {"Location": elsewhere.url + asked.path})
    problem = sync(store, platform.id).problem
    elsewhere.close()
    assert "redirected" in problem
    assert not elsewhere.asked


@pytest.mark.parametrize("url", ["http://calls.invalid", "ftp://127.0.0.1", "https://a:b@127.0.0.1", "", "https://"])
def test_an_unsafe_address_is_refused_unquoted(url):
    with pytest.raises(AuditorsError, match="must begin with https://") as refusal:
        client.checked_address(url, "Vapi")
    assert "127" not in str(refusal.value)


def test_a_key_that_no_header_can_carry_is_not_quoted(start, store):
    vapi = start(Vapi)
    with pytest.raises(AuditorsError, match="stray character") as refusal:
        sync(store, "vapi", key="sk-first\nsk-second")
    assert "sk-" not in str(refusal.value)
    assert not (vapi.asked or source_health(store))


def test_without_the_stores_key_nothing_is_fetched(start, store, monkeypatch):
    vapi = start(Vapi)
    vapi.add()
    sync(store, "vapi")
    vapi.asked.clear()
    monkeypatch.setenv("AUDITORS_KEY", "another")
    assert "another key" in sync(store, "vapi").problem
    assert (health(store).state, vapi.asked) == ("failing", [])


@pytest.mark.slow
def test_a_kill_midway(platform, store):
    over_weeks(platform)

    def slow_then_silent(asked):
        page = not asked.call_id and len(platform.lists())
        return Answer(200, platform.page(asked), after=3.1 if page == 1 else 60) if page else None

    platform.fault = slow_then_silent
    with subprocess.Popen([*AUDITORS, "sync", platform.id, "--base-url", platform.url]) as process:
        try:
            eventually(lambda: len(platform.lists()) > 1)
        finally:
            process.kill()
    assert 0 < store.count() < 12
    assert source_health(store, datetime.now(UTC) + timedelta(hours=1))[0].state == "interrupted"
    heals(platform, store)


def test_two_syncs_at_once_do_no_harm(start, location):
    retell = start(Retell)
    over_weeks(retell), (late := retell.add(ended=False, days=9))
    retell.latency = 0.005
    with Store.open(location) as store, Store.open(location) as other, ThreadPoolExecutor() as threads:
        results = list(threads.map(sync, [store, other], ["retell"] * 2))
        assert [result.problem for result in results] == ["", ""]
        assert sum(result.receipt.added for result in results) == health(store).status.added == 12
        retell.finish(*late)
        heals(retell, store)
