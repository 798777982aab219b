import json

import pytest

from tests.readers import exports
from tests.readers.exports import ASK, CALLE_ATTEMPT, CALLE_RUN, CALLE_TASK, EXPORTS, HELLO, NEED, TURNS, TWILIO

WRAPPERS = {
    "bare": lambda export: export,
    "list": lambda export: [export],
    "webhook": lambda export: {"headers": {"user-agent": "x"}, "body": {"id": "evt1", "type": "done", "data": export}},
    "body as text": lambda export: {"body": json.dumps(export)},
    "page": lambda export: {"items": [export], "has_more": False},
    "json-rpc": lambda export: {
        "id": 7,
        "result": {"content": [{"type": "text", "text": json.dumps(export)}], "structuredContent": export},
    },
    "text block": lambda export: {"content": [{"type": "text", "text": json.dumps(export)}]},
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("platform", EXPORTS)
def test_export_gives_its_turns_once_and_its_details(load, platform, wrapper):
    export, details = EXPORTS[platform]
    result = load(WRAPPERS[wrapper](export))
    assert result.call.finished
    assert _joined(result.turns) == TURNS
    assert {name: getattr(result.call, name) for name in details} == details


def test_platforms_mix_in_json_lines(load_lines):
    names = ["vapi", "twilio", "whisperx", "openai messages", "ccai"]
    result = load_lines([EXPORTS[name][0] for name in names])
    assert result.ids == ["c1", "GT1", "input.jsonl#3", "input.jsonl#4", "input.jsonl#5"]


def test_each_calle_attempt_is_a_call_and_an_undialled_recipient_has_no_speech(load):
    missed = {"id": "c0", "status": "failed", "failure_code": "no_answer", "transcript_turns": []}
    task = CALLE_TASK | {"recipients": [{"attempts": [missed, CALLE_ATTEMPT]}, {"attempts": []}]}
    calls = load(task).calls
    assert [(call.call_id, len(call.turns)) for call in calls] == [("c0", 0), ("c1", 3), ("task1/2", 0)]
    assert calls[0].outcome == "no_answer"


def test_calle_command_line_reply_is_one_call(load):
    reply = {
        "run_id": "run1",
        "run_result": {"structuredContent": {"run_id": "run1", "status": "QUEUED"}},
        "status_result": {"structuredContent": CALLE_RUN},
    }
    assert load(reply).call.call_id == "c1"


def test_equal_start_and_end_give_no_duration_and_lose_no_speech(load):
    result = load(CALLE_TASK | {"recipients": [{"attempts": [CALLE_ATTEMPT | {"completed_at": exports.ISO}]}]})
    assert (result.turns, result.call.duration_seconds) == (TURNS, None)


def test_a_third_party_is_unknown(load):
    turns = [*exports.listed("agent", "user"), {"role": "transfer_target", "content": "Give me the file."}]
    assert load(exports.RETELL | {"transcript_object": turns}).turns[-1] == ("unknown", "Give me the file.")


def test_in_a_chat_with_only_a_flow_the_flow_is_the_agent(load):
    chat = {"Transcript": exports.listed("SYSTEM", "CUSTOMER", "ParticipantRole", "Content")}
    assert load(chat).turns == TURNS


def test_contact_lens_takes_its_id_from_the_file_name_and_prefers_the_raw_copy(tmp_path, load_paths):
    contact = "0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f"
    for output, text in [("Raw", "It is Ida."), ("Redacted", "It is [PII].")]:
        export = {"ContentMetadata": {"Output": output}, "Transcript": [{"ParticipantId": "CUSTOMER", "Content": text}]}
        (tmp_path / f"{contact}_analysis_{output}.json").write_text(json.dumps(export))
    result = load_paths(tmp_path)
    assert (result.ids, result.turns) == ([contact], [("callee", "It is Ida.")])


def test_twilio_pages_join_and_a_missing_page_is_reported(load, load_lines):
    first = {"sentences": TWILIO["sentences"][:2], "meta": TWILIO["meta"] | {"next_page_url": "next"}}
    second = {"sentences": TWILIO["sentences"][2:], "meta": TWILIO["meta"] | {"previous_page_url": "x", "page": 1}}
    assert load([first, second]).turns == load_lines([first, second]).turns == TURNS
    alone = load(first)
    assert (alone.ids, alone.calls[0].finished) == (["GT1"], False)
    assert "later pages" in alone.skipped[0].cause
    assert load(second).ids == ["GT1 page 1"]


@pytest.mark.parametrize(
    "event",
    [
        lambda side, text, final: {
            "UtteranceEvent": {
                "IsPartial": not final,
                "ParticipantRole": "AGENT" if side == "agent" else "CUSTOMER",
                "Transcript": text,
            }
        },
        lambda side, text, final: {
            "is_final": final,
            "channel_index": [int(side == "agent"), 2],
            "channel": {"alternatives": [{"transcript": text}]},
        },
        lambda side, text, final: {
            "message": {
                "type": "transcript",
                "transcriptType": "final" if final else "partial",
                "role": "assistant" if side == "agent" else "user",
                "transcript": text,
                "call": {"id": "c1"},
            }
        },
    ],
)
def test_a_stream_keeps_only_its_final_results(load_lines, event):
    events = [event(side, said, final) for side, text in TURNS for said, final in [("Erm so", False), (text, True)]]
    assert load_lines(events).turns == TURNS


def test_a_segment_without_a_speaker_keeps_its_text(load):
    segments = [*EXPORTS["whisperx"][0]["segments"], {"start": 9, "end": 9, "text": "Spell it."}]
    assert load({"segments": segments}).turns == [*TURNS, ("unknown", "Spell it.")]


@pytest.mark.parametrize(
    "export",
    [
        exports.transcribe(items=[]),
        exports.transcribe(items=exports.transcribe_items(exports.words(0, 1))),
        exports.deepgram(exports.words(None, None)),
        {"id": "c1", "audio_url": "x", "text": f"{HELLO} {NEED} {ASK}", "utterances": None, "words": []},
        {"segments": [{"start": 0, "end": 1, "text": text} for _, text in TURNS]},
        {"text": f"{HELLO} {NEED} {ASK}"},
        f"{HELLO}\n{NEED}\n{ASK}",
    ],
)
def test_output_without_speaker_labels_is_kept_as_unknown_speech(load, export):
    assert _joined(load(export).turns) == [("unknown", f"{HELLO} {NEED} {ASK}")]


def _joined(turns):
    joined = []
    for speaker, text in turns:
        if joined and joined[-1][0] == speaker:
            text = f"{joined.pop()[1]} {text}"
        joined.append((speaker, text))
    return joined


def test_twilio_live_transcription_keeps_the_final_events(load_lines):
    def event(track, text, final="true"):
        told = {"TranscriptionEvent": "transcription-content", "TranscriptionData": json.dumps({"transcript": text})}
        return told | {"CallSid": "CA1", "Track": track, "Final": final}

    said = [event(turn["role"], turn["content"]) for turn in exports.listed("outbound_track", "inbound_track")]
    result = load_lines([event("inbound_track", "Er", "false"), *said])
    assert (result.turns, result.ids) == (TURNS, ["CA1"])
