import pytest

from dashboard.components.calls import dealing
from tests.dashboard.cards import LAWYER, THREAT, add_scripts, listed, param, shown
from tests.dashboard.reading import calls_behind, links, words
from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED, PHONE


@pytest.fixture
def keys(store):
    return add_scripts(store, courteous=COURTEOUS, bald=BALD, deflected=DEFLECTED)


def verdict_picker(app, auditor):
    return next(box for box in app.selectbox if box.label == f"{auditor} verdict")


def button(app, name):
    (found,) = (button for button in app.button if (button.key or "").split(" ")[0] == name)
    return found


def start_reviewing(visit):
    app = visit("calls", having="to_review")
    return next(button for button in app.button if button.label == "Start reviewing").click().run()


def test_the_queue_is_worked_through_worst_first_until_it_is_empty(visit, store, keys):
    app = visit("calls")
    app.get("button_group")[0].set_value("queue").run()
    assert listed(app) == ["deflected", "bald"]
    next(button for button in app.button if button.label == "Start reviewing").click().run()
    for call_id in ("deflected", "bald"):
        assert param(app, "call") == str(keys[call_id])
        button(app, "save_and_next").click().run()
    assert "Nothing is waiting for review" in words(app)
    assert sorted((review.key, review.overridden) for review in store.reviews()) == [
        (keys["bald"], False),
        (keys["deflected"], False),
    ]


def test_next_and_previous_step_through_the_list(visit, keys):
    app = visit("calls", call=str(keys["deflected"]))
    assert app.button("previous").disabled
    assert "2 of 3" in shown(app.button("next").click().run())
    assert param(app.button("previous").click().run(), "call") == str(keys["deflected"])


def test_an_override_keeps_both_verdicts_and_a_masked_note_with_its_author(visit, store, keys, monkeypatch):
    monkeypatch.setattr("dashboard.components.calls.review.reviewer", lambda: "lead@example.org")
    app = visit("calls", call=str(keys["deflected"]))
    verdict_picker(app, "Apology").set_value("NO_GRIEVANCE").run()
    app.text_area[0].set_value(f"Not our fault. Ring {PHONE}.")
    assert button(app, "save").label == "Override"
    button(app, "save").click().run()
    review = store.review_of(keys["deflected"])
    assert (review.apology, review.machine_apology, review.politeness) == ("NO_GRIEVANCE", "NON_APOLOGY", None)
    assert (review.note, review.reviewer) == ("Not our fault. Ring ##########77.", "lead@example.org")
    assert app.text_area[0].value == review.note
    assert "The machine said “Deflecting apology”" in shown(app)
    assert listed(visit("calls", having="NON_APOLOGY")) == []


def test_an_unsaved_choice_does_not_pass_to_the_next_call(visit, store):
    keys = add_scripts(store, first=BALD, second=BALD)
    app = visit("calls", call=str(keys["first"]))
    verdict_picker(app, "Politeness").set_value("COURTEOUS")
    app.text_area[0].set_value("About the first.").run()
    app.button("next").click().run()
    assert (verdict_picker(app, "Politeness").value, app.text_area[0].value) == ("MIXED", "")


def test_a_review_can_be_withdrawn(visit, store, keys):
    store.review(keys["bald"], politeness="COURTEOUS")
    app = visit("calls", call=str(keys["bald"]))
    button(app, "withdraw").click().run()
    assert store.review_of(keys["bald"]) is None
    assert verdict_picker(app, "Politeness").value == "MIXED"


def test_the_conduct_verdict_is_overridden_either_way_and_the_next_step_follows(visit, store):
    keys = add_scripts(store, threat=[("agent", THREAT), ("callee", "I see.")], civil=COURTEOUS)
    app = visit("calls", call=str(keys["civil"]))
    button(verdict_picker(app, "Conduct").set_value("ABUSIVE").run(), "save").click().run()
    assert "Next: Have a person read the call today." in shown(app)
    assert "Proceed" not in shown(app)
    assert "No misconduct → Abusive" in shown(app)

    app = visit("calls", call=str(keys["threat"]))
    button(verdict_picker(app, "Conduct").set_value("CIVIL").run(), "save").click().run()
    assert "read the call today" not in shown(app)
    assert "The machine said “Abusive”" in shown(app)
    assert "Conduct › AbusiveKept 0 of 1" in shown(visit("calls", show="agreement"))


def test_a_signal_is_dismissed_and_that_is_taken_back(visit, store):
    key = add_scripts(store, one=[("callee", LAWYER)])["one"]
    app = visit("calls", call=str(key))
    assert button(app.checkbox[0].check().run(), "save").label == "Override"
    button(app, "save").click().run()
    assert store.review_of(key).dismissed == ("legal",)
    assert "handles disputes" not in shown(app)
    assert "Dismissed by a reviewer." in shown(app)
    button(app.checkbox[0].uncheck().run(), "save").click().run()
    assert store.review_of(key).dismissed == ()
    assert "Next: Pass the call to whoever handles disputes" in shown(app)


def test_dismissing_one_signal_does_not_count_against_another(visit, store):
    key = add_scripts(store, one=[*COURTEOUS, ("callee", f"{LAWYER} Take me off your list.")])["one"]
    store.review(key, dismissed=["legal"])
    app = visit("calls", show="agreement")
    assert "Signals › Legal actionKept 0 of 1" in shown(app)
    assert "Signals › Do not callKept 1 of 1" in shown(app)
    assert calls_behind(store, links(app)["1 overridden"]) == 1


