import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.card import CardTurn
from auditors.grader.match.matcher import Matcher
from auditors.rules.rule import Rule
from auditors.text.patterns import expand, literal
from auditors.text.script import Script
from auditors.text.sentences import split_sentences


def found(text, *phrases, **options):
    script = Script([CardTurn(0, "agent", text)])
    hits = Matcher([Rule(id="test", why="", phrases=phrases, **options)]).find(script, 0, len(text))
    return [text[start:end] for start, end, _ in hits]


def test_a_pattern_expands_to_each_wording():
    assert set(expand("[so] (sad|sorry)")) == {b"So Sad ", b"So Sorry ", b"Sad ", b"Sorry "}
    assert set(expand("won't")) == {b"Won'T ", b"Wont ", b"Will Not "}


def test_only_whole_words_match():
    assert found("An endearing dear, dearly", "dear") == ["dear"]


def test_spans_survive_letters_that_change_length_in_lower_case():
    assert found("İİ ß 😀 WE’LL Refund it", "we'll refund") == ["WE’LL Refund"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We will gladly now refund it", ["We will gladly now refund"]),
        ("We will most gladly now refund it", []),
        ("We will see. Refund it", []),
    ],
)
def test_a_gap_is_short_and_stays_in_its_sentence(text, expected):
    assert found(text, "we'll .. refund") == expected


def test_anchors():
    assert found("Well, sorry, but sorry I am not", "^sorry$") == ["sorry"]


def test_a_look_alike_cancels_only_the_match_that_it_overlaps():
    assert found("Sorry, what? Oh, SORRY.", "sorry", unless=("sorry , what",)) == ["SORRY"]


@pytest.mark.parametrize(
    ("text", "stands"),
    [
        ("It was not our fault", False),
        ("I don't think that it was really our fault", False),
        ("It was not yours but our fault", True),
        ("No, our fault", True),
        ("it was no doubt our fault", True),
        ("You never got the letter and that is our fault", True),
    ],
)
def test_negation(text, stands):
    assert bool(found(text, "our fault", negatable=True)) == stands


def test_a_users_phrase_is_no_pattern():
    assert found("Yes (or no) then", literal("yes (or NO)")) == ["Yes (or no"]


def test_sentences():
    text = "Ask Mr. Lund or Dr. Ito. We close at 5 p.m. today! It is 3.50, see example.com. Really?!"
    assert split_sentences(text) == [
        "Ask Mr. Lund or Dr. Ito.",
        "We close at 5 p.m. today!",
        "It is 3.50, see example.com.",
        "Really?!",
    ]


@given(st.text())
def test_folding_moves_no_offset(text):
    script = Script([CardTurn(0, "agent", text)])
    assert len(script.text) == len(script.folded) == len(script.words) == len(script.breaks)
