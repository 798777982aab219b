import pytest

from auditors.errors import StoreError
from tests.store.making import call, said

TEXTS = {
    "late": "The parcel came late, and I don't like that.",
    "came": "Late last night Mr. Okafor's PARCEL came.",
    "accents": "Zoë’s café—it is not near Łódź, спасибо.",
}
SEARCHES = {
    "parcel": "late came",
    "  LATE   parcel ": "late came",
    '"came late"': "late",
    "“parcel came” night": "came",
    '"late': "late came",
    "parc": "",
    "don’t": "late",
    "okafor": "came",
    "zoe CAFE": "accents",
    "łódź СПАСИБО": "accents",
    '"morning the"': "",
    "parcel OR cafe": "",
    "NOT": "accents",
    "parcel*": "late came",
    "-parcel": "late came",
    "words:parcel": "",
    "parcel & !(late | x)": "",
    "'; DROP TABLE calls; --": "",
    "%": "",
    "\0 \ud800 \\": "",
    '""': "",
    "": "",
}


def found(store, words):
    return " ".join(store.call_ids(store.search(words)).values())


def test_searches_are_words_and_phrases_and_nothing_else(store):
    for call_id, text in TEXTS.items():
        store.save(said(text, call_id))
    assert {words: found(store, words) for words in SEARCHES} == SEARCHES


def test_the_summary_is_searched_too(store):
    store.save(call(post_summary="Wants a refund."))
    assert found(store, "refund postcode") == "a"


def test_words_and_phrases_are_found_all_through_a_long_call(store):
    store.save(call("long", [("agent", "First. " + "the cat sat. " * 3000), ("callee", "the very last")]))
    assert found(store, 'first "the very last"') == found(store, "cat") == "long"


def test_a_replaced_stub_is_no_longer_found_by_its_words(store):
    store.save(said("Misheard words.", finished=False))
    store.save(said("Corrected words."))
    assert (found(store, "misheard"), found(store, "corrected words")) == ("", "a")


def test_an_endless_search_is_refused(store):
    with pytest.raises(StoreError, match="at most 100 words"):
        store.search(" ".join(f"w{number}" for number in range(101)))


def test_a_call_is_found_by_its_id_or_a_part_of_it(store):
    ids = {"Billing-7f3a-e91c": "Hello.", "7": "About billing.", "alpha_beta": "It was 7f3a.", "alphaxbeta": "Hello."}
    for call_id, text in ids.items():
        store.save(said(text, call_id))
    searches = {
        "billing-7F3A-e91c": "Billing-7f3a-e91c",
        "3a-e9": "Billing-7f3a-e91c",
        "7f3a": "Billing-7f3a-e91c alpha_beta",
        "7": "7",
        "billing": "7",
        "lpha": "alpha_beta alphaxbeta",
        "a_b": "alpha_beta",
        "%%%": "",
        "\0\0 1": "",
        "\ud800 12": "",
    }
    assert {text: " ".join(store.call_ids(store.find(text)).values()) for text in searches} == searches


@pytest.mark.parametrize("few", [0, 20_000])
def test_words_far_apart_in_a_long_call_are_found_together(store, monkeypatch, few):
    monkeypatch.setattr("auditors.store.postgres._FEW_CALLS", few)
    for call_id, (first, last) in {
        "both": ("Earliest", "last"),
        "one": ("Earliest", "x"),
        "other": ("x", "last"),
    }.items():
        store.save(said(f"{first}. {'The cat sat. ' * 400} {last}.", call_id))
    assert (found(store, "earliest last cat"), found(store, "earliest dog cat")) == ("both", "")
