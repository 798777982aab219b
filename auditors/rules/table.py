"""The fitted table of word and word-pair weights that scores a stretch of speech as a complaint."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import pairwise, repeat

Feature = bytes | tuple[bytes, bytes]

TABLE_FILE = files("auditors.rules") / "grievance_table.tsv"
BIAS = b"(bias)"
START = b"^"
_ZEROS = repeat(0.0)


def tokens(words: bytes) -> list[bytes]:
    """The words of a stretch of `Script.words`, as the table spells them."""
    return words.lower().replace(b"'", b"").split()


def features(words: list[bytes]) -> Iterator[Feature]:
    yield from words
    yield from pairwise([START, *words])


def damping(length: int) -> float:
    """Long speech gathers weight by chance, so the sum is divided by this."""
    return float((length + 4) ** 0.5)


class Table:
    def __init__(self) -> None:
        self.weights: dict[Feature, float] = {}
        for line in TABLE_FILE.read_bytes().splitlines()[1:]:
            weight, first, *second = line.split()
            self.weights[(first, second[0]) if second else first] = float(weight)
        self.bias = self.weights.pop(BIAS)

    def total(self, words: list[bytes]) -> float:
        weight = self.weights.get
        return sum(map(weight, words, _ZEROS)) + sum(map(weight, pairwise([START, *words]), _ZEROS))
