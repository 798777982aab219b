from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from auditors.errors import StoreError
from auditors.settings import Settings
from auditors.store import regrade
from auditors.store.coaching_notes import CoachingNote
from tests.dashboard.reading import add_calls
from tests.store.making import call

TODAY = datetime.now(UTC).date()
NOTE = CoachingNote(day=TODAY, text="New prompt", measure="bald", dimension="campaign", name="Renewals")


def test_a_note_is_masked_kept_once_and_removed(store):
    typed = replace(NOTE, text=" Told her not to read out 555-010-4477 \0")
    kept = store.add_coaching_note(typed)
    assert kept.text.startswith("Told her not to read out ##########77")
    assert [store.add_coaching_note(typed)] == store.coaching_notes() == [kept]
    assert [store.remove_coaching_note(kept.number) for _ in range(2)] == [True, False]
    assert store.add_coaching_note(typed).number > kept.number


@pytest.mark.parametrize("text", [" ", "x" * 301])
def test_a_note_says_something_short(store, text):
    with pytest.raises(StoreError, match="at most 300"):
        store.add_coaching_note(replace(NOTE, text=text))


def test_notes_follow_their_campaign_and_go_with_it(store):
    add_calls(store, 1)
    store.add_coaching_note(NOTE)
    store.add_coaching_note(replace(NOTE, dimension="agent"))
    store.rename_campaign("Renewals", "Policies")
    assert [note.name for note in store.coaching_notes()] == ["Renewals", "Policies"]
    store.delete_campaign("Policies")
    assert [note.dimension for note in store.coaching_notes()] == ["agent"]


def test_notes_go_with_a_campaign_that_is_named_as_it_was_before_masking(store):
    name = "Ring back 555-010-4477"
    store.save(call(campaign=name))
    store.add_coaching_note(replace(NOTE, name=name))
    assert (store.delete_campaign(name), store.coaching_notes()) == (1, [])


def test_notes_are_kept_as_long_as_calls(store):
    old = replace(NOTE, day=TODAY - timedelta(40))
    store.add_coaching_note(old)
    recent = store.add_coaching_note(NOTE)
    store.set_retention(30)
    assert store.coaching_notes() == [recent]
    with pytest.raises(StoreError, match="retention"):
        store.add_coaching_note(old)


def test_a_backup_holds_the_notes(store, tmp_path):
    add_calls(store, 1)
    kept = store.add_coaching_note(replace(NOTE, day=date(2026, 3, 1)))
    store.backup(tmp_path / "backup")
    store.remove_coaching_note(kept.number)
    store.restore(tmp_path / "backup")
    assert store.coaching_notes() == [kept]


def test_a_regrade_masks_what_older_rules_missed(store, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("auditors.store.coaching_notes.mask", str)
        store.add_coaching_note(replace(NOTE, text="Rang 555-010-4477"))
    regrade(store)
    assert [note.text for note in store.coaching_notes()] == ["Rang ##########77"]


def test_neither_a_target_nor_a_note_makes_a_call_stale(store):
    add_calls(store, 2)
    store.save_settings(Settings(targets={"bald": 0.05}))
    store.add_coaching_note(NOTE)
    assert (store.stale_count(), store.settings().targets) == (0, {"bald": 0.05})
