"""Finds a secret again wherever it is read back, also in other words."""

import re
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation

from auditors.call import MaskedKind
from auditors.text.masking.readable import looks_ordinary
from auditors.text.masking.reading import Number, read_numbers
from auditors.text.masking.spelling import MARKS
from auditors.text.masking.streets import STREET_WORDS
from auditors.text.masking.talk import WORD, Found, Talk
from auditors.text.masking.vocabulary import COMMON, SPOKEN

_SHORTEST = 3  # digits or letters; less would be met by chance
_LONGEST = 80
_ORDINARY = COMMON | STREET_WORDS | set(SPOKEN) | MARKS | {"school", "primary", "high", "new", "saint"}
_SPACES = str.maketrans(dict.fromkeys(",.-", " "))
_PAIR = re.compile("..")
_HOUSE_NUMBER = re.compile(r"[^,]*?\d[a-z]?,? (?=[a-z]+ [a-z])")


class Secrets:
    """What one call has given away so far. It is dropped with the call's unmasked text."""

    def __init__(self) -> None:
        self._numbers: dict[str, MaskedKind] = {}
        self._dates: dict[tuple[str, ...], MaskedKind] = {}
        self._wordings: dict[str, MaskedKind] = {}

    def __bool__(self) -> bool:
        return bool(self._numbers or self._wordings)

    def add(self, talk: Talk, found: Iterable[Found]) -> None:
        for value in found:
            if value.digits:
                self._numbers.setdefault(value.digits, value.kind)
                if value.kind in ("birth_date", "expiry"):
                    self._dates.update(dict.fromkeys(_date_keys(value.digits), value.kind))
            elif value.end - value.start <= _LONGEST:
                said = talk.plain[value.start : value.end]
                self._wordings.update(dict.fromkeys(_wordings(said, value.kind), value.kind))

    def among(self, talk: Talk, numbers: list[Number]) -> Iterator[Found]:
        """The numbers that are a secret one, or some digits of it."""
        if not self._numbers:
            return
        numbers = [
            number
            for number in (*numbers, *read_numbers(talk.plain, talk.other_numbers))
            if len(number.digits) >= _SHORTEST
        ]
        pieces = {
            digits[start : start + size]: kind
            for digits, kind in self._numbers.items()
            if kind not in ("birth_date", "expiry")
            for size in {min(len(number.digits), 4) for number in numbers}
            for start in range(len(digits) - size + 1)
        }
        for number in numbers:
            digits = number.digits
            kind = next(filter(None, map(self._dates.get, _date_keys(digits)[:1])), None)
            if number.form == "run":
                kind = kind or self._numbers.get(digits) or (pieces.get(digits[:4]) if digits[-4:] in pieces else None)
            if kind and (
                number.form == "date" or digits in self._numbers or not looks_ordinary(talk, number.start, number.end)
            ):
                yield Found(kind, number.start, number.end, digits)

    def within(self, talk: Talk) -> Iterator[Found]:
        """The secret words, also where they are spelled out."""
        if not self._wordings:
            return
        plain, kinds, has_capitals = talk.plain, list(self._wordings.values()), not talk.text.islower()
        finder = AhoCorasick(list(self._wordings), implementation=Implementation.NoncontiguousNFA)
        for wording, start, end in finder.find_matches_as_indexes(plain.translate(_SPACES), overlapping=True):
            is_ordinary = kinds[wording] == "name" and talk.text[start].islower() and has_capitals  # "bill", not "Bill"
            if not (plain[start - 1].isalnum() or plain[end].isalnum() or is_ordinary):
                yield Found(kinds[wording], start, end)


def _date_keys(digits: str) -> list[tuple[str, ...]]:
    """The parts of a date in no order and without the century, then each two of them."""
    parts = _PAIR.findall(digits.zfill(len(digits) + len(digits) % 2))
    if len(parts) > 2 and parts[-2] in ("19", "20"):
        del parts[-2]
    elif len(parts) == 4:
        del parts[0]
    parts.sort()
    fewer = [tuple(parts[:place] + parts[place + 1 :]) for place in range(3)] if len(parts) == 3 else []
    return [tuple(parts), *fewer] if 1 < len(parts) < 4 else []


def _wordings(said: str, kind: MaskedKind) -> Iterator[str]:
    forms = [said]
    if kind == "email":
        name = re.split("@| at ", said)[0]
        forms += [] if name.isalpha() else [name]
    elif kind == "address":
        forms += [said[number.end() :].split(",")[0]] if (number := _HOUSE_NUMBER.match(said)) else []
    elif kind in ("password", "security_answer", "name"):
        words = [word for word in WORD.findall(said) if word.isalpha() and word not in _ORDINARY]
        forms += [gap.join(word) for word in words for gap in ("", " ", "  ") if len(word) >= _SHORTEST]
        forms += [said.replace(" ", "").replace("-", "").replace(",", "")]
    else:
        forms += [part for part in said.split() if part.isalnum() and not part.isalpha() and not part.isdigit()]
    for form in forms:
        if len(form) >= _SHORTEST and form not in COMMON and "#" not in form:
            yield form.translate(_SPACES)
