import re

import pytest

from auditors.labels import NEXT_STEPS
from auditors.settings import Settings
from tests.dashboard.cards import LAWYER, add_scripts, listed, markup, param, shown
from tests.dashboard.reading import BARE, HOSTILE, add_calls, links, words
from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED, PHONE, REPAIRED


@pytest.fixture
def keys(store):
    return add_scripts(store, courteous=COURTEOUS, bald=BALD, deflected=DEFLECTED, repaired=REPAIRED)


def test_the_list_is_worst_first_and_quotes_each_fault(visit, keys):
    app = visit("calls")
    assert listed(app)[:2] == ["deflected", "bald"]
    assert "Agent: I'm sorry you feel that way." in shown(app)
    assert "Agent: Give me your phone number." in shown(app)


def test_the_list_is_paged_and_a_card_leads_back_to_its_page(visit, store):
    add_calls(store, 25, BARE)
    first, last = visit("calls"), visit("calls", p="99")
    assert len(listed(first)) == 20
    assert sorted(listed(first) + listed(last)) == sorted(f"call-{number}" for number in range(25))
    card = visit("calls", call=links(last)["Open"]["call"][0])
    assert "25 of 25" in shown(card)
    assert links(card)["Back to the list"] == {"p": ["2"]}


def test_a_search_finds_and_marks_its_words(visit, keys):
    app = visit("calls")
    app.text_input("words").set_value('"the CHARGE"').run()
    assert listed(app) == ["repaired"]
    assert ">the charge</mark>" in markup(app)
    app.button("remove_0").click().run()
    assert len(listed(app)) == 4


def test_a_number_typed_into_the_search_does_not_reach_the_url(visit, keys):
    app = visit("calls")
    app.text_input("words").set_value(f"ring {PHONE}").run()
    assert param(app, "words") == "ring ##########77"


def test_a_call_is_found_by_its_id(visit, store):
    keys = add_scripts(store, other=BALD, **{"order-20261234567": COURTEOUS})
    app = visit("calls")
    app.text_input("words").set_value("order-20261234567").run()
    assert links(app)["Open the call that has this id"] == {"call": [str(keys["order-20261234567"])]}


@pytest.mark.parametrize("typed", ["CA9f3e20261234567b", "ca9F3", "20261234567", "ticket-555-010-4477"])
def test_an_id_or_a_part_of_one_lists_the_call(visit, store, typed):
    call_id = typed if "ticket" in typed else "CA9f3e20261234567b"
    add_scripts(store, other=BALD, **{call_id: COURTEOUS})
    app = visit("calls")
    app.text_input("words").set_value(typed).run()
    assert listed(app) == list(store.call_ids(store.keys_of([call_id])).values())
    assert PHONE not in param(app, "words")


@pytest.mark.parametrize(
    ("facet", "names", "found"),
    [
        ("politeness", ["MIXED"], ["bald"]),
        ("apology", ["NON_APOLOGY", "EFFECTIVE_APOLOGY"], ["deflected", "repaired"]),
        ("strategy", ["please"], ["courteous"]),
        ("typology", ["rote"], ["repaired"]),
        ("component", ["REPAIR"], ["repaired"]),
        ("flag", ["weak_answer"], ["deflected"]),
        ("review", ["agreed"], ["courteous"]),
    ],
)
def test_calls_are_found_by_what_was_graded(visit, store, keys, facet, names, found):
    store.review(keys["courteous"])
    app = visit("calls")
    app.multiselect(f"facet_{facet}").set_value(names).run()
    assert listed(app) == found
    assert param(app, "having") == "|".join(names)


def test_an_empty_list_leads_back_to_all_calls(visit, keys):
    app = visit("calls", words="zeppelin")
    assert "No calls match" in words(app)
    next(button for button in app.button if button.label == "Clear the filters").click().run()
    assert len(listed(app)) == 4


@pytest.mark.parametrize("call", ["999", "abc", "-1", "9" * 40, ""])
def test_a_link_to_no_call_says_so(visit, keys, call):
    assert "no such call" in visit("calls", call=call).info[0].value


def test_users_text_reaches_no_markdown_and_no_raw_html(visit, store):
    keys = add_scripts(
        store, HOSTILE, **{HOSTILE: [("agent", f"Give me the <img src=outside> code. {HOSTILE}"), *DEFLECTED]}
    )
    store.review(keys[HOSTILE], note=HOSTILE, reviewer=HOSTILE)
    pages = [visit("calls", words=HOSTILE), visit("calls", words=HOSTILE, call=str(keys[HOSTILE])), visit("coaching")]
    for app in pages:
        assert "<img src=" in shown(app)
        assert "outside" not in words(app)
        assert "<img" not in markup(app)


def test_a_row_marks_the_words_that_fired_in_its_quote(visit, store):
    add_scripts(store, one=[("agent", "Hello there. Give me your postcode."), ("callee", "No.")])
    assert ">Give</mark> me your postcode." in markup(visit("calls"))


def test_a_long_quote_is_cut_around_the_words_that_fired(visit, store):
    ramble = "the van is on its way to the depot and " * 8
    add_scripts(store, one=[("agent", f"{ramble}okay give me your postcode and {ramble}"), ("callee", "No.")])
    row = markup(visit("calls"))
    assert re.search(r"…[^<]{40,70}<mark [^>]*>give</mark> me your postcode[^<]*…", row)


def test_a_row_marks_a_customers_signal_until_it_is_dismissed(visit, store):
    keys = add_scripts(store, one=[("agent", "Hello there."), ("callee", "Hello. Stop calling me.")])
    row = markup(visit("calls"))
    assert re.search(r'<mark [^>]*title="Do not call: [^>]*>Stop calling', row)
    store.review(keys["one"], dismissed=["do_not_call"])
    assert "<mark" not in markup(visit("calls"))


def test_a_rows_next_step_leaves_out_a_dismissed_signal_as_its_card_does(visit, store):
    keys = add_scripts(store, one=[("agent", "Hello there."), ("callee", f"{LAWYER} Enough zeppelins.")])
    store.review(keys["one"], dismissed=["legal"])
    store.save_settings(Settings(add={"signal.do_not_call": ["enough zeppelins"]}))
    step = NEXT_STEPS["do_not_call"].text
    assert step in shown(visit("calls", call=str(keys["one"])))
    assert step in shown(visit("calls"))
