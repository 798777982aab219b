"""How sure a fitted table must be, in log-odds, before its finding counts."""

import math
from typing import NamedTuple, Self

COMPONENT_BARS = {
    "component.acknowledgment": 1.0,
    "component.repair": 1.0,
    "component.explanation": 0.5,
    "component.forbearance": 1.0,
}

POSSIBLE = 0.7
ANGER_ADDS = 2.5
_CONFIDENT = 2.0  # a false alarm accuses an agent, so this stands well above even odds

# A talkative callee gives more chances for a false alarm, so the bar rises with their words, up to a limit.
_SHORT_CALL, _LONG_CALL = 30, 300
_BAR_RISES = 0.7
_SUPPORT = 0.5  # the share of a second complaining turn's score that lowers the bar


class CallEvidence(NamedTuple):
    """What the rest of a call says about each of its turns."""

    bar: float
    runner_up: float

    @classmethod
    def of(cls, scores: list[float], callee_words: int) -> Self:
        length = min(max(callee_words, _SHORT_CALL), _LONG_CALL) / _SHORT_CALL
        return cls(_CONFIDENT + _BAR_RISES * math.log(length), sorted([0.0, 0.0, *scores])[-2])

    def is_confident(self, score: float) -> bool:
        return score + _SUPPORT * min(score, self.runner_up) >= self.bar
