"""Patterns that are compiled when first used. Most runs need few of them, and a command should start quickly."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

_Matcher = Callable[..., re.Match[str] | None]


class LazyPattern:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def match(self) -> _Matcher:
        return re.compile(self._pattern).match

    @cached_property
    def fullmatch(self) -> _Matcher:
        return re.compile(self._pattern).fullmatch

    @cached_property
    def search(self) -> _Matcher:
        return re.compile(self._pattern).search

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return re.compile(self._pattern).finditer
