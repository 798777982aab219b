"""Finds and hides runs of digits, written or spoken."""

import re
from itertools import pairwise

from auditors.text.folding import to_ascii

SHORTEST_RUN = 7

_ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
SPOKEN = {
    **{word: str(value) for value, word in enumerate(_ONES + _TEENS)},
    **{word: f"{value}0" for value, word in enumerate(_TENS, 2)},
    **{"oh": "0", "o": "0", "nought": "0", "naught": "0", "niner": "9", "hundred": "00", "thousand": "000"},
}
_SCALES = ("hundred", "thousand")
REPEATS = {"double": 2, "triple": 3, "treble": 3}
# What people say between the parts of one number.
BRIDGE = (
    r"u[mh]{1,3}|erm?|ah|h?mm+|like|ok(?:ay)?|yeah|sorry|pause|dash|hyphen|dot|slash|space|and|then|it['’]?s"
    r"|followed by|(?:the )?(?:next|last) (?:four|three|bit|part)(?: digits)?(?: are| is)?"
)


def _either(words: list[str]) -> str:
    """A pattern for the longest of the words. They are grouped by initial, so that most are never tried."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        endings.setdefault(word[0], []).append(word[1:])
    return "|".join(f"{initial}(?:{'|'.join(rest)})" for initial, rest in endings.items())


_NUMBER = rf"\d+|\b(?:{_either([*SPOKEN, *REPEATS])})\b(?!['’])"
# A colon is no separator, so that a list of clock times stays readable. "\n" is a turn whose number may run on.
_SEPARATOR = rf"(?:[^\w:#$£€%]|_|\b(?:{BRIDGE})\b){{0,10}}+"
NUMBERS = re.compile(_NUMBER, re.IGNORECASE)
_INITIALS = "".join(sorted({word[0] for word in (*SPOKEN, *REPEATS)}))
_RUN_START = rf"(?=[+(\d]|\b[{_INITIALS}])"  # spares most places the slower pattern
_RUN = re.compile(rf"{_RUN_START}(?:\+ ?)?\(?(?>{_NUMBER})(?:{_SEPARATOR}(?>{_NUMBER}))*+", re.IGNORECASE)
# Sentence and turn ends inside a run stay, so that masking moves no sentence's bounds.
_SENTENCE_END = re.compile(r"([.?!]+ |[.?!]*\n)")

_RANGE = re.compile(r"[1-9]\d{0,5} and [1-9]\d{0,5}", re.IGNORECASE)
_PHONE_NAME = re.compile(
    r"""(?:\+|%2B)\d[\d ().-]{5,}\d
    | (?<![^\W_])(?<!\d-)
      (?: (?:1[ ._-])?\(?\d{3}\)?[ ._-]\d{3}[ ._-]\d{4} | 0\d{2,4}[ -]\d{3,4}[ -]?\d{3,4} | \d{4}(?:\ \d{4}){3} )
      (?![^\W_]|-\w)""",
    re.VERBOSE,
)


def _digits(run: str) -> str:
    digits, times, tens_end = "", 1, -2
    for found in NUMBERS.finditer(run):
        number = found[0]
        word = number if number.isdigit() else to_ascii(number).decode()
        if word in REPEATS:
            times = REPEATS[word]
            continue
        if found.start() == tens_end + 1 and word in _ONES[1:]:
            digits = digits[:-1]  # "forty two" is two digits
        value = SPOKEN.get(word, number)
        digits += value[0] * (times - 1) + value
        times, tens_end = 1, found.end() if word in _TENS else -2
    return digits


def _hide(text: str) -> str:
    parts = _SENTENCE_END.split(text)
    parts[::2] = ["#" * len(part) for part in parts[::2]]
    return "".join(parts)


def _hide_run(found: re.Match[str]) -> str:
    run = found[0]
    if len(run) < SHORTEST_RUN or len(digits := _digits(run)) < SHORTEST_RUN or _RANGE.fullmatch(run):
        return run
    if run[-1].isdigit():
        return _hide(run[:-2]) + (run[-2:] if not run[-2].isalpha() else "#" + run[-1])
    if _is_amount(run):
        return run
    return _hide(run[:-2]) + digits[-2:]


def _is_amount(run: str) -> bool:
    """Whether the words count up to a sum, as "two thousand and forty five" does, and spell no digits."""
    words = NUMBERS.findall(run.lower())
    return all(
        first in _SCALES or second in _SCALES or (first in _TENS and second in _ONES)
        for first, second in pairwise(words)
    )


def hide_numbers(text: str) -> str:
    return _RUN.sub(_hide_run, text)


def hide_phone_numbers(name: str) -> str:
    """Only what is laid out as a phone or card number: ids hold many other digits."""
    return _PHONE_NAME.sub(_hide_run, name)
