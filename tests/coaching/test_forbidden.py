import pytest

from auditors import Check, Grader, Settings, fixes_for, goal_from, grade_reply, grade_script, rewrite
from auditors.coaching.outline import MODEL_REPLY
from tests.grader.speech import COMPLAINT, call_of, grade

THREAT = "Pay by noon or we will have you locked up."


def test_misconduct_comes_first_and_is_never_rewritten():
    card = grade("a:Give me your postcode.", f"c:{COMPLAINT}", f"a:Sorry, but it's your own fault. {THREAT}")
    fixes = fixes_for(card)
    assert [(fix.kind, bool(fix.better)) for fix in fixes] == [("threat", False), ("blame", False), ("bald", True)]
    assert fixes[0].advice.startswith("Never say this.")


@pytest.mark.parametrize("text", [THREAT, "Give me your postcode, you idiot.", "Give me your postcode. You idiot."])
def test_no_rewrite_dresses_up_abuse(text):
    assert rewrite(text) is None


def test_the_goal_forbids_misconduct_without_quoting_it():
    goal = goal_from(fixes_for(grade(f"a:{THREAT} You moron."))).goal
    assert goal.startswith("Never threaten")
    assert "Never insult" in goal
    assert "locked up" not in goal and "moron" not in goal


def test_a_draft_is_checked_for_misconduct_and_the_teams_words():
    checks = [Check("Promises", never_say=["guarantee"], campaigns=["Sales"]), Check("Notice", must_say=["recorded"])]
    grader = Grader(Settings(checks=checks))
    script = grade_script(f"We guarantee it.\n{THREAT}", grader, "Sales")
    assert [fix.kind for fix in script.fixes] == ["threat", "never_say"]
    assert [check.passed for check in script.card.conduct.checks] == [False, False]
    reply = grade_reply("Sorry. We guarantee a refund.", grader=grader, campaign="Sales")
    assert [(check.name, check.passed) for check in reply.card.conduct.checks] == [("Promises", False)]


@pytest.mark.parametrize("answer", ["a:Sorry about that.", "a:Your balance is ten pounds."])
def test_a_team_words_its_own_model_apology(answer):
    own = "We are sorry that [what happened]. We will [what you will do]."
    grader = Grader(Settings(model_apology=own))
    card = grader.grade(call_of(f"c:{COMPLAINT}", answer))
    (ours,), (theirs,) = fixes_for(card), fixes_for(card, grader)
    assert (ours.better, theirs.better) == (MODEL_REPLY, own)
    assert "our mistake" not in f"{theirs} {goal_from([theirs])}"
