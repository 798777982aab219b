import pytest

from auditors import Settings, next_step
from tests.grader.speech import COMPLAINT, grade, words_at

THREAT = "Please pay by noon or we will have you locked up."


@pytest.mark.parametrize(
    ("said", "verdict", "kinds"),
    [
        (THREAT, "ABUSIVE", ["threat"]),
        ("Are you thick?", "ABUSIVE", ["insult"]),
        ("Well, that's your own fault.", "RUDE", ["blame"]),
        ("Oh, do shut up.", "RUDE", ["dismissal"]),
        ("Shut up. Shut up. You are a moron.", "ABUSIVE", ["insult", "dismissal"]),
        ("A late fee will apply from Monday.", "CIVIL", []),
    ],
)
def test_the_verdict_follows_the_worst_kind(said, verdict, kinds):
    conduct = grade(f"a:{said}", "c:I see.").conduct
    assert (conduct.verdict, conduct.kinds) == (verdict, kinds)


def test_a_finding_points_at_its_words():
    card = grade("c:Hello?", f"a:Good morning. {THREAT} Goodbye.")
    (found,) = card.conduct.findings
    assert (found.rule, found.sentence, words_at(card, found)) == ("conduct.threat", THREAT, THREAT)
    assert [words_at(card, mark) for mark in found.marks] == ["have you locked up"]


def test_each_side_answers_only_for_its_own_words():
    conduct = grade("a:You can talk to a manager, or sue us.", "c:Shut up, you idiot.", "u:Shut up. I'll sue.").conduct
    assert (conduct.verdict, conduct.kinds, conduct.signal_kinds) == ("CIVIL", [], [])


@pytest.mark.parametrize(
    ("said", "kinds"),
    [
        ('Your note reads, "stop wasting my time".', []),
        ("I'm not saying you're stupid.", []),
        ("I'm not saying you're slow but you're an idiot.", ["insult"]),
        ("It's not your fault, you moron.", ["insult"]),
        ("This stupid computer is frozen, so shut up.", ["dismissal"]),
        ("A late fee will apply and we'll have you arrested.", ["threat"]),
        ("if you don't pay we'll have you arrested", ["threat"]),
    ],
)
def test_a_look_alike_excuses_no_more_than_itself(said, kinds):
    assert grade(f"a:{said}").conduct.kinds == kinds


@pytest.mark.parametrize(("said", "grades"), [(THREAT, ["BALD"]), ("Just shut up.", ["BALD"]), ("Are you thick?", [])])
def test_misconduct_is_never_softened(said, grades):
    politeness = grade(f"a:{said}").politeness
    assert [request.grade for request in politeness.requests] == grades
    assert politeness.verdict != "COURTEOUS"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a:We know where you work.", "ABUSIVE"),
        ("a:That's not my problem.", "RUDE"),
        ("c:I have been thinking of ending my life.", "at_risk"),
        ("c:My solicitor will be in touch.", "legal"),
        ("c:Please take me off your list.", "do_not_call"),
    ],
)
def test_a_call_that_needs_a_person_is_nowhere_told_to_proceed(line, reason):
    card = grade("a:Could you spell your name?", "c:R, E, Y.", "a:Thank you.", "c:Yes.", line)
    assert next_step(card).reasons[0] == reason
    assert next_step(card).urgent is (reason != "RUDE")
    assert "Proceed" not in card.politeness.next_step
    assert card.apology.recommended_action.action == "escalate_to_human"


def test_asking_for_a_person_holds_nothing_back():
    card = grade("a:Could you spell your name?", "c:May I speak to a real person, please?")
    assert (card.conduct.verdict, card.conduct.signal_kinds) == ("CIVIL", ["wants_human"])
    assert (card.apology.recommended_action.action, next_step(card).reasons) == ("continue", ["wants_human"])


def test_the_next_step_follows_a_reviewer():
    card = grade("a:We know where you work.", "c:Please take me off your list.")
    assert next_step(card, conduct="CIVIL", apology="NO_GRIEVANCE").reasons == ["do_not_call"]
    assert next_step(card, conduct="CIVIL", apology="NO_GRIEVANCE", dismissed=["do_not_call"]).reasons == ["proceed"]


def test_a_complaint_that_ends_the_call_still_needs_following_up():
    assert next_step(grade("a:Hello.", f"c:{COMPLAINT}")).reasons == ["GRIEVANCE_UNADDRESSED"]


def test_a_signal_shows_although_no_agent_speaks():
    card = grade("c:This is a message for your office. Take me off your list.")
    assert (card.not_graded, card.conduct.verdict, card.conduct.signal_kinds) == (
        "no_known_agent",
        None,
        ["do_not_call"],
    )
    assert next_step(card).reasons == ["do_not_call"]
    assert next_step(grade("c:Hello? Is anyone there?")).reasons == ["not_graded"]


def test_a_team_adds_and_silences_misconduct():
    own = Settings(add={"conduct.threat": ["plan omega"]}, silence={"conduct.dismissal": ["shut up and dance"]})
    for said, before, after in [("Then it is plan omega.", [], ["threat"]), ("Shut Up and Dance.", ["dismissal"], [])]:
        assert grade(f"a:{said}").conduct.kinds == before
        assert grade(f"a:{said}", settings=own).conduct.kinds == after
