import numpy as np
import pytest

from auditors import analytics
from auditors.analytics import Filters
from auditors.analytics.scorecards import scorecard
from auditors.analytics.wording import weight_words
from auditors.errors import SettingsError
from auditors.settings import TARGETED, Settings
from tests.analytics.invented import calls_like, dataset, invented_facts
from tests.analytics.test_comparing import agent


@pytest.fixture
def calls():
    calls = calls_like(*agent("Ann", 97, 1000), *agent("Bo", 21, 32), *agent("Cy", 3, 3), *agent("Di", 10, 100))
    calls.data.settings = Settings(targets={"bald": 0.1})
    return calls


def order(card):
    return [row.name for row in card.rows]


def test_rows_sort_by_number_and_too_few_come_last(calls):
    card = scorecard(calls)
    assert order(card.in_order("bald", descending=True)) == ["Bo", "Di", "Ann", "Cy"]  # 65.6%, 10.0%, 9.7%
    assert order(card.in_order("bald")) == ["Ann", "Di", "Bo", "Cy"]
    assert order(card.in_order("calls")) == ["Cy", "Bo", "Di", "Ann"]
    assert order(card.in_order("name", descending=True)) == ["Di", "Cy", "Bo", "Ann"]


def test_a_target_is_met_exactly_and_not_judged_on_too_few(calls):
    assert [row.scores["bald"].misses_target for row in scorecard(calls).rows] == [False, True, None, False]


def test_one_agent_keeps_the_floor_and_their_standing(calls):
    card = scorecard(calls.data.select(Filters(agents="Bo")))
    assert (order(card), card.floor.scores["bald"].estimate.basis) == (["Bo"], "131 of 1,135 graded calls")
    assert card.rows[0].scores["bald"].against_the_rest == "worse"
    assert card.rows[0] == scorecard(calls).rows[1]


@pytest.mark.parametrize("by", ["agent", "campaign", "version"])
def test_every_figure_is_that_of_its_own_calls(by):
    data = dataset(invented_facts(1500, gaps=0.05, incidents=0.05))
    for row in scorecard(data.select(), by).rows:
        own = data.select(row.filters)
        assert row.calls == len(own)
        for name, estimate in analytics.estimates(own).items():
            assert row.scores[name].estimate.sums == pytest.approx(estimate.sums)


@pytest.mark.slow
def test_luck_seldom_marks_any_of_forty_equal_agents():
    cards = [scorecard(dataset(invented_facts(4000, seed, agents=40)).select()) for seed in range(40)]
    columns = [(card, name) for card in cards for name in ("bald", "complaint", "unaddressed", "weight")]
    assert np.mean([any(row.scores[name].against_the_rest for row in card.rows) for card, name in columns]) < 0.08


@pytest.mark.parametrize("line", ["bald = 5", "bald = nan", "bald = -0.1", "blad = 0.1", "weight = 0.5", 'bald = "5%"'])
def test_a_target_that_makes_no_sense_is_refused(line):
    with pytest.raises(SettingsError):
        Settings.from_toml(f"[targets]\n{line}")


def test_targets_are_on_rates_that_have_a_column():
    assert set(TARGETED) <= set(scorecard(dataset(invented_facts(200, incidents=0.1)).select()).measures)


def test_a_weight_has_words():
    words = [weight_words(weight, 0.269) for weight in (0.2, 0.269, 0.462, 0.613)]
    assert words == ["Blunt", "Direct", "Tactful", "Deferential"]
