"""The word lists of the `words` folder, read when first needed."""

import tomllib
from functools import cache
from importlib.resources import files


def _read(name: str) -> str:
    return (files("auditors.coaching") / "words" / name).read_text(encoding="utf-8")


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(_read("lists.toml"))


@cache
def words(name: str) -> frozenset[str]:
    """One of the lists in lists.toml."""
    return frozenset(_lists()[name].split())


@cache
def ordinary_words() -> frozenset[str]:
    """English words in lower case, without those that are also given names."""
    return (frozenset(_read("english.txt").split()) | words("modern")) - words("given_names")
