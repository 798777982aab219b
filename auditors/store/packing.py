"""A card's figures as one fixed-width row of bytes, so that numpy can read a million of them at once.

The store keeps each row's `Layout`, which names its fields and their codes. So figures and choices can be added,
dropped or reordered here without a migration. Raise RULES_VERSION to have a new figure filled in for stored calls.
"""

import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from math import nan
from operator import attrgetter
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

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
from auditors.coaching.findings import Kind, findings_of

_STRATEGIES, _COMPONENTS = get_args(Strategy), get_args(Component)
_MISCONDUCT, _SIGNALS = get_args(MisconductKind), get_args(SignalKind)
_TERMS = ("hedges", "formality", "directives", "context")
_LARGEST_COUNT = 2**15 - 1
_NO_TIME = -(2**63)  # numpy's NaT
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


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


def _microseconds(moment: datetime | None) -> int:
    return _NO_TIME if moment is None else (in_utc(moment) - _EPOCH) // _MICROSECOND


# Each column that holds one of a few names, or none: the names, and where the card has it.
_CHOSEN = {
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
    Figures("d", ["duration_seconds"], lambda card: [nan if card.duration_seconds is None else card.duration_seconds]),
    Figures("q", ["started_at"], lambda card: [_microseconds(card.started_at)]),
]

CHOICES: dict[str, tuple[str, ...]] = {name: get_args(choices) for name, (choices, _) in _CHOSEN.items()}
KINDS: tuple[str, ...] = get_args(Kind)
_FINDING = np.dtype([("kind", "b"), ("group", "<q")])


class Layout(msgspec.Struct, frozen=True):
    """What the bytes of `facts.numbers` and `facts.findings` mean."""

    fields: list[tuple[str, str]]  # each name with its letter, little-endian and unpadded
    codes: dict[str, dict[str, int]]  # by field, the code of each choice; -1 is none, and "kind" is a finding's

    def dtype(self) -> np.dtype[np.void]:
        return np.dtype([(name, "<" + letter) for name, letter in self.fields])

    def read(self, numbers: bytes, findings: bytes) -> tuple[NDArray[np.void], NDArray[np.void]]:
        """Some calls' bytes, end to end, as arrays in today's layout. A figure that they lack is zero."""
        try:
            theirs = np.frombuffer(numbers, self.dtype())
            found = np.frombuffer(findings, _FINDING).reshape(theirs["findings"].sum())
        except ValueError:
            raise msgspec.DecodeError("The bytes do not fit their layout.") from None
        if self == LAYOUT:
            return theirs, found
        rows, found, stored = np.zeros(len(theirs), LAYOUT.dtype()), found.copy(), dict(self.fields)
        for name, _ in LAYOUT.fields:
            if name in CHOICES:
                rows[name] = self._recoded(name, theirs[name]) if name in stored else -1
            elif name in stored:
                rows[name] = theirs[name]
        found["kind"] = self._recoded("kind", found["kind"])
        return rows, found

    def _recoded(self, name: str, codes: NDArray[Any]) -> NDArray[np.int8]:
        todays = np.full(256, -1, np.int8)
        for choice, code in self.codes[name].items():
            todays[code] = LAYOUT.codes[name].get(choice, -1)
        return todays.take(codes)


LAYOUT = Layout(
    fields=[
        *((name, "b") for name in CHOICES),
        *((name, figures.letter) for figures in FIGURES for name in figures.names),
        ("findings", "i"),
    ],
    codes={name: {each: code for code, each in enumerate(of)} for name, of in (CHOICES | {"kind": KINDS}).items()},
)
LAYOUT_JSON = msgspec.json.encode(LAYOUT).decode()
LAYOUT_ID = zlib.crc32(LAYOUT_JSON.encode())

_NUMBERS = struct.Struct("<" + "".join(letter for _, letter in LAYOUT.fields))
_CHOOSERS = [(LAYOUT.codes[name] | {None: -1}, attrgetter(place)) for name, (_, place) in _CHOSEN.items()]


def pack(card: Card) -> tuple[bytes, bytes]:
    """The card's numbers, and its findings."""
    findings = [struct.pack("<bq", LAYOUT.codes["kind"][found.kind], found.group) for found in findings_of(card)]
    values = [codes[choice_of(card)] for codes, choice_of in _CHOOSERS]
    for figures in FIGURES:
        values += figures.of(card)
    values.append(len(findings))
    try:
        numbers = _NUMBERS.pack(*values)
    except struct.error:
        lettered = zip(LAYOUT.fields, values, strict=True)
        numbers = _NUMBERS.pack(*(min(value, _LARGEST_COUNT) if of == "h" else value for (_, of), value in lettered))
    return numbers, b"".join(findings)


def unpack(numbers: bytes) -> dict[str, Any]:
    """One call's numbers in today's layout, by name and with its choices spelt out."""
    fields = dict(zip(dict(LAYOUT.fields), _NUMBERS.unpack(numbers), strict=True))
    return fields | {name: choices[fields[name]] if fields[name] >= 0 else None for name, choices in CHOICES.items()}


def in_utc(moment: datetime) -> datetime:
    """A time without a zone is taken as UTC."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
