import pytest

from auditors.analytics import Dataset
from auditors.errors import StoreError
from auditors.store import NoSuchCall, Overtaken, Seen, Store, regrade
from tests.store.making import BALD, assert_frames_are_current, bytes_under, call, later_release, rows_of


@pytest.fixture
def key(store):
    return store.save(call(turns=BALD)).key


def queue(store):
    calls = Dataset(store).select()
    return calls.count("to_review"), calls.count("disputed")


def outcomes(store, key):
    return [(dispute.outcome, dispute.settled_as) for dispute in store.disputes_of(key)]


def test_a_dispute_returns_a_call_to_the_queue_until_a_review_settles_it(store, location, key):
    store.review(key)
    assert queue(store) == (0, 0)
    made = store.dispute(key, "politeness", " She had asked me to be brief. Ring 555-010-4477. ", by="karen")
    assert (made.verdict, made.by, made.reason) == (
        "MIXED",
        "karen",
        "She had asked me to be brief. Ring ##########77.",
    )
    assert (queue(store), outcomes(store, key)) == ((1, 1), [("open", None)])
    assert_frames_are_current(store, location)
    store.review(key)
    assert (queue(store), outcomes(store, key)) == ((0, 0), [("kept", "MIXED")])
    store.dispute(key, "politeness", "Please listen again.")
    store.review(key, politeness="COURTEOUS")
    assert outcomes(store, key) == [("changed", "COURTEOUS"), ("kept", "MIXED")]
    store.withdraw_reviews(key)
    assert queue(store) == (1, 1)


def test_a_reviewer_cannot_settle_a_dispute_without_having_seen_it(store, key):
    card = store.card(key)
    store.dispute(key, "conduct", "Wrong.")
    with pytest.raises(Overtaken, match="disputed"):
        store.review(key, seen=Seen(card, None))
    store.review(key, seen=Seen(card, None, disputes=1))
    assert queue(store) == (0, 0)


def test_a_dispute_needs_a_call_a_verdict_and_a_reason_and_is_made_once(store, key):
    store.dispute(key, "politeness", "Wrong.")
    silent = store.save(call("silent", [("agent", "")])).key
    for arguments, message in [
        ((key, "politeness", "Still wrong."), "already"),
        ((key, "apology", "  "), "Say why"),
        ((key, "apology", "x" * 20_001), "at most"),
        ((key, "weight", "Wrong."), "one of the verdicts"),
        ((silent, "politeness", "Wrong."), "no such verdict"),
    ]:
        with pytest.raises(StoreError, match=message):
            store.dispute(*arguments)
    with pytest.raises(NoSuchCall):
        store.dispute(99, "politeness", "Wrong.")
    assert len(store.disputes_of(key)) == 1


def test_a_reason_is_masked_again_by_later_rules_and_survives_a_backup(store, key, tmp_path):
    store.dispute(key, "politeness", "Ask Lindqvist.")
    with later_release("Lindqvist"):
        regrade(store, jobs=1)
        store.backup(tmp_path / "backup")
        with Store.open(tmp_path / "other") as other:
            other.restore(tmp_path / "backup")
            assert [(each.reason, each.outcome) for each in other.disputes_of(key)] == [("Ask #########.", "open")]


def test_erasing_a_call_erases_its_disputes(sqlite_store, folder):
    key = sqlite_store.save(call(turns=BALD)).key
    sqlite_store.dispute(key, "politeness", "Ask Lindqvist.")
    assert b"Lindqvist" in bytes_under(folder)
    sqlite_store.erase([key])
    assert rows_of(sqlite_store, "SELECT key FROM disputes") == []
    assert b"Lindqvist" not in bytes_under(folder)
