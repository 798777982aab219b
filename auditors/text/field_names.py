"""One spelling for each of a call's other details and for its values, however their files write them."""

import re
from functools import lru_cache

FIELD = "field:"  # begins the name of a detail's column, and of its dimension

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NOUGHTS = re.compile(r"^(-?\d+)\.00?$")
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def words_of(name: str) -> list[str]:
    """The words in "Call ID", "call_id" or "callId", in lower case."""
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=1024)
def field_key(header: str) -> str:
    """As in customer_tier, for "Customer tier" and "customerTier" alike. It holds nothing that Markdown reads."""
    return _BETWEEN_WORDS.sub("_", header).strip("_").casefold()


@lru_cache(maxsize=1024)
def field_value(text: str) -> str:
    """Single-spaced, and a whole number without the ".0" that it gains in a column with gaps."""
    return " ".join(text.split()) if " " in text or not text.isascii() else _NOUGHTS.sub(r"\1", text)
