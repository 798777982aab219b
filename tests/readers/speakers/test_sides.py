import pytest

from tests.readers.exports import HELLO, TURNS, written


@pytest.mark.parametrize(
    ("agent", "callee", "sides"),
    [
        ("Rep", "Prospect", "stated"),
        ("AE", "Dana", "stated"),
        ("Customer Service", "Customer", "stated"),
        ("Clinic AI", "Patient Bot", "stated"),
        ("Ida (Support)", "Caller", "stated"),
        ("Caller", "Customer", "guessed"),
        ("Ida", "Dana", "guessed"),
        ("Speaker 2", "Speaker 1", "guessed"),
        ("Agent", "Bot", "guessed"),
        ("AI Assistant", "Receptionist", "guessed"),
    ],
)
def test_who_is_the_agent(load, agent, callee, sides):
    result = load(f"{callee}: Hello?\n" + written(agent, callee))
    assert (result.turns[1:], result.call.sides) == (TURNS, sides)


def test_nothing_to_go_by_leaves_both_unknown_until_the_user_says(load):
    text = "Speaker 1: The rain fell.\nSpeaker 2: The wind rose."
    assert [speaker for speaker, _ in load(text).turns] == ["unknown", "unknown"]
    chosen = load(text, agent_label="speaker 2")
    assert ([speaker for speaker, _ in chosen.turns], chosen.call.sides) == (["callee", "agent"], "chosen")


def test_stated_roles_win_and_a_suspected_inversion_is_only_marked(load):
    inverted = written("user", "assistant")
    assert (load(inverted).turns[0], load(inverted).call.sides) == (("callee", HELLO), "doubted")
    for options in ({"swap_sides": True}, {"agent_label": "user"}):
        result = load(inverted, **options)
        assert (result.turns, result.call.sides) == (TURNS, "chosen")


def test_a_complaint_tells_the_callee_from_a_curt_agent(load):
    text = "A: Your driver left our parcel in the rain. Useless.\nB: Which street?\nA: Elm Row.\nB: One moment."
    assert [side for side, _ in load(text).turns] == ["callee", "agent", "callee", "agent"]
