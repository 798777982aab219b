"""An accuracy floor on invented, model-labelled turns that no model was fitted to."""

import pytest

from auditors.grader import grader_for
from tests.grader.speech import call_of, grade, words_at

COMPLAINTS = """\
The engineer never showed up.
I'm very upset.
I'm so frustrated.
so um I was told the credit would be on this bill and it's not on there again
You've had my laptop five weeks and I can't get a straight answer out of anybody.
Yeah, hi, I've been sitting on hold, like, fifty minutes just to change an address.
Why was I charged a fee when your own letter says there isn't one?
the replacement you sent is broken as well this is the second one
I was promised a call from a supervisor on Tuesday. Still nothing.
Your driver threw the box over the gate and smashed it.
uh I cancelled back in March and you guys are still taking money out
Internet has been down three days and all I get is automated messages.
The woman I spoke to yesterday hung up on me.
I paid extra for express and it took two weeks.
Honestly the new app is awful, it logs me out every time I try to pay.
You sent my statement to my ex-husband's address after I told you twice to change it.
Flight delayed four hours and not one word from your staff.
I don't understand why I have to explain this all over again every time I call.
The room was filthy and the front desk couldn't have cared less.
well you put my price up without telling me and I'm not happy about it""".splitlines()
CALM = """\
You were so patient with me, and I hope your manager hears about it.
Yeah, so, um, I just wanted to, you know, check whether the payment went through.
I lost my card at the beach, so I need a new one.
I signed the form and posted it with the bill.
No, no, that's fine, take your time, I'm just finding my glasses.
We're moving next month and I'd like to take the service with me.
My daughter usually does all this but she's away, so bear with me.
uh it's the checking account not the savings one
Business has been crazy, which is great, so I'm thinking about a second van.
How long does a refund normally take?
I forgot my password again, I'm hopeless with these things.
The weather's been dreadful so I never made it to the branch.
I've been with you twelve years and never had a problem.
Can I put you on hold a second? Someone's at the door.
I called last week and the lady sorted it straight away, I just have one more question.
Is there a charge if I pay it off early?
my neighbour backed into my car and I need to make a claim
I'd rather not wait in all day, so is there a morning slot?
Oh, I typed the wrong date, that was silly of me.
That's quicker than I expected, thank you so much.""".splitlines()
SMALL_TALK = ["a:And the postcode?", "c:It is the one on the letter, I have it here somewhere, just a moment."]


def complains(text, *before):
    return grade(*before, "a:Hello.", f"c:{text}", "a:I see.").apology.grievances_total > 0


def test_nine_in_ten_complaints_are_found():
    missed = [text for text in COMPLAINTS if not complains(text)]
    assert len(missed) <= len(COMPLAINTS) / 10, missed


def test_nineteen_in_twenty_calm_turns_are_left_alone():
    accused = [text for text in CALM if complains(text)]
    assert len(accused) <= len(CALM) / 20, accused


@pytest.mark.parametrize("text", COMPLAINTS[:3])
def test_a_plain_complaint_counts(text):
    assert complains(text)


def test_the_length_of_a_call_changes_nothing():
    texts = COMPLAINTS + CALM
    assert [complains(text, *SMALL_TALK * 30) for text in texts] == list(map(complains, texts))


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Good morning. The man you sent was rude to my wife.", "rude"),
        ("I signed for thirty a month and you put fifty on the bill.", None),
    ],
)
def test_a_word_is_marked_only_if_it_complains_by_itself(text, marked):
    card = grade("a:Hello.", f"c:{text}", "a:I see.")
    (grievance,) = card.apology.grievances
    assert [words_at(card, mark) for mark in grievance.marks] == [marked or text]


MILD = "The heater was meant to be here on Monday."
OWNED_LATER = ["a:What is your postcode?", "c:It is on the letter.", "a:That was our mistake. I'll send it today."]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (["a:I see."], "NO_GRIEVANCE"),
        (["a:Sorry, could you repeat that?"], "NO_GRIEVANCE"),
        (["a:I'm sorry about that."], "PARTIAL_APOLOGY"),
        (["a:I'm sorry you feel that way."], "NON_APOLOGY"),
        (OWNED_LATER, "EFFECTIVE_APOLOGY"),
        ([*SMALL_TALK * 5, *OWNED_LATER], "NO_GRIEVANCE"),
    ],
)
def test_the_agents_answer_settles_a_doubtful_turn(answer, verdict):
    assert grade("a:Hello.", f"c:{MILD}", *answer).apology.verdict == verdict


@pytest.mark.parametrize("text", ["Oh, I hadn't even noticed, that's fine.", "Is the fee still the same?"])
def test_no_answer_makes_a_complaint_of_a_calm_turn(text):
    assert grade("a:Hello.", f"c:{text}", *OWNED_LATER).apology.verdict == "NO_GRIEVANCE"


@pytest.mark.parametrize(("text", "verdict"), [(MILD, "EFFECTIVE_APOLOGY"), ("Thanks for telling me.", "NO_GRIEVANCE")])
def test_an_admission_just_before_settles_a_doubtful_turn(text, verdict):
    assert grade(OWNED_LATER[-1], f"c:{text}", "a:I see.").apology.verdict == verdict


def test_an_answer_in_the_next_call_bears_nothing_out():
    calls = [call_of("a:Hello.", f"c:{MILD}"), call_of("a:I'm sorry, that was our mistake.", "c:Thanks.")]
    assert [card.apology.verdict for card in grader_for().grade_many(calls)] == ["NO_GRIEVANCE"] * 2


def test_an_admission_in_another_call_bears_nothing_out():
    doubtful = call_of(f"c:{MILD}", "a:I see.", "c:Thanks.")
    owning = call_of("a:I'm sorry, that was our mistake.", "c:Thanks.", "a:It was our fault.")
    assert not any(card.apology.grievances_total for card in grader_for().grade_many([owning, doubtful, owning]))


def test_doubtful_turns_bear_each_other_out_only_when_close():
    first, second = [f"c:{MILD}", "a:I see."], ["c:My bin has been left in the road.", "a:I see."]
    assert grade("a:Hello.", *first, *second).apology.grievances_total
    assert not grade("a:Hello.", *first, *SMALL_TALK[::-1] * 3, *second).apology.grievances_total
