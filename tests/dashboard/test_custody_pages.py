"""Settings > Erase by phone number, the retention period, and the Activity tab."""

from datetime import UTC, datetime, timedelta

import pytest

from auditors.call import Call, Turn
from tests.dashboard.test_settings import ids, press, says

EVERY_CALL = ["spoken", "##########34", "other", "old"]


@pytest.fixture
def app(visit, store):
    for call_id, said, days_ago in [
        ("spoken", "It is 415-555-0134.", 1),
        ("+14155550134", "You have it.", 1),
        ("other", "It is 415-555-0199.", 1),
        ("old", "No.", 90),
    ]:
        turns = (Turn("agent", "What is your phone number?"), Turn("callee", said))
        store.save(Call(turns, call_id, started_at=datetime.now(UTC) - timedelta(days_ago)))
    return visit("settings", tab="Erase")


def ask_for(app, days):
    app.number_input[0].set_value(days)
    return app.button(key="set_retention").click().run()


def test_a_persons_calls_are_erased_by_their_number_which_is_then_forgotten(app, store):
    app.text_input(key="erase_phone_0").set_value("(415) 555 0134").run()
    assert sorted(app.dataframe[0].value["Call"]) == sorted(EVERY_CALL[:2])
    press(app.button(key="erase").click().run(), "Erase for good")
    assert ids(store) == ["other", "old"]
    assert not any(box.value for box in app.text_input) and "0134" not in str(app.query_params)


@pytest.mark.parametrize("typed", ["555", "Ms Okafor", "555-0134"])
def test_part_of_a_number_is_not_taken_to_mean_that_there_is_nothing(app, typed):
    app.text_input(key="erase_phone_0").set_value(typed).run()
    assert says(app, "area code") and not [button for button in app.button if button.key == "erase"]


def test_a_period_is_counted_confirmed_and_switched_off(app, store):
    assert says(ask_for(app, 365), "No call is that old yet")
    assert says(ask_for(press(app, "Cancel"), 30), "This erases 1 call now")
    assert (store.retention_days(), ids(store)) == (None, EVERY_CALL)
    app.button(key="confirmed").click().run()
    assert (store.retention_days(), ids(store)) == (30, EVERY_CALL[:3])
    press(app, "Switch off")
    assert store.retention_days() is None


@pytest.mark.parametrize("days", [0, -1, 99_999])
def test_a_senseless_period_is_refused_and_no_other_is_offered_for_it(app, days):
    assert says(ask_for(app, days), "from 1 to 36,500")
    assert not [button for button in app.button if button.key == "confirmed"]


def test_the_activity_tab_names_who_acted_newest_first(app, visit):
    assert says(visit("settings", tab="Activity"), "Nobody has done any of these yet")
    app.session_state.signed_in_as = "ana@example.com"
    ask_for(app, 30).button(key="confirmed").click().run()
    assert visit("settings", tab="Activity").dataframe[0].value[["Who", "Did", "What"]].values.tolist() == [
        ["the retention period", "Erased", "1 call"],
        ["ana@example.com", "Changed settings", "retention 30 days"],
    ]
