"""A notice, and other people's words made harmless for one."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from auditors.labels import shortened
from auditors.text.printable import one_line

_LONGEST_NAME = 80
# What some service reads as a mention, a link, an emoji or markup. Each becomes its full-width twin.
_ACTIVE = re.compile(
    r"""[@<>\[\]{}*`~|\\] | [#&](?=\S)
      | [.:] (?=[^\W\d]|[/+-]) | \. (?=\d+\.\d)  # a host or an emoji, and not v1.2
      | (?<![^\W_]) _ | _ (?![^\W_])  # italics, and not billing_q4""",
    re.VERBOSE,
)
_TO_FULL_WIDTH = 0xFEE0


class Message(NamedTuple):
    title: str  # never holds a name
    lines: Sequence[str]
    page: str = ""  # of the dashboard, with its filters
    warning: bool = False


@dataclass(frozen=True)
class Topic:
    """Things to announce together. Each has a subject, by which the store knows who has had it."""

    subjects: Collection[str]
    compose: Callable[[set[str]], Message]  # the message about some of them

    def due(self, taken: set[str]) -> set[str]:
        return set(self.subjects) - taken


def harmless(name: str) -> str:
    """A campaign's, agent's or version's name as it can stand in any service's message, where it pings nobody."""
    return _ACTIVE.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), shortened(one_line(name), _LONGEST_NAME))
