import io
import json
import random
from itertools import permutations

import pytest
from msgspec import structs

import auditors
from auditors.readers import Upload, reading
from auditors.store import import_calls
from auditors.store.intake import Intake
from auditors.store.records import new_records
from tests.store.making import BALD, COURTEOUS, START, assert_frames_are_current, bytes_under, call, said


def save_together(store, calls):
    intake = Intake(store.database)
    intake.admit(new_records(intake.state, calls))
    return intake.receipt


def save_apart(store, calls):
    for each in calls:
        store.save(each)
        store.facts()


def test_saving_twice_changes_nothing(store):
    first = store.save(call())
    generation = store.generation()
    second = store.save(call())
    assert (first.status, second.status, second.key) == ("added", "already_there", first.key)
    assert store.generation() == generation


def test_calls_that_share_only_an_id_or_only_their_words_are_two(store):
    for each in (call("a", COURTEOUS), call("a", BALD), call("b", COURTEOUS)):
        assert store.save(each).status == "added"


def test_campaign_sides_file_and_spelling_are_no_part_of_identity(store):
    store.save(call(campaign="north"))
    shouted = [(speaker, text.upper().replace(" ", "  ")) for speaker, text in COURTEOUS]
    for again in (call(campaign="south"), call().swapped(), call(source="copy.json"), call(turns=shouted)):
        assert store.save(again).status == "already_there"
    assert store.campaigns() == {"north": 1}


def test_saving_again_undoes_neither_a_rename_nor_a_swap(store):
    key = store.save(call(turns=BALD, campaign="north")).key
    store.rename_campaign("north", "arctic")
    store.swap([key])
    edited = store.card(key)
    assert store.save(call(turns=BALD, campaign="north")).status == "already_there"
    assert store.card(key) == edited


def test_phone_numbers_that_mask_alike_are_two_calls(store):
    first, second = store.save(call("+15550104477")), store.save(call("+15550199977"))
    shown = store.card(first.key).call_id
    assert shown == store.card(second.key).call_id
    assert store.save(call("+15550199977")) == structs.replace(second, status="already_there")
    assert list(store.keys_of(["+15550199977"])) == [second.key]
    assert list(store.keys_of([shown])) == [first.key, second.key]


def test_no_number_or_address_reaches_the_files(sqlite_store, folder):
    text = "Ring 555-010-4477 or write to ada@example.org about the zeppelin."
    saved = sqlite_store.save(said(text, "+15550104477", source="+15550104477.json", post_summary=text))
    sqlite_store.review(saved.key, note=text)
    stored = bytes_under(folder)
    assert b"zeppelin" in stored
    for secret in (b"5550104477", b"555-010", b"555 010", b"ada@example"):
        assert secret not in stored


@pytest.mark.slow
@pytest.mark.parametrize("save", [save_apart, save_together])
def test_the_events_of_a_call_end_as_one_call_in_any_order(store, location, save):
    for number, order in enumerate(permutations(range(4))):
        name = f"call-{number}"
        events = [
            call(name, [], finished=False, outcome="ringing"),
            call(name, COURTEOUS[:1], finished=False, outcome="ongoing"),
            call(name, started_at=START),
            call(name, outcome="booked", post_summary="Went well."),
        ]
        tally = save(store, [events[index] for index in order])
        assert tally is None or (tally.added, tally.already_there, tally.records) == (1, 3, 4)
        (card,) = store.cards(store.keys_of([name]))
        assert (len(card.turns), card.started_at, card.outcome, card.post_summary) == (2, START, "booked", "Went well.")
    assert len(store.search("postcode well")) == store.count() == 24
    assert list(store.facts()["outcome"].cat.categories) == ["booked"]
    assert_frames_are_current(store, location)


@pytest.mark.parametrize("save", [save_apart, save_together])
def test_stubs_under_another_id_give_way_too(store, location, save):
    for number, order in enumerate(permutations(range(3))):
        events = [
            call(f"run-{number}", [], finished=False),
            call(f"real-{number}", [], finished=False),
            call(f"real-{number}", stub_id=f"run-{number}"),
        ]
        save(store, [events[index] for index in order])
    assert sorted(card.call_id for card in store.cards()) == [f"real-{number}" for number in range(6)]
    assert_frames_are_current(store, location)


def test_the_longer_of_two_stubs_stays(store):
    short, long = call(turns=COURTEOUS[:1], finished=False), call(finished=False)
    assert [store.save(each).status for each in (short, long, short, long)] == [
        "added",
        "replaced",
        "already_there",
        "already_there",
    ]


