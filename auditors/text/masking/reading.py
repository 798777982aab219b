"""Reads the numbers of a call, in digits, words or a recogniser's spellings."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from auditors.text.masking import readable
from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.talk import WORD
from auditors.text.masking.vocabulary import (
    CARD_DIGITS,
    DOUBTFUL,
    MONTHS,
    ONES,
    ORDINALS,
    PHONE_DIGITS,
    REPEATS,
    SCALES,
    SEPARATORS,
    SHORTEST_RUN,
    SPOKEN,
    TEENS,
    TENS,
    either,
)

_TOKEN = rf"(\d+|\b{either([*SPOKEN, *REPEATS])}\b(?!'))"
_BETWEEN = either(SEPARATORS)
_FIRST = LazyPattern(_TOKEN)
_NEXT = LazyPattern(rf"(?:(?<=hundred) and|(?<=thousand) and)?(?:[^a-z0-9:#$%\n]|\b{_BETWEEN}\b){{0,10}}+{_TOKEN}")
_SINGLE = either([word for word, digits in SPOKEN.items() if len(digits) == 1] + list(REPEATS))
_BEFORE_SINGLE = LazyPattern(rf"[ ,.-]{{1,4}}(?:{_BETWEEN},? )?(?:{_SINGLE}|\d)\b(?!'|[-.,/:]\d)")
_CLOSES = LazyPattern(
    rf"[,.?!;\n]| (?:{_BETWEEN}|and|but|then|is|ok|okay|yes|yeah|yep|right|thanks?|cheers"
    r"|got|go on|that(?:'s| has| is)|it's|sorry|next|lovely|perfect|great|sir|please|i think)\b"
)
_BEFORE_TENS = LazyPattern(rf" (?:{either([*TEENS, *TENS])}\b|\d)")
_BEFORE_OBJECT = re.compile(r" (?:an?|the|my|your|his|her|our|their|me|him|them|us|this|be|now|\w+day|tomorrow)\b")
_HIDDEN = re.compile(r"##+(?:[.?!]* ?#+)*(?:(?:[.?!]+ )?\d\d?(?!\d)|[.?!]*[^\w\n]\d(?![ ,.:-]{0,2}\d))?")
_LOOKED_BACK = 9  # tokens: no sum or date has more
_DATE_PART = re.compile(r"\d+|[a-z]+")


class Number(Struct, frozen=True, gc=False):
    form: Literal["run", "date", "hidden"]
    start: int
    end: int
    digits: str  # of a date, two for each part
    tokens: int = 1


def read_numbers(plain: str, signs: list[int]) -> Iterator[Number]:
    """In order, and without the sums, times and quantities."""
    reached = 0
    for sign in signs:
        start: int | None = sign if sign >= reached else None
        while start is not None:
            number, reached, start = _read(plain, start)
            if number:
                yield number


def _read(plain: str, start: int) -> tuple[Number | None, int, int | None]:
    """The number that starts here, how far it was read, and the start of one that follows on at once."""
    if plain[start] == "#":
        end = hidden.end() if (hidden := _HIDDEN.match(plain, start)) else start + 1
        return Number("hidden", start, end, plain[start:end].lstrip("#.?! ")[-2:]), end, None
    if end := readable.exempt_end(plain, start):
        return None, end, None
    if end := readable.date_end(plain, start):
        return Number("date", start, end, _date_digits(plain[start:end])), end, None
    tokens, following = _tokens(plain, start)
    if not tokens:
        return None, start + 1, None
    if len(tokens) > 1 and plain.startswith("oh,", start) and tokens[1][1].isdigit():
        return None, start + 1, tokens[1].start(1)
    end = tokens[-1].end()
    if following is None and readable.RUNS_INTO.match(plain, end) and not _is_whole(plain, tokens):
        for place in range(max(len(tokens) - _LOOKED_BACK, 0), len(tokens)):
            cut = tokens[place].start(1)
            if place and plain[cut - 1] != " ":
                continue
            if (counted := readable.quantity_end(plain, cut)) > end and not _needs_all(tokens, place):
                if not place:
                    return None, counted, None
            elif not (place and _is_exempt(plain, cut, end)):
                continue
            tokens, following = tokens[:place], cut
            break
    while tokens and (tokens[-1][1] in REPEATS or tokens[-1][0] == ". oh" or (following and tokens[-1][1] in DOUBTFUL)):
        tokens.pop()
    if not tokens:
        return None, end if following is None else following, following
    end = tokens[-1].end()
    return Number("run", start, end, _digits_of(tokens), len(tokens)), end, following


def _tokens(plain: str, start: int) -> tuple[list[re.Match[str]], int | None]:
    """Those of a run, and the start of the sum, time or date at which it stops."""
    tokens: list[re.Match[str]] = []
    token = _FIRST.match(plain, start)
    while token:
        word, at = token[1], token.start(1)
        if word in DOUBTFUL and not _is_digit(plain, tokens, token.end()):
            break
        if tokens and plain[at - 1] == " " and plain[token.end()] in "-/.,:" and _is_exempt(plain, at, token.end()):
            return tokens, at
        tokens.append(token)
        token = _NEXT.match(plain, token.end())
    return tokens, None


def _is_digit(plain: str, earlier: list[re.Match[str]], end: int) -> bool:
    """Whether a "to" or a "for" is one, after these tokens."""
    last = earlier[-1][1] if earlier else ""
    if last.isdigit() and len(last) > 1:
        return False
    if last in REPEATS or _BEFORE_SINGLE.match(plain, end):
        return True
    if len(earlier) > 1 and last.isalpha() and len(SPOKEN[last]) == 1:
        return not _BEFORE_OBJECT.match(plain, end)
    if len(SPOKEN.get(last, last)) == 1 and (last.isalpha() or len(earlier) > 1) and _BEFORE_TENS.match(plain, end):
        return True
    return bool(_CLOSES.match(plain, end)) and (bool(last) or plain[end] != " ")


def _is_whole(plain: str, tokens: list[re.Match[str]]) -> bool:
    """Whether the groups make just a phone or card number, so that the last is no sum, whatever word follows."""
    if not 1 < len(tokens) <= 4 or not all(token[1].isdigit() and len(token[1]) > 2 for token in tokens[1:]):
        return False
    digits, last = sum(len(token[1]) for token in tokens), tokens[-1]
    is_complete = tokens[0][1].isdigit() and digits in (PHONE_DIGITS, PHONE_DIGITS + 1, CARD_DIGITS)
    return is_complete and len(last[1]) > 3 and not readable.date_end(plain, last.start(1))


def _needs_all(tokens: list[re.Match[str]], place: int) -> bool:
    """Whether the written digits are a long number only with those from this place on."""
    if len(tokens) > 2 * SHORTEST_RUN or not all(token[1].isdigit() for token in tokens):
        return False
    lengths = [len(token[1]) for token in tokens]
    return sum(lengths[:place]) < SHORTEST_RUN <= sum(lengths)


def _is_exempt(plain: str, start: int, reached: int) -> bool:
    return max(readable.exempt_end(plain, start), readable.date_end(plain, start)) > reached


def _digits_of(tokens: list[re.Match[str]]) -> str:
    """As in "double oh forty two", 0042, or "nine hundred and twelve", 912."""
    digits, times, room = "", 1, 0  # the room is the zeros at the end that a smaller number may fill
    for token in tokens:
        word = token[1]
        if room == 1 and token.start(1) - token.start() > 1:  # "fifty, one" is 501
            room = 0
        if word in REPEATS:
            times, room = REPEATS[word], 0
            continue
        value = SPOKEN.get(word, word)
        if word in SCALES:
            filled = word == "hundred" and len(digits) > 3 and digits[-3:-1] == "00"  # "two thousand five hundred"
            digits, room = (digits[:-3] + digits[-1] if filled else digits or "1") + value, len(value)
        elif len(value) <= room and (word in TEENS or word in TENS or (room != 2 and value != "0" and word in SPOKEN)):
            digits, room = digits[: -len(value)] + value, int(word in TENS)
        else:
            digits, room = digits + value[0] * (times - 1) + value, int(word in TENS)
        times = 1
    return digits


def _date_digits(said: str) -> str:
    parts: list[str] = []
    last = ""
    for word in _DATE_PART.findall(said):
        value = word if word.isdigit() else SPOKEN.get(word) or ORDINALS.get(word) or MONTHS.get(word)
        if word == "thousand":
            parts[-1:] = ["20", "00"]
        elif value and parts and (last == "thousand" or (len(value) == 1 and word not in MONTHS and _fills(last))):
            parts[-1] = (parts[-1][0] + value)[-2:]
        elif value and word != "hundred":
            parts += [value[:2], value[2:]] if len(value) == 4 else [value.zfill(2)]
        last = word if value else last
    return "".join(parts)


def _fills(word: str) -> bool:
    return word in TENS or SPOKEN.get(word) == "0"


def is_count(said: str) -> bool:
    """Whether the words count up to a sum, as "two thousand and forty five" does, and spell no digits."""
    words = [word for word in WORD.findall(said) if word != "and"]
    pairs = pairwise(words)
    return all(one in SCALES or other in SCALES or (one in TENS and other in ONES) for one, other in pairs)
