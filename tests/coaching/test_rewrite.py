import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.call import Call, Turn
from auditors.coaching.orders import soften
from auditors.coaching.rewrite import rewrite
from auditors.grader import Grader, grader_for
from auditors.settings import Settings

REWRITES = {
    "Read me your postcode.": "Could you read me your postcode, please?",
    "READ ME YOUR POSTCODE!": "Could you read me your postcode, please?",
    "DM us the order number.": "Could you DM us the order number, please?",
    "Call back after 5 p.m.": "Could you call back after 5 p.m., please?",
    'Say "yes."': 'Could you say "yes", please?',
    "Hello. Sign it. Post it. Goodbye.": "Hello. Could you sign it, please? Could you post it, please? Goodbye.",
    # Lead-ins and names
    "Okay, now spell your surname.": "Okay, now could you spell your surname, please?",
    "Priya, give me the reference.": "Priya, could you give me the reference, please?",
    "Give me the reference, Priya.": "Could you please give me the reference, Priya?",
    "Go ahead and unplug it.": "Could you unplug it, please?",
    "Listen, send the form back.": "Could you send the form back, please?",
    "Actually give me the other one.": "Actually, could you give me the other one, please?",
    "First turn the tap off.": "First, could you turn the tap off, please?",
    "Give me your surname, dear.": "Could you give me your surname, please?",
    "Honey, press the red button.": "Could you press the red button, please?",
    "Send it back, okay.": "Could you send it back, please?",
    "We did all that, try a new cable.": "We did all that. Could you try a new cable, please?",
    "Our office shuts at five, ring before then.": "Our office shuts at five. Could you please ring before then?",
    "The line is down, call back later.": "The line is down. Could you call back later, please?",
    "Tell me the name they gave you.": "Could you tell me the name they gave you, please?",
    # Conditions
    "If it fails, restart it.": "If it fails, could you restart it, please?",
    "If it freezes again restart the tablet.": "If it freezes again, could you restart the tablet, please?",
    "Ring the depot if the van is late.": "Could you please ring the depot if the van is late?",
    "After that press the star key.": "After that, could you press the star key, please?",
    # Demands
    "You must give me the reference.": "Could you give me the reference, please?",
    "So I need you to spell the street.": "So could you spell the street, please?",
    "Before we go on, you have to confirm your address.": "Before we go on, could you confirm your address, please?",
    "You must read it and you must send it.": "Could you please read it and send it?",
    "Unfortunately you need to provide a receipt.": "Could you provide a receipt, please?",
    # Prohibitions, and other orders that make poor questions
    "Don't touch the cable.": "Please don't touch the cable.",
    "Okay, do not open the box.": "Okay, please do not open the box.",
    "Do not, for any reason, open it.": "Please do not, for any reason, open it.",
    "Never share the code.": "Please never share the code.",
    "Do bring the receipt.": "Please do bring the receipt.",
    "Be sure to sign the back.": "Please be sure to sign the back.",
    "Hang up and call 911.": "Please hang up and call 911.",
    # Chains
    "Open the app and tap Settings.": "Could you please open the app and tap Settings?",
    "Unplug it, count to ten, then plug it in.": "Could you please unplug it, count to ten, then plug it in?",
    "Send a photo and I'll order the part.": "Could you send a photo, please? Then I'll order the part.",
    "Press the button and the door opens.": "Please press the button and the door opens.",
    "Pay today or the line will be cut.": "Please pay today or the line will be cut.",
    "Bring the letter, it has your number on it.": "Please bring the letter, it has your number on it.",
    "Keep the box but don't seal it.": "Please keep the box but don't seal it.",
    # Links
    "Fill in the form at https://example.com/claim": "Please fill in the form at https://example.com/claim",
    "Click here: [link]": "Please click here: [link]",
    "Book a slot at [link] Our fitters work weekends.": "Please book a slot at [link] Our fitters work weekends.",
    "Open [link] on your phone.": "Could you open [link] on your phone, please?",
    # Recognised speech
    "okay um give me the uh booking number": "Okay, could you give me the booking number, please?",
    "tell me the name i will check": "Could you tell me the name, please? I will check.",
    "dont switch it off": "Please don't switch it off.",
    "that is booked give me your surname": "That is booked. Could you give me your surname, please?",
}


def audit(text):
    return grader_for(Settings()).grade(Call((Turn("agent", text),))).politeness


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
        "give me the code " + "and then the other one " * 6,
    ],
)
def test_no_rewrite_is_offered_where_none_is_safe(sentence):
    assert audit(sentence).counts.bald == 1
    assert rewrite(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "verb"),
    [
        ("Check in desks are on the left.", "Check"),
        ("Order forms still need to be signed.", "Order"),
        ("Send it to you tomorrow.", "Send"),
        ("[CALL_NOTES] Nothing else.", "CALL"),
        ("The rules say that you must give me a reason.", "you must"),
        ("Under no circumstances open it.", "open"),
        ("the plan is send the part first", "send"),
    ],
)
def test_what_only_looks_like_an_order_is_not_rewritten(sentence, verb):
    assert soften(sentence, sentence.index(verb)) is None


@pytest.mark.parametrize("sentence", ["", "The van is on its way.", "Could you spell that?"])
def test_only_bald_sentences_are_rewritten(sentence):
    assert rewrite(sentence) is None


def test_a_rewrite_must_pass_under_the_users_own_settings():
    strict = Grader(Settings(silence={"strategy.please": ["please"]}))
    assert rewrite("Don't touch the cable.", strict) is None


@given(st.lists(st.sampled_from(" ".join(REWRITES).split()), min_size=1, max_size=12).map(" ".join))
def test_any_rewrite_passes_the_auditor(sentence):
    better = rewrite("Give me " + sentence)
    assert better is None or audit(better).verdict == "COURTEOUS"


@pytest.mark.slow
@given(st.text(max_size=40), st.text(max_size=40))
def test_any_text_around_an_order_is_survived(before, after):
    better = rewrite(f"{before}, send us {after}")
    assert better is None or "please" in better.lower()
