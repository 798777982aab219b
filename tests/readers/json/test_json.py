import json

import msgspec
import pytest

from auditors.grader import Grader
from tests.readers.exports import ASK, HELLO, ISO, NEED, START, TURNS, listed, written

OWN_TURNS = listed("agent", "callee", "speaker", "text")


@pytest.mark.parametrize("extra", [{}, {"notes": "read the long way"}])
def test_turns_in_our_own_format_pass_one_for_one(load_lines, extra):
    turns = [("agent", "Tell me your name."), ("agent", "Tell me your name."), ("callee", ""), ("unknown", "[Pause]")]
    call = {"call_id": "call-2026-08-20", "campaign": "spring", "started_at": ISO, "agent": "Ida", "version": "v2"}
    transcripts = [[{"speaker": speaker, "text": text} for speaker, text in turns], [], OWN_TURNS[:1]]
    records = [call | extra | {"transcript": each} for each in transcripts]
    records[1]["call_id"] = "silent"  # else it would give way to the call with its id
    full, empty, single = load_lines(records).calls
    assert [(turn.speaker, turn.text) for turn in full.turns] == turns
    assert (full.call_id, full.campaign, full.started_at) == ("call-2026-08-20", "spring", START)
    assert (full.agent, full.version, full.sides) == ("Ida", "v2", "stated")
    assert (empty.turns, empty.finished, len(single.turns)) == ((), True, 1)


@pytest.mark.parametrize("extra", [{}, {"notes": "read the long way"}])
@pytest.mark.parametrize("blank", ["N/A", "null", "nan"])
def test_a_word_for_nothing_is_no_detail_and_no_id_that_calls_share(load_lines, blank, extra):
    details = dict.fromkeys(("call_id", "campaign", "agent", "version", "outcome", "post_summary"), blank)
    result = load_lines([details | extra | {"transcript": turns} for turns in (OWN_TURNS, OWN_TURNS[:1])])
    assert result.ids == ["input.jsonl#1", "input.jsonl#2"]
    call = result.calls[0]
    assert {call.campaign, call.agent, call.version, call.outcome, call.post_summary} == {None}


@pytest.mark.parametrize("extra", [{}, {"notes": "read the long way"}])
@pytest.mark.parametrize(("given", "read"), [(-1, None), (1e300, None), (0, 0), (61.5, 61.5)])
def test_a_duration_that_no_call_can_have_is_left_out(load, given, read, extra):
    assert load({"duration_seconds": given, "transcript": OWN_TURNS} | extra).call.duration_seconds == read


@pytest.mark.parametrize(
    "value",
    [
        listed("assistant", "user"),
        {"Conversation": listed("Rep", "Prospect", "Who", "Said")},
        {"dialogue": listed("gpt", "human", "from", "value")},
        {"transcript": listed("agent", "customer", "source", "message")},
        {"anything": {"at all": listed("AE", "Dana", "speaker_name", "utterance")}},
        {"turns": listed(True, False, "is_agent", "text")},
        {"messages": listed({"type": "agent"}, {"type": "customer"}, "author", "body")},
        {"turns": [["agent", HELLO], ["customer", NEED], ["agent", ASK]]},
        {"turns": [{"bot": HELLO, "user": NEED}, {"bot": ASK}]},
        {"transcript": written("Agent", "Caller").splitlines()},
        {"transcript": written("Agent", "Caller"), "highlights": [{"speaker": "agent", "text": ASK}]},
        {"transcript": json.dumps(OWN_TURNS)},
        {"transcript": {"segments": OWN_TURNS}},
        {"type": "sales", "channel": "support", "user": "Dana", "transcript": written("Agent", "Dana")},
        {"text": written("Agent", "Customer")},
        {"participants": [{"id": 1, "role": "customer"}, {"id": 2, "role": "agent"}], "turns": listed(2, 1, "speaker")},
        {"agent": "Ida Lund", "turns": listed("Ida", "Dana", "speaker")},
    ],
)
def test_home_made_json(load, value):
    result = load(value)
    assert (result.turns, result.call.sides) == (TURNS, "stated")


def test_home_made_details(load):
    details = {"Call ID": 1001.0, "date": "2026-03-14", "time": "9:30 AM", "durationMinutes": 1.5, "result": "booked"}
    call = load({"metadata": details, "agent": {"name": "Ida"}, "turns": OWN_TURNS}).call
    assert (call.call_id, call.started_at, call.duration_seconds) == ("1001", START, 90)
    assert (call.agent, call.outcome) == ("Ida", "booked")


def test_calls_under_their_ids_or_in_a_campaign(load):
    assert load({"a": OWN_TURNS, "b": OWN_TURNS[:2]}).ids == ["a", "b"]
    calls = load({"id": "export1", "campaign": "spring", "calls": [{"transcript": OWN_TURNS}] * 2}).calls
    assert [(call.call_id, call.campaign) for call in calls] == [("input#1", "spring"), ("input#2", "spring")]


@pytest.mark.parametrize("key", ["session_id", "id"])
def test_turns_of_several_calls_are_gathered_by_id(load, load_lines, key):
    turns = [turn | {key: call} for turn in OWN_TURNS for call in "ab"]
    for result in (load(turns), load_lines(turns)):
        assert [(call.call_id, len(call.turns)) for call in result.calls] == [("a", 3), ("b", 3)]


def test_a_log_keeps_its_header_and_turns_without_a_speaker(load_lines):
    turns = listed("assistant", "user", each=lambda number: {"id": number, "timestamp": ISO})
    result = load_lines([{"event": "start", "call_id": "c1"}, *turns, {"content": "Ida."}, {"event": "end"}])
    assert (result.turns, result.ids, result.call.started_at) == ([*TURNS, ("unknown", "Ida.")], ["c1"], START)


