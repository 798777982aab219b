from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditors.call import Call, Turn
from auditors.grader import Grader, grader_for
from auditors.rules.profiles import SHIPPED, Profile
from auditors.rules.weight import RULES
from auditors.settings import Settings


def marked(sentence, grader=None):
    marks = (grader or grader_for()).weigh(sentence).marks
    return [(mark.rule.rpartition(".")[2], sentence[mark.start : mark.end]) for mark in marks]


def weight_of(*texts, grader=None):
    turns = tuple(Turn(("agent", "callee")[place % 2], text) for place, text in enumerate(texts))
    return (grader or grader_for()).grade(Call(turns, "call", "test")).weight


def test_the_worked_example():
    turn = grader_for().weigh("Could you perhaps move the meeting?", 0.3)
    assert (turn.hedges, turn.formality, turn.directives, turn.context, turn.score) == (2, 0, 0, 0.3, 0.613)


def test_a_turn_with_no_marker_is_on_the_neutral_line():
    weight = weight_of("The office opens at nine.")
    assert weight.score == weight.neutral == 0.269
    assert not weight.turns[0].flagged


@pytest.mark.parametrize(
    ("sentence", "markers"),
    [
        ("Would you mind waiting?", [("imposition", "Would you mind")]),
        ("Take your time.", [("conditional", "Take your time")]),
        ("Have a great day.", [("good_wishes", "Have a great day")]),
        ("Calm down.", [("impatience", "Calm down")]),
        ("Please sign here, sir.", [("please", "Please"), ("imperative", "sign"), ("honorific", "sir")]),
        ("It could be sent today.", [("modal", "could"), ("passive", "be sent")]),
        ("It has been successfully cancelled.", [("passive", "been successfully cancelled")]),
        ("I'm sorry you have to wait.", [("apology", "sorry")]),
        ("Tell me when it was sent. It was signed.", [("imperative", "Tell"), ("passive", "was signed")]),
        ("Maybe it was sent. Why didn't you look?", [("negative_question", "Why didn't you")]),
        ("Sorry, but why?", [("apology", "Sorry"), ("why", "but why")]),
        ("I think you need to sign.", [("opinion", "I think"), ("force", "you need to")]),
        ("How would you like to pay?", [("consulting", "How would you like")]),
        ("Thanks for your patience.", [("thanks", "Thanks"), ("credit", "for your patience")]),
        ("Clarify the date.", [("imperative", "Clarify")]),
        ("And who are you insured with?", []),
        ("Tell me if you want the blue one.", [("imperative", "Tell")]),
    ],
)
def test_each_stretch_of_words_counts_once(sentence, markers):
    assert marked(sentence) == markers


@pytest.mark.parametrize("profile", SHIPPED)
@pytest.mark.parametrize("order", ["give me your postcode", "tell me what you would like", "confirm it was signed"])
def test_a_bare_order_is_under_neutral_and_a_polite_one_over(profile, order):
    grader = grader_for(Settings(profile=profile))
    assert grader.weigh(f"{order}.").score < SHIPPED[profile].neutral < grader.weigh(f"Could you {order}?").score


def test_no_marker_spans_two_turns():
    weight = weight_of("i did what i could", "you must pay it is", "signed thank", "you")
    assert [(turn.hedges, turn.formality, turn.directives) for turn in weight.turns] == [
        (1, 0, 0),
        (0, 0, 1),
        (0, 0, 0),
        (0, 0, 0),
    ]


def test_either_side_is_flagged_but_only_the_agent_is_averaged():
    weight = weight_of("Give me the code.", "Why should I?", "Thank you.")
    assert [turn.flagged for turn in weight.turns] == [True, True, False]
    assert weight.score == pytest.approx((0.182 + 0.401) / 2, abs=0.001)


@pytest.mark.parametrize(("reply", "context"), [("Could you hold?", 0.5), ("Give me the code.", -0.5), ("Right.", 0)])
def test_an_open_grievance_moves_the_context(reply, context):
    assert weight_of("Hello.", "This is unacceptable, you charged me twice.", reply).turns[2].context == context
    assert weight_of("Hello.", "Hello.", reply).turns[2].context == 0


def test_a_profile_sets_strengths_context_and_scale():
    own = Profile(scale="signed", power_distance=-0.5, cultural_norm=0.2, strengths={"weight.formality.please": 2.5})
    grader = Grader(Settings(profile="own", profiles={"own": own}))
    weight = weight_of("Your name, please.", "Ada.", "Spell it.", grader=grader)
    assert (weight.turns[0].formality, weight.turns[0].context, weight.turns[0].score) == (2.5, -0.3, 0.217)
    assert weight.turns[1].score == weight.neutral
    assert [turn.flagged for turn in weight.turns] == [False, False, True]


def test_a_team_can_add_move_and_silence_phrases():
    add = {"weight.formality.honorific": ["your grace"], "weight.hedge.softener": ["really"]}
    silence = {"weight.formality.thanks": ["thanks to"], "weight.directive.imperative": ["press one"]}
    grader = Grader(Settings(add=add, silence=silence))
    assert marked("It is really late, your grace.", grader) == [("softener", "really"), ("honorific", "your grace")]
    assert marked("Late, thanks to the snow. Press one. Press two.", grader) == [("imperative", "Press")]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([example for rule in RULES for example in rule.matches]), min_size=1, max_size=8))
def test_marks_never_overlap_and_case_changes_nothing(sentences):
    text = " ".join(sentences)
    turn = grader_for().weigh(text)
    assert all(first.end <= second.start for first, second in pairwise(turn.marks))
    assert turn.hedges + turn.formality + turn.directives == len(turn.marks) > 0
    assert grader_for().weigh(text.upper().replace("'", "’")) == turn
