"""The figures that need cards as well as facts, on a real store."""

import pytest

from auditors import analytics
from auditors.analytics import Dataset, Filters
from auditors.analytics.advice import missing_apologies
from auditors.analytics.recurring import recurring
from auditors.call import Call, Turn
from auditors.store import Store

COMPLAINT = "I am really upset, you charged me twice and this is unacceptable."


@pytest.fixture
def store():
    with Store.open() as store:
        yield store


def save(store, campaign, *lines):
    turns = tuple(Turn("callee" if place % 2 else "agent", line) for place, line in enumerate(lines))
    return store.save(Call(turns, f"call-{store.count()}", campaign=campaign)).key


@pytest.fixture
def keys(store):
    return [
        save(store, "Billing", "Read me your postcode.", "Pardon?", "Read me your postcode.", "It is in the north."),
        save(store, "Billing", "Give me your date of birth, Rafael.", "The first of May."),
        save(store, "Billing", "Give me your date of birth, Agnes.", "The third of June."),
        save(store, "Renewals", "Hello, how can I help?", COMPLAINT, "I'm sorry you feel that way.", "Goodbye."),
    ]


def test_recurring_sentences_are_ranked_by_calls_and_lead_to_them(store, keys):
    data = Dataset(store)
    found = recurring(data.select(Filters(campaigns="Billing")))
    assert [(item.fix.sentence, item.calls) for item in found] == [
        ("Give me your date of birth, Agnes.", 2),
        ("Read me your postcode.", 1),
    ]
    assert found[0].variants == ["Give me your date of birth, Rafael."]
    assert found[1].fix.better.startswith("Could you")
    assert sorted(analytics.ordered_keys(data.select(found[0].filters))) == keys[1:3]
    assert [item.example_key for item in recurring(data.select(), ["deflection"])] == keys[3:]


def test_an_overruled_finding_is_not_coached(store, keys):
    for key in keys[:2]:
        store.review(key, politeness="COURTEOUS")
    store.review(keys[3], apology="EFFECTIVE_APOLOGY")
    assert [(item.example_key, item.calls) for item in recurring(Dataset(store).select())] == [(keys[2], 1)]


def test_agreement_by_verdict_and_by_rule(store, keys):
    store.review(keys[0])
    store.review(keys[1], politeness="COURTEOUS")
    store.review(keys[3])
    data = Dataset(store)
    found = analytics.agreement(data.select())
    assert found.text == "Reviewers kept every verdict on 2 of 3 reviewed calls (66.7%)."
    by_verdict = found.by_verdict.set_index("name")[["count", "agreed"]]
    assert by_verdict.loc["MIXED"].tolist() == [2, 1]
    assert by_verdict.loc["NO_GRIEVANCE"].tolist() == [2, 2]
    worst = found.by_rule.iloc[0]
    assert (worst["name"], worst["overridden"]) == (store.card(keys[1]).politeness.requests[0].rule, 1)
    assert analytics.ordered_keys(data.select(Filters().narrowed(worst["overridden_drill"]))).tolist() == [keys[1]]
    assert [len(data.select(Filters().narrowed(d))) for d in found.by_rule["drill"]] == found.by_rule["count"].tolist()


def test_words_narrow_the_other_filters(store, keys):
    calls = Dataset(store).select(Filters(words="birth", having="bald"))
    assert sorted(analytics.ordered_keys(calls)) == keys[1:3]


def test_the_lowest_turns_are_the_agents(store, keys):
    key = save(store, "Renewals", "Good morning, how may I help?", "Stop. Listen. Fix it now.", "Tell me. Spell it.")
    ((found, card, turn),) = analytics.lowest_turns(Dataset(store).select(Filters(campaigns="Renewals")), 1)
    assert (found, card.turns[turn.turn_index].text) == (key, "Tell me. Spell it.")


def test_an_empty_store(store):
    calls = Dataset(store).select(Filters(words="hello", finding=7))
    assert (recurring(calls), calls.span, calls.names("agent")) == ([], None, [])


def test_misconduct_leads_the_commoner_bare_orders(store, keys):
    key = save(store, "Billing", "You are an idiot.", "Pardon?")
    found = recurring(Dataset(store).select(), limit=2)
    assert [(item.fix.kind, item.calls) for item in found] == [("insult", 1), ("bald", 2)]
    assert found[0].example_key == key


def test_an_unanswered_complaint_is_quoted_from_a_call_that_still_exists(store):
    keys = [save(store, "Billing", "Hello.", COMPLAINT, f"Your reference is {name}.") for name in ("red", "blue")]
    calls = Dataset(store).select()
    first = missing_apologies(calls).example_key
    store.erase([first])
    assert {first, missing_apologies(calls).example_key} == set(keys)
