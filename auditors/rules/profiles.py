"""A profile: the figures that turn a turn's markers into its Politeness Weight."""

import difflib
import math
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec

from auditors.errors import SettingsError
from auditors.rules.weight import RULES

STRONGEST_MARKER = 10.0
# The lowest and highest value of each figure, for validation and for a form's sliders.
RANGES = {
    **dict.fromkeys(("hedges", "formality", "directives", "context"), (0.0, 1.0)),
    **dict.fromkeys(("power_distance", "cultural_norm"), (-1.0, 1.0)),
    "steepness": (0.01, 50.0),
    "midpoint": (-10.0, 10.0),
}
SCALES = {"unit": (0.0, 1.0), "signed": (-1.0, 1.0)}

_USUAL_THRESHOLD = {"unit": 0.2, "signed": -0.6}  # the same place on either scale
_MARKERS = [rule.id for rule in RULES]


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    """Any figure that is left out is the default profile's. One that is out of range is a SettingsError."""

    description: str = ""
    hedges: float = 0.35
    formality: float = 0.30
    directives: float = 0.25
    context: float = 0.10
    normaliser: Literal["sigmoid", "min-max"] = "sigmoid"
    steepness: float = 2.0
    midpoint: float = 0.5
    bounds: tuple[float, float] = (-0.5, 1.5)  # the raw values that min-max maps to the ends of the scale
    scale: Literal["unit", "signed"] = "unit"
    power_distance: float = 0.0  # below 0, the listener is owed more deference, so the same words weigh less
    cultural_norm: float = 0.0  # above 0, plain speech is customary, so the same words weigh more
    threshold: float | None = None  # on the profile's own scale
    strengths: dict[str, float] = {}  # by rule id; a marker that is not listed counts 1

    def __post_init__(self) -> None:
        _check_choice("normaliser", self.normaliser, ("sigmoid", "min-max"))
        _check_choice("scale", self.scale, tuple(SCALES))
        for name, (lowest, highest) in RANGES.items():
            _check_number(name, getattr(self, name), lowest, highest)
        if self.threshold is not None:
            _check_number(f"threshold on the {self.scale} scale", self.threshold, *SCALES[self.scale])
        for bound in self.bounds:
            _check_number("min-max bound", bound, -100, 100)
        if len(self.bounds) != 2 or self.bounds[0] >= self.bounds[1]:
            raise SettingsError("A weight profile's bounds must be two numbers, the lower one first.")
        for rule, strength in self.strengths.items():
            if rule not in _MARKERS:
                nearest = ", ".join(difflib.get_close_matches(rule, _MARKERS, cutoff=0.3))
                raise SettingsError(f"There is no weight marker {rule!r}. The nearest are: {nearest or 'none'}.")
            _check_number(f"strength for {rule}", strength, 0, STRONGEST_MARKER)

    @cached_property
    def baseline(self) -> float:
        """The context of a turn before the dialogue so far is added."""
        return round(min(max(self.power_distance + self.cultural_norm, -1.0), 1.0), 6)

    @cached_property
    def neutral(self) -> float:
        """What a turn with no marker scores in a calm call."""
        return self.score(0, 0, 0, self.baseline)

    @property
    def flag_under(self) -> float:
        """The threshold in force, on the profile's own scale."""
        return _USUAL_THRESHOLD[self.scale] if self.threshold is None else self.threshold

    def score(self, hedges: float, formality: float, directives: float, context: float) -> float:
        """The weight of a turn with these four terms, to three decimal places."""
        raw = self.hedges * hedges + self.formality * formality - self.directives * directives + self.context * context
        if self.normaliser == "sigmoid":
            unit = (1 + math.tanh(self.steepness * (raw - self.midpoint) / 2)) / 2  # the logistic, without overflow
        else:
            unit = min(max((raw - self.bounds[0]) / (self.bounds[1] - self.bounds[0]), 0.0), 1.0)
        return round(unit if self.scale == "unit" else 2 * unit - 1, 3) + 0.0  # never -0.0


def _check_number(name: str, value: object, lowest: float, highest: float) -> None:
    if not (isinstance(value, int | float) and lowest <= value <= highest):
        raise SettingsError(
            f"A weight profile's {name} must be a number from {lowest:g} to {highest:g}, not {value!r}."
        )


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise SettingsError(f"A weight profile's {name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


_DEFAULT = Profile("The standard formula, in which every marker counts 1.")
_NAMES = ("default", "healthcare", "customer-service", "tutoring", "high-context", "low-context", "stanford")


@cache
def _load(name: str) -> Profile:
    return msgspec.toml.decode(
        Path(__file__).with_name("shipped_profiles").joinpath(f"{name}.toml").read_bytes(), type=Profile
    )


class _Shipped(Mapping[str, Profile]):
    """Reads a profile's file only when it is asked for."""

    def __getitem__(self, name: str) -> Profile:
        if name not in _NAMES:
            raise KeyError(name)
        return _DEFAULT if name == "default" else _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


SHIPPED: Mapping[str, Profile] = _Shipped()
