"""Receipts, the list of imports, undoing, and erased calls that come again."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from auditors.errors import StoreError
from auditors.readers import Upload
from auditors.settings import Settings
from auditors.store import Store, history, import_calls, importing, regrade
from auditors.store.undoing import CannotUndo, ReviewAtStake, preview_undo, undo_import
from tests.store.making import assert_frames_are_current, bytes_under, call, later_release, own_word, rows_of, upload
from tests.store.test_one_call import VOICEMAIL, bring, counts, file, record, table, talk

AT = "2026-03-04T09:00:00Z"


def saying(word, call_id="a", **details):
    return file(record([*talk(1), ("callee", f"The word is {word}.")], call_id, AT, **details))


def holds(store, word):
    """Whether any table, or any byte of SQLite's files, has the word."""
    tables = ("calls", "facts", "changes", "imports", "tombstones", "forwards", "activity")
    found = word in repr([rows_of(store, f"SELECT * FROM {name}") for name in tables])
    return found or ("://" not in store.location and word.encode() in bytes_under(Path(store.location)))


def sync(store, *files):
    return import_calls(store, files, jobs=1, by="Vapi", automatic=True)


def test_a_receipt_adds_up_names_each_cause_and_is_kept(store, location):
    bring(store, file(record(talk(1), "a"), record([], "b"), record(talk(3), "c")))
    store.erase(store.keys_of(["c"]))
    calls = file(*(record(talk(n), name) for n, name in enumerate("abcdd", 1)), record(talk(4), "d"))
    undated = table(*((f"0{day}/11/2026", VOICEMAIL) for day in (1, 2, 3)))
    broken = Upload("+15550104477.jsonl", calls.data + b'{"broken\n{"broken\n')
    receipt = import_calls(store, [broken, undated], jobs=1, by="ana@example.org")
    assert (*counts(receipt), receipt.erased, receipt.unread, receipt.records) == (5, 2, 1, 1, 2, 11)
    assert (sum(receipt.unread_causes.values()), receipt.gaps) == (2, {"read without a date": 3})
    assert (receipt.skipped_count, receipt.finished, receipt.lines()[-1]) == (5, True, "11 records in all.")
    assert "and 2 more" in str(receipt.skipped[-1])
    with Store.open(location) as again:
        made = again.imports()[0]
        assert (made.receipt, made.by, made.can_undo) == (receipt, "ana@example.org", True)
    assert not holds(store, "5550104477")


def test_an_import_that_changed_nothing_has_a_receipt_and_is_passed_over(store):
    first, second = (import_calls(store, upload(range(3))) for _ in range(2))
    assert store.receipt(second.import_id).already_there == 3
    with pytest.raises(CannotUndo, match="changed nothing"):
        preview_undo(store, second.import_id)
    assert (undo_import(store).import_id, store.count()) == (first.import_id, 0)
    with pytest.raises(CannotUndo, match="no import to undo"):
        undo_import(store)


def test_import_0_is_not_taken_for_the_latest(store):
    import_calls(store, upload(range(3)))
    with pytest.raises(CannotUndo, match="no import 0"):
        undo_import(store, 0)
    assert store.count() == 3


def test_a_stopped_import_says_so_and_can_be_undone(store, monkeypatch):
    monkeypatch.setattr(importing, "CALLS_IN_A_COMMIT", 1)
    monkeypatch.setattr("auditors.readers.reading.CHUNKS_IN_A_BATCH", 1)
    with pytest.raises(ZeroDivisionError):
        import_calls(store, [upload([1]), Upload("empty.json", b"")], jobs=1, on_skipped=lambda _: 1 / 0)
    assert (store.imports()[0].receipt.added, store.imports()[0].receipt.finished) == (1, False)
    assert undo_import(store).removed == 1


def test_several_lots_can_be_one_import(store):
    first = import_calls(store, upload(range(2)))
    both = import_calls(store, upload(range(1, 4)), continuing=first.import_id)
    assert (counts(both), [each.receipt for each in store.imports()]) == ((4, 1, 0), [both])
    assert undo_import(store).removed == 4
    with pytest.raises(StoreError, match="undone"):
        import_calls(store, upload([9]), continuing=first.import_id)


def test_undo_removes_what_was_added_names_its_reviews_and_leaves_no_text(store, location):
    import_calls(store, upload(range(3)))
    before = list(store.cards())
    import_calls(store, upload(range(2, 5)))
    store.review(1, reviewer="Bo")
    seen = preview_undo(store)
    store.review(4, note="About the zeppelin.", reviewer="Ana")
    store.facts()
    with pytest.raises(CannotUndo, match="changed meanwhile"):
        undo_import(store, seen=seen)
    assert holds(store, own_word(3))
    done = undo_import(store)
    assert (done.removed, done.restored, done.reviews) == (2, 0, [ReviewAtStake(4, "c3", "Ana")])
    assert "  c3, by Ana" in done.lines()
    assert (list(store.cards()), [review.key for review in store.reviews()]) == (before, [1])
    assert not any(holds(store, word) for word in (own_word(3), own_word(4), "zeppelin"))
    assert (store.imports()[0].undone, store.activity()[0].action) == (True, "undid an import")
    assert_frames_are_current(store, location)
    assert import_calls(store, upload(range(5))).added == 2


