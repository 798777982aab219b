from auditors.coaching.goals import APOLOGISING, ASKING
from auditors.rules.checks import Check
from auditors.settings import Settings
from tests.dashboard.cards import THREAT, add_scripts, shown
from tests.dashboard.reading import add_calls, calls_behind, links, words
from tests.scripted_calls import BALD, DEFLECTED, PHONE, UNADDRESSED


def copyable(app):
    return [code.value for code in app.code]


def grade(app, **texts):
    for name, text in texts.items():
        app.text_area(f"draft_{name}").set_value(text)
    return next(button for button in app.button if button.label == "Grade it").click().run()


def test_recurring_orders_are_ranked_rewritten_and_lead_to_their_calls(visit, store):
    add_calls(store, 1, "Spell your surname.")
    add_calls(store, 2, "Read me your postcode, Priya.")
    add_calls(store, 1, "Read me your postcode.")
    app = visit("coaching")
    assert copyable(app)[:2] == ["Could you read me your postcode, please?", "Could you spell your surname, please?"]
    assert calls_behind(store, links(app)["3 calls (75.0% of graded)"]) == 3


def test_more_sentences_are_shown_on_request(visit, store):
    for thing in ("code", "date", "town", "street", "price", "colour"):
        add_calls(store, 1, f"Give me the {thing}.")
    app = visit("coaching")
    assert shown(app).count("The agent said") == 5
    assert shown(app.button("more_bald").click().run()).count("The agent said") == 6


def test_a_weak_apology_gets_what_it_lacks(visit, store):
    add_scripts(store, deflected=DEFLECTED)
    text = shown(visit("coaching"))
    assert "“I'm sorry you feel that way.”" in text
    assert "✕Owns the fault" in text


def test_the_goal_draws_on_the_chosen_campaign_alone_and_covers_missing_apologies(visit, store):
    add_scripts(store, "Billing", bald=BALD, unanswered=UNADDRESSED)
    add_calls(store, 3, "Spell your surname.")
    app = visit("coaching", campaign="Billing", part="Goal for the agent")
    goal = copyable(app)[-1]
    assert 'Avoid "Give me your phone number."' in goal
    assert APOLOGISING in goal
    assert "surname" not in goal
    assert "Complaints with no apology" in words(app)


def test_drafts_and_templates_work_when_no_call_matches(visit, store):
    add_calls(store, 1)
    app = grade(visit("coaching", campaign="Gone"), script=f"Read me your postcode\nOur number is {PHONE}")
    assert "No graded call matches" in words(app)
    assert ASKING in copyable(visit("coaching", campaign="Gone", part="Goal for the agent"))[0]
    assert "Say instead: Could you read me your postcode, please?" in shown(app)
    assert PHONE not in shown(app)
    assert store.count() == 1


def test_a_reply_is_graded_against_a_stock_complaint_and_an_empty_one_is_refused(visit, store):
    add_calls(store, 1)
    app = visit("coaching")
    app.segmented_control("draft_kind").set_value("A reply to a complaint").run()
    assert "The reply is empty." in [text.value for text in grade(app).text]
    grade(app, reply="I'm sorry, that was our mistake. I will refund you today.")
    assert "Effective apology" in shown(app)
    assert "a stock one" in words(app)


def test_what_affects_most_calls_comes_first_and_is_quoted_without_a_name(visit, store):
    add_calls(store, 1, "Read me your postcode.")
    add_calls(store, 1, "Read me your postcode, Priya.")
    add_scripts(store, **dict.fromkeys("abc", UNADDRESSED))
    app = visit("coaching")
    assert [header.value for header in app.header] == ["Complaints with no apology", "Bare orders", "Weak apologies"]
    assert "Could you read me your postcode, please?" in copyable(app)


def test_what_must_never_be_said_comes_first_however_rare_and_is_not_rewritten(visit, store):
    store.save_settings(Settings(checks=[Check("No promises", never_say=["guaranteed"])]))
    add_calls(store, 5, "Spell your surname.")
    add_calls(store, 2, "It is a guaranteed win.")
    add_calls(store, 1, THREAT)
    app = visit("coaching")
    assert [header.value for header in app.header][:2] == ["Never say this", "Bare orders"]
    assert shown(app).index("Threat") < shown(app).index("Ruled out") < shown(app).index("Bare order")
    assert copyable(app)[0] == "Could you spell your surname, please?"


def test_a_draft_is_checked_for_misconduct_and_by_the_chosen_campaigns_checks(visit, store):
    store.save_settings(Settings(checks=[Check("No promises", never_say=["guaranteed"], campaigns=["Renewals"])]))
    add_calls(store, 1)
    app = grade(visit("coaching"), script=THREAT)
    assert "Next: Never say this." in shown(app)
    assert "Say instead" not in shown(app)
    assert "Choose one campaign above" in words(app)
    app = grade(visit("coaching", campaign="Renewals"), script="It is a guaranteed win.")
    assert "Next: Reword it so that it passes the team's checks." in shown(app)


def test_the_teams_own_apology_is_the_one_offered_here_and_on_the_card(visit, store):
    own = "I'm sorry that we let you down. I will [the repair]."
    store.save_settings(Settings(model_apology=own))
    key = add_scripts(store, deflected=DEFLECTED)["deflected"]
    assert copyable(visit("coaching"))[0] == copyable(visit("calls", call=str(key)))[0] == own
