from urllib.parse import parse_qs, urlencode

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from auditors import analytics
from auditors.analytics import Filters
from auditors.analytics.dimensions import number_in, sorted_names
from auditors.analytics.field_scores import score_fields, scores
from auditors.errors import AuditorsError
from tests.analytics.invented import dataset, invented_facts

CALLS = 600
TEAMS = ["Day: A & B", "Night", None]


def with_fields(facts, **fields):
    return facts.assign(**{f"field:{name}": pd.Categorical(values) for name, values in fields.items()})


@pytest.fixture(scope="module")
def facts():
    facts, chance = invented_facts(CALLS, bald=0.3), np.random.default_rng(1)
    csat = (chance.integers(3, 6, CALLS) - 2 * (facts["bald"] > 0)).astype(str).where(chance.random(CALLS) < 0.7)
    numbers = np.arange(CALLS)
    others = {
        "ticket_id": numbers.astype(str),
        "brand": ["Ours"] * CALLS,
        "site": np.where(numbers % 2, "Leeds", "Hull"),
    }
    return with_fields(facts, team=TEAMS * (CALLS // 3), csat=csat, **others)


def test_only_fields_with_few_values_that_differ_are_offered(facts):
    data = dataset(facts)
    assert data.dimensions == ["campaign", "agent", "version", "field:team", "field:csat", "field:site"]
    assert score_fields(data) == ["field:csat"]
    assert dataset(invented_facts(5)).dimensions == ["campaign", "agent", "version"]
    with pytest.raises(AuditorsError, match="brand, csat, site, team"):
        data.dimension("queue")


def test_any_value_of_one_field_will_do_and_every_field_must_pass(facts):
    data = dataset(facts)
    assert len(data.select(Filters(fields={"Team": ["Night", ""]}))) == 400
    assert len(data.select(Filters(fields={"team": "Night", "site": "Hull"}))) == 100
    assert len(data.select(Filters(fields={"queue": "Sales"}))) == 0


def test_fields_live_in_the_url_and_outlast_a_cleared_search():
    filters = Filters(fields={"team": [TEAMS[0], ""], "csat": 5}, words="refund")
    assert Filters.from_params(parse_qs(urlencode(filters.to_params(), doseq=True))) == (filters, [])
    assert filters.scope().describe() == "CSAT: 5 · Team: Day: A & B, (no team)"
    assert Filters.from_params({"field": "team"})[1]
    assert Filters.from_params({"field": "![x](http://a.invalid):b"})[0].describe() == "X http: //a.invalid):b"


def test_a_split_by_a_field_leads_to_its_calls_within_the_other_fields(facts):
    data = dataset(facts)
    calls = data.select(Filters(fields={"site": "Hull", "team": ["Night", ""]}))
    rows = analytics.tally(calls, "politeness", "Team").rows
    assert rows["group"].unique().tolist() == ["Night", "(no team)"]
    assert [len(data.select(calls.filters.narrowed(drill))) for drill in rows["drill"]] == rows["count"].tolist()
    assert rows["count"].sum() == 200


def test_a_scores_mean_and_interval_by_verdict(facts):
    data = dataset(facts)
    table = scores(data.select(), "csat")
    row = table.rows.set_index("group").loc["No bare orders"]
    values = facts["field:csat"][facts["politeness"] == "COURTEOUS"].dropna().astype(float)
    assert row["value"] == pytest.approx(values.mean())
    assert (row["low"], row["high"]) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert len(data.select(Filters().narrowed(row["drill"]))) == row["count"] == len(values)
    assert "more than chance explains" in table.notes[0]
    assert scores(data.select(Filters(fields={"csat": ""})), "csat").problem


@pytest.mark.slow
def test_a_score_that_ignores_the_verdict_is_seldom_said_to_follow_it():
    facts, chance = invented_facts(CALLS, bald=0.3), np.random.default_rng(2)
    draws = (chance.choice(list("12345"), CALLS, p=[0.1, 0.05, 0.1, 0.25, 0.5]) for _ in range(400))
    notes = [scores(dataset(with_fields(facts, csat=draw)).select(), "csat").notes[0] for draw in draws]
    assert 0 < sum("more than chance" in note for note in notes) <= 0.07 * len(notes)


def test_numbers_are_read_with_either_decimal_mark_and_sorted_by_size():
    texts = ["4", "4.5", "4,5", "-0.5", "80%", "1,250", "nan", "4 stars", "v2"]
    assert list(map(number_in, texts)) == [4, 4.5, 4.5, -0.5, 80, None, None, None, None]
    assert sorted_names(["10", "", "v10", "9", "v9"]) == ["9", "10", "v9", "v10", ""]
