import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.grader import grader_for
from auditors.text.masking import mask, mask_name
from tests.grader.speech import call_of, grade, grades_of

DIGIT_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SEPARATORS = [
    "",
    " ",
    "-",
    " - ",
    ".",
    ", ",
    "–",
    "/",
    ") ",
    ". ",
    "... ",
    " um ",
    " uhh ",
    " then it's ",
    ", uh, ",
    "\u00a0",
]


@st.composite
def long_numbers(draw):
    digits = draw(st.lists(st.integers(0, 9), min_size=7, max_size=19))
    spoken = draw(st.sampled_from([0, 0, 1, 2]))
    said = [
        f" {DIGIT_WORDS[digit]} " if spoken == 1 or (spoken == 2 and draw(st.booleans())) else str(digit)
        for digit in digits
    ]
    return " ".join(("".join(part + draw(st.sampled_from(SEPARATORS)) for part in said[:-1]) + said[-1]).split())


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("555-010-4477", "##########77"),
        ("Ring (555) 010 4477.", "Ring ############77."),
        ("+44 20 7946 0958 is best", "##############58 is best"),
        ("five five five, oh one double four", "################################44"),
        ("fifty five, fifty, one twenty three", "#################################23"),
        ("5 5 5 0 1 and 4 4 7 7", "################### 7"),
        ("five five five one thousand", "#########################00"),
        ("ref AB12345678", "ref AB######78"),
        ("５５５０１０４４７７", "########７７"),
        ("write to jo.o'neil+x@mail.example.org.", "write to ############################."),
        ("jo dot lund at example dot com", "#" * 30),
        ("it is jlund at example.com", "it is ####################"),
    ],
)
def test_numbers_and_addresses_are_hidden(text, masked):
    assert mask(text) == masked
    assert mask(f"Well, let me think about that for a moment now. {text}").endswith(masked)


@pytest.mark.parametrize(
    "text",
    [
        "The code is 481516.",
        "We have 9:00, 10:30, 11:15 and 12:45.",
        "It comes to two thousand five hundred and forty.",
        "Between 1000 and 2000, or one hundred and twenty thousand.",
        "Visit us at example.com today.",
        "Room 12 on floor 3 costs 140 for 2 nights.",
        "One of the two will do, oh, one more thing.",
    ],
)
def test_ordinary_numbers_stay(text):
    assert mask(text) == text


@pytest.mark.parametrize(
    "secret",
    [
        "555 and 010 and 4477",
        "555, then it's 010, and the last four are 4477",
        "4111, next four 1111, next four 1111",
        "eight hundred five fifty five twelve twelve",
        "jolund at gmail",
        "jolund at, um, example dot com",
        "jolund at example, dot fr",
        "jolund at the rate example dotcom",
        "jolund @ example dot com",
        "JO.LUND @ EXAMPLE . COM",
        "jo.lund[at]example[dot]com",
        "jo.lund(at)example.com",
        "jo.lund＠example.com",
        "J, O, L, U, N, D, at example dot com",
        "jo dot lund@example.com",
    ],
)
def test_as_people_really_say_and_type_them(secret):
    text = grade("a:Go on.", f"c:Well, as I told your colleague before, it would be {secret}").turns[1].text
    assert re.fullmatch(r"#+\d{0,2}", text.partition("would be ")[2])


def test_an_address_is_hidden_across_the_listeners_reply():
    card = grade("c:jo dot lund", "a:Mm-hm.", "c:at example dot com")
    assert set(card.turns[0].text + card.turns[2].text) == {"#"}


@given(long_numbers(), st.sampled_from(["", "it is ", "Número: ", "Well, that would be the one that I gave, "]))
def test_no_long_run_survives(number, before):
    masked = grade(f"a:{before}{number} I think", "c:Yes.").turns[0].text.removeprefix(before)
    assert len(re.findall(rf"\d|\b(?:{'|'.join(DIGIT_WORDS)})\b", masked)) <= 2
    assert mask(masked) == masked


@pytest.mark.slow
@given(long_numbers().filter(lambda number: ". " not in number))
def test_masking_changes_no_grade(number):
    def graded(said):
        return grades_of(
            grade(
                f"a:Confirm that {said} is yours. Is {said} on file?",
                f"c:You promised to ring {said} and never did.",
                f"a:I am so sorry, that was our mistake. I'll ring {said} today, please stay by it.",
            )
        )

    assert graded(number) == graded("42")


@pytest.mark.parametrize(
    "reply", ["Mm-hm.", "Okay, go ahead.", "555 010", "five five five, yes", "Got it, and the last four?"]
)
def test_a_number_is_hidden_across_the_listeners_reply(reply):
    card = grade("c:It is 555 010", f"a:{reply}", "c:4477, thanks.")
    assert [turn.text for turn in card.turns[::2]] == ["It is #######", "##77, thanks."]


def test_a_number_in_fragments_is_hidden():
    assert grade("a:Is it 555", "a:010", "a:4477?").turns[0].text == "Is it ##########77?"


def test_answers_to_different_questions_are_not_one_number():
    card = grade("c:It was 1984", "a:And the house number?", "c:2210")
    assert [turn.text for turn in card.turns[::2]] == ["It was 1984", "2210"]


@pytest.mark.parametrize(
    ("name", "masked"),
    [
        ("+15550104477", "##########77"),
        ("call_+15550104477.json#1", "call_##########77.json#1"),
        ("555-010-4477.txt", "##########77.txt"),
        ("call_555-010-4477.txt", "call_##########77.txt"),
        ("07700 900123.txt", "##########23.txt"),
        ("call-2026-08-20", "call-2026-08-20"),
        ("1734567890123", "1734567890123"),
        ("6f1c2a90-1234-5678-9012-3456789abcde", "6f1c2a90-1234-5678-9012-3456789abcde"),
    ],
)
def test_a_name_is_masked_only_when_it_is_plainly_a_phone_number(name, masked):
    assert mask_name(name) == masked


def test_the_summary_is_masked_and_the_campaign_is_not():
    card = grader_for().grade(call_of("a:Hi.", post_summary="Ring 5550104477.", campaign="Wave 20260820"))
    assert (card.post_summary, card.campaign) == ("Ring ########77.", "Wave 20260820")
