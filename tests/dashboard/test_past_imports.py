"""An import can be found again, corrected and undone."""

from datetime import UTC, datetime

import pytest

from tests.dashboard.test_upload import bring, call_json, press, receipt, shown
from tests.readers.tables.test_tables import delimited

PAIR = {"a.json": call_json("a"), "b.json": call_json("b")}


def reloaded(visit, app):
    return visit("upload", **app.query_params)


def test_a_receipt_adds_up_names_each_loss_and_survives_a_reload(visit, store):
    press(bring(visit("upload"), PAIR), "Import")
    store.erase(store.keys_of(["b"]))
    lines = [call_json("a"), call_json("b"), call_json("c", started_at="soon"), *["{oops"] * 12, call_json("d")]
    app = press(bring(visit("upload"), {"calls.jsonl": "\n".join(lines)}), "Import")
    for page in (app, reloaded(visit, app)):
        assert page.header[0].value == "16 records read"
        assert receipt(page) == {"Added": 2, "Already there": 1, "Erased before": 1, "Not read": 12}
        assert "1 call</strong> read without a date" in shown(page)
        causes, listed = (frame.value for frame in page.dataframe)
        assert (causes["Records"].sum(), len(listed)) == (12, 13)


def test_erased_calls_stay_out_until_they_are_asked_for(visit, store):
    press(bring(visit("upload"), PAIR), "Import")
    store.erase(store.keys_of(["b"]))
    app = press(bring(visit("upload"), PAIR), "Import")
    assert (receipt(app), store.count()) == ({"Already there": 1, "Erased before": 1}, 1)
    assert "upload the files again" in shown(reloaded(visit, app))
    assert (receipt(press(app, "Bring them back")), store.count()) == ({"Added": 1, "Already there": 1}, 2)

    store.erase(store.keys_of(["b"]))
    assert receipt(press(bring(visit("upload"), {"b.json": PAIR["b.json"]}), "Save")) == {"Erased before": 1}
    app = bring(visit("upload"), PAIR)
    press(app.checkbox(key="upload_erased").check().run(), "Import")
    assert store.count() == 2


def test_past_imports_are_listed_and_lead_to_their_receipts(visit, store):
    assert "Past imports" not in shown(visit("upload"))
    press(bring(visit("upload"), PAIR), "Import")
    press(bring(visit("upload"), PAIR | {"c.json": call_json("c")}), "Import")
    page = shown(visit("upload"))
    assert page.index("1 added, 2 already there") < page.index(">2 added")
    first = store.imports()[-1].import_id
    assert f"import={first}" in page
    assert receipt(visit("upload", **{"import": str(first)})) == {"Added": 2}
    assert visit("upload", **{"import": "999"}).warning[0].value == "There is no such import."


def test_an_undo_counts_names_the_reviews_at_stake_and_asks_first(visit, store):
    press(bring(visit("upload"), {"old.json": call_json("old")}), "Save")
    app = press(bring(visit("upload"), PAIR), "Import")
    store.review(store.keys_of(["a"])[0], reviewer="ida@example.com")
    question = press(app, "Undo this import").text[-1].value
    assert "2 calls" in question
    assert "ida@example.com" in question
    press(app, "Cancel")
    assert store.count() == 3
    press(press(app, "Undo this import"), "Undo the import")
    assert [card.call_id for card in store.cards()] == ["old"]
    assert "2 calls removed" in app.success[0].value
    again = reloaded(visit, app)
    assert "was undone" in again.info[0].value
    assert "Undo this import" not in [button.label for button in again.button]


def test_an_import_that_a_later_one_corrected_says_which_to_undo_first(visit, store):
    press(bring(visit("upload"), {"old.json": call_json("old", campaign="Right")}), "Save")
    first = press(bring(visit("upload"), PAIR), "Import")
    press(bring(visit("upload"), PAIR).selectbox(key="upload_campaign").select("Right").run(), "Import")
    assert "Undo that one first" in press(first, "Undo this import").text[0].value
    assert store.campaigns() == {"Right": 3}


def test_files_with_different_columns_are_one_import(visit, store):
    unclear = "ref,who,aa,bb\n1,agent,Give me your name.,It is a note.\n1,customer,It is Dana Roe.,So is this.\n"
    app = bring(visit("upload"), PAIR | {"unclear.csv": unclear})
    press(app.selectbox(key="upload_column_0_text").select("aa").run(), "Import")
    assert (receipt(app), len(store.imports())) == ({"Added": 3}, 1)
    press(press(app, "Undo this import"), "Undo the import")
    assert store.count() == 0
    assert app.selectbox(key="upload_column_0_text").value == "aa"


@pytest.mark.parametrize(
    ("choose", "detail", "corrected"),
    [
        (lambda app: app.text_input(key="upload_label").set_value("Speaker 2"), "opener", "callee"),
        (lambda app: app.selectbox(key="upload_dates").select_index(1), "start", datetime(2026, 3, 4, 9, tzinfo=UTC)),
        (lambda app: app.selectbox(key="upload_zone").select("Asia/Tokyo"), "start", datetime(2026, 4, 3, tzinfo=UTC)),
        (lambda app: app.selectbox(key="upload_campaign").select("Right"), "campaign", "Right"),
    ],
    ids=["agent label", "date order", "time zone", "campaign"],
)
def test_importing_again_with_another_choice_corrects_the_calls(visit, store, choose, detail, corrected):
    def details():
        cards = [card for card in store.cards() if card.call_id != "old"]
        found = [{"opener": c.turns[0].speaker, "start": c.started_at, "campaign": c.campaign}[detail] for c in cards]
        assert len(found) == 2
        return set(found)

    press(bring(visit("upload"), {"old.json": call_json("old", campaign="Right")}), "Save")
    talk = "Speaker 1: Thank you for calling. How can I help?\nSpeaker 2: My order {} is late."
    rows = [["id", "Date", "Campaign", "Transcript"], *([n, "03/04/2026 09:00", "Wrong", talk.format(n)] for n in "ab")]
    app = bring(visit("upload"), {"a.csv": delimited(rows)})
    press(app.selectbox(key="upload_dates").select_index(0).run(), "Import")
    assert corrected not in details()
    press(choose(press(app, "Change the options")).run(), "Import")
    assert (receipt(app), details()) == ({"Updated": 2}, {corrected})
