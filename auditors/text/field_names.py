"""One spelling for each of a call's other details, however its files head it."""

import re
from functools import lru_cache

FIELD = "field:"  # begins the name of a detail's column, and of its dimension

_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=1024)
def field_key(header: str) -> str:
    """As in customer_tier, for "Customer tier" and "customerTier" alike. It holds nothing that Markdown reads."""
    return _BETWEEN_WORDS.sub("_", header).strip("_").casefold()