def test_a_call_listed_without_its_transcript_is_replaced_and_keeps_its_review(store):
    listed = store.save(call(turns=[]))
    store.review(listed.key, note="Nothing to hear yet.")
    finished = store.save(call())
    assert (finished.status, finished.key) == ("replaced", listed.key)
    assert store.review_of(listed.key).note == "Nothing to hear yet."


def test_a_silent_call_known_only_by_its_place_in_a_file_is_no_stub(store):
    store.save(call("calls.json#1", []))
    assert store.save(call("calls.json#1")).status == "added"


def test_a_swap_outlives_the_stub_and_later_details(store):
    key = store.save(call(turns=BALD[:1], finished=False)).key
    store.swap([key])
    for later in (call(turns=BALD), call(turns=BALD, outcome="sold")):
        assert store.save(later).status == "replaced"
        assert store.card(key).turns[0].speaker == "callee"
        assert store.facts()["politeness"].tolist() == ["COURTEOUS"]


def test_later_details_fill_gaps_and_change_nothing_else(store):
    key = store.save(call(agent="Ana", campaign="north")).key
    store.save(call(agent="Bo", campaign="south", outcome="sold"))
    card = store.card(key)
    assert (card.agent, card.campaign, card.outcome) == ("Ana", "north", "sold")


def test_the_card_of_an_unfinished_call_is_already_there(store):
    key = store.save(call(finished=False)).key
    again = store.save(store.card(key).as_call())
    assert (again.status, again.key, store.count()) == ("already_there", key, 1)


def plain(text, call_id="a"):
    return {"call_id": call_id, "transcript": [{"speaker": "agent", "text": text}] if text else []}


def event(text, status, call_id="a"):
    return {"call_id": call_id, "call_status": status, "transcript": f"Agent: {text}" if text else ""}


def assert_read_analyze_and_import_agree(store, records):
    """Returns the number of calls."""
    uploads = [Upload(f"{number}.json", json.dumps(record).encode()) for number, record in enumerate(records)]
    cards = list(auditors.analyze(uploads, jobs=1))
    assert [auditors.grade(each) for each in auditors.read(uploads)] == cards
    import_id = import_calls(store, uploads, jobs=1).import_id
    stored = store.cards(store.keys_of_import(import_id))
    assert [(card.call_id, card.turns) for card in stored] == [(card.call_id, card.turns) for card in cards]
    assert import_calls(store, uploads, jobs=1).already_there == len(records)
    return len(cards)


@pytest.fixture(params=[1, 400], ids=["in batches of one", "in one batch"])
def batched(request, monkeypatch):
    monkeypatch.setattr(reading, "CHUNKS_IN_A_BATCH", request.param)


@pytest.mark.parametrize(
    ("records", "calls"),
    [
        ([plain("Hello, is that Zoë?"), plain("hello is that zoe")], 1),
        ([plain(""), plain("Good morning.")], 1),
        ([plain("Ring 555-010-4477."), plain("Ring 555-999-1177.")], 2),
        ([event("Good morning.", "ongoing"), event("Good morning.", "ended"), event("Goodbye.", "ended")], 2),
    ],
)
def test_read_analyze_and_import_count_alike(store, batched, records, calls):
    assert assert_read_analyze_and_import_agree(store, records) == calls


def test_they_agree_on_any_run_of_events(store, batched):
    chance = random.Random(3)
    texts = ["", "Hi.", "HI!", "Hi there.", "Ring 555-010-4477.", "Ring 555-999-1177."]
    for run in range(15):
        statuses = chance.choices(["ongoing", "ended"], k=8)
        records = [
            event(chance.choice(texts[: 6 if status == "ended" else 2]), status, f"{run}{chance.choice('ab')}")
            for status in statuses
        ]
        assert_read_analyze_and_import_agree(store, records)


@pytest.mark.parametrize("export_first", [False, True])
def test_an_export_is_the_call_that_it_was_made_from(store, sqlite_store, export_first):
    calls = [
        said("Ring five five five, oh one oh, four four seven seven, or ada@example.org."),
        call("b", [("agent", "If you have a moment,"), ("callee", "Mm-hm."), ("agent", "spell your surname.")]),
    ]
    save_apart(sqlite_store, calls)
    auditors.export_calls(sqlite_store, "jsonl", file := io.BytesIO(), jobs=1)
    exported = list(auditors.read(Upload("export.jsonl", file.getvalue())))
    arrivals = [*exported, *calls] if export_first else [*calls, *exported]
    assert [store.save(each).status for each in arrivals] == ["added"] * 2 + ["already_there"] * 2
    assert (
        store.save(said("Ring five five five, oh one oh, four four three three, or ada@example.org.")).status == "added"
    )
