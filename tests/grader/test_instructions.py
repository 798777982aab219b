import pytest

from auditors.coaching.findings import findings_of
from auditors.coaching.rewrite import rewrite
from auditors.labels import request_tally
from auditors.output.notes import notes_of, reasons
from auditors.rules.instructions import INSTRUCTION, PLAIN_ORDER
from auditors.settings import Settings
from tests.grader.speech import grade


def grades(text, settings=None):
    return [request.grade for request in grade(f"a:{text}", settings=settings).politeness.requests]


@pytest.mark.parametrize(
    "text",
    [
        *INSTRUCTION.matches,
        "Reboot the modem.",
        "Turn right at the chemist.",
        "Start chest compressions now.",
        "Open the app and tap Pay.",
    ],
)
def test_a_step_that_serves_the_callee_is_an_instruction(text):
    assert grades(text) == ["INSTRUCTION"]


@pytest.mark.parametrize(
    "text", [*PLAIN_ORDER.matches, "Press the hash key.", "Bring two photos.", "You must send the original."]
)
def test_an_imperative_that_serves_the_company_is_an_order(text):
    assert grades(text) == ["BALD"]


def test_a_softened_instruction_is_softened():
    assert grades("Please reboot the modem.") == ["SOFTENED"]


@pytest.mark.parametrize(
    ("orders", "steps", "verdict"),
    [(0, 4, "COURTEOUS"), (2, 2, "MIXED"), (2, 1, "BALD_REQUESTS_DETECTED"), (3, 9, "BALD_REQUESTS_DETECTED")],
)
def test_an_instruction_counts_as_a_request_and_never_as_bald(orders, steps, verdict):
    politeness = grade("a:" + "Spell the town. " * orders + "Reboot the modem. " * steps).politeness
    assert (politeness.verdict, politeness.counts.requests, politeness.counts.bald) == (verdict, orders + steps, orders)


def test_an_instruction_is_shown_with_its_reason_and_is_never_coached():
    card = grade("a:Reboot the modem.")
    note = notes_of(card)[0]
    assert (note.label.text, reasons(card, note)) == ("Instruction", [(INSTRUCTION.id, "“Reboot”", INSTRUCTION.why)])
    assert not findings_of(card)
    assert rewrite(card.turns[0].text) is None


def test_the_tally_names_instructions_only_where_there_are_some():
    assert request_tally(["BALD", "SOFTENED"]) == "1 bare order in 2 requests"
    assert request_tally(["INSTRUCTION"]) == "0 bare orders and 1 instruction in 1 request"


@pytest.mark.parametrize(
    ("text", "change", "before", "after"),
    [
        ("Reboot the modem.", {"add": {"request.order": ["reboot the modem"]}}, ["INSTRUCTION"], ["BALD"]),
        ("Pay the kiosk.", {"add": {"request.instruction": ["the kiosk"]}}, ["BALD"], ["INSTRUCTION"]),
        ("Reboot the modem.", {"silence": {"request.order": ["modem"]}}, ["INSTRUCTION"], []),
        ("Reboot the modem.", {"silence": {"request.instruction": ["modem"]}}, ["INSTRUCTION"], []),
    ],
)
def test_a_teams_own_phrases_outrank_ours(text, change, before, after):
    assert (grades(text), grades(text, Settings(**change))) == (before, after)
