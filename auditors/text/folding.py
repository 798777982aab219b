"""Folds text for matching without moving any offset, so that a match in the fold is a span of the text."""

import re
import string
import unicodedata
from functools import lru_cache

import numpy as np

from auditors.text.arrays import byte_codes, code_points, where

_LOOKALIKES = {
    **dict.fromkeys("’‘ʼ‛´′＇", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("£€₹¥", "$"),
    "。": ".",
}
_DASH = re.compile(rb"-(?= )")

# Dots that end no sentence. After a title the clause runs on too; after "p.m." or "etc." a new one may start.
_INNER_DOT = re.compile(
    rb"""\.(?:
        (?<=\w\.)(?:(?=\d|\w\b|(?:com?|org|net|gov|edu|io|uk|ly|html?|pdf|exe)\b)|(?<=www\.))
      | (?<=[rsfx]\.)(?:(?<=\b(?:mr|ms|mx|dr)\.)|(?<=\bmrs\.)|(?<=\bprof\.))
      | (?<=[mgecsto]\.)(?P<pause>
            (?<=\b(?:a\.m|p\.m|e\.g|i\.e|u\.s)\.)|(?<=\b(?:etc|inc|apt)\.)|(?<=\b(?:vs|st)\.)|(?<=\bno\.)(?=\ [\d#])
        )
    )""",
    re.VERBOSE,
)


def _table(replacements: dict[str, str], others: str) -> bytes:
    chosen = {ord(old): ord(new) for olds, new in replacements.items() for old in olds}
    return bytes(chosen.get(code, ord(others)) for code in range(256))


_WORDS = _table({**{letter: letter for letter in string.ascii_lowercase}, "0123456789#": "0", "'`": "'"}, others=" ")
_TO_CAPITAL = ord("a") - ord("A")
_LOWER = bytes(range(256)).lower()
_BREAKS = _table({".?!\n": ".", ",;:()*]>|~": ","}, others="\0")


@lru_cache(maxsize=4096)
def _stand_in(code: int) -> str:
    character = chr(code)
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii():
        return base
    return "0" if character.isdigit() else "x" if character.isalpha() else ","


def to_ascii(text: str) -> bytes:
    """Lower-case ASCII, one byte for each character. Dashes and emoji become commas: they part clauses."""
    if text.isascii():
        return text.encode().lower()
    codes = code_points(text)
    others, folded = where(codes > 127), codes.astype(np.uint8)
    folded[others] = byte_codes("".join(map(_stand_in, codes[others].tolist())).encode())
    return folded.tobytes().lower()


def fold(text: str) -> bytes:
    """`to_ascii`, in which every dot that is left ends a sentence."""
    folded = _INNER_DOT.sub(_without_dot, to_ascii(text))
    return _DASH.sub(b",", folded) if b"-" in folded else folded


def _without_dot(dot: re.Match[bytes]) -> bytes:
    return b" " if dot["pause"] is None else b","


def to_lower_words(folded: bytes) -> bytes:
    """Words and spaces only, with every digit a zero."""
    return folded.translate(_WORDS)


def to_words(folded: bytes) -> bytes:
    """`to_lower_words` in title case.

    A capital marks where a word starts and a space where it ends, so "Dear " cannot match inside "endearing",
    and neighbouring matches share no character.
    """
    codes = byte_codes(b" " + to_lower_words(folded))
    is_letter = codes >= ord("a")
    return (codes[1:] - (is_letter[1:] > is_letter[:-1]).view(np.uint8) * _TO_CAPITAL).tobytes()


def word_list(words: bytes) -> list[bytes]:
    """A stretch of `to_words` as a list, in lower case and without apostrophes, which recognisers often drop."""
    return words.translate(_LOWER, b"'").split()


def spelt(words: bytes) -> bytes:
    """A stretch of `to_words` in lower case, without its digits or apostrophes."""
    return words.translate(_LOWER, b"'0")


def to_breaks(folded: bytes) -> bytes:
    """A dot where a sentence ends, a comma where a clause does, and zero elsewhere."""
    return folded.translate(_BREAKS)
