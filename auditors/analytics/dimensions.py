"""What calls can be grouped by: campaign, agent, version, outcome, and each of their own fields as in "field:team"."""

import re
from collections.abc import Iterable

from auditors.text.field_names import FIELD

# Each column that every call has, and the field of Filters that picks its values.
DIMENSIONS = {"campaign": "campaigns", "agent": "agents", "version": "versions", "outcome": "outcomes"}

_INITIALS = frozenset(("aht", "ces", "csat", "fcr", "id", "ivr", "nps", "qa", "sla"))
_DIGITS = re.compile(r"(\d{1,15})")
_NUMBER = re.compile(r"([-+]?\d{1,15})(?:[.,](\d{1,2}|\d{4,17})|\.(\d{3}))? ?%?", re.ASCII)  # 1,250 could be either


def dimension_text(dimension: str) -> str:
    """As in campaign, customer tier or CSAT."""
    words = dimension.removeprefix(FIELD).split("_")
    return " ".join(word.upper() if word in _INITIALS else word for word in words)


def dimension_title(dimension: str) -> str:
    text = dimension_text(dimension)
    return text[:1].upper() + text[1:]


def name_text(dimension: str, name: str) -> str:
    """A campaign's, agent's or other group's name as it is shown. The empty name stands for none."""
    return name or f"(no {dimension_text(dimension)})"


def number_in(name: str) -> float | None:
    """The number that a field's value spells, with a point or a comma before its decimals."""
    found = _NUMBER.fullmatch(name)
    return float(f"{found[1]}.{found[2] or found[3] or 0}") if found else None


def sorted_names(names: Iterable[str]) -> list[str]:
    """Numbers by size, then words by alphabet with v9 before v10, then the empty name."""

    def place(name: str) -> tuple[bool, bool, float, list[str | int]]:
        number = number_in(name)
        parts = [int(part) if at % 2 else part for at, part in enumerate(_DIGITS.split(name.casefold()))]
        return not name, number is None, number or 0.0, parts

    return sorted(names, key=place)
