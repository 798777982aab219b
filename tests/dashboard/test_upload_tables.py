"""What Upload shows of a table, and asks, before it is stored."""

from datetime import UTC, datetime

import pytest

from tests.dashboard.test_upload import bring, press, receipt, shown
from tests.readers.tables.test_tables import delimited, workbook

TALK = "Agent: Could you spell that?\nCustomer: Yes, it is {}."


def understood(app):
    return next(frame.value for frame in app.dataframe if "Started" in frame.value)


def button(app, label):
    return next(button for button in app.button if button.label.startswith(label))


def test_a_doubtful_table_is_previewed_before_it_is_stored(visit, store):
    turns = [("Agent", "Give me your number."), ("Customer", "It is 555-010-4477.")]
    rows = [["North" if n < 20 else "South", n, "2026-12-21 09:30", *turn] for n in range(40) for turn in turns]
    app = bring(visit("upload"), {"a.csv": delimited([["Team", "Ticket", "Date", "Who", "Words"], *rows])})
    assert "Check how this table is read" in shown(app)
    assert "Read as 40 calls" in shown(app)
    first = understood(app).iloc[0]
    assert (first["Call"], first["The agent says"], first["The customer says"]) == (
        "0",
        turns[0][1],
        "It is ##########77.",
    )
    assert first["Started"] == "21 Dec 2026, 09:30"
    assert store.count() == 0

    assert "Read as 2 calls" in shown(app.selectbox(key="upload_column_0_call_id").select("Team").run())
    app.selectbox(key="upload_column_0_call_id").select("Ticket").run()
    assert receipt(press(app, "Import")) == {"Added": 40}


def test_a_phone_column_never_shows_and_a_second_call_counts(visit, store):
    rows = [
        [phone, side, f"Call {n}."]
        for n, phone in enumerate(["555 0172", "555 0199", "555 0172"])
        for side in ("agent", "user")
    ]
    app = bring(visit("upload"), {"a.csv": delimited([["Phone", "Speaker", "Text"], *rows])})
    assert "0172" not in shown(app) + "".join(frame.value.to_csv() for frame in app.dataframe)
    assert receipt(press(app, "Import 3 calls")) == {"Added": 3}
    assert "0172" not in shown(app) + repr(list(store.cards()))


@pytest.mark.parametrize(
    ("order", "day"), [(0, datetime(2026, 11, 1, tzinfo=UTC)), (1, datetime(2026, 1, 11, tzinfo=UTC))]
)
def test_a_chosen_date_column_asks_for_the_order(visit, store, order, day):
    rows = [["id", "Rung", "Transcript"], *([name, "01/11/2026", TALK.format(name)] for name in "ab")]
    app = bring(visit("upload"), {"a.csv": delimited(rows)})
    assert not button(app, "Import").disabled
    app.selectbox(key="upload_column_0_started_at").select("Rung").run()
    assert button(app, "Import").disabled
    assert "day or the month" in app.selectbox(key="upload_dates").label
    assert app.dataframe[-1].value.iloc[0, 1] == "01/11/2026"
    app.selectbox(key="upload_dates").select_index(order).run()
    assert understood(app)["Started"][0].startswith(f"{day.day} {day:%b}")
    press(app, "Import")
    assert {card.started_at for card in store.cards()} == {day}


def test_in_new_york_a_sheet_of_21_december_is_of_21_december(visit, store, monkeypatch):
    monkeypatch.setattr("streamlit.runtime.context.ContextProxy.timezone", "America/New_York")
    rows = [["id", "Date", "Transcript"], *([name, "21 Dec 2026", TALK.format(name)] for name in "ab")]
    app = bring(visit("upload"), {"a.xlsx": workbook(rows)})
    assert set(understood(app)["Started"]) == {"21 Dec 2026, 00:00"}
    press(app, "Import")
    assert {card.started_at for card in store.cards()} == {datetime(2026, 12, 21, 5, tzinfo=UTC)}


def test_a_second_sheet_with_other_headers_is_named_and_can_be_chosen(visit, store):
    first = [["id", "Transcript"], *([name, TALK.format(name)] for name in "ab")]
    second = [
        ["k", "w", "x", "y"],
        *(["c", side, "It is a note.", f"Said by the {side}."] for side in ("agent", "user")),
    ]
    app = bring(visit("upload"), {"a.xlsx": workbook(first, second)})
    assert "a.xlsx, sheet Sheet2" in shown(app)
    app.selectbox(key="upload_column_0_text").select("y").run()
    assert receipt(press(app, "Import 3 calls")) == {"Added": 3}


@pytest.mark.parametrize(("together", "calls"), [(False, 3), (True, 2)])
def test_splits_are_counted_and_can_be_turned_off(visit, together, calls):
    days = [(1, "2026-03-14"), (2, "2026-03-14"), (1, "2026-04-14")]
    rows = [[number, day, side, "Hello there."] for number, day in days for side in ("agent", "customer")]
    app = bring(visit("upload"), {"a.csv": delimited([["id", "Date", "Speaker", "Text"], *rows])})
    assert "1 split from earlier rows" in shown(app)
    app.checkbox(key="upload_together").set_value(together).run()
    assert receipt(press(app, "Import")) == {"Added": calls}
    assert ("1 call</strong> split from earlier rows" in shown(app)) != together
