"""Random audits from the draw to the corrected rate, through the library."""

import json
import math
import random

import numpy as np
import pytest
from msgspec import structs

from auditors.analytics import Dataset, Filters, audit, auditable, estimates
from auditors.errors import AuditorsError, StoreError
from auditors.readers import Upload
from auditors.settings import Settings
from auditors.store import Overtaken, Store, Verdicts, import_calls, open_samples, regrade
from auditors.store.undoing import preview_undo, undo_import
from tests.scripted_calls import COURTEOUS, UNADDRESSED, plain
from tests.store.making import rows_of

SUBTLE = [("agent", "Good morning."), ("callee", "The parcel is a lovely shade of teal."), ("agent", "I see.")]
CLEAN = Verdicts(False, "NO_GRIEVANCE", "CIVIL")
IGNORED = Verdicts(False, "GRIEVANCE_UNADDRESSED", "CIVIL")


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("auditors.store.audits._dice", random.Random(0))


def add(store, count, campaign="North"):
    """Of ten calls, two hold a complaint that the grader finds, and one a complaint that only people see."""
    scripts, first = [UNADDRESSED] * 2 + [SUBTLE] + [COURTEOUS] * 7, store.count()
    calls = [plain(scripts[n % 10], f"{campaign}-{n}", campaign=campaign) for n in range(first, first + count)]
    import_calls(store, Upload("calls.json", json.dumps(calls).encode()))


def truth(key):
    return IGNORED if (key - 1) % 10 < 3 else CLEAN


def calls(store, **filters):
    return Dataset(store).select(Filters(**filters))


def draw(store, count, **filters):
    return store.draw_for_audit(auditable(calls(store, **filters)), count)


def judge(store, count, **filters):
    keys = draw(store, count, **filters)
    for key in keys:
        store.judge(key, truth(key))
    return keys


def complaints(store, **filters):
    return audit(calls(store, **filters)).rates["complaint"]


def test_an_audit_of_every_call_gives_the_true_rates_and_the_graders_accuracy(store):
    add(store, 30)
    assert sorted(judge(store, 99)) == list(range(1, 31))
    rate = complaints(store)
    assert (rate.graded, rate.low, rate.value, rate.high) == pytest.approx((0.2, 0.3, 0.3, 0.3))
    assert (rate.precision[:3], rate.recall[:3]) == ((6, 6, 1), (6, 9, pytest.approx(2 / 3)))
    assert (sorted(rate.missed), rate.false_alarms) == ([3, 13, 23], [])
    assert draw(store, 1) == []


def test_a_sample_corrects_the_machines_count_by_its_errors(sqlite_store):
    add(sqlite_store, 200)
    keys = judge(sqlite_store, 60)
    unmarked = [truth(key) == IGNORED for key in keys if (key - 1) % 10 > 1]
    rate = complaints(sqlite_store)
    assert rate.value == pytest.approx(0.2 + 0.8 * np.mean(unmarked))
    assert 0.2 < rate.low < rate.value < rate.high


@pytest.mark.slow
def test_the_machine_alone_is_each_pages_figure_before_any_review(tmp_path):
    with open_samples(tmp_path) as store:
        for key in draw(store, 20):
            store.judge(key, Verdicts.of(store.card(key)))
        found, shown = audit(calls(store)), estimates(calls(store))
        assert found.machine == {key: each.verdicts for key, each in found.judged.items()}
        for name, rate in found.rates.items():
            assert rate.graded == pytest.approx(shown[name].value) == rate.value


def test_reviews_and_overrides_change_nothing(sqlite_store):
    add(sqlite_store, 100)
    judge(sqlite_store, 40)
    before = complaints(sqlite_store)
    for key in range(3, 100, 10):
        sqlite_store.review(key, apology="GRIEVANCE_UNADDRESSED")
    assert estimates(calls(sqlite_store))["complaint"].value == pytest.approx(0.3)
    assert (complaints(sqlite_store).value, complaints(sqlite_store).high) == (before.value, before.high)


def test_only_a_drawn_call_can_be_judged_and_only_once(store):
    add(store, 2)
    (key,) = draw(store, 1)
    with pytest.raises(StoreError, match="not drawn at random"):
        store.judge(3 - key, CLEAN)
    with pytest.raises(StoreError, match="verdicts are"):
        store.judge(key, structs.replace(CLEAN, apology="fine"))
    store.judge(key, CLEAN, reviewer="ana")
    with pytest.raises(Overtaken):
        store.judge(key, IGNORED, reviewer="bo")
    assert store.draw_of(key).judgement.reviewer == "ana"
    store.judge(key, IGNORED, revise=True)
    assert "Corrected after the machine's verdicts were shown: 1." in audit(calls(store)).notes
    assert store.reviews() == []


@pytest.mark.parametrize("narrowing", [{"having": "complaint"}, {"words": "furious"}, {"weight_below": 0.3}])
def test_calls_that_were_picked_by_their_grades_or_words_are_refused(sqlite_store, narrowing):
    add(sqlite_store, 10)
    for ask in (auditable, audit):
        with pytest.raises(AuditorsError, match="not by verdicts"):
            ask(calls(sqlite_store, **narrowing))


