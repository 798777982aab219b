"""Every rule proves itself: it fires on each of its `matches`, and on none of its `ignores`."""

import pytest

from auditors.card import CardTurn
from auditors.grader.cues import CUE_RULES
from auditors.grader.match.lexicon import Lexicon
from auditors.grader.match.matcher import Matcher
from auditors.grader.match.scanner import Scanner
from auditors.rules import RULES, instructions
from auditors.text.script import Script
from tests.grader.speech import COMPLAINT, grade


def fires(rule, text):
    family = rule.id.split(".")[0]
    script = Script([CardTurn(0, "agent", text)])
    if rule.id.startswith("request.exempt"):
        lexicon = Lexicon(CUE_RULES)
        found = Scanner(lexicon.wordings).scan(script)
        return any(lexicon.rules[phrase] is rule for phrase in found.wordings)
    if rule.id.endswith((".exempt", ".hint", ".courtesy")) or family == "strategy" or rule in instructions.RULES:
        return bool(Matcher([rule]).find(script, 0, len(text)))
    if family in ("conduct", "signal"):
        conduct = grade(f"a:{text}", f"c:{text}").conduct
        return any(found.rule == rule.id for found in (*conduct.findings, *conduct.signals))
    if family == "grievance":
        found = grade("a:Hello.", f"c:{text}").apology.grievances
        return any(mark.rule == rule.id for grievance in found if grievance.confident for mark in grievance.marks)
    if family in ("apology", "component"):
        opening = "" if rule.id in ("apology.sorry", "apology.deflection") else "Apologies. "
        marks = grade(f"c:{COMPLAINT}", f"a:{opening}{text}").apology.episodes[0].marks
    else:
        card = grade(f"a:{text}")
        marks = [*card.politeness.requests, *card.politeness.advisories, *card.weight.turns[0].marks]
    # An imperative that serves the callee is filed as an instruction, whichever rule found it.
    ids = (rule.id, instructions.INSTRUCTION.id) if rule.id.startswith("request.order") else (rule.id,)
    return any(mark.rule in ids for mark in marks)


@pytest.mark.parametrize(("rule", "text"), [(rule.id, text) for rule in RULES.values() for text in rule.matches])
def test_a_rule_fires_on_its_examples(rule, text):
    assert fires(RULES[rule], text)


@pytest.mark.parametrize(("rule", "text"), [(rule.id, text) for rule in RULES.values() for text in rule.ignores])
def test_a_rule_ignores_its_look_alikes(rule, text):
    assert not fires(RULES[rule], text)


def test_every_rule_has_a_reason_and_an_example():
    assert [rule.id for rule in RULES.values() if not (rule.why and rule.matches)] == []
