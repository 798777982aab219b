"""Whatever the filters, a figure's count is the length of the list that it leads to."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditors import analytics
from auditors.analytics import BREAKDOWNS, CONDITIONS, MEASURES, Filters
from tests.analytics.invented import CHECK, dataset, invented_facts

DATA = dataset(invented_facts(900, campaigns=3, agents=4, days=75, gaps=0.08, bald=0.3, incidents=0.1))
GROUPINGS = st.sampled_from(["all", "campaign", "agent", "version", "time", "week", "month"])


@st.composite
def filters(draw):
    def maybe(values, default=None):
        return draw(values) if draw(st.integers(0, 3)) == 0 else default

    def names(dimension):
        return maybe(st.lists(st.sampled_from(DATA.facts.names(dimension)), min_size=1, max_size=3), ())

    start = maybe(st.dates(date(2026, 10, 10), date(2026, 12, 20)))
    choices = st.lists(st.sampled_from(list(CONDITIONS)), min_size=1, max_size=3).map("|".join)
    return Filters(
        campaigns=names("campaign"),
        agents=names("agent"),
        versions=names("version"),
        outcomes=names("outcome"),
        start=start,
        end=maybe(st.integers(0, 50).map(lambda days: (start or date(2026, 11, 1)) + timedelta(days))),
        timezone=draw(st.sampled_from(["UTC", "America/New_York", "Asia/Kathmandu", "Pacific/Kiritimati"])),
        having=maybe(choices, ()),
        words=maybe(st.just("ab"), ""),
        weight_from=maybe(st.floats(0.1, 0.4)),
        weight_below=maybe(st.floats(0.3, 0.7)),
    )


def listed(chosen):
    """The length of the list that a page would show, after the filters have been through the URL."""
    restored, problems = Filters.from_params(chosen.to_params())
    assert not problems
    return len(analytics.ordered_keys(DATA.select(restored)))


def assert_rows_lead_to_their_calls(chosen, rows):
    assert [listed(chosen.narrowed(drill)) for drill in rows["drill"]] == rows["count"].tolist()


@given(filters(), st.sampled_from(list(BREAKDOWNS)), GROUPINGS)
def test_tallies(chosen, breakdown, by):
    table = analytics.tally(DATA.select(chosen), breakdown, by)
    assert_rows_lead_to_their_calls(chosen, table.rows)
    assert (table.rows["count"] <= table.rows["total"]).all()
    if table.exclusive:
        groups = table.rows.groupby("group")
        assert groups["count"].sum().tolist() == groups["total"].first().tolist()


@given(filters(), st.sampled_from(list(MEASURES)), GROUPINGS)
def test_series(chosen, measure, by):
    assert_rows_lead_to_their_calls(chosen, analytics.series(DATA.select(chosen), measure, by).rows)


@settings(max_examples=40)
@given(filters(), GROUPINGS)
def test_other_tables(chosen, by):
    calls = DATA.select(chosen)
    for rows in (
        analytics.weight_distribution(calls).rows,
        analytics.weight_drivers(calls, by).rows,
        analytics.outcomes(calls, "politeness").rows,
        analytics.outcomes(calls, "apology").rows,
        analytics.check_tally(calls, CHECK.name, by).rows,
        analytics.ranking(calls).rows,
        analytics.trends(calls, "bald", "agent").rows,
        analytics.agreement(calls).by_verdict,
    ):
        assert_rows_lead_to_their_calls(chosen, rows)


@settings(max_examples=40)
@given(filters())
def test_headlines_and_notices(chosen):
    calls = DATA.select(chosen)
    for headline in analytics.overview(calls).headlines.values():
        for estimate in filter(None, (headline.now, headline.before)):
            assert listed(estimate.filters) == estimate.count
    today = analytics.today(calls)
    assert listed(today.filters) == today.calls
    for notice in (*analytics.summary(calls).notices, *today.reasons, *today.notices):
        assert listed(notice.filters) == notice.calls


@pytest.mark.parametrize("weight", [0.0, 0.025, 0.3, 0.7, 0.975, 1.0])
def test_a_weight_on_the_edge_of_a_bin_is_in_one_bin(weight):
    facts = invented_facts(3)
    data = dataset(facts.assign(weight=facts["weight"] * 0 + weight))
    rows = analytics.weight_distribution(data.select()).rows
    assert rows.loc[rows["count"] == 3, "low"].tolist() == [min(weight, 0.975)]
    assert [len(data.select(Filters().narrowed(drill))) for drill in rows["drill"]] == rows["count"].tolist()
