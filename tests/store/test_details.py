import io
import json

import auditors
from auditors import Call, Settings, Turn

HANDOVER = Call(
    (
        Turn("agent", "This is the assistant.", "Ava bot", 0.5),
        Turn("agent", "One moment.", None, 2.0),
        Turn("agent", "Hello, I am taking over.", "Karen", 9.0),
        Turn("callee", "Thank you.", "+1 415 555 0134", 12.0),
    ),
    call_id="handover",
    fields={"team": "North", "DOB": "1 May 1980", "Phone": "4155550134", "note": "mail a@b.org", "Customer name": "Jo"},
    recording_url="https://audio.example/handover.wav",
)


def test_a_turn_keeps_its_speaker_and_its_time():
    turns = auditors.grade(HANDOVER).turns
    assert [(turn.name, turn.at_seconds) for turn in turns] == [("Ava bot", 0.5), ("Karen", 9), ("#" * 13 + "34", 12)]


def test_details_are_masked_by_their_header_and_their_words():
    assert auditors.grade(HANDOVER).fields == {
        "team": "North", "DOB": "#" * 10, "Phone": "########34", "note": "mail #######", "Customer name": "Jo",
    }  # fmt: skip


def test_the_callees_name_is_hidden_in_details_and_labels_on_request():
    card = auditors.grade(HANDOVER, Settings(mask_callee_name=True))
    assert (card.fields["Customer name"], card.turns[1].name, card.turns[2].name) == ("##", "Karen", "#" * 15)


def test_a_link_that_holds_a_phone_number_is_dropped():
    call = Call(HANDOVER.turns, recording_url="https://audio.example/+14155550134.wav")
    assert auditors.grade(call).recording_url is None


def test_the_store_keeps_it_all_and_exports_the_link_only_on_request(store):
    key = store.save(HANDOVER).key
    assert store.card(key) == auditors.grade(HANDOVER)
    for asked, link in ((False, None), (True, HANDOVER.recording_url)):
        auditors.export_calls(store, "jsonl", file := io.BytesIO(), recording_links=asked)
        assert json.loads(file.getvalue())["recording_url"] == link
        auditors.export_calls(store, "csv", file := io.BytesIO(), recording_links=asked)
        assert (b"audio.example" in file.getvalue()) == asked
