import json

import pytest

from auditors.errors import StoreError
from auditors.rules.checks import Check
from auditors.settings import Phrases, Settings
from auditors.store import Store, preview_regrade, regrade
from tests.store.making import assert_frames_are_current, call, rows_of

THREAT = [("agent", "Pay today or we will have you arrested."), ("callee", "Stop calling me. I will sue you.")]
MESSAGE = [("callee", "Stop calling me, and take me off your list.")]
NOTICE = Check("Notice", must_say=["is recorded"], campaigns=["north"])
NO_ARREST = Check("No “arrest” | ever", never_say=["arrested"])


def row(store, *columns):
    return store.facts().iloc[0][list(columns)].tolist()


def test_the_verdict_kinds_signals_and_checks_are_kept(store):
    store.save_settings(Settings(checks=[NO_ARREST, Check("Asks to pay", must_say=["pay"]), NOTICE]))
    store.save(call(turns=THREAT))
    assert row(store, "conduct", "threat", "insult", "legal", "at_risk") == ["ABUSIVE", True, False, True, False]
    assert row(store, "checks", "failed_checks") == [2, 1]
    ((verdict, results),) = rows_of(store, "SELECT machine_conduct, check_results FROM facts")
    assert (verdict, json.loads(results)) == ("ABUSIVE", {NO_ARREST.name: False, "Asks to pay": True})


def test_an_override_and_a_dismissal_count_and_the_machines_findings_are_kept(store, location):
    key = store.save(call(turns=THREAT)).key
    assert row(store, "conduct_reviewed") == [False]
    review = store.review(key, conduct="CIVIL", dismissed=["legal", "at_risk"])
    assert store.review_of(key) == review
    assert (review.conduct, review.machine_conduct, review.dismissed) == ("CIVIL", "ABUSIVE", ("legal",))
    assert row(store, "conduct", "machine_conduct", "review") == ["CIVIL", "ABUSIVE", "overridden"]
    assert row(store, "legal", "machine_legal", "do_not_call", "conduct_reviewed") == [False, True, True, True]
    assert not store.review(key, conduct="ABUSIVE").overridden
    assert row(store, "conduct", "legal", "review") == ["ABUSIVE", True, "agreed"]
    assert_frames_are_current(store, location)


def test_a_call_that_is_not_graded_has_a_signal_to_dismiss_but_no_verdict(store):
    key = store.save(call(turns=MESSAGE)).key
    assert row(store, "not_graded", "do_not_call") == ["no_known_agent", True]
    with pytest.raises(StoreError, match="no verdict to override"):
        store.review(key, conduct="RUDE")
    with pytest.raises(StoreError, match="must be one of"):
        store.review(key, dismissed=["threat"])
    store.review(key, dismissed="do_not_call")
    assert row(store, "do_not_call", "conduct_reviewed") == [False, True]


def test_a_review_does_not_vouch_for_what_is_found_later(store):
    key = store.save(call(turns=THREAT, finished=False)).key
    store.review(key)
    settings = Settings(checks=[NO_ARREST])
    assert preview_regrade(store, settings)[["failed_checks_before", "failed_checks_after"]].to_numpy().tolist() == [
        [0, 1]
    ]
    store.save_settings(settings)
    regrade(store)
    assert row(store, "conduct_reviewed", "failed_check_reviewed") == [True, False]
    store.review(key)
    assert row(store, "conduct_reviewed", "failed_check_reviewed") == [True, True]
    assert store.save(call(turns=[*THREAT, ("agent", "Well?"), ("callee", "I want to end my life.")])).key == key
    assert row(store, "at_risk", "review", "conduct_reviewed") == [True, "agreed", False]


def test_a_backup_holds_it_all(store, tmp_path):
    store.save_settings(Settings(checks=[NO_ARREST]))
    review = store.review(store.save(call(turns=THREAT)).key, conduct="RUDE", dismissed=["legal"])
    store.backup(tmp_path / "backup")
    with Store.open(tmp_path / "other") as other:
        other.restore(tmp_path / "backup")
        assert (other.reviews(), other.settings()) == ([review], store.settings())
        assert other.facts().equals(store.facts())


def test_checks_and_phrases_follow_their_campaign(store):
    own = Phrases(add={"request.order": ["chop chop"]})
    store.save_settings(Settings(checks=[NOTICE, NO_ARREST], campaign_phrases={"north": own}))
    store.save(call("a", campaign="north"))
    store.save(call("b", campaign="south"))
    store.rename_campaign("north", "arctic")
    assert (store.settings().checks[0].campaigns, store.settings().campaign_phrases) == (["arctic"], {"arctic": own})
    assert store.stale_count() == 0
    store.merge_campaigns(["arctic"], "south")
    assert (store.settings().checks[0].campaigns, store.stale_count()) == (["south"], 1)
    store.delete_campaign("south")
    assert store.settings() == Settings(checks=[NO_ARREST])
