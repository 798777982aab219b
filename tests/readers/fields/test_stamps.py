from itertools import permutations

import pytest

from tests.readers.exports import ASK, EPOCH, HELLO, ISO, NEED, START, TURNS, listed


def offsets(result):
    return [turn.at_seconds for turn in result.call.turns]


@pytest.mark.parametrize(
    "stamp",
    [
        lambda at: {"at_seconds": at},
        lambda at: {"start": at + 0.0},
        lambda at: {"start": at * 1000},
        lambda at: {"start_ms": at * 1000},
        lambda at: {"offsetMilliseconds": str(at * 1000)},
        lambda at: {"time": f"0:{at:02}"},
        lambda at: {"time": f"2:05:{at:02} PM"},
        lambda at: {"timestamp": f"14:05:{at:02}"},
        lambda at: {"timestamp": f"2026-03-14T09:30:{at:02}Z"},
        lambda at: {"created_at": (EPOCH + at) * 1000},
        lambda at: {"time": (EPOCH + at + 1) * 1000, "secondsFromStart": at},
        lambda at: {"words": [{"word": "x", "start": at + 0.0}]},
    ],
)
def test_turns_in_any_order_are_put_in_that_of_their_times(load, stamp):
    for turns in permutations(listed("agent", "callee", "speaker", "text", lambda number: stamp(number * 4))):
        result = load({"transcript": turns})
        assert (result.turns, offsets(result)) == (TURNS, [0, 4, 8])


def test_dated_turns_count_from_the_start_or_else_date_the_call(load):
    turns = listed("agent", "user", each=lambda number: {"timestamp": EPOCH + 2 + number})[::-1]
    assert offsets(load({"started_at": ISO, "turns": turns})) == [2, 3, 4]
    assert load(turns).call.started_at.timestamp() == EPOCH + 2


@pytest.mark.parametrize(
    "stamps",
    [
        ["23:59:50", "23:59:58", "00:00:03"],
        ["12:58", "12:59", "1:00"],
        ["11:59 AM", "12:00 PM", "1:00 PM"],
        ["0:02", "0:09", "0:15", "0:01", "0:08", "0:14"],
    ],
)
def test_a_clock_that_starts_anew_reorders_nothing(load, stamps):
    said = [(("Agent", "User")[number % 2], f"Line {number}.") for number in range(len(stamps))]
    result = load("\n".join(f"[{stamp}] {who}: {text}" for stamp, (who, text) in zip(stamps, said, strict=True)))
    assert [text for _, text in result.turns] == [text for _, text in said]


@pytest.mark.parametrize("stamp", [lambda number: ISO, lambda number: f"10:0{number}", lambda number: "soon"])
def test_no_offset_is_made_up(load, stamp):
    assert offsets(load(listed("agent", "user", each=lambda number: {"time": stamp(number)}))) == [None] * 3


def test_a_turn_without_a_time_stays_behind_the_one_above(load):
    said = [("agent", ASK, 8), ("agent", HELLO, 0), ("user", NEED, None)]
    assert load([{"role": who, "text": text, "start": at} for who, text, at in said[1:] + said[:1]]).turns == TURNS
    assert load([{"role": who, "text": text, "start": at} for who, text, at in said]).turns == TURNS


@pytest.mark.parametrize(
    "call",
    [
        {"object": "call", "id": "c1", "created_at": ISO, "completed_at": "2026-03-14T09:40:00Z"},
        {"object": "call_task", "id": "c1", "created_at": ISO, "recipients": [{"attempts": []}]},
        {"orgId": "o", "assistantId": "a", "createdAt": ISO},
        {"c_id": "c1", "call_length": None, "created_at": ISO},
        {"Created At": ISO, "ended_at": "2026-03-14T09:40:00Z", "transcript": listed("agent", "user")},
    ],
)
def test_creation_stands_in_for_a_missing_start_but_gives_no_duration(load, call):
    read = load(call).call
    assert (read.started_at, [stamp.kind for stamp in read.stamps], read.duration_seconds) == (
        START,
        ["creation"],
        None,
    )
