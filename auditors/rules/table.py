"""The fitted table of word and word-pair weights that scores a stretch of speech as a complaint."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import repeat
from operator import add

import msgspec

TABLE_FILE = files("auditors.rules") / "grievance_table.json"
START = "^"  # stands before the first word of a sentence
UNSPELT = b"'0"  # apostrophes and digits

_LOWER = bytes(range(256)).lower()
_NO_PAIRS: Iterator[dict[str, int]] = repeat({})
_NO_WEIGHT = repeat(0)


def tokens(words: bytes) -> list[str]:
    """The words of a stretch of `Script.words`, as the table spells them. Numbers say nothing, and are left out."""
    return words.translate(_LOWER, UNSPELT).decode().split()


@lru_cache
def damping(length: int) -> float:
    """Long speech gathers weight by chance, so its sum is divided by this."""
    return float((length + 4) ** 0.4)


class Table(msgspec.Struct, frozen=True):
    """Weights are hundredths of log-odds: whole numbers add up the same on every machine."""

    bias: int
    words: dict[str, int]
    pairs: dict[str, dict[str, int]]  # by first word, then second

    def shares(self, words: list[str]) -> list[int]:
        """What each word of a sentence weighs, with the pair that it ends."""
        rows = map(self.pairs.get, [START, *words], _NO_PAIRS)
        return list(map(add, map(self.words.get, words, _NO_WEIGHT), map(dict.get, rows, words, _NO_WEIGHT)))

    def log_odds(self, total: int, length: int) -> float:
        return (self.bias + total / damping(length)) / 100


def load_table() -> Table:
    return msgspec.json.decode(TABLE_FILE.read_bytes(), type=Table)
