import pytest

from dashboard.components.calls import dealing
from tests.dashboard.cards import listed, markup, shown
from tests.dashboard.reading import BARE, HOSTILE, add_calls, links, words
from tests.dashboard.test_review import button, verdict_picker
from tests.scripted_calls import PHONE


@pytest.fixture(autouse=True)
def calls(store):
    add_calls(store, 1, BARE, agent="Karen")
    add_calls(store, 1, agent="Karen")


def dispute(app, auditor, reason):
    app.radio[0].set_value(auditor)
    app.text_area[0].set_value(reason)
    return button(app, "send_dispute").click().run()


def test_an_agent_disputes_a_verdict_a_reviewer_settles_it_and_the_agent_sees_how(visit, store, sign_in_as):
    store.review(1)
    sign_in_as("agent", "Karen")
    app = dispute(visit("calls", call="1"), "politeness", f"She asked for it, on {PHONE}. {HOSTILE}")
    assert "Disputed" in shown(app)
    assert not any(option.startswith("Politeness") for option in app.radio[0].options)

    sign_in_as("reviewer")
    queue = visit("calls", having="to_review")
    assert listed(queue) == ["call-0"]
    assert "Disputed" in shown(queue)
    assert "1 disputed by an agent" in links(queue)
    app = visit("calls", call="1")
    assert f"She asked for it, on ##########77. {HOSTILE}" in shown(app)
    assert "outside" not in words(app)
    assert "<img" not in markup(app)
    verdict_picker(app, "Politeness").set_value("COURTEOUS")
    app.text_area[0].set_value("You are right.")
    button(app, "save").click().run()
    assert listed(visit("calls", having="to_review")) == []

    sign_in_as("agent", "Karen")
    page = shown(visit("calls", call="1"))
    assert "Dispute upheld" in page
    assert "Politeness: Some bare orders → No bare orders" in page
    assert "You are right." in page


def test_a_dispute_without_a_reason_is_not_sent(visit, store, sign_in_as):
    sign_in_as("agent", "Karen")
    assert "Say why" in dispute(visit("calls", call="1"), "politeness", " ").text[0].value
    assert store.disputes_of(1) == []


def test_a_dispute_that_arrives_during_a_review_is_shown_before_it_is_settled(visit, store):
    app = visit("calls", call="1")
    store.dispute(1, "politeness", "Look again.")
    button(app, "save").click().run()
    assert "Look again." in shown(app)
    assert store.reviews() == []


@pytest.mark.parametrize("role", ["viewer", "agent"])
def test_readers_get_no_control_that_changes_a_call_and_keep_none_from_reviewers(visit, store, sign_in_as, role):
    store.review(1, note="Seen.")
    sign_in_as(role, "Karen" if role == "agent" else None)
    card = visit("calls", call="1")
    assert "Seen." in shown(card)
    assert {each.label for each in card.main.button} - {"Previous", "Next"} == (
        {"Dispute it"} if role == "agent" else set()
    )
    assert not dealing._holds()
    assert not [each for each in visit("calls", having="to_review").main.button if each.label == "Start reviewing"]


@pytest.mark.parametrize("section", ["audit", "agreement"])
def test_an_agent_gets_only_the_list(visit, sign_in_as, section):
    sign_in_as("agent", "Karen")
    assert listed(visit("calls", show=section)) == ["call-0", "call-1"]