def test_an_audit_of_one_campaign_speaks_for_no_other_even_after_a_merger(sqlite_store):
    add(sqlite_store, 50)
    add(sqlite_store, 150, "South")
    judge(sqlite_store, 25, campaigns="North")
    own, wide = complaints(sqlite_store, campaigns="North"), audit(calls(sqlite_store))
    assert "50 of the 200 graded calls here (campaign North). The audit says nothing of the other 150" in wide.text
    assert audit(calls(sqlite_store, campaigns="South")).text == "No audit has drawn from these calls yet."
    sqlite_store.merge_campaigns(["South"], "North")
    merged = audit(calls(sqlite_store, campaigns="North"))
    assert merged.is_partial
    assert merged.rates["complaint"] == wide.rates["complaint"] == own


def test_later_calls_are_left_out_and_then_drawn_until_they_have_caught_up(sqlite_store):
    add(sqlite_store, 100)
    judge(sqlite_store, 25)
    before = complaints(sqlite_store)
    add(sqlite_store, 100)
    assert complaints(sqlite_store) == before
    later = judge(sqlite_store, 1)
    thin = audit(calls(sqlite_store))
    assert (thin.is_partial, thin.rates) == (False, {})
    assert "Too few were drawn from some of these calls" in thin.notes[0]
    assert min(later + judge(sqlite_store, 23)) > 100
    judge(sqlite_store, 11)
    assert sqlite_store.audit_sample().chances[1:] == pytest.approx(0.3, abs=0.011)


def test_skipping_the_complaints_cannot_hide_them(sqlite_store):
    add(sqlite_store, 40)
    for key in draw(sqlite_store, 40):
        if truth(key) == CLEAN:
            sqlite_store.judge(key, CLEAN)
    rate = complaints(sqlite_store)
    assert (rate.low, rate.high) == pytest.approx((0, 0.3))
    assert math.isnan(rate.value)
    assert rate.text == "0 to 30%"


def test_skipping_what_the_machine_missed_cannot_flatter_its_recall(sqlite_store):
    add(sqlite_store, 200)
    for key in draw(sqlite_store, 200):
        if key % 10 != 3:
            sqlite_store.judge(key, truth(key))
    recall = complaints(sqlite_store).recall
    assert recall.low < 2 / 3 < recall.high


def test_rules_that_are_fitted_to_the_judged_calls_do_not_narrow_the_interval(sqlite_store):
    add(sqlite_store, 200)
    judge(sqlite_store, 60)
    before = complaints(sqlite_store)
    sqlite_store.save_settings(Settings.from_toml('[add]\n"grievance.plain" = ["shade of teal"]'))
    assert not audit(calls(sqlite_store)).rates  # stale calls enter no rate
    regrade(sqlite_store, jobs=1)
    after = complaints(sqlite_store)
    assert (after.graded, after.value, after.recall.value) == pytest.approx((0.3, 0.3, 1))
    assert after.high > 0.3 + (before.low - 0.2)
    assert "Graded differently" in audit(calls(sqlite_store)).notes[0]


def test_a_call_whose_sides_are_swapped_waits_to_be_judged_again(store):
    add(store, 1)
    judge(store, 1)
    store.swap([1], jobs=1)
    assert audit(calls(store)).waiting == [1]
    store.swap([1], jobs=1)
    assert list(audit(calls(store)).judged) == [1]


def test_erasing_takes_a_call_out_of_the_sample_and_of_what_it_speaks_for(store):
    add(store, 30)
    judge(store, 30)
    store.erase([3, 13, 23])
    assert len(rows_of(store, "SELECT key FROM audits")) == 27
    assert (complaints(store).value, complaints(store).high) == pytest.approx((6 / 27, 6 / 27))


def test_an_undo_names_the_judgements_that_it_would_lose(store):
    add(store, 1)
    store.judge(draw(store, 1)[0], CLEAN, reviewer="ana")
    assert [(each.key, each.reviewer) for each in preview_undo(store).reviews] == [(1, "ana")]
    undo_import(store)
    assert store.audit_sample().draws == []


def test_a_backup_brings_the_audit_back(store, tmp_path):
    add(store, 40)
    judge(store, 20)
    store.backup(tmp_path / "backup")
    with Store.open(tmp_path / "other") as other:
        other.restore(tmp_path / "backup")
        assert complaints(other) == complaints(store)


def test_one_agents_share_of_a_call_is_not_audited(sqlite_store):
    turns = [{"speaker": "agent", "name": name, "text": "Spell your surname."} for name in ("Ava", "Karen")]
    both = [{"call_id": "shared", "transcript": turns}, plain(COURTEOUS, "own", agent="Karen")]
    import_calls(sqlite_store, Upload("calls.json", json.dumps(both).encode()))
    assert auditable(calls(sqlite_store)).tolist() == [1, 2]
    assert auditable(calls(sqlite_store, agents="Karen")).tolist() == [2]
    judge(sqlite_store, 2)
    assert list(audit(calls(sqlite_store, agents="Karen")).judged) == [2]