def test_exported_cards_come_back_as_the_same_calls(load, load_lines):
    calls = [
        load(written("Speaker 1", "Speaker 2") + "\nSpeaker 2: It is 555-010-4477.", "spring/a.txt").call,
        load({"call_id": "c2", "started_at": ISO, "duration_seconds": 4, "post_summary": "No.", "transcript": []}).call,
    ]
    cards = [Grader().grade(call) for call in calls]
    assert load_lines(msgspec.to_builtins(cards)).calls == [card.as_call() for card in cards]


def test_a_bad_line_is_named_and_costs_no_other(load):
    good = json.dumps({"transcript": OWN_TURNS})
    lines = ['{"transcript": [{"text": "555-010-4477', good, "", '{"transcript": 7}', '{"a": 1}', "words", good]
    result = load("\n".join([*lines, good, good]), "calls.jsonl")
    assert len(result.calls) == 4
    assert [skipped.place for skipped in result.skipped] == ["line 1", "line 4", "line 5", "line 6"]
    assert not any("555" in str(skipped) for skipped in result.skipped)


def test_a_list_that_is_cut_short_keeps_its_whole_calls(load):
    result = load(json.dumps([{"call_id": name, "transcript": OWN_TURNS} for name in "abc"], indent=1)[:-40])
    assert result.ids == ["a", "b"]
    assert "not valid JSON" in result.skipped[0].cause


def test_what_python_writes_is_read(load):
    call = {"agent": float("nan"), "transcript": [{"speaker": "agent", "text": "Hi \ud800"}]}
    result = load(json.dumps(call))
    assert (result.turns, result.call.agent) == ([("agent", "Hi \ufffd")], None)


def test_objects_one_after_another(load):
    assert load("\n".join(json.dumps({"id": n, "turns": OWN_TURNS}, indent=2) for n in (1, 2))).ids == ["1", "2"]


@pytest.mark.parametrize("content", ["[]", "{}", '{"name": "x"}', "[1, 2]", "{not json", "", '{"transcript": [7]}'])
def test_json_without_calls_is_reported(load, content):
    result = load(content, "a.json")
    assert (result.calls, len(result.skipped)) == ([], 1)


@pytest.mark.parametrize("layout", ["```json\n{}\n```", "// exported today\n{}"])
def test_a_code_fence_or_a_comment_line_is_passed_over(load, layout):
    assert load(layout.format(json.dumps({"transcript": OWN_TURNS}, indent=1))).turns == TURNS


def test_speech_under_an_unknown_key_is_reported_and_not_taken_for_silence(load):
    result = load({"transcript": listed("agent", "callee", "speaker", "gesagt")})
    assert (result.calls, result.skipped[0].cause) == ([], "the transcript's turns have no speaker and text")


def test_a_record_that_only_resembles_a_platforms_loses_nothing(load):
    for record in ({"call_id": "c1", "agent_id": "a", "call_status": "done"}, {"id": "c1", "endedReason": "done"}):
        result = load(record | {"started_at": ISO, "transcript": {"turns": OWN_TURNS}})
        assert (result.turns, result.ids, result.call.started_at) == (TURNS, ["c1"], START)


@pytest.mark.parametrize(
    "shape",
    [
        {"transcript": [{turn["role"]: turn["content"]} for turn in listed("Ida", "Dana")]},
        {"transcript": dict(enumerate(OWN_TURNS))},
        {"speaker": [side for side, _ in TURNS], "text": [text for _, text in TURNS]},
        {"transcript": [{"speakerId": t["role"], "sentences": [{"text": t["content"]}]} for t in listed(71, 72)]},
        {"events": listed("agent_speech", "user_speech", "event", "text")},
        {"data": {"turns": OWN_TURNS}, "log": [{"type": "agent_joined", "message": "Joined the room."}]},
        {"summary": {"turns": 3}, "session": {"messages": OWN_TURNS}},
        {"role": "Dentist's desk", "transcript": written("Agent", "User")},
        {"heard": OWN_TURNS, "lowered": [turn | {"text": turn["text"].lower()} for turn in OWN_TURNS]},
        {"highlights": OWN_TURNS[1:2], "spoken": OWN_TURNS},
    ],
)
def test_more_home_made_shapes_give_one_call(load, shape):
    result = load({"call_id": "a"} | shape)
    assert (result.turns, result.ids) == (TURNS, ["a"])


def test_the_same_words_under_two_ids_are_two_calls(load):
    assert load({"call1": OWN_TURNS, "call2": OWN_TURNS}).ids == ["call1", "call2"]


def test_speech_under_a_loose_name_is_no_id(load):
    assert load({"call": "She asked us to ring 555 010 4477", "turns": OWN_TURNS}).ids == ["input#1"]


@pytest.mark.parametrize("first", [{"role": "system", "content": "Be kind."}, {"role": "assistant", "content": None}])
def test_a_log_that_opens_without_speech_has_no_extra_call(load, load_lines, first):
    log = [turn | {"call_id": name} for name in "ab" for turn in [first, *listed("assistant", "user")]]
    assert load(log).ids == load_lines(log).ids == ["a", "b"]


def test_a_turn_that_lacks_its_text_does_not_say_its_role(load):
    turns = [{"user": "assistant"}, *listed("assistant", "user", "user", "text")]
    assert load({"c_id": "a", "transcripts": turns}).turns == TURNS
