"""Calls that are told in events, in pages, or at great length."""

import pytest

from auditors.readers.chunks import CHUNK_BYTES
from tests.readers.exports import ASK, HELLO, NEED, RETELL, RETELL_STUB, TURNS, listed

HEARD, SAID = "conversation.item.input_audio_transcription.completed", "response.output_audio_transcript.done"


def event(kind, **rest):
    return {"type": kind, "event_id": "e"} | rest


def session(name, last=ASK):
    item = {"id": "i1", "role": "assistant", "content": [{"type": "output_audio", "transcript": HELLO}]}
    return [
        event("session.created", session={"id": name, "instructions": "Say sorry."}),
        event("response.output_audio_transcript.delta", item_id="i1", delta="Thank"),
        event(SAID, item_id="i1", transcript=HELLO),
        event("conversation.item.done", item=item),
        event("input_audio_buffer.committed", item_id="i2", previous_item_id="i1"),
        event("response.output_text.done", item_id="i3", text=last),
        event("rate_limits.updated"),
        event(HEARD, item_id="i2", transcript=NEED),
        event("response.done", response={"output": [item]}),
    ]


def test_realtime_items_count_once_and_keep_their_place(load, load_lines):
    assert load(session("s1")).turns == load_lines(session("s1")).turns == TURNS


def test_each_realtime_session_is_a_call(load, load_lines):
    events = session("s1") + session("s2", "Goodbye.")
    for result in (load(events), load_lines(events)):
        assert [(call.call_id, call.turns[2].text) for call in result.calls] == [("s1", ASK), ("s2", "Goodbye.")]
    assert load_lines([{"call_id": "c1", "event": each} for each in session("s1")]).ids == ["c1"]


def test_assemblyai_keeps_the_punctuated_turn_even_where_the_numbers_begin_again(load_lines):
    def told(order, who, text):
        readings = [(False, text[:5]), (True, text.lower()[:-1]), (True, text)]
        turn = {"type": "Turn", "turn_order": order, "speaker_label": who}
        return [turn | {"end_of_turn": ends, "transcript": said} for ends, said in readings]

    assert load_lines([*told(0, "A", HELLO), *told(1, "B", NEED), *told(0, "A", ASK)]).turns == TURNS


def test_deepgram_flux_keeps_the_ends_of_turns(load_lines):
    told = [("Update", "I need"), ("EagerEndOfTurn", "I need to"), ("EndOfTurn", NEED)]
    result = load_lines([{"type": "TurnInfo", "request_id": "c1", "event": e, "transcript": t} for e, t in told])
    assert (result.ids, result.turns) == (["c1"], [("unknown", NEED)])


def test_retell_updates_give_way_to_the_whole_call(load_lines):
    updates = [
        {"event": "transcript_updated", "call": RETELL_STUB | {"call_status": "ongoing"}}
        | {"transcript_with_tool_calls": listed("agent", "user")[:count]}
        for count in (1, 2)
    ]
    assert load_lines(updates).turns == TURNS[:2]
    assert load_lines([*updates, {"event": "call_ended", "call": RETELL}]).turns == TURNS


def test_contact_lens_pages_join_until_one_has_no_token(load, load_lines):
    def pages(contact):
        turns = listed("AGENT", "CUSTOMER", "ParticipantRole", "Content", lambda n: {"Id": f"{contact}{n}"})
        segments = [{"Transcript": turn} for turn in turns]
        segments[2]["Transcript"]["Content"] = f"Goodbye, {contact}."
        return [{"Segments": segments[:2], "NextToken": "t"}, {"Segments": segments[1:]}]

    for result in (load(pages("Ida") + pages("Tom")), load_lines(pages("Ida") + pages("Tom"))):
        assert [[turn.text for turn in call.turns] for call in result.calls] == [
            [HELLO, NEED, f"Goodbye, {contact}."] for contact in ("Ida", "Tom")
        ]
        assert result.skipped == []
    assert "later pages" in load(pages("Ida")[0]).skipped[0].cause


def test_turns_that_share_an_id_are_all_kept(load):
    assert (
        load({"Transcript": listed("AGENT", "CUSTOMER", "ParticipantRole", "Content", lambda n: {"Id": "x"})}).turns
        == TURNS
    )


@pytest.mark.parametrize("wrap", [lambda results: {"results": results}, list], ids=["wrapped", "bare"])
@pytest.mark.parametrize(
    "result",
    [
        lambda who, text: {"channelTag": who, "alternatives": [{"transcript": text}]},
        lambda who, text: {"type": "word", "alternatives": [{"content": text, "speaker": f"S{who}"}]},
    ],
)
def test_one_long_call_is_not_cut_into_many(load, wrap, result):
    padding = {"padding": "x" * (CHUNK_BYTES // 50)}
    results = [result(number % 2 + 1, f"Number {number}.") | padding for number in range(60)]
    assert len(load(wrap(results)).turns) == 60


@pytest.mark.parametrize(
    "mark",
    [
        {"private": True},
        {"is_internal": True},
        {"isPublic": False},
        {"type": "internal_note"},
        {"message_type": "whisper"},
        {"visibility": "agents"},
    ],
)
@pytest.mark.parametrize("keys", [("speaker", "text"), ("role", "content")])
def test_a_private_note_is_no_speech(load, mark, keys):
    note = dict(zip(keys, ("agent", "Check the diary."), strict=True)) | mark
    assert load({"transcript": [*listed("agent", "callee", *keys), note]}).turns == TURNS
