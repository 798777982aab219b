import pytest

from auditors.grader import Grader
from tests.readers import exports
from tests.readers.exports import ASK, HELLO, NEED, TURNS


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


@pytest.mark.parametrize("said", ["\x1b[32mI'm sorry.\x1b[0m", "I'm sorry.\0", "I&#39;m&nbsp;sorry."])
def test_codes_meant_for_a_screen_are_no_speech(load, said):
    assert load(messages(("assistant", said))).turns == [("agent", "I'm sorry.")]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ('<div class="a">I am <b>sorry</b>.<br/>See <a href="x">this</a>.</div>', "I am sorry. See this."),
        ("<p>One.</p><ul><li>Two &lt; 3.</li></ul>", "One. Two < 3."),
        ("If a <b and c> d, write to <ida@example.com>.",) * 2,
    ],
)
def test_a_chats_markup_is_no_speech(load, given, kept):
    assert load(messages(("assistant", given))).turns == [("agent", kept)]
    assert load({"transcript": [{"speaker": "agent", "text": given}]}).turns == [("agent", kept)]
