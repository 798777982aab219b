import csv
import io
import json

import pytest

from auditors.analytics import Filters
from dashboard.components import downloads
from dashboard.components.view import View
from tests.dashboard.cards import add_scripts
from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED


@pytest.fixture
def files(monkeypatch):
    """What each download button would make when pressed, by file name."""
    offered = {}
    monkeypatch.setattr("streamlit.download_button", lambda _, make, name, *__, **___: offered.update({name: make}))
    return offered


def ids_in(data):
    return [row["call_id"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def test_the_list_is_downloaded_in_its_order_without_calls_since_erased(store, files):
    keys = add_scripts(store, courteous=COURTEOUS, bald=BALD, deflected=DEFLECTED)
    downloads.list_downloads(View(store, False, Filters(having=("bald|weak_answer",))), "worst")
    assert list(files) == ["calls.csv", "calls.xlsx", "calls.parquet", "calls.json"]
    assert ids_in(files["calls.csv"]()) == ["deflected", "bald"]
    store.erase([keys["deflected"]])
    assert ids_in(files["calls.csv"]()) == ["bald"]


def test_a_long_list_comes_in_parts_that_hold_every_call(visit, store, files, monkeypatch):
    monkeypatch.setattr(downloads, "CALLS_IN_A_FILE", 2)
    add_scripts(store, courteous=COURTEOUS, bald=BALD, deflected=DEFLECTED)
    visit("calls").selectbox("download_part").set_value(2).run()
    assert [ids_in(files[f"calls-part-{part}.csv"]()) for part in (1, 2)] == [["deflected", "bald"], ["courteous"]]


def test_one_card_is_one_json_object_with_its_review_under_a_safe_name(store, files):
    key = add_scripts(store, **{'../a "b"': BALD})['../a "b"']
    store.review(key, note="Seen.")
    downloads.stored_card_downloads(store, key, store.card(key))
    assert json.loads(files["card-a-b.json"]())["review"]["note"] == "Seen."
