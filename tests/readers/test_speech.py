import sys

import pytest

from auditors.grader import Grader
from auditors.readers import Upload, preview_table
from auditors.readers.fields.values import plain_key
from tests.readers import exports
from tests.readers.exports import ASK, HELLO, NEED, TURNS, written


def messages(*turns):
    return [{"role": role, "content": text, "interrupted": bool(cut)} for role, text, *cut in turns]


@pytest.mark.parametrize(
    "turns",
    [
        [("assistant", "Could you give", True), ("user", "Sorry, one second."), ("assistant", ASK)],
        [("assistant", ASK, True), ("user", "Sorry, one second."), ("assistant", ASK)],
        [("assistant", ASK), ("user", "Hello, are you there?"), ("assistant", ASK, True), ("assistant", ASK, True)],
        [("assistant", "Could you give me"), ("user", "One second."), ("assistant", ASK)],
        [("assistant", "Could you give me..."), ("assistant", ASK)],
        [("assistant", ASK), ("assistant", ASK)],
        [("assistant", "Hi,"), ("assistant", "it is Ida."), ("user", "Yes."), ("assistant", f"Hi, it is Ida. {ASK}")],
    ],
)
def test_a_reply_repeated_after_an_interruption_counts_once(load, turns):
    speech = " ".join(text for speaker, text in load(messages(*turns)).turns if speaker == "agent")
    assert speech.endswith(ASK)
    assert speech.count("Could you") == 1
    assert speech.count("Hi,") <= 1


@pytest.mark.parametrize(
    "turns",
    [
        [("assistant", ASK), ("user", "Yes."), ("assistant", ASK)],
        [("assistant", "Give me your name."), ("user", "Sorry?"), ("assistant", "Give me your name.")],
        [("user", "four one two"), ("user", "four one two"), ("user", "No."), ("user", "No.")],
    ],
)
def test_what_was_really_said_twice_stays(load, turns):
    assert [text for _, text in load(messages(*turns)).turns] == [text for _, text in turns]


def test_a_tool_reply_is_no_apology(load):
    log = [
        {"role": "user", "content": "This is unacceptable, you charged me twice!"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "t"}]},
        {"role": "tool", "content": "Sorry, that was our mistake. We will refund it."},
        {"role": "assistant", "content": ASK},
    ]
    card = Grader().grade(load(log).call)
    assert (len(card.turns), card.apology.apology_detected) == (2, False)


@pytest.mark.parametrize(
    "export",
    [
        exports.deepgram(exports.words(0, 0), exports.words(0, 0)),
        {"Transcript": [{"ParticipantRole": r, "Content": t} for _, t in TURNS for r in ("AGENT", "CUSTOMER")]},
    ],
)
def test_both_channels_of_a_mono_recording_give_one_copy_by_nobody(load, export):
    turns = load(export).turns
    assert {speaker for speaker, _ in turns} == {"unknown"}
    assert " ".join(text for _, text in turns) == f"{HELLO} {NEED} {ASK}"


def test_words_that_leak_into_the_other_channel_are_not_the_agents(load):
    heard = [("agent", HELLO, 0), ("customer", NEED, 5), ("agent", NEED, 5.1), ("agent", ASK, 9)]
    turns = load([{"role": role, "text": text, "start": start} for role, text, start in heard]).turns
    assert turns == [("agent", HELLO), ("unknown", NEED), ("agent", ASK)]


def test_a_number_over_fragments_and_in_a_word_list_is_masked(load):
    fragments = [{"role": "user", "content": part, "words": [{"word": part}]} for part in ("555", "010", "4477")]
    export = exports.RETELL | {"transcript_object": [{"role": "agent", "content": ASK}, *fragments]}
    assert Grader().grade(load(export).call).turns[1].text == "##########77"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("[warmly] Hello. [long pause] Go on. (laughs)", "Hello. Go on."),
        ('Wait <break time="1s"/> here.', "Wait here."),
        ("[PERSON_NAME] here, from [Company] (the billing team).",) * 2,
        ("[redacted] is my name.",) * 2,
    ],
)
def test_notes_and_tags_go_and_redactions_stay(load, given, kept):
    assert load(f"Agent: {given}").turns == [("agent", kept)]


@pytest.mark.parametrize(
    ("agent", "callee", "sides"),
    [
        ("Rep", "Prospect", "stated"),
        ("AE", "Dana", "stated"),
        ("Customer Service", "Customer", "stated"),
        ("Clinic AI", "Patient Bot", "stated"),
        ("Ida (Support)", "Caller", "stated"),
        ("Caller", "Customer", "guessed"),
        ("Ida", "Dana", "guessed"),
        ("Speaker 2", "Speaker 1", "guessed"),
        ("Agent", "Bot", "guessed"),
        ("AI Assistant", "Receptionist", "guessed"),
    ],
)
def test_who_is_the_agent(load, agent, callee, sides):
    result = load(f"{callee}: Hello?\n" + written(agent, callee))
    assert (result.turns[1:], result.call.sides) == (TURNS, sides)


def test_nothing_to_go_by_leaves_both_unknown_until_the_user_says(load):
    text = "Speaker 1: The rain fell.\nSpeaker 2: The wind rose."
    assert [speaker for speaker, _ in load(text).turns] == ["unknown", "unknown"]
    chosen = load(text, agent_label="speaker 2")
    assert ([speaker for speaker, _ in chosen.turns], chosen.call.sides) == (["callee", "agent"], "chosen")


def test_stated_roles_win_and_a_suspected_inversion_is_only_marked(load):
    inverted = written("user", "assistant")
    assert (load(inverted).turns[0], load(inverted).call.sides) == (("callee", HELLO), "doubted")
    for options in ({"swap_sides": True}, {"agent_label": "user"}):
        result = load(inverted, **options)
        assert (result.turns, result.call.sides) == (TURNS, "chosen")


def test_a_complaint_tells_the_callee_from_a_curt_agent(load):
    text = "A: Your driver left our parcel in the rain. Useless.\nB: Which street?\nA: Elm Row.\nB: One moment."
    assert [side for side, _ in load(text).turns] == ["callee", "agent", "callee", "agent"]


@pytest.mark.parametrize(
    "text", ["Agent: Ring\nZq 555 010 4477: my desk\nUser: Yes", "role,text\nuser,Zq 555 010 4477"]
)
def test_no_cache_keeps_speech_after_a_read(load, text):
    assert load(text).call.turns
    preview_table(Upload("a.csv", text.encode()))
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("auditors.readers")]
    caches = [each for module in modules for each in vars(module).values() if type(each) is type(plain_key)]
    ours = [cache for cache in caches if cache.__module__.startswith("auditors.readers")]
    assert plain_key in ours
    assert [cache for cache in ours if cache.cache_info().currsize] == []


@pytest.mark.parametrize("said", ["\x1b[32mI'm sorry.\x1b[0m", "I'm sorry.\0", "I&#39;m&nbsp;sorry."])
def test_codes_meant_for_a_screen_are_no_speech(load, said):
    assert load(messages(("assistant", said))).turns == [("agent", "I'm sorry.")]
