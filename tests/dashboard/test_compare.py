from datetime import date, timedelta

import pytest

from tests.dashboard.reading import BARE, NOON, add_calls, chart_rows, words


@pytest.fixture
def calls(store):
    """Ada's calls, all polite, a week before Bo's, which mostly are not. Cy has three."""
    add_calls(store, 40, started_at=NOON - timedelta(7), agent="Ada", version="v1", outcome="booked")
    add_calls(store, 30, BARE, agent="Bo", version="v2", outcome="declined")
    add_calls(store, 10, agent="Bo", version="v2", outcome="booked")
    add_calls(store, 3, agent="Cy", campaign="Surveys")


def bald_rates(app):
    return chart_rows(app, "bald")["text"].tolist()


def test_a_real_difference_is_said_to_be_one(visit, calls):
    app = visit("compare", by="agent", a="Ada", b="Bo")
    assert bald_rates(app) == ["0.0%", "75.0%"]
    assert "+75.0 points" in words(app)
    assert "chance is unlikely to explain it. A does better." in words(app)


def test_three_calls_are_too_few_to_tell(visit, calls):
    app = visit("compare", by="agent", a="Bo", b="Cy")
    assert "does better" not in words(app)
    assert "Too few calls to tell" in words(app)


def test_the_sides_live_in_the_url_and_outlast_a_filter(visit, calls):
    app = visit("compare")
    app.segmented_control(key="compare_by").set_value("agent").run()
    app.selectbox(key="side_a").set_value("Bo").run()
    assert "A and B are the same" in words(app)
    app.selectbox(key="side_b").set_value("Ada").run()
    app.multiselect(key="filter_campaign").select("Renewals").run()
    assert app.query_params == {"campaign": "Renewals", "by": "agent", "a": "Bo", "b": "Ada"}
    assert bald_rates(app) == ["75.0%", "0.0%"]


def test_one_campaign_opens_on_its_versions(visit, calls):
    app = visit("compare", campaign="Renewals")
    assert [box.value for box in app.selectbox] == ["v1", "v2"]


def test_periods_open_on_the_filters_dates_and_as_many_days_before(visit, calls):
    app = visit("compare", by="period", campaign="Renewals", **{"from": "2026-03-04", "to": "2026-03-10"})
    assert bald_rates(app) == ["0.0%", "75.0%"]
    a = next(picker for picker in app.date_input if picker.label == "A")
    assert a.value == (date(2026, 2, 25), date(2026, 3, 3))
    a.set_value((date(2026, 3, 1), date(2026, 3, 10))).run()
    assert app.query_params["a"] == "2026-03-01/2026-03-10"
    assert "Both periods hold 4 Mar to 10 Mar 2026" in words(app)
    assert not app.get("vega_lite_chart")


@pytest.mark.parametrize("by", ["campaign", "period", "nonsense"])
def test_sides_that_do_not_exist_give_way_to_the_usual_ones(visit, by):
    assert len(bald_rates(visit("compare", by=by, a="gone", b="2026-02-30/"))) == 2


def test_a_filter_on_what_is_compared_applies(visit, calls):
    app = visit("compare", by="agent", agent=["Bo", "Cy"], a="Ada", b="Cy")
    assert chart_rows(app, "bald")["group"].tolist() == ["A: Bo", "B: Cy"]
    app = visit("compare", by="agent", agent="Cy")
    assert "leave only one" in words(app)
    next(button for button in app.button if "another agent" in button.label).click().run()
    assert app.query_params == {"by": "agent", "a": "Cy"}


def test_period_b_and_the_date_filter_are_one(visit, calls):
    periods = {"by": "period", "a": "2026-03-01/2026-03-03", "b": "2026-03-20/2026-03-21"}
    app = visit("compare", campaign="Renewals", **periods, **{"from": "2026-03-10", "to": "2026-03-10"})
    assert bald_rates(app) == ["0.0%", "75.0%"]
    b = next(picker for picker in app.date_input if picker.label.startswith("B"))
    b.set_value((date(2026, 3, 9), date(2026, 3, 11))).run()
    assert (app.query_params["from"], app.query_params["to"]) == ("2026-03-09", "2026-03-11")


def test_a_link_to_two_periods_carries_its_time_zone(visit, calls, monkeypatch):
    monkeypatch.setattr("dashboard.components.address.viewer_zone", lambda: "Pacific/Kiritimati")
    sent = visit("compare").segmented_control(key="compare_by").set_value("period").run()
    monkeypatch.setattr("dashboard.components.address.viewer_zone", lambda: "UTC")
    days = [[box.value for box in app.date_input] for app in (sent, visit("compare", **sent.query_params))]
    assert days[0] == days[1] != [box.value for box in visit("compare", by="period").date_input]


def test_outcomes_are_worded_as_association(visit, calls):
    app = visit("compare", tab="Outcomes")
    assert "Outcome goes with verdict" in app.text[0].value


def test_a_tab_says_what_the_calls_lack(visit, store):
    add_calls(store, 12)
    add_calls(store, 1, campaign="Other", outcome="paid")
    assert "no outcome" in words(visit("compare", tab="Outcomes", campaign="Renewals"))


def test_the_two_largest_are_compared_at_first_and_named_on_the_charts(visit, calls, store):
    add_calls(store, 2, agent="Abe")
    assert chart_rows(visit("compare", by="agent"), "bald")["group"].tolist() == ["A: Ada", "B: Bo"]
