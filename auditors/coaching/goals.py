"""Inputs for CALL-E's `plan_call`: goal text that teaches a voice agent to ask and to apologise well."""

from auditors.card import Value
from auditors.errors import AuditorsError


class Goal(Value, frozen=True):
    """Encodes as the JSON that `plan_call` takes."""

    scenario: str
    language: str
    goal: str
    notes: list[str]


ASKING = (
    "Whenever you need the person to say or do something, ask; never give a bare order. "
    'Open the request with a modal ("Could you...?", "Would you...?") and add "please". '
    "Thank them when they have answered. "
    "Apologise once, near the start, for taking their time, and do not keep apologising after that. "
    'Use their name or none at all, never a pet name such as "dear".'
)
APOLOGISING = (
    "If the person complains about something that we got wrong, deal with that before anything else. "
    "Say sorry and name the miss plainly, as our own. "
    "Then offer a concrete repair that you are allowed to make: what will happen, and by when. "
    "Only then explain the cause, in one sentence, and only if you know it. "
    'Never say "sorry you feel that way" or "sorry if": apologise for what happened, not for their reaction. '
    "If you cannot put it right, offer to pass the call to a person who can."
)
WHERE_IT_GOES = "Put this text after the purpose of the call, in the goal that you give to plan_call."

_TEMPLATES = {
    "softened-requests": (
        ASKING,
        "In an emergency a plain order is right. Name any such exception in your own goal.",
    ),
    "apology-protocol": (
        APOLOGISING,
        "List the repairs that the agent may offer. Where the company is not at fault, no apology may be right.",
    ),
}
SCENARIOS = tuple(_TEMPLATES)


def craft(scenario: str, language: str = "English") -> Goal:
    """The goal template of one of `SCENARIOS`, for a call held in `language`."""
    if scenario not in _TEMPLATES:
        raise AuditorsError(f"There is no scenario {scenario!r}. Choose {' or '.join(SCENARIOS)}.")
    goal, note = _TEMPLATES[scenario]
    return Goal(scenario, language, goal, [WHERE_IT_GOES, note])
