"""What holds for every call."""

import random
import re
import sys

import pytest
from msgspec.structs import replace

from auditors.call import Call, Turn
from auditors.grader import grader_for
from auditors.settings import Settings
from auditors.text.joining import join_fragments
from auditors.text.masking import mask
from auditors.text.sentences import split_sentences
from tests.grader.speech import call_of, grade, grades_of
from tests.text.masking.marked_calls import CALLS
from tests.text.masking.reading_aloud import card_call, digits_left

TURNS = [line[2:] for call in CALLS for line in call.lines]


def shuffled_call(rng):
    """Turns that were never meant to meet, some of them cut short or run together."""
    start = rng.randrange(len(TURNS))
    texts = [*TURNS[start : start + rng.randrange(4)], *rng.choices(TURNS, k=rng.randrange(1, 5))]
    texts = [text if rng.random() < 0.7 else f"{text[: rng.randrange(60)]} {rng.choice(TURNS)}" for text in texts]
    return call_of(*(f"{'ac'[place % 2]}:{text}" for place, text in enumerate(texts)))


@pytest.fixture(scope="module")
def calls():
    rng = random.Random(1)
    return [call_of(*call.lines) for call in CALLS] + [shuffled_call(rng) for _ in range(300)]


@pytest.fixture(scope="module", params=[False, True], ids=["default", "with names"])
def grader(request):
    return grader_for(Settings(mask_callee_name=request.param))


def sentence_ends(text):
    """Those before a space. A dot or a "!" inside an address or a password is hidden with it."""
    ends, at = [], 0
    for sentence in split_sentences(text):
        at = text.index(sentence, at) + len(sentence)
        ends += [at] * (text[at : at + 1] == " ")
    return ends


def test_each_turn_keeps_its_length_and_its_sentence_ends(calls, grader):
    for turns, card in zip(join_fragments([call.turns for call in calls]), grader.grade_many(calls), strict=True):
        for before, after in zip(turns, card.turns, strict=True):
            assert len(after.text) == len(before.text)
            assert before == after or sentence_ends(after.text) == sentence_ends(before.text), before.text


def test_masking_again_changes_nothing_and_keeps_the_kinds(calls, grader):
    cards = list(grader.grade_many(calls))
    assert list(grader.grade_many(card.as_call() for card in cards)) == cards
    without_kinds = grader.grade_many(replace(card.as_call(), masked=()) for card in cards)
    assert [card.turns for card in without_kinds] == [card.turns for card in cards]


def test_a_call_masks_the_same_alone_and_in_any_batch(calls, grader):
    mixed = random.Random(2).sample(calls, 200)
    assert list(grader.grade_many(mixed)) == list(map(grader.grade, mixed))


def test_the_card_accounts_for_every_hidden_character(calls):
    for call, card in zip(calls, grader_for().grade_many(calls), strict=True):
        for turn, before in zip(card.turns, join_fragments([call.turns])[0], strict=True):
            told = {at for one in card.masked if one.turn_index == turn.index for at in range(one.start, one.end)}
            assert {at for at, character in enumerate(turn.text) if character != before.text[at]} <= told
        assert "earlier" not in [one.kind for one in card.masked]


@pytest.mark.parametrize(
    ("released", "masked"),
    [
        (["a:PIN?", "c:4821, and ring ##########77."], ["PIN?", "####, and ring ##########77."]),
        (
            ["c:####", "a:4111, yes", "c:####", "a:2290.", "c:##31", "a:7731"],
            ["####", "####, yes", "####", "####.", "##31", "####"],
        ),
        (
            ["c:5412", "a:Okay, go on.", "c:####", "a:Next?", "c:##41"],
            ["####", "Okay, go on.", "####", "Next?", "##41"],
        ),
        (["c:#################11, code 737"], ["#################11, code ###"]),
        (["c:#######88", "a:okay four eight eight eight yep"], ["#######88", "okay ###################### yep"]),
        (["c:########### 7 for $20"], ["########### 7 for $20"]),
    ],
)
def test_what_the_first_release_left_is_hidden(released, masked):
    assert [turn.text for turn in grade(*released).turns] == masked


def test_no_digit_of_a_card_survives_any_reading():
    rng = random.Random(3)
    calls = [Call(tuple(Turn(*turn) for turn in card_call(rng)[1])) for _ in range(600)]
    for call, card in zip(calls, grader_for().grade_many(calls), strict=True):
        assert digits_left(turn.text for turn in call.turns)
        assert not digits_left(turn.text for turn in card.turns), call.turns


def test_no_long_run_survives_any_separator():
    rng = random.Random(4)
    separators = ["", " ", "-", " - ", ".", ", ", "–", "/", ") ", ". ", "... ", " um ", " then it's ", ", uh, ", "\xa0"]
    for _ in range(300):
        number = "".join(rng.choice("0123456789") + rng.choice(separators) for _ in range(rng.randrange(6, 19))) + "5"
        assert not digits_left([mask(f"Número: {number} I think")]), number


@pytest.mark.parametrize(
    "value", ["555 010 4477", "jo at example dot com", "12 Mill Lane", "LS6 2QT", "oh seven seven double oh nine one"]
)
def test_masking_changes_no_grade(value):
    def graded(said):
        return grades_of(
            grade(
                f"a:Confirm that {said} is yours. Is {said} on file?",
                f"c:You promised to use {said} and never did.",
                f"a:I am so sorry, that was our mistake. I'll use {said} today, please stay by it.",
            )
        )

    assert graded(value) == graded("42")


def steps_to_mask(text):
    """The lines of Python that are run, which no load on the machine can change."""
    steps = 0

    def count(*_):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        mask(text)
    finally:
        sys.settrace(before)
    return steps


REPEATED = [
    *(
        "1 ",
        "one ",
        "to ",
        "1 and ",
        "a ",
        "at ",
        "a@",
        "a.",
        "#",
        "## 1 ",
        "may 1 ",
        "$1 ",
        "1 days ",
        "a1 ",
        "x dot ",
    ),
    *("pin 123 ", "password is x ", "address 1 a road ", "zip a 1 ", "born 1 may ", "12\nyes\n", "a at b dot com "),
]


@pytest.mark.parametrize("piece", REPEATED)
def test_work_grows_in_line_with_the_text(piece):
    mask(piece)
    short, long = (steps_to_mask(f"my password, email, zip and address: {piece * times}") for times in (400, 1200))
    assert long < 3.5 * short


@pytest.mark.slow
@pytest.mark.parametrize("piece", REPEATED)
def test_no_pattern_chokes_on_a_long_text(piece):
    """A pattern that went back over the text at each place would need many minutes for one of these."""
    text = f"my password, email, zip and address: {piece * (200_000 // len(piece))}@"
    assert len(mask(text)) == len(text)
    assert re.sub("[^\n]", "", mask(text[:2000])) == re.sub("[^\n]", "", text[:2000])
