"""The second window, and that everything downstream follows the card's verdict."""

import json

import pytest

from auditors.analytics.gate import check_calls
from auditors.coaching.findings import findings_of
from auditors.coaching.fixes import fixes_for
from auditors.output.notes import notes_of
from auditors.readers.options import Upload
from tests.grader.speech import COMPLAINT, grade, words_at

COMPLAINS = f"c:{COMPLAINT}"
OWNS = "a:That's our mistake. I've refunded it."
CHECKS = ("a:Sorry to hear that. What is your name?", "c:Ida Voss.", "a:And the postcode?", "c:It is on the letter.")
EFFECTIVE, PARTIAL, DEFLECTING, NONE = "EFFECTIVE_APOLOGY", "PARTIAL_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED"
OWNED_CALLS = [
    (COMPLAINS, *CHECKS, OWNS),
    (COMPLAINS, "a:You're right, that's on us. I've refunded it."),
    ("a:We billed you twice, which was our error. I've refunded it.", COMPLAINS),
    (COMPLAINS, "a:Sorry you feel that way.", "c:Look again.", "a:One moment.", "c:Fine.", OWNS),
]


@pytest.mark.parametrize(
    ("lines", "verdict", "core"),
    [
        *zip(OWNED_CALLS, [EFFECTIVE] * 4, [PARTIAL, NONE, NONE, DEFLECTING], strict=True),
        ((OWNS, COMPLAINS, "a:Anything else?"), EFFECTIVE, NONE),
        ((COMPLAINS, "a:That was our error."), PARTIAL, NONE),
        ((COMPLAINS, "a:That was our error.", "c:And?", "a:I'll refund it."), EFFECTIVE, NONE),
        (
            (COMPLAINS, "a:Sorry, I'll refund it.", "c:Good.", "a:Done.", "c:Why?", "a:We got it wrong."),
            EFFECTIVE,
            PARTIAL,
        ),
        ((COMPLAINS, *CHECKS, "a:Sorry to keep you waiting. That was my fault. I've refunded it."), EFFECTIVE, PARTIAL),
        ((COMPLAINS, *CHECKS, "a:My mistake, I keyed the payment in again. I've refunded it."), EFFECTIVE, PARTIAL),
        ((COMPLAINS, *CHECKS, "a:Our error, but you should have checked. I'll refund it."), DEFLECTING, PARTIAL),
        ((OWNS, COMPLAINS, "a:I'm sorry you feel that way."), DEFLECTING, DEFLECTING),
        ((COMPLAINS, "a:I'm sorry, but it's your own fault. I'll send you a link."), DEFLECTING, DEFLECTING),
        ((COMPLAINS, "a:It's your own fault."), NONE, NONE),
        ((COMPLAINS, f"{OWNS} Sorry if the line is crackly."), EFFECTIVE, NONE),
        ((COMPLAINS, f"{OWNS} Sorry if I sound hoarse."), EFFECTIVE, EFFECTIVE),
        ((COMPLAINS, f"{OWNS} Sorry if that upset you."), DEFLECTING, DEFLECTING),
    ],
)
def test_the_card_takes_both_windows_and_the_episode_the_first(lines, verdict, core):
    apology = grade(*lines).apology
    assert (apology.verdict, apology.counted_episodes[0].verdict, apology.episodes[0].verdict) == (
        verdict,
        verdict,
        core,
    )
    assert apology.apology_detected == (verdict != NONE)


