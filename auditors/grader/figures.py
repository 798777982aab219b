"""What is counted of each card. The store packs these columns, and the gate and the exports read them off the card."""

from collections.abc import Callable, Iterable, Sequence
from math import nan
from operator import attrgetter
from typing import Any, NamedTuple, get_args

import msgspec

from auditors.call import Sides
from auditors.card import (
    ApologyVerdict,
    Card,
    Component,
    ConductVerdict,
    MisconductKind,
    NotGraded,
    PolitenessVerdict,
    SignalKind,
    Strategy,
    TurnWeight,
    Typology,
)

_STRATEGIES, _COMPONENTS = get_args(Strategy), get_args(Component)
_MISCONDUCT, _SIGNALS = get_args(MisconductKind), get_args(SignalKind)
_TERMS = ("hedges", "formality", "directives", "context")


class Figures(NamedTuple):
    """Some columns of the facts, and how a card gives them."""

    letter: str  # their type, as both `struct` and numpy spell it
    names: Sequence[str]
    of: Callable[[Card], Iterable[Any]]


def _count(name: str, of: Callable[[Card], int]) -> Figures:
    return Figures("h", [name], lambda card: [of(card)])


def _tally(values: dict[str, str], among: Callable[[Card], list[str]]) -> Figures:
    return Figures("h", list(values), lambda card: map(among(card).count, values.values()))


def _unanswered(card: Card) -> int:
    episodes = card.apology.counted_episodes
    return sum([episode.verdict == "GRIEVANCE_UNADDRESSED" and not episode.no_chance_to_reply for episode in episodes])


def _first_episode(card: Card) -> list[bool]:
    episodes = card.apology.counted_episodes
    return [episodes[0].no_chance_to_reply, episodes[0].repair_without_apology] if episodes else [False, False]


def _agent_turns(card: Card) -> list[TurnWeight]:
    return [turn for turn in card.weight.turns if card.turns[turn.turn_index].speaker == "agent"]


def _means(card: Card) -> list[float]:
    turns = _agent_turns(card)
    if card.weight.score is None or not turns:
        return [nan] * (2 + len(_TERMS))
    scores, *terms = zip(*map(attrgetter("score", *_TERMS), turns), strict=True)
    weights = [card.weight.score, min(scores)]
    if card.weight.scale == "signed":
        weights = [(weight + 1) / 2 for weight in weights]
    return weights + [sum(term) / len(turns) for term in terms]


def check_results(card: Card) -> str | None:
    """Whether the call passed each check, as a JSON object. The names are a team's own, so no column can bear them."""
    passed = {check.name: check.passed for check in card.conduct.checks}
    return msgspec.json.encode(passed).decode() if passed else None


# Each column that holds one of a few names, or none: the names, and where the card has it.
CHOSEN = {
    "not_graded": (NotGraded, "not_graded"),
    "sides": (Sides, "sides"),
    "machine_politeness": (PolitenessVerdict, "politeness.verdict"),
    "machine_apology": (ApologyVerdict, "apology.verdict"),
    "machine_conduct": (ConductVerdict, "conduct.verdict"),
    "typology": (Typology, "apology.typology"),
}
FIGURES = [
    _count("requests", lambda card: len(card.politeness.requests)),
    _tally(
        {"bald": "BALD", "direct": "DIRECT", "instructions": "INSTRUCTION"},
        lambda card: [each.grade for each in card.politeness.requests],
    ),
    _tally(
        {"imperatives": "imperative", "questions": "question", "statements": "statement"},
        lambda card: [request.form for request in card.politeness.requests],
    ),
    _count("condescension", lambda card: card.politeness.counts.condescension_flags),
    _count("grievances", lambda card: card.apology.grievances_total),
    _count("possible_grievances", lambda card: len(card.apology.possible_grievances)),
    _count("episodes", lambda card: len(card.apology.counted_episodes)),
    _count("unanswered_episodes", _unanswered),
    _tally(
        {"low_agent_turns": "agent", "low_callee_turns": "callee"},
        lambda card: [card.turns[turn.turn_index].speaker for turn in card.weight.turns if turn.flagged],
    ),
    _count("agent_turns", lambda card: len(_agent_turns(card))),
    _tally(
        {strategy: strategy for strategy in _STRATEGIES},
        lambda card: [strategy for request in card.politeness.requests for strategy in request.strategies],
    ),
    Figures("?", _COMPONENTS, lambda card: [name in card.apology.components_present for name in _COMPONENTS]),
    Figures("?", ["no_chance_to_reply", "repair_without_apology"], _first_episode),
    Figures("?", _MISCONDUCT, lambda card: [kind in card.conduct.kinds for kind in _MISCONDUCT]),
    Figures(
        "?",
        [f"machine_{kind}" for kind in _SIGNALS],
        lambda card: [kind in card.conduct.signal_kinds for kind in _SIGNALS],
    ),
    _count("checks", lambda card: len(card.conduct.checks)),
    _count("failed_checks", lambda card: sum([not check.passed for check in card.conduct.checks])),
    Figures("f", ["weight", "lowest_weight", *_TERMS], _means),
]
