"""The gate counts cards as they are graded, and the dashboard counts the store's facts. They must agree."""

import pytest

import auditors
import sample_calls
from auditors.analytics import MEASURES
from auditors.analytics.conditions import holds
from auditors.analytics.facts import CardRow, RowFacts
from auditors.analytics.gate import LIMITS
from auditors.analytics.one_call import measures_of
from auditors.rules.checks import STARTERS
from auditors.settings import Settings
from tests.scripted_calls import BALD, COURTEOUS, HUNG_UP, write_calls

SETTINGS = Settings(checks=list(STARTERS))


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    odd_calls = write_calls(tmp_path_factory.mktemp("odd") / "odd.jsonl", HUNG_UP, BALD[:1], [])
    return [*sample_calls.campaign_folders(), odd_calls]


@pytest.fixture(scope="module")
def stored(inputs, tmp_path_factory):
    with auditors.Store.open(tmp_path_factory.mktemp("store")) as store:
        store.save_settings(SETTINGS)
        auditors.import_calls(store, inputs, jobs=1)
        yield auditors.Dataset(store)


@pytest.fixture
def half_bald(tmp_path):
    return write_calls(tmp_path / "calls.jsonl", BALD, COURTEOUS)


@pytest.mark.slow
def test_the_gate_and_the_dashboard_give_the_same_rates(inputs, stored):
    result = auditors.check_calls(inputs, jobs=1, settings=SETTINGS, **dict.fromkeys(LIMITS, 0))
    shown = auditors.estimates(stored.select())
    assert {"bald", "unaddressed", "non_apology", "abusive", "rude", "failed_check"} <= {
        rate.name for rate in result.rates
    }
    for rate in result.rates:
        assert rate.count > 0
        assert (rate.count, rate.total) == (shown[rate.name].count, shown[rate.name].total)
        assert len({(offence.source, offence.call_id) for offence in rate.offences}) == rate.count


@pytest.mark.slow
def test_every_rate_reads_a_card_as_it_reads_the_stored_call(stored):
    keys = stored.facts["key"].tolist()
    cards = stored.store.cards_by_key(keys)
    for name in {name for measure in MEASURES.values() if measure.is_rate for name in (measure.base, *measure.counted)}:
        assert [holds(RowFacts(CardRow(cards[key])), name) for key in keys] == holds(stored.facts, name).tolist(), name
    listed = [measures_of(cards[key]) for key in keys]
    for name, estimate in auditors.estimates(stored.select()).items():
        assert sum(name in names for names in listed) == estimate.count * estimate.measure.is_rate, name


def test_a_failed_check_is_false(half_bald):
    assert auditors.check_calls(half_bald, max_bald_rate=0.5)
    assert not auditors.check_calls(half_bald, max_bald_rate=0.4)


def test_a_misspelt_limit_is_not_ignored(half_bald):
    with pytest.raises(TypeError, match="max_bold_rate"):
        auditors.check_calls(half_bald, max_non_apology_rate=0, max_bold_rate=0)
