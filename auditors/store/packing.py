"""A card's figures as one fixed-width row of bytes, so that numpy can read a million of them at once.

The layout and the order of each column's choices are part of the store's format.
"""

import struct
from datetime import UTC, datetime, timedelta
from math import nan
from typing import Any, get_args

from auditors.call import Sides
from auditors.card import ApologyVerdict, Card, Component, NotGraded, PolitenessVerdict, Strategy, Typology
from auditors.coaching.findings import Kind, findings_of

STRATEGIES: tuple[str, ...] = get_args(Strategy)
COMPONENTS: tuple[str, ...] = get_args(Component)
KINDS: tuple[str, ...] = get_args(Kind)

# Each is packed as its position among the choices, and None as -1.
CHOICES: dict[str, tuple[str, ...]] = {
    "not_graded": get_args(NotGraded),
    "sides": get_args(Sides),
    "machine_politeness": get_args(PolitenessVerdict),
    "machine_apology": get_args(ApologyVerdict),
    "typology": get_args(Typology),
}
_COUNTS = (
    *("requests", "bald", "direct", "imperatives", "questions", "statements", "condescension"),
    *("grievances", "possible_grievances", "episodes", "unanswered_episodes"),
    *("low_agent_turns", "low_callee_turns", "agent_turns"),
    *STRATEGIES,
)
_FLAGS = (*COMPONENTS, "no_chance_to_reply", "repair_without_apology")
_MEANS = ("weight", "lowest_weight", "hedges", "formality", "directives", "context")

# Each field's name, with its type in the letters that `struct` and numpy share.
NUMBERS = {
    **dict.fromkeys(CHOICES, "b"),
    **dict.fromkeys(_COUNTS, "h"),
    **dict.fromkeys(_FLAGS, "?"),
    **dict.fromkeys(_MEANS, "f"),
    "duration_seconds": "d",
    "started_at": "q",
    "findings": "i",
}
FINDING = {"kind": "b", "group": "q"}

_NUMBERS = struct.Struct("<" + "".join(NUMBERS.values()))
_FINDING = struct.Struct("<" + "".join(FINDING.values()))
_CODES = {None: -1} | {choice: code for choices in (*CHOICES.values(), KINDS) for code, choice in enumerate(choices)}
_LARGEST_COUNT = 2**15 - 1
_NO_FLAGS = (False,) * len(_FLAGS)
_NO_TIME = -(2**63)  # numpy's NaT
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def pack(card: Card) -> tuple[bytes, bytes]:
    """The card's numbers, and its findings."""
    apology, episodes, requests = card.apology, card.apology.counted_episodes, card.politeness.requests
    grades: list[str] = [request.grade for request in requests]
    forms: list[str] = [request.form for request in requests]
    strategies: list[str] = [strategy for request in requests for strategy in request.strategies]
    turn_counts, means = _weights(card)
    counts = [
        len(requests),
        *map(grades.count, ("BALD", "DIRECT")),
        *map(forms.count, ("imperative", "question", "statement")),
        card.politeness.counts.condescension_flags,
        apology.grievances_total,
        len(apology.possible_grievances),
        len(episodes),
        sum([episode.verdict == "GRIEVANCE_UNADDRESSED" and not episode.no_chance_to_reply for episode in episodes]),
        *turn_counts,
        *map(strategies.count, STRATEGIES),
    ]
    if max(counts) > _LARGEST_COUNT:
        counts = [min(count, _LARGEST_COUNT) for count in counts]
    flags = _NO_FLAGS
    if episodes:
        present = [component in apology.components_present for component in COMPONENTS]
        flags = (*present, episodes[0].no_chance_to_reply, episodes[0].repair_without_apology)
    findings = findings_of(card)
    choices = (card.not_graded, card.sides, card.politeness.verdict, apology.verdict, apology.typology)
    numbers = _NUMBERS.pack(
        *map(_CODES.__getitem__, choices),
        *counts,
        *flags,
        *means,
        nan if card.duration_seconds is None else card.duration_seconds,
        _NO_TIME if card.started_at is None else (in_utc(card.started_at) - _EPOCH) // _MICROSECOND,
        len(findings),
    )
    return numbers, b"".join([_FINDING.pack(_CODES[finding.kind], finding.group) for finding in findings])


def _weights(card: Card) -> tuple[tuple[int, int, int], tuple[float, ...]]:
    turns, scores = card.turns, []
    low_agent = low_callee = 0
    hedges = formality = directives = context = 0.0
    for turn in card.weight.turns:
        speaker = turns[turn.turn_index].speaker
        if speaker == "agent":
            scores.append(turn.score)
            low_agent += turn.flagged
            hedges += turn.hedges
            formality += turn.formality
            directives += turn.directives
            context += turn.context
        elif speaker == "callee":
            low_callee += turn.flagged
    count = len(scores)
    if card.weight.score is None or not count:
        return (low_agent, low_callee, count), (nan,) * len(_MEANS)
    mean, lowest = card.weight.score, min(scores)
    if card.weight.scale == "signed":
        mean, lowest = (mean + 1) / 2, (lowest + 1) / 2
    means = (mean, lowest, hedges / count, formality / count, directives / count, context / count)
    return (low_agent, low_callee, count), means


def unpack(numbers: bytes) -> dict[str, Any]:
    """One call's numbers by name, with its choices spelt out."""
    fields = dict(zip(NUMBERS, _NUMBERS.unpack(numbers), strict=True))
    return fields | {name: choices[fields[name]] if fields[name] >= 0 else None for name, choices in CHOICES.items()}


def leading_choices(numbers: bytes) -> tuple[str | None, str]:
    """`not_graded` and `sides` alone, which is far quicker than `unpack`."""
    not_graded, sides = struct.unpack_from("bb", numbers)
    return CHOICES["not_graded"][not_graded] if not_graded >= 0 else None, CHOICES["sides"][sides]


def in_utc(moment: datetime) -> datetime:
    """A time without a zone is taken as UTC."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
