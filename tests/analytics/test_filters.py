from datetime import date, datetime
from urllib.parse import parse_qs, urlencode

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors import analytics
from auditors.analytics import PARAMS, Filters
from auditors.errors import AuditorsError
from tests.analytics.invented import dataset, invented_facts

DATA = dataset(invented_facts(200, gaps=0.1))


def at(*times):
    return dataset(
        invented_facts(len(times)).assign(started_at=pd.to_datetime(list(times), utc=True, format="ISO8601"))
    )


@given(st.lists(st.text()), st.text(), st.integers(0, 2**63 - 1))
def test_any_name_survives_the_url(names, words, finding):
    chosen = Filters(campaigns=names, words=words, finding=finding, start=date(2026, 1, 31), weight_from=0.0)
    query = urlencode(chosen.to_params(), doseq=True)
    assert Filters.from_params(parse_qs(query, keep_blank_values=True)) == (chosen, [])


ODD = ["0001-01-01", "9999-12-31", "nan", "-inf", "1e300", "../etc", "America", "/", "\0", "|", "9" * 5000, "-1", ""]


@pytest.mark.slow
@given(st.dictionaries(st.sampled_from(PARAMS), st.lists(st.text() | st.sampled_from(ODD), max_size=2), max_size=4))
def test_no_link_breaks_a_page(params):
    chosen, _ = Filters.from_params(params)
    calls = DATA.select(chosen.replace(finding=None))
    assert analytics.overview(calls).period_text
    assert analytics.tally(calls, "politeness", "time").rows["count"].sum() <= len(calls)
    assert chosen.describe()


def test_a_bad_value_is_named_and_the_rest_is_kept():
    chosen, problems = Filters.from_params(
        {"from": "![x](y)", "agent": "Ann", "having": ["MIXED", "SURLY"], "call": "7"}
    )
    assert chosen == Filters(agents=("Ann",), having=("MIXED",))
    assert ["“from”" in problems[0], "“having”" in problems[1]] == [True, True]
    assert "![x]" not in problems[0]


def test_dates_in_the_wrong_order():
    assert Filters.from_params({"from": "2026-02-01", "to": "2026-01-01"})[0] == Filters()
    with pytest.raises(AuditorsError, match="1 Feb 2026, is after"):
        Filters(start=date(2026, 2, 1), end=date(2026, 1, 1))


def test_an_unknown_time_zone_is_an_error_for_the_library():
    with pytest.raises(AuditorsError, match="Mars/Olympus"):
        Filters(timezone="Mars/Olympus")


def test_several_verdicts_mean_any_and_several_strategies_mean_all():
    facts = DATA.store.facts().query("not stale")
    chosen = Filters().choose("politeness", ["MIXED", "COURTEOUS"]).choose("strategy", ["please", "modal"])
    expected = facts.query("politeness in ['MIXED', 'COURTEOUS'] and please > 0 and modal > 0")
    assert len(DATA.select(chosen)) == len(expected) > 0
    assert chosen.chosen("politeness") == ["MIXED", "COURTEOUS"]
    assert chosen.having_also("MIXED").chosen("politeness") == ["MIXED"]
    assert chosen.choose("politeness", []).having == ("please", "modal")


def test_each_part_can_be_taken_off():
    chosen = Filters(agents=("",), end=date(2026, 3, 1), having=("bald",))
    assert chosen.restrictions() == [
        ("Agent: (no agent)", chosen.replace(agents=())),
        ("Up to 1 Mar 2026", chosen.replace(end=None)),
        ("Any bare order", chosen.scope()),
    ]


def test_the_last_day_is_whole_in_the_viewers_zone():
    # In New York, 1 November 2026 lasts 25 hours.
    data = at("2026-11-01T03:59:59Z", "2026-11-01T04:00:00Z", "2026-11-02T04:59:59.999Z", "2026-11-02T05:00:00Z", None)
    day = Filters(start=date(2026, 11, 1), end=date(2026, 11, 1), timezone="America/New_York")
    assert data.select(day).mask.tolist() == [False, True, True, False, False]


@pytest.mark.parametrize("zone", ["UTC", "Australia/Lord_Howe", "Asia/Kathmandu", "America/St_Johns"])
def test_days_are_those_of_converting_every_call(zone):
    facts = invented_facts(3000, days=100)
    rows = analytics.series(dataset(facts).select(Filters(timezone=zone)), "bald", "day").rows
    assert (
        rows["total"].tolist() == facts["started_at"].dt.tz_convert(zone).dt.date.value_counts().sort_index().tolist()
    )


def test_weeks_begin_on_monday_and_an_empty_one_keeps_its_place():
    data = at("2026-11-01T18:15:00Z", "2026-11-01T18:14:59Z", "2026-11-17T12:00:00Z")
    rows = analytics.series(data.select(Filters(timezone="Asia/Kathmandu")), "bald", "week").rows
    assert dict(zip(rows["group"], rows["total"], strict=True)) == {
        "26 Oct 2026": 1,
        "2 Nov 2026": 1,
        "9 Nov 2026": 0,
        "16 Nov 2026": 1,
    }


@pytest.mark.parametrize("by", ["time", "day", "week", "month"])
def test_stray_dates_do_not_flood_a_chart(by):
    data = at("0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2026-11-01T12:00:00Z", "9999-12-31T23:59:59Z")
    calls = data.select(Filters(timezone="Pacific/Auckland"))
    assert analytics.series(calls, "bald", by).rows["total"].tolist() == [1, 1, 1, 1]
    assert analytics.overview(calls).periods is None
    assert len(analytics.page_of(calls, order="newest").keys) == 4


@pytest.mark.parametrize("day", ["2026-01-31", datetime(2026, 1, 31, 23)])
def test_a_filters_day_is_a_date(day):
    with pytest.raises(AuditorsError, match="is a day"):
        Filters(end=day)
