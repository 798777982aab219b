"""How sure a fitted table must be, in log-odds, before its finding counts."""

import math
from typing import NamedTuple, Self

COMPONENT_BARS = {
    "component.acknowledgment": 0.5,
    "component.repair": 0.5,
    "component.explanation": 0.0,
    "component.forbearance": 0.0,
}

POSSIBLE = 0.3
ANGER_ADDS = 2.5
_CONFIDENT = 2.0  # a false alarm accuses an agent, so this stands well above even odds

# A talkative callee gives more chances for a false alarm, so the bars rise with their words, up to a limit.
_SHORT_CALL, _LONG_CALL = 30, 300
_BAR_RISES = 1.5


class CallEvidence(NamedTuple):
    """What the rest of a call says about each of its turns."""

    rise: float
    runner_up: float  # a second complaining turn bears the first out

    @classmethod
    def of(cls, scores: list[float], callee_words: int) -> Self:
        length = min(max(callee_words, _SHORT_CALL), _LONG_CALL) / _SHORT_CALL
        return cls(_BAR_RISES * math.log(length), sorted([0.0, 0.0, *scores])[-2])

    def is_confident(self, score: float) -> bool:
        return score + min(score, self.runner_up) >= _CONFIDENT + self.rise

    def is_possible(self, score: float) -> bool:
        return score >= POSSIBLE + self.rise / 2 or self.is_confident(score)
