import pytest

from auditors.grader import Grader
from tests.readers.exports import ASK, HELLO, NEED, PROMPT, TURNS, listed, written

ORDERS = ["Tell me when the fault started.", "Spell your surname.", "Hold the line."]


def cast_of(result):
    return [(turn.speaker, turn.name) for turn in Grader().grade(result.call).turns]


@pytest.mark.parametrize("label", ["System", "SYSTEM", "system", "IVR"])
@pytest.mark.parametrize("shape", ["text", "speaker", "role", "csv"])
def test_an_agent_labelled_system_or_ivr_is_graded(load, label, shape):
    said = [turn for order in ORDERS for turn in ((label, order), ("Customer", "If I must."))]
    content = {
        "text": "\n".join(f"{who}: {text}" for who, text in said),
        "csv": "speaker,text\n" + "\n".join(f"{who},{text}" for who, text in said),
    }.get(shape) or {"transcript": [{shape: who, "text": text} for who, text in said]}
    result = load(content)
    assert [text for side, text in result.turns if side == "agent"] == ORDERS
    assert Grader().grade(result.call).politeness.verdict == "BALD_REQUESTS_DETECTED"


def test_a_system_that_speaks_alone_is_the_agent(load):
    assert load([{"speaker": "system", "text": ORDERS[1]}]).turns == [("agent", ORDERS[1])]


@pytest.mark.parametrize(
    "content",
    [
        f"System: {PROMPT}\n{written('Agent', 'User')}",
        f"System: {PROMPT}\n{written('System', 'User')}\nSystem: Call ended",
        f"System: Ida Lund has joined\n{written('Ida', 'Dana')}",
        f"System: Keep your answers short.\n{written('Assistant', 'User')}",
        [{"role": "system", "content": "Keep your answers short."}, *listed("agent", "user")],
        f"{written('Agent', 'User')}\nInternal note: Check the diary.",
        f"{written('Agent', 'User')}\nAgent (private note): Check the diary.",
        f"{written('Agent', 'User')}\nAgent: [Internal note] Check the diary.",
    ],
)
def test_prompts_notices_and_notes_are_no_speech(load, content):
    assert load(content).turns == TURNS


def test_a_prompt_that_no_model_answered_is_no_agent(load):
    assert load([{"role": "system", "content": "Take bookings."}, {"role": "user", "content": NEED}]).turns == [
        TURNS[1]
    ]


@pytest.mark.parametrize("menu", ["IVR", "System"])
def test_a_menu_before_the_agent_is_another_agent(load, menu):
    result = load(f"{menu}: Key in your number.\nCaller: Done.\n{written('Agent', 'Caller')}")
    assert cast_of(result)[:3] == [("agent", menu), ("callee", None), ("agent", None)]


@pytest.mark.parametrize("first", ["Agent", "Ida"])
@pytest.mark.parametrize(
    ("label", "name"),
    [("Supervisor",) * 2, ("Manager",) * 2, ("Team Lead",) * 2, ("Karen (Supervisor)", "Karen")],
)
def test_a_supervisor_is_an_agent_with_a_name(load, first, label, name):
    cast = cast_of(load(f"{written(first, 'Customer')}\n{label}: Leave this with me.\n{first}: Thanks."))
    assert cast[2:] == [("agent", first), ("agent", name), ("agent", first)]


@pytest.mark.parametrize("callee", ["Customer", "Dana"])
@pytest.mark.parametrize(
    "rest",
    [
        "Ava bot: I am transferring you now.\nKaren: Right, what happened?",
        "Ava bot: Hold on.\nKaren: Karen speaking. Let me check your booking.",
        "Ava bot: Hold on.\nKaren: Which day?\n{callee}: Friday.\nKaren: Done.",
    ],
)
def test_a_bot_hands_over_to_a_person(load, callee, rest):
    result = load(f"Ava bot: {HELLO}\n{callee}: {NEED}\n" + rest.format(callee=callee))
    cast = cast_of(result)
    assert (cast[1][0], cast[2:4], result.call.sides) == (
        "callee",
        [("agent", "Ava bot"), ("agent", "Karen")],
        "guessed",
    )


@pytest.mark.parametrize(
    "rest",
    [
        "Customer: I will pass you to my husband.\nTom: Please send us your price list.",
        "Tom: We have your letter, let me check our diary.\nAgent: Thanks.",
        "Tom: Who is it, love?",
    ],
)
def test_someone_on_the_callees_side_does_not_become_an_agent(load, rest):
    assert ("unknown", "Tom") in cast_of(load(f"{written('Agent', 'Customer')}\n{rest}"))


def test_naming_the_agent_leaves_the_supervisor_one(load):
    result = load(f"{written('Ida', 'Dana')}\nSupervisor: Leave this with me.", agent_label="Ida")
    assert cast_of(result) == [("agent", "Ida"), ("callee", "Dana"), ("agent", "Ida"), ("agent", "Supervisor")]


@pytest.mark.parametrize(
    ("label", "name"),
    [
        *((role, None) for role in ("Agent", "AI Assistant", "Customer Service", "Speaker 2", "Rep (on the phone)")),
        *((label, "Ida") for label in ("Ida", "Ida (Agent)", "Agent (Ida)")),
        ("Zoë O’Neill", "Zoë O’Neill"),
    ],
)
def test_a_name_is_more_than_a_role(load, label, name):
    assert load(written(label, "Customer")).call.turns[0].name == name


@pytest.mark.parametrize(
    "turn",
    [
        lambda name: {"speaker": "agent", "name": name},
        lambda name: {"role": "agent", "speaker": name},
        lambda name: {"role": "bot", "assistantName": name},
        lambda name: {"role": "agent", "agent": name},
        lambda name: {"author": {"type": "admin", "id": "81", "name": name}},
    ],
)
def test_names_beside_the_roles_keep_agents_apart(load, turn):
    turns = [turn("Ava bot") | {"text": HELLO}, turn("Karen") | {"text": ASK}]
    result = load({"transcript": [*turns, {"role": "user", "agent": "Karen", "text": NEED}]})
    assert cast_of(result) == [("agent", "Ava bot"), ("agent", "Karen"), ("callee", None)]
