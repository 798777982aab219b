import pytest

from auditors.errors import SettingsError, StoreError
from auditors.settings import Settings
from auditors.store import Store, import_calls, preview_regrade, regrade, regrading
from tests.store.making import BALD, assert_frames_are_current, call, later_release, rows_of, upload

SPELLING_IS_POLITE = Settings(add={"strategy.please": ["your surname"]})


@pytest.fixture
def filled(store):
    import_calls(store, upload(range(18)))
    return store


def test_a_preview_lists_the_calls_that_would_change_and_changes_none(filled):
    generation = filled.generation()
    preview = preview_regrade(filled, SPELLING_IS_POLITE)
    assert preview["key"].tolist() == list(filled.search("surname"))
    assert set(zip(preview["politeness_before"], preview["politeness_after"], strict=True)) == {("MIXED", "COURTEOUS")}
    assert preview_regrade(filled, SPELLING_IS_POLITE, keys=[1, 2])["key"].tolist() == [2]
    assert preview_regrade(filled, Settings()).empty
    assert filled.generation() == generation


def test_new_settings_make_calls_stale_until_they_are_regraded(filled, location):
    filled.save_settings(SPELLING_IS_POLITE)
    assert filled.stale_count() == filled.facts()["stale"].sum() == 18
    steps = []
    assert regrade(filled, progress=lambda *step: steps.append(step)) == 18
    assert steps[-1] == (18, 18)
    assert filled.stale_count() == filled.facts()["stale"].sum() == filled.facts()["bald"].sum() == 0
    assert "bald" not in set(filled.findings()["kind"])
    generation = filled.generation()
    assert (regrade(filled), filled.generation()) == (0, generation)
    with Store.open(location) as again:
        assert again.settings() == SPELLING_IS_POLITE


def test_calls_graded_by_an_older_release_are_stale(store):
    store.save(call("old"))
    with later_release():
        store.save(call("new"))
        assert store.facts()["stale"].tolist() == [True, False]
        assert regrade(store) == 1


def test_a_row_and_its_card_show_one_rules_version(filled):
    filled.save_settings(Settings(campaign_profiles={"north": "healthcare"}))
    regrade(filled)
    stored = [rules for (rules,) in rows_of(filled, "SELECT rules FROM facts ORDER BY key")]
    assert stored == [card.rules_version for card in filled.cards()]
    assert len(set(stored)) == 2


@pytest.mark.parametrize(
    "work",
    [
        regrade,
        lambda store: store.swap([1]),
        lambda store: store.save(call("stub")),
        lambda store: import_calls(store, upload([7])),
        lambda store: store.save_settings(SPELLING_IS_POLITE),
    ],
)
def test_an_older_release_leaves_a_newer_ones_calls_alone(store, work):
    with later_release():
        store.save(call("stub", BALD[:1], finished=False))
    generation = store.generation()
    with pytest.raises(StoreError, match="A newer release has graded"):
        work(store)
    assert (store.generation(), store.card(1).call_id) == (generation, "stub")


def test_a_stopped_regrade_goes_on_where_it_stopped(filled, monkeypatch):
    def stop(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(regrading, "CALLS_IN_A_COMMIT", 5)
    filled.save_settings(SPELLING_IS_POLITE)
    with pytest.raises(KeyboardInterrupt):
        regrade(filled, jobs=1, progress=stop)
    assert regrade(filled, jobs=2) == 13


def test_an_edit_made_while_a_call_is_being_graded_wins(store, monkeypatch):
    key = store.save(call(turns=BALD)).key
    store.save_settings(Settings(profile="healthcare"))
    grade = regrading.regraded

    def grade_while_swapping(settings, calls):
        monkeypatch.setattr(regrading, "regraded", grade)
        store.swap([key])
        return grade(settings, calls)

    monkeypatch.setattr(regrading, "regraded", grade_while_swapping)
    regrade(store, jobs=1)
    assert store.facts()["politeness"].tolist() == ["COURTEOUS"]


def test_unusable_settings_are_not_stored(store):
    with pytest.raises(SettingsError):
        store.save_settings(Settings(add={"no.such.rule": ["word"]}))
    assert store.settings() == Settings()


def test_a_campaigns_profile_concerns_only_its_calls_and_follows_a_rename(filled):
    filled.save_settings(Settings(campaign_profiles={"north": "healthcare"}))
    assert regrade(filled) == 6
    assert filled.rename_campaign("north", " arctic ") == 6
    assert filled.settings().campaign_profiles == {"arctic": "healthcare"}
    assert filled.campaigns() == {"arctic": 6, "south": 6, "west": 6}
    assert filled.stale_count() == 0
    assert {card.weight.profile for card in filled.cards(filled.select(campaign="arctic"))} == {"healthcare"}


def test_merged_calls_come_under_the_profile_of_their_new_campaign(filled):
    filled.save_settings(Settings(campaign_profiles={"north": "healthcare"}))
    regrade(filled)
    assert filled.merge_campaigns(["north", "south", "west"], "south") == 12
    assert (filled.campaigns(), filled.settings().campaign_profiles) == ({"south": 18}, {})
    assert regrade(filled) == 6


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("north", "south", "already"), ("east", "far", "no campaign"), ("north", " ", "a name")]
)
def test_a_rename_that_makes_no_sense_is_refused(filled, old, new, cause):
    with pytest.raises(StoreError, match=cause):
        filled.rename_campaign(old, new)
    assert filled.campaigns() == {"north": 6, "south": 6, "west": 6}


def test_grades_follow_a_swap_of_one_import_and_of_swapping_back(store, location):
    store.save(call("other", BALD))
    receipt = import_calls(store, upload([1, 4]))
    assert store.swap(store.keys_of_import(receipt.import_id)) == 2
    assert store.facts()["politeness"].tolist() == ["MIXED", "COURTEOUS", "COURTEOUS"]
    store.swap([2])
    assert store.facts()["politeness"].tolist() == ["MIXED", "MIXED", "COURTEOUS"]
    assert store.facts()["sides"].tolist() == ["stated", "chosen", "chosen"]
    assert store.stale_count() == 0
    assert_frames_are_current(store, location)
