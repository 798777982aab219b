"""The outline of an apology that works, in the order in which it is best said."""

from collections.abc import Collection

from msgspec.structs import replace

from auditors.card import Component, Value
from auditors.settings import Settings


class Step(Value, frozen=True):
    component: Component
    advice: str
    example: str  # with [blanks] for the facts, which only the agent knows
    essential: bool = False
    present: bool = False  # in the apology that the agent gave


_STEPS = (
    Step("REGRET", "Say more than a bare sorry.", "I'm very sorry."),
    Step(
        "ACKNOWLEDGMENT",
        "Name what went wrong, and own it.",
        "[What went wrong], and that was our mistake.",
        essential=True,
    ),
    Step(
        "REPAIR",
        "Say what you will do, and by when.",
        "I'll put it right by [when]: [what you will do].",
        essential=True,
    ),
    Step("EXPLANATION", "Give the cause in one sentence, if you know it.", "It happened because [the cause]."),
    Step(
        "FORBEARANCE",
        "Say what will change, if something will.",
        "We're changing [what] so that it won't happen again.",
    ),
    Step(
        "FORGIVENESS_REQUEST", "After a serious fault, ask them to accept the apology.", "Please accept our apologies."
    ),
)

MODEL_REPLY = " ".join(step.example for step in _STEPS[:4])


def model_reply(settings: Settings) -> str:
    """The apology to offer as a model: the team's own, if it has one."""
    return settings.model_apology.strip() or MODEL_REPLY


def outline(present: Collection[Component], settings: Settings | None = None) -> list[Step]:
    """All six components, each marked as given or missing. A team's own apology shows how to own the fault."""
    own = {"ACKNOWLEDGMENT": settings.model_apology.strip()} if settings else {}
    return [
        replace(step, example=own.get(step.component) or step.example, present=step.component in present)
        for step in _STEPS
    ]
