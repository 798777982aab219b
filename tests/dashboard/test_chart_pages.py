import re
from datetime import timedelta

import pytest

from dashboard.components import stores
from tests.dashboard.reading import (
    BARE,
    CHART_PAGES,
    HOSTILE,
    NOON,
    add_calls,
    calls_behind,
    chart_rows,
    figures,
    links,
    words,
)

every_page = pytest.mark.parametrize("page", CHART_PAGES)


def markup(app):
    return "\n".join(element.proto.body for element in app.get("html"))


@every_page
def test_every_number_in_a_link_is_the_number_of_calls_behind_it(visit, page):
    app = visit(page)
    assert app.get("vega_lite_chart")
    assert not app.error
    counted = {
        label: (int(found[1].replace(",", "")), params)
        for label, params in links(app).items()
        if (found := re.search(r"(\d[\d,]*) (?:of |calls?\b)", label))
    }
    assert len(counted) >= 3
    for label, (count, params) in counted.items():
        assert calls_behind(stores.sample_store(), params) == count, label


@every_page
def test_undated_calls_are_charted_and_said_to_have_no_trend(visit, store, page):
    add_calls(store, 12, BARE, None)
    add_calls(store, 12, started_at=None, campaign="Surveys")
    app = visit(page)
    assert app.get("vega_lite_chart")
    assert page == "compare" or "None of these calls has a date" in words(app)


@every_page
def test_one_call_is_too_few_but_no_error(visit, store, page):
    add_calls(store, 1)
    app = visit(page)
    assert not app.error
    assert page == "compare" or "Too few calls" in words(app)
    assert not re.search(r"\b1 (graded )?calls", words(app))


@every_page
def test_calls_without_a_grade_are_listed_and_not_charted(visit, store, page):
    add_calls(store, 2, transcript=[{"speaker": "callee", "text": "Hello? Is anyone there?"}])
    app = visit(page)
    assert "nothing to chart" in words(app)
    assert not app.get("vega_lite_chart")


@every_page
def test_names_and_speech_reach_no_markdown_and_no_markup(visit, store, page):
    names = dict.fromkeys(("campaign", "agent", "version", "outcome"), HOSTILE)
    add_calls(store, 40, started_at=NOON - timedelta(7), **names)
    add_calls(store, 40, f"{BARE} {HOSTILE}", **names)
    add_calls(store, 80, started_at=NOON - timedelta(7))
    add_calls(store, 80)
    app = visit(page)
    assert "outside.invalid" not in words(app)
    assert "<img" not in markup(app)
    assert page not in ("overview", "weight") or "&lt;img" in markup(app)


def test_the_overview_finds_the_sample_campaign_that_slipped(visit):
    app = visit()
    assert "Worse" in words(app)
    assert re.search(r"Campaign Billing follow-up.*rose", markup(app))
    confirm = next(link for link in app.get("page_link") if link.proto.label == "Confirm in Compare")
    assert "campaign=Billing+follow-up" in confirm.proto.query_string


def test_only_a_real_change_is_coloured(visit, store):
    add_calls(store, 40, started_at=NOON - timedelta(7))
    add_calls(store, 38)
    add_calls(store, 2, BARE)
    app = visit(**{"from": "2026-03-04", "to": "2026-03-10"})
    bald = app.metric[0].proto
    assert (bald.delta, bald.color) == ("+5.0 points", bald.GRAY)
    add_calls(store, 40, BARE)
    assert app.run().metric[0].proto.color == bald.RED


def test_a_chart_gets_aggregates_and_can_be_split_another_way(visit, store):
    add_calls(store, 30, BARE, agent="Ada")
    add_calls(store, 20, agent="Bo")
    app = visit("politeness")
    assert set(chart_rows(app, "politeness_campaign")["group"]) == {"Renewals"}
    app.menu_button(key="split_politeness_campaign").click("agent").run()
    rows = chart_rows(app, "politeness_campaign").query("count > 0")
    assert rows[["group", "name", "count"]].values.tolist() == [["Ada", "MIXED", 30], ["Bo", "COURTEOUS", 20]]


def test_charts_show_shares_or_counts(visit, store):
    add_calls(store, 30, BARE)
    app = visit()
    assert chart_rows(app, "politeness_campaign")["amount"].max() == 1
    app.segmented_control(key="amount").set_value("Counts").run()
    assert chart_rows(app, "politeness_campaign")["amount"].max() == 30


def test_the_bluntest_turn_leads_to_its_card(visit, store):
    add_calls(store, 6)
    add_calls(store, 1, BARE)
    app = visit("weight")
    assert markup(app).index(BARE) < markup(app).index("Could you spell")
    first = next(link.proto for link in app.get("page_link") if link.proto.label == "Open the call")
    assert f"call={store.keys_of(['call-6'])[0]}&" in first.query_string


def test_a_typed_sentence_is_weighed_with_the_words_that_count(visit):
    app = visit("weight")
    assert figures(app)["Weight"] == "0.599"  # two hedges and no context: 1 / (1 + exp(-2 * (0.7 - 0.5)))
    assert "“perhaps”" in markup(app)
    app.text_input(key="sentence_text").set_value(BARE).run()
    assert figures(app)["Weight"] == "0.182"
    assert "would be flagged" in markup(app)
    assert "Weight" not in figures(app.text_input(key="sentence_text").set_value(" ").run())


def test_the_overview_follows_only_the_largest_of_many_campaigns_and_says_so(visit, store):
    for number in range(13):
        for days_ago in (0, 1):
            add_calls(store, 10 + number, started_at=NOON - timedelta(days_ago), campaign=f"Campaign {number}")
    app = visit()
    assert set(chart_rows(app, "bald_trends")["label"]) == {f"Campaign {number}" for number in range(1, 13)}
    assert "The 12 largest of 13 campaigns" in words(app)


@pytest.mark.parametrize(
    ("page", "chart", "group"), [("overview", "politeness_time", "All calls"), ("politeness", "bald_time", "Renewals")]
)
def test_a_trend_that_cannot_be_drawn_gives_way_until_it_is_asked_for(visit, store, page, chart, group):
    add_calls(store, 30, BARE, None)
    add_calls(store, 2)
    app = visit(page)
    assert set(chart_rows(app, chart)["group"]) == {group}
    assert "Trends leave out the 30 calls without a date" in words(app)
    app.menu_button(key=f"split_{chart}").click("time").run()
    assert "Too few calls for a trend" in words(app)
    assert "Faint marks" not in words(app)
