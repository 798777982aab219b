"""What is hidden and what stays, call by call."""

import re

import pytest

from auditors.call import Masked
from auditors.grader import grader_for
from auditors.settings import Settings
from auditors.text.masking import mask
from auditors.text.masking.claims import LONG_KINDS
from tests.grader.speech import call_of, grade, grades_of
from tests.text.masking.marked_calls import CALLS, marked

NAMES = Settings(mask_callee_name=True)


def assert_hidden(call, card):
    for turn, line in zip(card.turns, call.lines, strict=True):
        shown, wanted = list(turn.text), list(line[2:])
        for kind, index, start, end in call.secrets:
            if index == turn.index:
                hidden = turn.text[start:end]
                assert re.fullmatch(r"[#.?!, ]+\d{0,2}" if kind in LONG_KINDS else r"[#.?!, ]+", hidden), turn.text
                here = [one for one in card.masked if one.turn_index == index and one.start < end and one.end > start]
                assert {one.kind for one in here} == {kind}
                shown[start:end] = wanted[start:end]
        assert all(one == other or other in " ," for one, other in zip(shown, wanted, strict=True)), turn.text


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.lines[-1][2:40])
def test_the_marked_words_are_hidden_and_no_others(call):
    assert_hidden(call, grade(*call.lines))


def test_the_sides_play_no_part():
    calls = [call_of(*call.lines) for call in CALLS]
    cards, swapped = (grader_for().grade_many(some) for some in (calls, [call.swapped() for call in calls]))
    assert [card.masked for card in cards] == [card.masked for card in swapped]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("555-010-4477", "##########77"),
        ("Ring (555) 010 4477.", "Ring ############77."),
        ("+44 20 7946 0958 is best", "##############58 is best"),
        ("five five five, oh one double four", "################################44"),
        ("fifty five, fifty, one twenty three", "#################################23"),
        ("five five five one thousand", "#########################00"),
        ("ref AB12345678", "ref AB######78"),
        ("５５５０１０４４７７", "########７７"),
        ("1,000,000 points", "#######00 points"),
        ("$20, 555 0104", "$20, ######04"),
        ("due 2026-12-30 555 0104", "due 2026-12-30 ######04"),
        ("2026-13-45", "########45"),
        ("born 12031985", "born ########"),
        ("write to jo.o'neil+x@mail.example.org.", "write to ############################."),
        ("PIN?\n4821\nThanks", "PIN?\n####\nThanks"),
        ("", ""),
    ],
)
def test_only_a_long_number_keeps_its_last_two_digits(text, masked):
    assert mask(text) == masked


def test_a_number_in_groups_keeps_only_the_end_of_the_last():
    card = grade("c:It is 555 010", "a:555 010, yes", "c:4477, thanks.", "a:4477.")
    assert [turn.text for turn in card.turns] == ["It is #######", "#######, yes", "##77, thanks.", "####."]


def test_a_number_in_fragments_is_hidden():
    assert grade("a:Is it 555", "a:010", "a:4477?").turns[0].text == "Is it ##########77?"


def test_the_summary_and_the_outcome_repeat_no_secret():
    lines = "a:PIN?", "c:4821", "a:Maiden name?", "c:Kowalczyk.", "a:Birthday?", "c:4 May 2016"
    summary = "Gave 4821, KOWALCZYK and 2016-05-04, and paid $30 on 2026-05-04 for order 7731."
    card = grader_for().grade(call_of(*lines, post_summary=summary, outcome="verified 4821"))
    assert card.post_summary == "Gave ####, ######### and ##########, and paid $30 on 2026-05-04 for order 7731."
    assert card.outcome == "verified ####"


def test_a_hidden_value_of_unknown_kind_is_said_to_be_so():
    assert grade("a:Is it ########42?", "c:Yes.").masked == [Masked("earlier", 0, 6, 16)]


def test_kinds_that_do_not_fit_the_turns_are_dropped():
    stale = Masked("pin", 0, 0, 2), Masked("pin", 7, 0, 2), Masked("pin", 0, 4, 99)
    assert grader_for().grade(call_of("a:Hello.", masked=stale)).masked == []


@pytest.mark.parametrize(
    "line",
    [
        "This is Maya from the clinic. Am I speaking with [Dolores] [Quince]? | Yes. | Thanks, [Dolores].",
        "Can I take your name? | It's [Tobias] [Okonkwo]. | Could you spell it, Mr. [Okonkwo]? | [O-K-O-N-K-W-O].",
        "hello my name is sam | hi sam my name is [priya] [nair] and i have a question | go ahead [priya]",
        "Hello. | Hi, this is [Bill]. Can I pay the bill by phone? | [Bill], read me the total.",
        "Hello. | [Ingrid] speaking. | Good morning. I'm calling about Tuesday.",
        "Hello. | I'm furious, and this is ridiculous. | Sorry, Madam.",
    ],
)
def test_the_callees_name_is_hidden_only_by_choice_and_changes_no_grade(line):
    call = marked(line, "name")
    plain, hidden = grade(*call.lines), grade(*call.lines, settings=NAMES)
    assert not plain.masked
    assert_hidden(call, hidden)
    assert grades_of(hidden) == grades_of(plain)
    assert hidden.rules_version != plain.rules_version
    assert grader_for(NAMES).grade(hidden.as_call()) == hidden
