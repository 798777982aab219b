"""Caches that last for one read. What is tried as a label or a header may turn out to be unmasked speech."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def memo(function: Function) -> Function:
    """Cache a function's results until the end of the enclosing `forgetting`."""
    cached = lru_cache(maxsize=4096)(function)
    _clearers.append(cached.cache_clear)
    return cast(Function, cached)


@contextmanager
def forgetting() -> Iterator[None]:
    """Empty every `memo` on the way out."""
    try:
        yield
    finally:
        for clear in _clearers:
            clear()
