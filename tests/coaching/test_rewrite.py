import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.call import Call, Turn
from auditors.coaching.rewrite import rewrite
from auditors.grader import Grader, grader_for
from auditors.settings import Settings

REWRITES = {
    "Read me your postcode.": "Could you read me your postcode, please?",
    "READ ME YOUR POSTCODE!": "Could you read me your postcode, please?",
    "DM us the order number.": "Could you DM us the order number, please?",
    "Call back after 5 p.m.": "Could you call back after 5 p.m., please?",
    "Hello. Sign it. Pay it. Goodbye.": "Hello. Could you sign it, please? Could you pay it, please? Goodbye.",
    "Reboot it. Tell me the colour.": "Reboot it. Could you tell me the colour, please?",
    "Tell me the name they gave you.": "Could you tell me the name they gave you, please?",
    # What comes before the order
    "Okay, now spell your surname.": "Okay, now could you spell your surname, please?",
    "Priya, give me the reference.": "Priya, could you give me the reference, please?",
    "Go ahead and read me the code.": "Could you read me the code, please?",
    "Listen, send the form back.": "Could you send the form back, please?",
    "First sign the back.": "First, could you sign the back, please?",
    "Honey, spell the town.": "Could you spell the town, please?",
    "If it fails, send us a photo.": "If it fails, could you send us a photo, please?",
    "The line is down, so call back later.": "The line is down, so please call back later.",
    # What comes after it
    "Give me the reference, Priya.": "Could you please give me the reference, Priya?",
    "Give me your surname, dear.": "Could you give me your surname, please?",
    "Send the form back, okay.": "Could you send the form back, please?",
    "Sign the form and post it back.": "Could you please sign the form and post it back?",
    "Ring us if the van is late.": "Please ring us if the van is late.",
    "Send us a photo and I'll order the part.": "Please send us a photo and I'll order the part.",
    "Text us the code and our team will ring.": "Please text us the code and our team will ring.",
    "Pay today or the line will be cut.": "Please pay today or the line will be cut.",
    "Fill in the form at https://example.com/claim": "Please fill in the form at https://example.com/claim",
    # Demands and prohibitions
    "You must give me the reference.": "Could you give me the reference, please?",
    "So I'm going to need you to spell the street.": "So could you spell the street, please?",
    "Before we go on, you have to confirm your address.": "Before we go on, could you confirm your address, please?",
    "Don't send us the original.": "Please don't send us the original.",
    "Okay, do not ring us.": "Okay, please do not ring us.",
    # Recognised speech
    "okay um give me the uh booking number": "Okay, could you give me the booking number, please?",
    "dont email us": "Please don't email us.",
    "tell me the name and ill check": "Please tell me the name and I'll check.",
}


def audit(text):
    return grader_for().grade(Call((Turn("agent", text),))).politeness


@pytest.mark.parametrize(("bald", "better"), REWRITES.items())
def test_an_order_becomes_a_request_that_the_auditor_passes(bald, better):
    assert rewrite(bald) == better
    assert audit(better).verdict == "COURTEOUS"


@pytest.mark.parametrize(
    "sentence",
    [
        "Stop wasting my time.",
        "Give me the",
        "Give me your name and stop arguing.",
        "Give me your damn postcode.",
        "Give me a rough, I mean, for the whole year.",
        "Read me the, the number on the, the back.",
        "Send us the receipt 1/2 2/2 refunds take a week.",
        "Send us your full >> >> postal address.",
        "Give me your name I will look it up.",
        "Tell me the day do you need parking.",
        "tell me the time is there anything else",
        "Give me the postcode, we had a fault there last week, the fitter went out, nobody was in, so it got closed "
        "and that's where we are.",
        "okay give me your name what is the day",
        "give me the code " + "and then the other one " * 9,
        "that is booked give me your surname",
        "For the last time, give me the code.",
        "Press the hash key.",
        "Unplug it and tell me what you see.",
        "Give me the address and call an ambulance.",
    ],
)
def test_no_rewrite_is_offered_where_none_is_safe(sentence):
    assert audit(sentence).counts.bald == 1
    assert rewrite(sentence) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "",
        "The van is on its way.",
        "Could you spell that?",
        "Start chest compressions now.",
        "For balances, press 1.",
        "Zip code.",
        "Provide it to you by noon.",
        "Confirm the change by tapping Save.",
        "Check in desks are on the left.",
    ],
)
def test_only_bald_sentences_are_rewritten(sentence):
    assert rewrite(sentence) is None


def test_a_teams_own_order_is_rewritten():
    grader = Grader(Settings(add={"request.order": ["descale"]}))
    assert rewrite("Descale the kettle.", grader) == "Could you descale the kettle, please?"


def test_a_rewrite_must_pass_under_the_users_own_settings():
    strict = Grader(Settings(silence={"strategy.please": ["please"]}))
    assert rewrite("Don't send us the cable.", strict) is None


@given(st.lists(st.sampled_from(" ".join(REWRITES).split()), min_size=1, max_size=12).map(" ".join))
def test_any_rewrite_passes_the_auditor(sentence):
    better = rewrite("Give me " + sentence)
    assert better is None or audit(better).verdict == "COURTEOUS"


@pytest.mark.slow
@given(st.text(max_size=40), st.text(max_size=40))
def test_any_text_around_an_order_is_survived(before, after):
    better = rewrite(f"{before}, send us {after}")
    assert better is None or "please" in better.lower()
