"""What an agent's answer says of a turn that may be a complaint. The agent heard the tone, which no transcript has."""

from auditors.grader.owning import owns_a_fault
from auditors.grader.rulebook import Rulebook
from auditors.text.script import Script

# In log-odds. Agents say sorry for much that is no complaint, but seldom own a fault or fend one off for nothing.
_APOLOGY_ADDS, ADMISSION_ADDS = 0.8, 2.5
_ANSWERING_TURNS = 8  # long enough to check who is calling first


def reply_adds(script: Script, turn: int, rulebook: Rulebook) -> float:
    """How much likelier the agent's next turn makes it that this one complains."""
    replies = _answers(script, turn)
    if not (replies and rulebook.sorry.find(script, *(span := script.turn_span(replies[0])))):
        return 0.0
    return ADMISSION_ADDS if rulebook.deflecting.find(script, *span) else _APOLOGY_ADDS


def is_admitted(script: Script, turn: int, rulebook: Rulebook) -> bool:
    """Whether the agent owns a fault just before the turn, or soon after it."""
    prompt = [turn - 1] if script.turns[turn].index and script.turns[turn - 1].speaker == "agent" else []
    return any(owns_a_fault(script, each, rulebook) for each in (*prompt, *_answers(script, turn)))


def _answers(script: Script, turn: int) -> list[int]:
    end = min(turn + 1 + _ANSWERING_TURNS, script.first_turns[script.call_of(turn) + 1])
    return [later for later in range(turn + 1, end) if script.turns[later].speaker == "agent"]
