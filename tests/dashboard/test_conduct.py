from auditors.rules.checks import Check
from auditors.settings import Settings
from tests.dashboard.reading import HOSTILE, add_calls, calls_behind, chart_rows, figures, links, words

THREAT = "Pay now or we will have you arrested."


def markup(app):
    return "\n".join(element.proto.body for element in app.get("html"))


def test_a_team_without_checks_sees_nothing_of_them(visit, store):
    add_calls(store, 12)
    for page in ("conduct", "compare", "calls"):
        assert "check" not in words(visit(page)).lower()
    assert "A signal can be missed" in words(visit("conduct"))


def test_a_check_has_its_rate_and_its_name_stays_text(visit, store):
    store.save_settings(Settings(checks=[Check(HOSTILE, never_say=["arrested"])]))
    add_calls(store, 9)
    add_calls(store, 3, THREAT)
    app = visit("conduct")
    assert figures(app)["Calls that fail a check"] == "25.0%"
    assert "75.0% passed, of 12 checked calls" in markup(app)
    assert chart_rows(app, "check_campaign")["count"].tolist() == [3, 9]
    failed = links(app)["3 calls failed"]
    assert calls_behind(store, failed) == 3
    for shown in (app, listed := visit("calls", **failed)):
        assert "outside.invalid" not in words(shown)
        assert "<img" not in markup(shown)
    assert markup(listed).count("Failed: ") == 3


def test_a_waiting_call_shows_where_the_dates_match_nothing_and_none_is_graded(visit, store):
    add_calls(store, 1, transcript=[{"speaker": "callee", "text": "Stop calling me."}])
    for params in ({}, {"from": "2026-06-01"}):
        app = visit(**params)
        assert "1 call needs someone today" in words(app)
        assert calls_behind(store, links(app)["Read it"]) == 1


def test_the_list_says_why_until_the_call_is_reviewed(visit, store):
    add_calls(store, 1, THREAT)
    assert "Have a person read the call today" in markup(visit("calls", having="today"))
    store.review(1)
    assert "No call here needs someone today" in words(visit("calls", having="today"))
    rows = markup(visit("calls"))
    assert "Abusive" in rows
    assert "read the call today" not in rows
