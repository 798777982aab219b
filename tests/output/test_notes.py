import pytest

from auditors.call import Call, Turn
from auditors.card import Mark
from auditors.coaching.findings import findings_of
from auditors.grader import grader_for
from auditors.output.notes import Note, notes_of, reasons, telling_note, weight_notes
from auditors.settings import Settings
from tests.scripted_calls import COMPLAINT, COURTEOUS, HUNG_UP, UNADDRESSED

MIXED_BAG = [
    ("agent", "Could you spell your surname, please?"),
    ("callee", COMPLAINT),
    ("agent", "I'm sorry you feel that way."),
    ("callee", "Fine."),
    ("agent", "Give me your postcode. Read me the code, dear."),
]


def graded(turns):
    return grader_for(Settings()).grade(Call(tuple(Turn(*turn) for turn in turns), "c", "test"))


def test_each_finding_stands_beside_its_turn():
    found = [(note.turn_index, note.name) for note in notes_of(graded(MIXED_BAG)) if note.name != "low_weight"]
    assert found == [
        (0, "SOFTENED"),
        (1, "complaint"),
        (2, "NON_APOLOGY"),
        (4, "BALD"),
        (4, "BALD"),
        (4, "condescension"),
    ]


def test_a_softened_request_is_explained_by_its_softeners():
    card = graded(COURTEOUS)
    said = [(reason.rule, reason.words) for reason in reasons(card, notes_of(card)[0])]
    assert said == [("strategy.modal", "“Could you”"), ("strategy.please", "“please”")]


def test_a_component_in_the_next_turn_is_noted_there():
    turns = [
        ("callee", COMPLAINT),
        ("agent", "I'm sorry."),
        ("callee", "Well?"),
        ("agent", "I will refund the charge."),
    ]
    card = graded(turns)
    (later,) = (note for note in notes_of(card) if note.turn_index == 3)
    assert later.label.text == "The apology goes on"
    assert [reason.rule for reason in reasons(card, later)] == ["component.repair"]


@pytest.mark.parametrize(("turns", "name"), [(UNADDRESSED, "GRIEVANCE_UNADDRESSED"), (HUNG_UP, "no_chance_to_reply")])
def test_a_missing_apology_is_noted_on_the_complaint(turns, name):
    assert (1, name) in [(note.turn_index, note.name) for note in notes_of(graded(turns))]


def test_weight_notes_give_the_markers_of_unflagged_turns():
    card = graded([("agent", "Could you perhaps move the meeting?"), ("callee", "It is on Monday.")])
    (note,) = weight_notes(card)
    assert [reason.words for reason in reasons(card, note)] == ["“Could you”", "“perhaps”"]


@pytest.mark.parametrize(
    ("conditions", "quoted"),
    [
        ([], "I'm sorry you feel that way."),
        (["MIXED"], "Give me your postcode."),
        (["please"], "Could you spell your surname, please?"),
    ],
)
def test_a_call_is_quoted_for_what_it_was_listed_for(conditions, quoted):
    assert telling_note(graded(MIXED_BAG), conditions).sentence == quoted


def test_a_call_listed_for_a_recurring_sentence_quotes_it():
    card = graded(MIXED_BAG)
    assert telling_note(card, group=findings_of(card)[1].group).sentence == "Read me the code, dear."


def test_a_mark_on_a_whole_sentence_is_quoted_by_its_first_words():
    said = "I will have one of our own engineers come out to the house first thing on Monday."
    card = graded([("agent", said)])
    note = Note("PARTIAL_APOLOGY", None, 0, said, "", [Mark("component.repair", 0, 0, len(said))])
    assert [reason.words for reason in reasons(card, note)] == ["“I will have one of our own engineers come out to…”"]


def test_misconduct_and_signals_lead():
    card = graded([("agent", "Give me your postcode. Now shut up."), ("callee", "I will sue you.")])
    first = notes_of(card)[0]
    assert (first.name, [reason.words for reason in reasons(card, first)]) == ("dismissal", ["“shut up”"])
    assert telling_note(card).name == "legal"
    assert telling_note(card, ["RUDE"]).sentence == "Now shut up."
