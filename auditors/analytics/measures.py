"""The headline figures, each defined once: which calls it counts, of which calls, and which way is better.

An entry of MEASURES is all that Compare, Team, What changed, Find by, the report, the exports and the gate need.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from auditors import labels
from auditors.analytics.wording import TRUST, percent
from auditors.card import Card

Quotes = list[tuple[int | None, str]]  # sentences, each after the index of its turn, if it has one

Direction = Literal["worse", "better", "higher", "lower"]

VERDICT_OF_KIND = {"threat": "ABUSIVE", "insult": "ABUSIVE", "blame": "RUDE", "dismissal": "RUDE"}


def counted_in(condition: str, base: str) -> tuple[str, ...]:
    """The conditions of the `base` calls that meet one. Only a signal is also found in calls that enter no rate."""
    return (condition, base) if condition in labels.SIGNALS else (condition,)


@dataclass(frozen=True, kw_only=True)
class Measure:
    """The share of the `base` calls that meet `condition` or, with no condition, their mean weight."""

    name: str
    label: str
    meaning: str
    trust: str
    colour: str
    base: str
    condition: str | None = None
    figure: str | None = None  # of `grader.figures`: makes `condition` a new one, met where this is not zero
    higher_is_better: bool | None = False  # None where neither way is better
    judges_agent: bool = True
    shown_with: str | None = None  # left out of sight unless some call meets this condition
    moves_with: str | None = None  # an earlier measure, under whose change this one's is listed
    offences: Callable[[Card], Quotes] | None = None  # what the gate quotes of a call; with this, it takes a limit
    usual_limit: float | None = None  # holds in the gate unless another is given

    @property
    def counted(self) -> tuple[str, ...]:
        """The conditions of the calls behind the figure: the numerator of a rate, or all the calls of a mean."""
        return counted_in(self.condition or self.base, self.base)

    @property
    def topic(self) -> str:
        """The name of the measure under which this one's changes are listed."""
        return self.moves_with or self.name

    @property
    def is_rate(self) -> bool:
        return self.condition is not None

    def direction(self, difference: float) -> Direction:
        """What to call a rise or a fall."""
        if self.higher_is_better is None:
            return "higher" if difference > 0 else "lower"
        return "better" if (difference > 0) == self.higher_is_better else "worse"

    def text(self, value: float) -> str:
        """A value as it is shown."""
        return percent(value) if self.is_rate or math.isnan(value) else f"{value:.3f}"

    def difference_text(self, difference: float) -> str:
        """A difference of two values as it is shown, with its sign."""
        if math.isnan(difference):
            return percent(difference)
        return f"{100 * difference:+z.1f} points" if self.is_rate else f"{difference:+z.3f}"


def _bare_orders(card: Card) -> Quotes:
    return [(request.turn_index, request.sentence) for request in card.politeness.requests if request.grade == "BALD"]


def _first_complaint(card: Card) -> Quotes:
    return [(card.apology.grievance_turn_index or 0, card.apology.grievance_evidence or "")]


def _first_apology(card: Card) -> Quotes:
    return [(card.apology.counted_episodes[0].apology_turn_index or 0, card.apology.apology_evidence or "")]


def _misconduct(card: Card) -> Quotes:
    return list(dict.fromkeys((found.turn_index, found.sentence) for found in card.conduct.findings))


def _failed_checks(card: Card) -> Quotes:
    quotes: Quotes = []
    for check in card.conduct.checks:
        if not check.passed:
            said: Quotes = [(passage.turn_index, f"“{check.name}”: {passage.sentence}") for passage in check.evidence]
            quotes += said or [(None, f"“{check.name}”: not said where the check asks for it.")]
    return quotes


def _conduct(name: str, label: str, condition: str, trust: str = "conduct", **others: Any) -> Measure:
    """The share of graded calls with one conduct verdict, kind of misconduct or signal."""
    shown = labels.LABELS[condition]
    return Measure(
        name=name,
        label=label,
        meaning=f"The share of graded calls marked “{shown.text}”. {shown.meaning}",
        trust=TRUST[trust],
        colour=shown.colour,
        base="graded",
        condition=condition,
        **others,
    )


def _answered(name: str, verdict: str, answer: str, **others: Any) -> Measure:
    """The share of complaints that got one kind of answer."""
    return Measure(
        name=name,
        label=labels.APOLOGY[verdict].text,
        meaning=f"The share of complaints that got {answer}. "
        "A call counts once, and only if the agent had a chance to reply.",
        trust=TRUST["grievances"],
        colour=labels.APOLOGY[verdict].colour,
        base="answerable",
        condition=verdict,
        **others,
    )


_MEASURES = (
    Measure(
        name="bald",
        label="Calls with a bare order",
        meaning="The share of graded calls with a bare order.",
        trust=TRUST["requests"],
        colour=labels.VERMILION,
        base="graded",
        condition="bald",
        offences=_bare_orders,
    ),
    _answered("unaddressed", "GRIEVANCE_UNADDRESSED", "no apology", offences=_first_complaint),
    _answered("non_apology", "NON_APOLOGY", "a deflecting apology", moves_with="unaddressed", offences=_first_apology),
    _answered(
        "effective", "EFFECTIVE_APOLOGY", "an effective apology", moves_with="unaddressed", higher_is_better=True
    ),
    Measure(
        name="complaint",
        label="Calls with a complaint",
        meaning="The share of graded calls with a clear complaint.",
        trust=TRUST["grievances"],
        colour=labels.GREY,
        base="graded",
        condition="complaint",
    ),
    Measure(
        name="condescension",
        label="Condescension",
        meaning="The share of graded calls with “dear”, “honey” or the like.",
        trust="Counts a few terms of address, which are friendly in some regions. It changes no verdict.",
        colour=labels.AMBER,
        base="graded",
        condition="condescension",
    ),
    Measure(
        name="weight",
        label="Politeness weight",
        meaning="How deferential the agents' wording is, from 0 (blunt) to 1. Higher is not always better.",
        trust="People differ on how polite a sentence is. Trust averages more than single calls.",
        colour=labels.GREEN,
        base="weighed",
        higher_is_better=None,
        moves_with="bald",
    ),
    _conduct("abusive", "Abusive calls", "ABUSIVE", offences=_misconduct, usual_limit=0),
    _conduct("rude", "Rude calls", "RUDE", offences=_misconduct),
    *(
        _conduct(kind, f"{labels.text_of(kind)} by the agent", kind, moves_with=verdict.lower(), shown_with=kind)
        for kind, verdict in VERDICT_OF_KIND.items()
    ),
    Measure(
        name="failed_check",
        label="Calls that fail a check",
        meaning="The share of calls that fail one of the team's own checks, of those that any applies to.",
        trust=TRUST["checks"],
        colour=labels.VERMILION,
        base="checked",
        condition="failed_check",
        shown_with="checked",
        offences=_failed_checks,
        usual_limit=0,
    ),
    *(
        _conduct(kind, f"Signal “{label.text}”", kind, "signals", judges_agent=False, shown_with=kind)
        for kind, label in labels.SIGNALS.items()
    ),
)
MEASURES = {measure.name: measure for measure in _MEASURES}