def test_undo_puts_back_each_kind_of_change_in_turn(store, location):
    dates = table(("03/04/2026 09:00", talk(5)))
    steps = [
        lambda: bring(store, saying("zeppelin"), file(record([], "b")), dates, day_first=True),
        lambda: bring(store, saying("balloon"), file(record(talk(2), "b", outcome="sold"))),
        lambda: bring(store, saying("balloon", agent="Ana"), dates, campaign="west", swap_sides=True),
        lambda: bring(store, dates, day_first=False, time_zone="Asia/Tokyo"),
        lambda: bring(store, file(record(talk(5), "named"))),
    ]
    states = []
    for step in steps:
        states.append((list(store.cards()), rows_of(store, "SELECT * FROM calls ORDER BY key")))
        assert step().already_there == 0
        store.facts()
    for state in reversed(states):
        undo_import(store)
        assert (list(store.cards()), rows_of(store, "SELECT * FROM calls ORDER BY key")) == state
        assert holds(store, "balloon") == ("balloon" in repr(state))
        assert_frames_are_current(store, location)
    assert rows_of(store, "SELECT * FROM changes") == []


def test_an_undone_correction_can_be_made_again(store):
    for word in ("zeppelin", "balloon"):
        bring(store, saying(word))
    undo_import(store)
    assert [counts(bring(store, saying(word))) for word in ("zeppelin", "balloon")] == [(0, 1, 0), (0, 0, 1)]


def test_undo_brings_back_a_call_that_another_took_in(store):
    bring(store, file(record(talk(1))), file(record(talk(1)[:1], "a")))
    before = list(store.cards())
    assert (bring(store, file(record(talk(1), "a"))).replaced, store.count()) == (1, 1)
    undo_import(store)
    assert list(store.cards()) == before


def test_undo_keeps_what_people_did_since(store):
    bring(store, saying("zeppelin", campaign="north"), file(record(talk(2), "b", campaign="north")))
    bring(store, saying("zeppelin"), campaign="west")
    store.swap([1])
    store.review(1, note="Heard it.")
    store.rename_campaign("north", "arctic")
    assert undo_import(store).reviews == []
    assert (store.campaigns(), store.card(1).turns[0].speaker) == ({"arctic": 2}, "callee")
    assert store.review_of(1).note == "Heard it."


def test_an_earlier_import_can_be_undone_unless_a_later_one_changed_its_calls(store):
    first, second = (import_calls(store, upload(numbers)).import_id for numbers in (range(3), range(2, 4)))
    bring(store, upload([0]), campaign="east")
    with pytest.raises(CannotUndo, match="Undo that one first"):
        undo_import(store, first)
    undo_import(store)
    done = undo_import(store, first)
    assert (done.removed, done.kept, [card.call_id for card in store.cards()]) == (2, 1, ["c2", "c3"])
    assert (undo_import(store).import_id, store.count()) == (second, 0)


def test_undo_passes_over_automatic_imports_and_keeps_what_they_brought(store):
    bring(store, saying("zeppelin", campaign="north"))
    bring(store, saying("zeppelin"), file(record([], "b"), record(talk(3), "c"), record(talk(4), "d")), campaign="west")
    sync(store, saying("zeppelin", outcome="sold"), file(record(talk(2), "b"), record(talk(3), "c")))
    with pytest.raises(CannotUndo, match="automatic"):
        undo_import(store, store.imports()[0].import_id)
    done = undo_import(store)
    assert (done.removed, done.restored, done.kept) == (1, 1, 2)
    assert [(card.call_id, card.campaign, card.outcome) for card in store.cards()] == [
        ("a", "north", "sold"),
        ("b", "west", None),
        ("c", "west", None),
    ]
    assert (undo_import(store).kept, store.count()) == (1, 3)


def test_automatic_imports_fill_neither_the_list_nor_the_undo_data(store):
    for word in ("zeppelin", "balloon", "kite"):
        sync(store, saying(word), saying(word, word))
    generation = store.generation()
    assert sync(store, saying("kite")).import_id is None
    (made,) = store.imports()
    assert (made.by, made.automatic, made.can_undo, counts(made.receipt)) == ("Vapi", True, False, (4, 0, 2))
    assert (rows_of(store, "SELECT * FROM changes"), store.generation()) == ([], generation)


