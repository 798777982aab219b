"""The small language in which rules write their phrases.

(a|b)    either            [a|b]   either or neither
^a       opens a clause    a$      ends a clause
a , b    with or without punctuation between
a .. b   up to 2 words between, in one sentence;  a ... b  up to 6

A contraction also matches its long form and its spelling without the apostrophe.
"""

import re
from functools import cache

from auditors.text.folding import fold, to_lower_words

GAP_WORDS = {",": 0, "..": 2, "...": 6}
_GAP = re.compile(r" (,|\.\.\.?) ")
_TOKEN = re.compile(r"[()\[\]|]|[^()\[\]|]+")
_SPACES = re.compile("  +")
_CONTRACTION = re.compile(r"\b([a-z]+?)(n't|'m|'re|'ll|'ve|'d|'s)\b")
_LONG_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would", "'s": "is"}
_LONG_FORMS = {"can't": "cannot|can not", "won't": "will not", "let's": "let us", "ain't": "is not"}


def _spellings(contraction: re.Match[str]) -> str:
    short, stem, ending = contraction.group(0, 1, 2)
    long = _LONG_FORMS.get(short) or f"{stem} {_LONG_ENDINGS[ending]}"
    bare = short.replace("'", "")
    return f"({short}|{bare}|{long})"


def _alternatives(pattern: str) -> list[str]:
    outer: list[tuple[list[str], list[str]]] = []
    finished: list[str] = []
    current = [""]
    for token in _TOKEN.findall(pattern):
        if token in "([":
            outer.append((finished, current))
            finished, current = [], [""]
        elif token == "|":
            finished, current = finished + current, [""]
        elif token in ")]":
            endings = finished + current + [""] * (token == "]")
            finished, beginnings = outer.pop()
            current = [beginning + ending for beginning in beginnings for ending in endings]
        else:
            words = to_lower_words(token.encode()).decode()
            current = [beginning + words for beginning in current]
    if outer:
        raise ValueError(f"unclosed bracket in {pattern!r}")
    return finished + current


@cache
def expand(pattern: str) -> tuple[bytes, ...]:
    """Every wording of a pattern that has no gap, folded as `Script.words` is."""
    listed = " \n".join(_alternatives(_CONTRACTION.sub(_spellings, pattern))) + " "
    lines = _SPACES.sub(" ", listed).replace("\n ", "\n").lstrip(" ").encode().title().split(b"\n")
    return tuple(filter(None, dict.fromkeys(lines)))


def expand_across_commas(pattern: str) -> list[bytes]:
    """`expand`, for a pattern whose only gaps are commas: each with and without the space that a comma leaves."""
    first, *rest = map(expand, pattern.split(" , "))
    wordings = list(first)
    for place, piece in enumerate(rest):
        pauses = (b"", b" ") if place < 4 else (b" ",)
        wordings = [start + pause + ending for start in wordings for pause in pauses for ending in piece]
    return wordings


def split_at_gaps(pattern: str) -> tuple[str, list[tuple[int, str]]]:
    """The first piece, then each later piece with the most words that may come before it."""
    first, *rest = _GAP.split(pattern)
    return first, [(GAP_WORDS[gap], piece) for gap, piece in zip(rest[::2], rest[1::2], strict=True)]


def literal(phrase: str) -> str:
    """A user's phrase as a pattern that matches just those words, whatever signs it holds."""
    return " , ".join(_SPACES.split(to_lower_words(fold(" ".join(phrase.split()))).decode().strip()))