@pytest.mark.parametrize(
    "lines",
    [
        (COMPLAINS, "a:My mistake, I meant Tuesday. I'll send the form."),
        (COMPLAINS, "a:Is that Vos?", "c:Voss.", "a:Oh, my mistake. I'll correct that."),
        (COMPLAINS, "a:Is that Vos?", "c:Voss.", "a:I typed that wrong. I'll correct it."),
        ("a:Sorry to keep you waiting. That's our fault, we're short staffed.", COMPLAINS, "a:Noted."),
        ("a:We sent the wrong parcel, our mistake. I've reordered it.", COMPLAINS, "a:Noted."),
        (COMPLAINS, "a:That was not our mistake. I'll send the statement."),
        (COMPLAINS, "a:If it turns out to be our mistake, we'll refund it."),
        (COMPLAINS, "a:So you're saying we charged you twice. I'll look into it."),
        (COMPLAINS, "a:It might be our mistake. I'll look into it."),
        (COMPLAINS, "a:I have no record of an error on our side. I'll send the statement."),
        (COMPLAINS, "a:We should have an answer soon. I'll call you."),
    ],
)
def test_what_does_not_own_this_fault_opens_no_window(lines):
    apology = grade(*lines).apology
    assert (apology.verdict, apology.owned_episodes) == (NONE, [])


def test_owning_a_later_fault_answers_that_one_alone():
    later = "c:And your engineer never came, which is unacceptable."
    apology = grade(COMPLAINS, *CHECKS, "a:Noted.", later, "a:That's our mistake. I've rebooked him.").apology
    assert [episode.verdict for episode in apology.counted_episodes] == [PARTIAL, EFFECTIVE]
    assert [episode.verdict for episode in apology.episodes] == [PARTIAL, NONE]


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [(OWNS, EFFECTIVE), (f"{OWNS} Sorry.", PARTIAL), ("a:Sorry, that bill was our error. I'll refund it.", EFFECTIVE)],
)
def test_a_fresh_apology_answers_the_later_grievance_unless_it_names_the_first(reply, verdict):
    later = "c:This is unacceptable."
    assert grade(COMPLAINS, *CHECKS, "a:Noted.", later, reply).apology.verdict == verdict


def test_a_grievance_after_the_owning_stays_in_sight():
    apology = grade(COMPLAINS, OWNS, "c:Good.", "a:Anything else?", COMPLAINS, "a:Goodbye.").apology
    counted = [(episode.grievance_turn_indexes, episode.verdict) for episode in apology.counted_episodes]
    assert counted == [([0], EFFECTIVE), ([4], NONE)]


def test_evidence_and_marks_come_from_both_windows():
    card = grade(COMPLAINS, *CHECKS, f"{OWNS} I know how annoying it is.")
    apology = card.apology
    assert (apology.components_present, apology.typology) == (["ACKNOWLEDGMENT", "REPAIR"], "empathic")
    assert apology.apology_evidence == "Sorry to hear that."
    marked = [words_at(card, mark) for mark in apology.counted_episodes[0].marks]
    assert marked == ["Sorry", "our mistake", "I've refunded", "know how annoying"]
    assert grade(COMPLAINS, OWNS).apology.apology_evidence == "That's our mistake."


@pytest.mark.parametrize("lines", OWNED_CALLS)
def test_an_owned_fault_is_neither_coached_nor_stopped_at_the_gate(lines):
    card = grade(*lines)
    assert findings_of(card) == fixes_for(card) == []
    assert {note.name for note in notes_of(card)} & {EFFECTIVE, PARTIAL, DEFLECTING, NONE} == {EFFECTIVE}
    transcript = [{"speaker": turn.speaker, "text": turn.text} for turn in card.turns]
    upload = Upload("call.json", json.dumps({"transcript": transcript}).encode())
    result = check_calls(upload, max_unaddressed_rate=0, max_non_apology_rate=0, jobs=1)
    assert [(rate.count, rate.total) for rate in result.rates[:2]] == [(0, 1), (0, 1)]


def test_coaching_quotes_the_sentence_that_blames():
    (finding,) = findings_of(grade(COMPLAINS, "a:I apologise. You should have checked."))
    assert (finding.kind, finding.sentence) == ("blame", "You should have checked.")


def test_owning_closes_the_grievance_for_the_weight():
    thanks = "a:Thank you, madam."
    assert grade(COMPLAINS, "a:I see.", "c:So?", thanks).weight.turns[-1].context > 0
    assert grade(COMPLAINS, OWNS, "c:So?", thanks).weight.turns[-1].context == 0
    assert grade(OWNS, COMPLAINS, thanks).weight.turns[-1].context == 0