def test_only_the_latest_imports_keep_undo_data(store, monkeypatch):
    monkeypatch.setattr(history, "UNDOABLE_IMPORTS", 2)
    for word in ("zeppelin", "balloon", "kite", "glider"):
        bring(store, saying(word))
    assert [made.can_undo for made in store.imports()] == [True, True, False, False]
    assert "zeppelin" not in repr(rows_of(store, "SELECT * FROM changes"))


def test_erasing_takes_a_calls_earlier_versions_and_its_name_on_receipts(store):
    bring(store, saying("zeppelin"), file(record(talk(2), "b")))
    bring(store, Upload("ada-lovelace.jsonl", saying("balloon").data + b'{"broken\n'))
    words = ("zeppelin", "balloon", "lovelace")
    assert all(holds(store, word) for word in words)
    store.erase([1])
    assert not any(holds(store, word) for word in words)
    done = undo_import(store)
    assert (done.removed, done.restored, [card.call_id for card in store.cards()]) == (0, 0, ["b"])


def test_regrading_masks_earlier_versions_receipts_and_former_names(store):
    bring(store, saying("zeppelin", campaign="zeppelin"), Upload("zeppelin.json", b""))
    bring(store, saying("balloon"))
    store.rename_campaign("zeppelin", "west")
    with later_release("zeppelin"):
        regrade(store, jobs=1)
        assert not holds(store, "zeppelin")
        undo_import(store)
        assert store.card(1).turns[-1].text.endswith("The word is ########.")


@pytest.mark.parametrize("call_id", ["a", "+15550104477", None])
def test_an_erased_call_stays_out_unless_it_is_asked_for(store, call_id):
    calls = file(record(talk(1), call_id, AT), record(talk(2), "b"))
    bring(store, calls)
    store.erase([1])
    receipt = bring(store, Upload("renamed.jsonl", calls.data))
    assert (counts(receipt), receipt.erased, store.count()) == ((0, 1, 0), 1, 1)
    assert bring(store, file(record(talk(1), call_id, "2026-03-05T09:00:00Z"))).added == 1
    assert import_calls(store, calls, bring_back_erased=True).added == 1
    assert bring(store, calls).already_there == 2
    undo_import(store)
    assert bring(store, calls).erased == 1


def test_so_do_its_stub_its_correction_and_its_card_and_nothing_readable_is_kept(store):
    bring(store, saying("555-010-4477", "ticket-zeppelin"))
    card, (stamps,) = store.card(1), rows_of(store, "SELECT stamps FROM identities")[0]
    digests = rows_of(store, "SELECT id_digest, words_digest FROM identities")[0]
    store.erase([1])
    assert bring(store, saying("balloon", "ticket-zeppelin"), file(record([], "ticket-zeppelin"))).erased == 2
    assert store.save(card.as_call()).status == "erased"
    kept = b"".join(mark + sealed for mark, _, sealed in rows_of(store, "SELECT * FROM tombstones"))
    assert kept
    assert not any(each in kept for each in (b"zeppelin", stamps[-10:], *digests))


def test_of_two_voicemails_alike_only_the_erased_one_stays_out(store):
    calls = file(record(talk(1)), record(VOICEMAIL), record(VOICEMAIL))
    bring(store, calls)
    store.erase([2])
    receipt = bring(store, calls)
    assert (counts(receipt), receipt.erased) == ((0, 2, 0), 1)


def test_a_call_past_the_retention_period_is_left_out(store):
    store.set_retention(30)
    ages = [f"{datetime.now(UTC) - timedelta(days=days)}" for days in (29, 32)]
    receipt = bring(store, file(*(record(talk(1), "a", at) for at in ages), record(talk(2))))
    assert (receipt.added, receipt.too_old, receipt.records) == (2, 1, 3)


def test_a_renamed_or_merged_campaign_keeps_receiving_its_calls(store):
    store.save_settings(Settings(campaign_profiles={"north": "healthcare"}))
    for name in ("north", "south"):
        store.save(call(name, campaign=name))
    store.rename_campaign("north", "arctic")
    store.merge_campaigns(["arctic", "south"], "poles")
    regrade(store, jobs=1)
    later = file(record(talk(1), "a", campaign="north"), record(talk(2), "b", campaign="south"))
    assert bring(store, later).forwarded == 2
    assert (store.campaigns(), store.stale_count()) == ({"poles": 4}, 0)
    assert bring(store, later, campaign="north").already_there == 2
    store.rename_campaign("poles", "north")
    bring(store, file(record(talk(3), "c", campaign="north"), record(talk(4), "d", campaign="arctic")))
    assert store.campaigns() == {"north": 6}
    store.delete_campaign("north")
    assert not holds(store, "arctic")
