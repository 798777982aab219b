import tomllib
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from streamlit.runtime.context import ContextProxy

import dashboard
from auditors.errors import describe_fault
from dashboard.components import stores
from dashboard.components.navigation import PAGES
from tests.dashboard.reading import BARE, add_calls, figures, links, words

BALD = "Calls with a bare order"


def test_an_empty_store_opens_on_the_samples_and_says_so(visit, store):
    app = visit()
    assert "Sample campaigns" in words(app)
    assert "Billing follow-up" in app.multiselect(key="filter_campaign").options
    assert store.count() == 0


def test_the_first_own_call_sends_the_samples_away(visit, store):
    app = visit()
    add_calls(store, 1)
    app.run()
    assert "Sample campaigns" not in words(app)
    assert app.multiselect(key="filter_campaign").options == ["Renewals"]


def test_a_review_of_a_sample_shows_and_leaves_the_users_store_alone(visit, store):
    app, before = visit("politeness"), store.generation()
    samples = stores.sample_store()
    facts = samples.facts()
    samples.review(int(facts.loc[facts["politeness"] == "MIXED", "key"].iloc[0]), politeness="COURTEOUS")
    assert "1 call overridden by a reviewer" in words(app.run())
    assert store.generation() == before


def test_figures_follow_an_import_a_review_and_an_erasure(visit, store):
    add_calls(store, 3)
    app = visit("politeness")
    assert figures(app)[BALD] == "0.0%"
    add_calls(store, 2, BARE)
    assert figures(app.run())[BALD] == "40.0%"
    store.review(int(store.keys_of(["call-3"])[0]), politeness="COURTEOUS")
    assert figures(app.run())[BALD] == "20.0%"
    store.erase(store.keys_of(["call-0"]))
    assert figures(app.run())[BALD] == "25.0%"


def test_a_filter_goes_into_the_url_and_the_menus_links(visit):
    app = visit()
    app.multiselect(key="filter_campaign").select("Billing follow-up").run()
    assert app.query_params == {"campaign": "Billing follow-up"}
    menu = [parse_qs(link.proto.query_string) for link in app.sidebar.get("page_link")]
    assert len(menu) == len(PAGES)
    assert all(params == {"campaign": ["Billing follow-up"]} for params in menu)


def test_a_url_sets_the_pickers_and_the_figures(visit, store):
    add_calls(store, 2, BARE, agent="Ada")
    add_calls(store, 2, agent="Bo")
    app = visit("politeness", agent="Ada")
    assert app.multiselect(key="filter_agent").value == ["Ada"]
    assert figures(app)[BALD] == "100.0%"


def test_a_chart_page_ignores_a_narrowing_that_it_cannot_show(visit, store):
    add_calls(store, 1, BARE)
    add_calls(store, 1)
    assert figures(visit("politeness", having="bald"))[BALD] == "50.0%"


def test_the_latest_days_end_at_the_latest_call(visit, store):
    add_calls(store, 1)
    app = visit()
    next(button for button in app.button if button.label == "Latest 7 days").click().run()
    assert app.query_params == {"from": "2026-03-04", "to": "2026-03-10", "tz": "UTC"}


def test_a_first_day_after_the_last_opens_the_end(visit, store):
    add_calls(store, 1)
    app = visit(**{"to": "2026-03-10"})
    app.date_input(key="filter_start").set_value(datetime(2026, 4, 1).date()).run()
    assert app.query_params == {"from": "2026-04-01", "tz": "UTC"}


@pytest.mark.parametrize(
    ("viewer", "params", "found"),
    [
        ("Asia/Tokyo", {}, True),
        ("Europe/London", {}, False),
        ("Europe/London", {"tz": "Asia/Tokyo"}, True),
        ("Nowhere/Known", {}, False),
    ],
)
def test_days_are_the_viewers_unless_the_link_names_a_zone(visit, store, monkeypatch, viewer, params, found):
    monkeypatch.setattr(ContextProxy, "timezone", viewer)
    add_calls(store, 1, started_at=datetime(2026, 3, 10, 20, tzinfo=UTC))
    app = visit("politeness", **{"from": "2026-03-11"}, **params)
    assert bool(app.metric) == found
    assert not app.warning
    if found:
        assert links(app)["1 call"]["tz"] == ["Asia/Tokyo"]


def test_a_bad_link_is_explained_and_the_rest_of_it_kept(visit):
    app = visit(campaign="Billing follow-up", to="soon")
    assert "“to” is not a date" in app.warning[0].value
    assert app.multiselect(key="filter_campaign").value == ["Billing follow-up"]
    assert app.metric


def test_filters_that_match_nothing_can_be_cleared(visit):
    app = visit(campaign="Deleted since")
    assert "No calls match" in words(app)
    next(button for button in app.button if button.label == "Clear the filters").click().run()
    assert app.metric


def test_a_damaged_store_gets_a_message_and_no_samples(visit, store, tmp_path):
    store.close()
    for file in (tmp_path / "store").iterdir():
        file.write_bytes(b"not a database" * 100)
    app = visit()
    assert app.error
    assert "damaged" in app.text[0].value
    assert not app.metric


def test_a_fault_is_named_without_its_message(visit, monkeypatch, caplog):
    def fail(calls):
        raise ValueError("call me on 555-010-4477")

    monkeypatch.setattr("dashboard.components.errors.describe_fault", describe_fault)
    monkeypatch.setattr("auditors.analytics.overview", fail)
    app = visit()
    assert app.error[0].value == "Something went wrong."
    assert "ValueError" in app.text[0].value
    assert "ValueError" in caplog.text
    assert "4477" not in app.text[0].value + caplog.text


def test_the_server_is_private_by_default():
    config = tomllib.loads((Path(dashboard.__file__).parent / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert not config["server"]["showEmailPrompt"]
    assert not config["browser"]["gatherUsageStats"]
    assert config["client"]["showErrorDetails"] == "none"
