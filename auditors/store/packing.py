"""A card's figures as one fixed-width row of bytes, so that numpy can read a million of them at once.

The store keeps each row's `Layout`, which names its fields and their codes. So figures and choices can be added,
dropped or reordered in `grader.figures` without a migration. Raise RULES_VERSION to have a new figure filled in for
stored calls.
"""

import struct
import zlib
from datetime import UTC, datetime, timedelta
from math import nan
from operator import attrgetter
from typing import Any, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from auditors.card import Card
from auditors.coaching.findings import Kind, findings_of
from auditors.grader.figures import CHOSEN, FIGURES, Figures, check_results
from auditors.grader.shares import groupings, handed_on, share_of, took_over

_LARGEST_COUNT = 2**15 - 1
_NO_TIME = -(2**63)  # numpy's NaT
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def _microseconds(moment: datetime | None) -> int:
    return _NO_TIME if moment is None else (in_utc(moment) - _EPOCH) // _MICROSECOND


_FIGURES = [
    *FIGURES,
    Figures("d", ["duration_seconds"], lambda card: [nan if card.duration_seconds is None else card.duration_seconds]),
    Figures("q", ["started_at"], lambda card: [_microseconds(card.started_at)]),
]

CHOICES: dict[str, tuple[str, ...]] = {name: get_args(choices) for name, (choices, _) in CHOSEN.items()}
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


class Share(msgspec.Struct, array_like=True, gc=False):
    """The figures of some of a call's agents, in the layout of the call's own. See `grader.shares`."""

    members: int
    agent: str | None  # the first of them
    is_main: bool  # whether the call's main agent is among them
    took_over: bool
    handed_on: bool
    check_results: str | None
    numbers: bytes
    findings: bytes


LAYOUT = Layout(
    fields=[
        *((name, "b") for name in CHOICES),
        *((name, figures.letter) for figures in _FIGURES for name in figures.names),
        ("findings", "i"),
    ],
    codes={name: {each: code for code, each in enumerate(of)} for name, of in (CHOICES | {"kind": KINDS}).items()},
)
LAYOUT_JSON = msgspec.json.encode(LAYOUT).decode()
LAYOUT_ID = zlib.crc32(LAYOUT_JSON.encode())

_MESSAGEPACK_ARRAY = 0xDD
_decode_shares = msgspec.msgpack.Decoder(list[list[Share]]).decode
_NUMBERS = struct.Struct("<" + "".join(letter for _, letter in LAYOUT.fields))
_CHOOSERS = [(LAYOUT.codes[name] | {None: -1}, attrgetter(place)) for name, (_, place) in CHOSEN.items()]


def pack(card: Card) -> tuple[bytes, bytes]:
    """The card's numbers, and its findings."""
    findings = [struct.pack("<bq", LAYOUT.codes["kind"][found.kind], found.group) for found in findings_of(card)]
    values = [codes[choice_of(card)] for codes, choice_of in _CHOOSERS]
    for figures in _FIGURES:
        values += figures.of(card)
    values.append(len(findings))
    try:
        numbers = _NUMBERS.pack(*values)
    except struct.error:
        lettered = zip(LAYOUT.fields, values, strict=True)
        numbers = _NUMBERS.pack(*(min(value, _LARGEST_COUNT) if of == "h" else value for (_, of), value in lettered))
    return numbers, b"".join(findings)


def pack_shares(card: Card, agents: list[str | None], main: str | None) -> bytes | None:
    """A list of `Share` as MessagePack, if several agents spoke."""
    packed = []
    for members in groupings(agents):
        share, names = share_of(card, members), [name for place, name in enumerate(agents) if members >> place & 1]
        flags = main in names, took_over(share), handed_on(share, card)
        packed.append(Share(members, names[0], *flags, check_results(share), *pack(share)))
    return msgspec.msgpack.encode(packed) if packed else None


def unpack_shares(joined: bytes, calls: int) -> list[list[Share]]:
    """Those of so many calls, from their bytes end to end."""
    return _decode_shares(struct.pack(">BI", _MESSAGEPACK_ARRAY, calls) + joined)


def unpack(numbers: bytes) -> dict[str, Any]:
    """One call's numbers in today's layout, by name and with its choices spelt out."""
    fields = dict(zip(dict(LAYOUT.fields), _NUMBERS.unpack(numbers), strict=True))
    return fields | {name: choices[fields[name]] if fields[name] >= 0 else None for name, choices in CHOICES.items()}


def in_utc(moment: datetime) -> datetime:
    """A time without a zone is taken as UTC."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
