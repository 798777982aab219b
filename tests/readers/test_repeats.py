import json
from datetime import UTC, datetime

import pytest

from auditors.call import Call, Turn
from auditors.readers import Upload, batches, repeats
from auditors.readers.chunks import CHUNKS_IN_A_BATCH
from auditors.running.pipeline import grade_inputs
from tests.readers.exports import CALLE_RUN, CALLE_TASK, RETELL, RETELL_STUB, TURNS, VAPI

ONGOING = {"call_status": "ongoing", "transcript": "Agent: Thank you"}


def test_the_same_webhook_four_times_is_one_call(load_lines):
    assert load_lines([{"id": "evt1", "type": "call.completed", "data": CALLE_TASK}] * 4).turns == TURNS


def test_started_ended_and_analysed_are_one_call_with_every_detail(load_lines):
    events = [
        {"event": "call_started", "call": RETELL_STUB | ONGOING},
        {"event": "call_ended", "call": RETELL},
        {"event": "call_analyzed", "call": RETELL | {"call_analysis": {"call_summary": "Moved."}}},
    ]
    for order in (events, events[::-1]):
        result = load_lines(order)
        assert (result.turns, result.call.post_summary) == (TURNS, "Moved.")


@pytest.mark.parametrize(
    ("stub", "finished"),
    [
        ({"items": [RETELL_STUB], "has_more": False}, RETELL),
        (CALLE_TASK | {"recipients": [{"attempts": []}]}, CALLE_TASK),
        ({"run_id": "run1", "status": "IN_PROGRESS", "result": None}, CALLE_RUN),
        ({"message": {"type": "status-update", "status": "ringing", "call": {"id": "c1"}}}, VAPI),
        ({"conversations": [{"conversation_id": "c1", "agent_id": "a", "call_duration_secs": 9}]}, VAPI),
    ],
)
def test_a_stub_has_no_speech_and_gives_way_to_its_transcript(load, load_paths, stub, finished):
    assert (load(stub).call.turns, load(stub).call.finished) == ((), False)
    uploads = [Upload(f"{number}.json", json.dumps(value).encode()) for number, value in enumerate([stub, finished])]
    assert load_paths(uploads).turns == load_paths(uploads[::-1]).turns == TURNS


def _kept(*calls):
    return list(repeats.without_repeats(repeats.entry_for(call, number) for number, call in enumerate(calls)))


def _call(call_id, text, finished=True):
    return Call((Turn("agent", text),), call_id, started_at=datetime(2026, 3, 1, tzinfo=UTC), finished=finished)


def test_calls_that_share_only_an_id_or_only_words_are_two():
    assert _kept(_call("a", "Hi"), _call("a", "Bye"), _call("b", "Hi"), _call("a", "Hi").swapped()) == [0, 1, 2]


def test_the_fullest_unfinished_event_keeps_its_place():
    calls = [_call("a", "Hi", False), _call("b", "Hi"), _call("a", "Hi there", False), _call("a", "", False)]
    assert _kept(*calls) == [2, 1]


def test_a_stub_does_not_hold_back_a_long_input(monkeypatch):
    monkeypatch.setattr(repeats, "_BEHIND_A_STUB", 2)
    assert _kept(_call("a", "", False), *(_call(name, "Hi") for name in "bcd")) == [1, 2, 3, 0]


def test_a_silent_call_keeps_its_place_in_a_long_input(monkeypatch):
    monkeypatch.setattr(repeats, "_BEHIND_A_STUB", 2)
    calls = [_call("a", ""), *(_call(name, "Hi") for name in "bcd")]
    assert _kept(*calls) == [0, 1, 2, 3]
    assert _kept(*calls, _call("a", "Hi")) == [0, 1, 2, 3, 4]


def test_an_analysis_in_a_later_piece_is_kept_in_the_place_of_its_call(load_paths):
    analysed = RETELL | {"call_analysis": {"call_summary": "Moved."}}
    events = [RETELL, *(RETELL | {"call_id": f"other{number}"} for number in range(CHUNKS_IN_A_BATCH)), analysed]
    uploads = [Upload(f"{number}.json", json.dumps(event).encode()) for number, event in enumerate(events)]
    assert len(list(batches(uploads))) > 1
    for calls in (load_paths(uploads).calls, list(grade_inputs(uploads, lambda card: card, jobs=1))):
        assert (len(calls), calls[0].call_id, calls[0].post_summary) == (CHUNKS_IN_A_BATCH + 1, "c1", "Moved.")
