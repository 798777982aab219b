"""A profile: the figures that turn a turn's markers into its Politeness Weight."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

Coefficient = Annotated[float, Meta(ge=0, le=1)]
Lean = Annotated[float, Meta(ge=-1, le=1)]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    hedges: Coefficient = 0.35
    formality: Coefficient = 0.30
    directives: Coefficient = 0.25
    context: Coefficient = 0.10
    normaliser: Literal["sigmoid", "min-max"] = "sigmoid"
    steepness: Annotated[float, Meta(gt=0, le=50)] = 2.0
    midpoint: float = 0.5
    bounds: tuple[float, float] = (-1.0, 2.0)  # the raw values that min-max maps to the ends of the scale
    scale: Literal["unit", "signed"] = "unit"
    baseline: Lean = 0.0  # power distance and cultural norm
    threshold: float = 0.2
    strengths: dict[str, float] = {}  # by rule id; a marker that is not listed counts 1

    def score(self, hedges: float, formality: float, directives: float, context: float) -> float:
        raw = self.hedges * hedges + self.formality * formality - self.directives * directives + self.context * context
        if self.normaliser == "sigmoid":
            unit = (1 + math.tanh(self.steepness * (raw - self.midpoint) / 2)) / 2
        else:
            unit = min(max((raw - self.bounds[0]) / (self.bounds[1] - self.bounds[0]), 0), 1)
        return unit if self.scale == "unit" else 2 * unit - 1


SHIPPED = {"default": Profile()}
