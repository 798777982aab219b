from auditors import Check, Settings
from auditors.cli.card_text import card_text
from tests.grader.speech import grade


def shown(*lines, settings=None):
    return card_text(grade(*lines, settings=settings), width=120, colour=False).decode()


def test_the_card_leads_with_what_needs_a_person():
    settings = Settings(checks=[Check("Notice", must_say=["recorded"]), Check("Fees", never_say=["free"])])
    text = shown("a:It's free. Please pay or we'll have you jailed.", "c:I will sue you.", settings=settings)
    order = ["read the call today", "Abusive", "Threat, turn 0", "Legal action", "Check failed: Notice", "Politeness"]
    places = [text.index(words) for words in order]
    assert places == sorted(places)
    assert "“have you jailed”: Threatens" in text
    assert "“free”: One of the team's own checks forbids" in text
    assert "Proceed" not in text and "Softened" not in text


def test_a_call_that_is_not_graded_shows_its_signal():
    assert "Do not call, turn 0" in shown("c:Take me off your list.")
