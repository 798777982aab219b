from typing import get_args

import pytest

from auditors.call import Call, Turn
from auditors.card import Component
from auditors.coaching.drafts import LONGEST_DRAFT, grade_reply, grade_script
from auditors.coaching.findings import findings_of
from auditors.coaching.fixes import fixes_for
from auditors.coaching.outline import MODEL_REPLY, outline
from auditors.errors import InputError
from auditors.grader import grader_for
from auditors.settings import Settings

COMPLAINT = "You charged me twice and I am furious."


def card_of(*texts):
    return grader_for(Settings()).grade(
        Call(tuple(Turn(("callee", "agent")[n % 2], text) for n, text in enumerate(texts)))
    )


def test_a_good_call_has_no_findings():
    card = card_of(COMPLAINT, "I'm sorry. That was our mistake, and I'll refund it today. Could you spell your name?")
    assert findings_of(card) == []
    assert fixes_for(card) == []


def test_each_order_of_a_turn_gets_its_own_fix():
    fixes = fixes_for(card_of("Hello?", "Hello. Spell your name, dear. Listen carefully."))
    assert [(fix.sentence, fix.better) for fix in fixes] == [
        ("Spell your name, dear.", "Could you spell your name, please?"),
        ("Listen carefully.", None),
    ]
    assert "by hand" in fixes[1].advice


def test_a_weak_apology_is_told_what_it_lacks():
    [fix] = fixes_for(card_of(COMPLAINT, "I'm so sorry. I'll refund it today."))
    assert fix.kind == "weak_apology"
    assert [step.component for step in fix.outline if step.present] == ["REGRET", "REPAIR"]
    assert fix.advice == "Name what went wrong, and own it."


def test_the_finding_of_a_deflection_is_the_sentence_that_deflects():
    card = card_of(COMPLAINT, "Sorry about that.", "Well?", "It is on file. I'm sorry you feel that way. Goodbye.")
    [finding] = findings_of(card)
    assert (finding.kind, finding.turn_index, finding.sentence) == ("deflection", 3, "I'm sorry you feel that way.")
    assert "not for their reaction" in fixes_for(card)[0].advice


def test_a_missing_apology_is_coached_only_if_the_agent_could_reply():
    assert [fix.kind for fix in fixes_for(card_of(COMPLAINT, "That is another department."))] == ["no_apology"]
    assert fixes_for(card_of("Hello?", "Good morning.", COMPLAINT)) == []


def test_the_model_reply_is_an_effective_apology():
    draft = grade_reply(MODEL_REPLY)
    assert draft.card.apology.verdict == "EFFECTIVE_APOLOGY"
    assert draft.fixes == []


@pytest.mark.parametrize("component", get_args(Component))
def test_each_example_of_the_outline_shows_its_component(component):
    [step] = [step for step in outline([]) if step.component == component]
    assert component in grade_reply(f"Sorry about that. {step.example}").card.apology.components_present


@pytest.mark.parametrize("complaint", ["", "  ", "It is about my parcel.", COMPLAINT])
def test_a_draft_reply_is_always_graded_as_the_answer_to_a_complaint(complaint):
    card = grade_reply("Sorry if that upset you.", complaint).card
    assert card.apology.verdict == "NON_APOLOGY"
    assert complaint.strip() in card.turns[0].text


@pytest.mark.parametrize(
    "script",
    [
        "Good morning\nGive me your postcode\nSpell your surname",
        "1. Good morning.\r\n\r\n2. Give me your postcode.\r\n3. Spell your surname.",
        "Give me your\npostcode. Spell your surname.",
        "Agent: Give me your postcode\nAgent: Spell your surname",
        "- Give me your postcode.\n- Spell your surname.",
        "Opening: Give me your postcode.\nIdentity: Spell your surname.",
        "Agent: Give me your postcode.\nCustomer: Tell me why.\nAgent: Spell your surname.",
        "Agent: Give me your postcode.\nAgent: Spell your surname.",
    ],
)
def test_a_script_is_graded_however_it_is_laid_out(script):
    first, second = grade_script(script).fixes
    assert first.better.endswith("Could you give me your postcode, please?")
    assert second.better.endswith("Could you spell your surname, please?")


def test_a_draft_is_masked():
    assert "4477" not in repr(grade_script("Call 555-010-4477 tomorrow."))


@pytest.mark.parametrize("grade", [grade_script, grade_reply])
@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "empty"), ("a" * (LONGEST_DRAFT + 1), "longer")], ids=["empty", "long"]
)
def test_an_unusable_draft_is_refused(grade, text, cause):
    with pytest.raises(InputError, match=cause):
        grade(text)
