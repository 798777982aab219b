import msgspec
import pytest

from auditors.call import Turn
from auditors.grader import Grader
from auditors.readers import limits
from tests.readers.exports import (
    CALLE_ATTEMPT,
    CALLE_TASK,
    EXPORTS,
    HELLO,
    RETELL,
    VAPI,
    VAPI_ARTIFACT,
    listed,
    written,
)

LINK, THEIRS, OURS = "https://audio.example/c1.wav", "+15550104477", "+15550100000"
TURNS = listed("agent", "user")
PLUMBING = {
    "cost": 0.12,
    "totalTokens": 900,
    "api_key": "abc",
    "Authorization": "Bearer abc",
    "webhook": "hook",
    "notify": "https://hooks.example/1",
    "crm": "sk_live_4eC39HqLyjWDarjtT1zdp7dc",
    "system__time": "noon",
    "nested": {"a": 1},
    "listed": [1],
    "empty": "",
    "essay": "word " * 30,
}
OWN = {"team": "North", "csat": 4, "vip": True}
KEPT = {"team": "North", "csat": "4", "vip": "true"}


@pytest.mark.parametrize("way", [{}, {"unknown": None}], ids=["fast", "long"])
def test_the_plain_input_keeps_details_names_and_offsets_and_so_does_its_card(load, way):
    turn = {"speaker": "agent", "text": HELLO, "name": "Agent 7", "at_seconds": 1.5}
    call = load(way | {"transcript": [turn], "fields": OWN | {"cost": 2.0, "gap": None}, "recording_url": LINK}).call
    assert (call.turns, call.recording_url) == ((Turn("agent", HELLO, "Agent 7", 1.5),), LINK)
    assert call.fields == KEPT | {"cost": "2"}
    card = Grader().grade(call)
    assert load(msgspec.to_builtins(card)).call == card.as_call()


@pytest.mark.parametrize(
    "export",
    [
        lambda own: own | {"call_id": "c1", "turns": TURNS},
        lambda own: {"metadata": own, "transcript": written("Agent", "User")},
        lambda own: VAPI | {"assistantOverrides": {"variableValues": own}, "cost": 1},
        lambda own: RETELL | {"retell_llm_dynamic_variables": own | {"campaign": "recall"}},
        lambda own: CALLE_TASK | {"metadata": own},
        lambda own: EXPORTS["elevenlabs"][0] | {"conversation_initiation_client_data": {"dynamic_variables": own}},
        lambda own: EXPORTS["bland"][0] | {"variables": own | {"from": OURS, "now": "noon"}},
        lambda own: {"results": [VAPI | {"metadata": own}], "metadata": {"itemsPerPage": 1, "totalItems": 1}},
    ],
)
def test_short_details_are_kept_and_plumbing_is_not(load, export):
    assert load(export(OWN | PLUMBING)).call.fields == KEPT


def test_a_log_and_a_header_give_the_calls_details_and_not_a_turns(load):
    assert load([turn | {"team": "North", "mood": "calm"} for turn in TURNS]).call.fields == {"team": "North"}
    text = f"Team: North\nCustomer: Dana Roe\nRecording: {LINK}\n-----\n{written('Agent', 'Customer')}"
    assert (load(text).call.fields, load(text).call.recording_url) == ({"Team": "North"}, LINK)


def test_details_stop_at_their_limit(load):
    fields = load({"turns": TURNS} | {f"tag {number}": "x" for number in range(99)}).call.fields
    assert list(fields) == [f"tag {number}" for number in range(limits.CALL_FIELDS)]


@pytest.mark.parametrize(
    "export",
    [
        VAPI
        | {"customer": {"number": THEIRS}, "artifact": VAPI_ARTIFACT | {"recording": {"mono": {"combinedUrl": LINK}}}},
        RETELL | {"direction": "outbound", "from_number": OURS, "to_number": THEIRS, "recording_url": LINK},
        RETELL | {"direction": "inbound", "from_number": THEIRS, "to_number": OURS, "recording_url": LINK},
        EXPORTS["bland"][0] | {"from": OURS, "to": THEIRS, "recording_url": LINK},
        EXPORTS["bland"][0] | {"inbound": True, "from": THEIRS, "to": OURS, "recording_url": LINK},
        CALLE_ATTEMPT | {"phone": THEIRS, "recording_url": LINK},
        {"phone": THEIRS, "recording": {"url": LINK}, "turns": TURNS},
    ],
)
def test_the_recording_and_the_callees_number(load, export):
    call = load(export).call
    assert (call.recording_url, call.fields["phone"], OURS in call.fields.values()) == (LINK, THEIRS, False)


@pytest.mark.parametrize("link", ["javascript:alert(1)", "C:\\calls\\a.wav", "yes", "", 7])
def test_what_is_no_address_is_no_link(load, link):
    assert load({"recording_url": link, "transcript": []}).call.recording_url is None


def test_a_campaign_wins_over_its_batch_and_a_report_gives_its_length(load):
    batch = {"batch_call_id": "b1", "campaign": {"campaign_id": "recall"}}
    assert load(EXPORTS["elevenlabs"][0] | {"metadata": {"batch_call": batch}}).call.campaign == "recall"
    assert load(EXPORTS["livekit report"][0] | {"duration_ms": 90_000}).call.duration_seconds == 90
