"""A fitted table of word and word-pair weights, which `auditors.grader.models.scorer` applies to speech."""

from functools import lru_cache
from importlib.resources import files

import msgspec

TABLE_FILE = files("auditors.grader.models") / "grievance_table.json"
START = "^"  # stands before the first word of a sentence


@lru_cache
def damping(length: int) -> float:
    """Long speech gathers weight by chance, so its sum is divided by this."""
    return float((length + 4) ** 0.4)


class WordWeights(msgspec.Struct, frozen=True):
    """Weights are hundredths of log-odds: whole numbers add up the same on every machine."""

    bias: int
    words: dict[str, int]
    pairs: dict[str, dict[str, int]]  # by first word, then second


def load_table() -> WordWeights:
    return msgspec.json.decode(TABLE_FILE.read_bytes(), type=WordWeights)
