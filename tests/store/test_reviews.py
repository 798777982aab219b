from concurrent.futures import ThreadPoolExecutor

import pytest

from auditors import analytics
from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import NoSuchCall, Overtaken, Seen, regrade
from tests.store.making import BALD, call


def verdicts(store):
    return store.facts().iloc[0][["machine_politeness", "politeness", "review"]].tolist()


def test_an_override_counts_and_the_machines_verdict_is_kept(store):
    key = store.save(call(turns=BALD)).key
    review = store.review(key, politeness="COURTEOUS", note=" Fine in context. ", reviewer="ana@example.org")
    assert store.review_of(key) == review
    assert (review.machine_politeness, review.note, review.reviewer) == ("MIXED", "Fine in context.", "ana@example.org")
    assert verdicts(store) == ["MIXED", "COURTEOUS", "overridden"]
    assert store.card(key).politeness.verdict == "MIXED"


def test_choosing_the_machines_verdict_is_agreeing(store):
    key = store.save(call(turns=BALD)).key
    assert not store.review(key, politeness="MIXED", apology="NO_GRIEVANCE").overridden
    assert verdicts(store) == ["MIXED", "MIXED", "agreed"]


def test_the_newest_review_counts_and_the_earlier_are_kept(store):
    key = store.save(call(turns=BALD)).key
    first, second = store.review(key, politeness="COURTEOUS"), store.review(key)
    assert (store.review_history(key), store.reviews()) == ([second, first], [second])
    assert verdicts(store) == ["MIXED", "MIXED", "agreed"]
    store.withdraw_reviews(key)
    assert store.review_of(key) is None
    assert store.facts()["review"].isna().all()


def test_a_review_survives_reimport_swap_and_regrade(store):
    key = store.save(call(turns=BALD)).key
    review = store.review(key, politeness="BALD_REQUESTS_DETECTED")
    store.save(call(turns=BALD, outcome="sold"))
    store.swap([key])
    store.save_settings(Settings(profile="healthcare"))
    assert regrade(store) == 1
    assert store.review_of(key) == review
    assert verdicts(store) == ["COURTEOUS", "BALD_REQUESTS_DETECTED", "overridden"]


def test_of_reviewers_who_save_at_once_only_one_is_heard_and_the_others_are_told(store):
    key = store.save(call(turns=BALD)).key
    seen = Seen(store.card(key), None)
    with ThreadPoolExecutor(4) as pool:
        saves = [pool.submit(store.review, key, reviewer=name, seen=seen) for name in "abcd"]
    assert sum(isinstance(save.exception(), Overtaken) for save in saves) == 3
    assert len(store.review_history(key)) == 1


def test_a_review_that_was_not_seen_is_not_withdrawn(store):
    key = store.save(call(turns=BALD)).key
    seen = Seen(store.card(key), store.review(key))
    newest = store.review(key, conduct="RUDE", seen=seen)
    with pytest.raises(Overtaken):
        store.withdraw_reviews(key, seen=seen)
    assert store.review_of(key) == newest


def test_nobody_agrees_with_a_verdict_that_came_while_they_were_reading(store):
    key = store.save(call(turns=BALD)).key
    seen = Seen(store.card(key), None)
    store.swap([key])
    with pytest.raises(Overtaken, match="graded differently"):
        store.review(key, seen=seen)
    assert store.review_of(key) is None


def agreement(store):
    calls = analytics.Dataset(store).select()
    found = analytics.agreement(calls)
    for row in found.by_verdict.to_dict("records"):
        behind = [len(calls.data.select(calls.filters.narrowed(row[name]))) for name in ("drill", "overridden_drill")]
        assert behind == [row["count"], row["overridden"]]
    kept = {row["name"]: (row["agreed"], row["count"]) for row in found.by_verdict.to_dict("records")}
    return kept, len(found.by_rule), calls.count("to_review")


@pytest.mark.parametrize("own", [None, "COURTEOUS"])
def test_agreement_is_with_the_verdict_that_was_seen_and_a_changed_one_is_queued(store, own):
    key = store.save(call(turns=BALD)).key
    review = store.review(key, politeness=own)
    kept, rules, queued = agreement(store)
    assert (kept["MIXED"], rules > 0, queued) == ((0 if own else 1, 1), True, 0)
    store.swap([key])
    assert agreement(store) == (kept, 0, 1)
    assert review.changes_in(store.card(key)) == {"politeness": ("MIXED", "COURTEOUS")}
    store.swap([key])
    assert agreement(store) == (kept, rules, 0)
    store.swap([key])
    store.review(key)
    kept, _, queued = agreement(store)
    assert (kept["COURTEOUS"], "MIXED" in kept, queued) == ((1, 1), False, 0)


def test_a_regrade_queues_only_the_reviewed_calls_whose_verdict_it_changes(store):
    for name, said in (("a", "The zeppelin is wonky."), ("b", "That suits me.")):
        store.review(store.save(call(name, [("agent", "Hello."), ("callee", said), ("agent", "Goodbye.")])).key)
    store.save_settings(Settings(add={"grievance.plain": ["zeppelin is wonky"]}))
    assert agreement(store)[0]["NO_GRIEVANCE"] == (2, 2)
    regrade(store)
    kept, _, queued = agreement(store)
    assert (kept["NO_GRIEVANCE"], "GRIEVANCE_UNADDRESSED" in kept, queued) == ((2, 2), False, 1)


def test_a_review_of_a_call_without_a_grade_agrees_with_no_verdict(store):
    store.review(store.save(call(turns=[("callee", "Stop calling me.")])).key)
    kept, _, queued = agreement(store)
    assert (kept, queued) == ({}, 0)


def test_notes_are_masked(store):
    key = store.save(call()).key
    assert store.review(key, note="Ring 555-010-4477.").note == "Ring ##########77."


def test_a_refused_review_writes_nothing(store):
    graded, silent = store.save(call()).key, store.save(call("b", [])).key
    generation = store.generation()
    with pytest.raises(StoreError, match="must be one of"):
        store.review(graded, apology="COURTEOUS")
    with pytest.raises(StoreError, match="no verdict to override"):
        store.review(silent, politeness="MIXED")
    assert store.generation() == generation


@pytest.mark.parametrize("key", [-1, 99, 2**40, 10**30])
def test_an_unknown_key_has_no_card_and_no_review(store, key):
    for use in (store.card, store.review):
        with pytest.raises(NoSuchCall):
            use(key)
    assert store.review_of(key) is None
    assert store.cards_by_key([key]) == store.call_ids([key]) == {}
    assert store.erase([key]) == store.swap([key]) == 0