def test_agreeing_does_not_undo_a_review_that_was_not_seen(visit, store, keys):
    app = visit("calls", call=str(keys["courteous"]))
    app.text_area[0].set_value("Seems fine.").run()
    store.review(keys["courteous"], conduct="ABUSIVE", note="A threat.")
    button(app, "save_and_next").click().run()
    assert "changed while you had it open" in app.warning[0].value
    assert store.review_of(keys["courteous"]).conduct == "ABUSIVE"
    assert (verdict_picker(app, "Conduct").value, app.text_area[0].value) == ("ABUSIVE", "Seems fine.")


def test_agreement_is_given_by_verdict_and_rule_and_leads_to_the_calls(visit, store, keys):
    assert "No call here has been reviewed" in words(visit("calls", show="agreement"))
    store.review(keys["bald"], politeness="COURTEOUS")
    store.review(keys["deflected"])
    app = visit("calls", show="agreement")
    assert "1 of 2 reviewed calls" in words(app)
    assert "Politeness › Some bare ordersKept 0 of 1" in shown(app)
    assert "Apologies › DeflectionKept 1 of 1" in shown(app)
    assert calls_behind(store, links(app)["1 overridden"]) == 1


def test_a_click_meant_for_one_call_never_reviews_the_next(visit, store, keys):
    app = start_reviewing(visit)
    click = button(app, "save_and_next").click().root.get_widget_states()
    app._run(click)._run(click)
    assert [review.key for review in store.reviews()] == [keys["deflected"]]
    assert (len(store.review_history(keys["deflected"])), param(app, "call")) == (1, str(keys["bald"]))


def test_a_click_does_not_apply_to_a_review_that_was_drawn_after_it(visit, store, keys):
    app = visit("calls", call=str(keys["courteous"]))
    click = button(app, "save").click().root.get_widget_states()
    theirs = store.review(keys["courteous"], conduct="ABUSIVE")
    button(app, "save").set_value(False).run()._run(click)
    assert store.review_history(keys["courteous"]) == [theirs]
    assert "changed while you had it open" in app.warning[0].value


def test_taking_back_a_colleagues_override_is_said_first_and_their_note_stays_theirs(visit, store, keys):
    store.review(keys["courteous"], conduct="ABUSIVE", note="A threat.", reviewer="bo@example.org")
    app = visit("calls", call=str(keys["courteous"]))
    assert ("takes back" in shown(app), app.text_area[0].value) == (False, "")
    verdict_picker(app, "Conduct").set_value("CIVIL").run()
    assert "Saving takes back bo@example.org's override: Abusive" in shown(app)


def test_reviewers_are_dealt_different_calls(visit, store):
    keys = [str(key) for key in add_scripts(store, **dict.fromkeys("abcd", BALD)).values()]
    ana, bo = start_reviewing(visit), start_reviewing(visit)
    assert [param(app, "call") for app in (ana, bo)] == keys[:2]
    assert shown(visit("calls", having="to_review")).count("With a colleague") == 2
    assert "A colleague has this call open" in visit("calls", call=keys[0]).info[0].value
    assert not ana.run().info
    assert param(button(bo, "save_and_next").click().run(), "call") == keys[2]
    assert param(button(ana, "save_and_next").click().run(), "call") == keys[3]
    assert "Colleagues have all" in start_reviewing(visit).toast[0].value


def test_a_call_is_free_again_once_it_is_left_or_forgotten(visit, keys, monkeypatch):
    first = str(keys["deflected"])
    start_reviewing(visit)
    assert param(start_reviewing(visit), "call") != first
    monkeypatch.setattr(dealing, "HELD_FOR", -1)
    app = start_reviewing(visit)
    assert param(app, "call") == first
    monkeypatch.setattr(dealing, "HELD_FOR", 900)
    app.query_params.clear()
    app.run()
    assert param(start_reviewing(visit), "call") == first


def test_override_and_then_next_goes_on_from_the_same_place(visit, store):
    keys = list(add_scripts(store, **dict.fromkeys("abcd", BALD)).values())
    app = visit("calls", call=str(keys[0]))
    button(verdict_picker(app, "Politeness").set_value("COURTEOUS").run(), "save").click().run()
    assert "1 of 4" in shown(app)
    assert ("2 of 4" in shown(app.button("next").click().run()), param(app, "call")) == (True, str(keys[1]))
    assert param(app.button("previous").click().run(), "call") == str(keys[0])
    app.query_params.clear()
    assert listed(app.run()) == ["b", "c", "d", "a"]


def test_a_changed_verdict_is_shown_in_the_queue_and_on_the_form(visit, store, keys):
    store.review(keys["bald"])
    store.swap([keys["bald"]])
    assert "Changed since its review" in shown(visit("calls", having="to_review"))
    assert "was “Some bare orders” at its review" in visit("calls", call=str(keys["bald"])).info[0].value


def test_an_unsaved_note_waits_for_its_call_and_can_be_discarded(visit, store, keys):
    app = visit("calls", call=str(keys["deflected"]))
    app.text_area[0].set_value("Half a thought")
    app.button("next").click().run()
    assert ("not saved" in app.toast[0].value, app.text_area[0].value) == (True, "")
    assert app.button("previous").click().run().text_area[0].value == "Half a thought"
    button(app.button("next").click().run(), "discard").click().run()
    assert app.button("previous").click().run().text_area[0].value == ""
    assert not store.reviews()
