"""The numbers that are no run of digits: sums of money, times, quantities and dates."""

import re

from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.talk import Talk
from auditors.text.masking.vocabulary import (
    CURRENCIES,
    MONTHS,
    ONES,
    ORDINALS,
    PHONE_DIGITS,
    SHORTEST_RUN,
    TEENS,
    TENS,
    UNITS,
    either,
    listed,
)

_ONE, _TEEN, _TEN, _UNIT, _CURRENCY = map(either, (ONES, TEENS, TENS, UNITS, CURRENCIES))
_TWO_DIGITS = rf"(?:{_TEN}(?:[ -]{_ONE}\b)?|{_TEEN})\b"
_SMALL = rf"(?:{_TWO_DIGITS}|{_ONE}\b)"
_COUNT = rf"(?:{_SMALL}|(?=hundred|thousand))(?: ?(?:hundred|thousand|lakh|million)\b(?:,? (?:and )?{_SMALL})?){{0,4}}"
_FIGURE = r"(?:\d{1,3}(?:,\d\d\d?){1,4}|\d{1,3}(?:[. ]\d{3}){1,2}(?=,\d\d\b| [a-z$])|\d{1,9})(?:[.,]\d\d?)?(?!\d)"

# To `to_ascii`, every sign of a currency is "$".
_AFTER_CURRENCY = re.compile(r"(?:\$|\b(?:rs\.?|rupees|usd|gbp|eur|inr|aud|cad|nzd)) ?\Z")
_BARE_FIGURE = LazyPattern(_FIGURE)
_AREA_CODE_DIGITS = 3
_GROUPS = LazyPattern(r"\d+(?:(?:[./-]|, | - | ?\(|\) ?| )\d++(?![:%]|,\d))+")
_PRICES = LazyPattern(  # in thousands, with cents, or a list of small ones
    r"[1-9]\d{0,2}(?:[. ]\d{3}){2}|\d+(?:\.\d\d)?(?:(?:, | ?[/-] ?)\d+\.\d\d)+|[1-9]\d?\d?(?:, [1-9]\d?\d?)+"
)
_SUM = LazyPattern(rf"{_FIGURE} ?(?:{_CURRENCY}\b|\$(?! ?\d))")
_CLOCK = re.compile(r"[012]?\d(?::[0-5]\d){1,2}(?!\d)")
_SHORT_FIGURE = r"(?:0|[1-9]\d{0,2},\d{3}|[1-9]\d{0,4})(?:\.\d\d?)?"
_SINGULAR = either([*(unit for unit in UNITS if f"{unit}s" in UNITS and len(unit) > 3), "day", "bag", "more"])
_QUANTITY = LazyPattern(
    rf"(?!\d{{3,}} {_SINGULAR}\b)"  # as in "PIN 4821 credit card ..."
    rf"(?:(?:{_SHORT_FIGURE}|{_COUNT})(?:-| (?:to|or|point) )?){{1,2}}"
    rf"(?:%|[ -]?(?:working |business |calendar |extra )?(?:{_UNIT}|{_CURRENCY}|o'? ?clock|[ap]\.?m)\b)"
)
_SPOKEN_CLOCK = LazyPattern(rf"{_SMALL} (?:oh )?{_SMALL} ?[ap]\.? ?m\b")

_PAUSE = r",? (?:(?:u[mh]+|erm?|eh),? )?"
_MONTH = rf"(?!may (?:i|we|be|have|not|you|need|take|also)\b){either(MONTHS)}(?![a-z])\.?"
_ORDINAL = rf"(?:[0-3]?\d ?(?:st|nd|rd|th)|(?:twenty[ -]|thirty[ -])?{either(ORDINALS)})\b"
_DAY = rf"(?:{_ORDINAL}|[0-3]?\d(?![\d:])|(?:oh |zero )?{_SMALL})"
_FULL_YEAR = (
    rf"(?:(?:19|20) ?\d\d(?!\d)|(?:nineteen|twenty)[ -](?:hundred (?:and )?)?(?:{_TWO_DIGITS}|oh? {_ONE}\b)"
    rf"|two thousand(?: (?:and )?{_SMALL})?|(?:one nine|two (?:zero|oh))(?: (?:zero|oh|{_ONE})\b){{2}})"
)
_YEAR = rf"(?:{_FULL_YEAR}|'?\d\d(?![\d:]|[ .-]\d)|{_TWO_DIGITS}|oh {_ONE}\b)(?! ?(?:[ap]\.?m|{_UNIT}|{_CURRENCY})\b)"
_DATE = LazyPattern(
    rf"(?:(?:{_DAY}(?:{_PAUSE}(?:day )?(?:of,? )?|[-/])?{_MONTH}(?! \d\d?(?:st|nd|rd|th))"
    rf"|{_MONTH}(?:{_PAUSE}|[-/])(?:the )?(?!{_FULL_YEAR}){_DAY}(?! ?{_UNIT}\b)"
    rf"|{_ORDINAL} of the (?:{_ORDINAL}|{_SMALL})|(?<=the ){_ORDINAL}(?=[,.?\n])"
    rf"|(?P<month>{_MONTH}))"
    rf"(?P<year>(?:{_PAUSE}(?:of |in )?|[-/])?{_YEAR})?)"
)
_NUMERIC_DATE = LazyPattern(
    r"(?:(?:19|20)\d\d([-/.])(?:0?[1-9]|1[0-2])\1(?:[12]\d|3[01]|0?[1-9])"
    r"|(?:(?:0?[1-9]|1[0-2])([-/.])(?:[12]\d|3[01]|0?[1-9])\2|(?:1[3-9]|2\d|3[01])([-/.])(?:0?[1-9]|1[0-2])\3)"
    r"(?:19|20)\d\d)(?![-/.]?\d)"
)
# What shows that a run of digits has run into one of the above.
RUNS_INTO = LazyPattern(
    rf"[:%]|(?:st|nd|rd|th)\b|[ -]?(?:\$|(?:(?:to|or|point) \w+ |of |working |business |calendar |extra )?"
    rf"(?:{_UNIT}|{_CURRENCY}|{either([*MONTHS, *ORDINALS])}|o'? ?clock|[ap]\.?m)\b)"
)
_HAS_NAME = LazyPattern(rf"\b{either([*MONTHS, *ORDINALS])}(?![a-z])|\d(?:st|nd|rd|th|[a-z]{{3}})")

_LABELS = listed("""order flight room gate platform seat ticket invoice claim case reference ref booking confirmation
    tracking policy extension ext model error route train bus form version option page item table terminal size balance
    total amount price cost costs fee bill rent reading mileage score limit pay paid owe charged refund""")
_AFTER_LABEL = listed("number no id code is was of the it's be will comes to")
_LABEL_AFTER = re.compile(r" (?:is )?(?:the|my|your) ([a-z]+)")
_BEFORE_TIME = listed("at by until till before after around from between past about since")
_BEFORE_YEAR = listed("in since from until till by before after of during")
_TIME = LazyPattern(rf"{_SMALL}(?: (?:oh )?{_SMALL})?|[012]?\d(?:[. ]?[0-5]\d)?")
_WHOLE_YEAR = LazyPattern(_FULL_YEAR)
_AMOUNT = re.compile(r"24/7|\d+\.\d\d|\d{1,3},\d{3}(?:\.\d\d)?")
_COUNTED = LazyPattern(
    rf"(?:[1-9]\d?0*|{_COUNT}) (?!(?:thank|cheer|doe|thi|plu|that|sound|look|work|say|end)s\b)\w{{3,}}s\b"
)


def exempt_end(plain: str, start: int) -> int:
    """Where the sum or time that starts here ends, or 0. However many digits it has, it is no long number."""
    if not plain[start].isdigit():
        return 0
    has_sign = plain[start - 1] != " " or plain[start - 2 : start - 1] in "$.srpdf"
    if has_sign and _AFTER_CURRENCY.search(plain, max(start - 8, 0), start):
        found = _BARE_FIGURE.match(plain, start)
        return found.end() if found and not _is_first_group(plain, found) else 0
    found = _CLOCK.match(plain, start) or _SUM.match(plain, start)
    return found.end() if found else 0


def _is_first_group(plain: str, figure: re.Match[str]) -> bool:
    """Whether what looks like a sum only opens a long number, as in "$ 555-010-4477"."""
    whole, following = _GROUPS.match(plain, figure.start()), figure.end() + 1
    if not whole or whole.end() <= figure.end() or _PRICES.fullmatch(whole[0]):
        return False
    groups = re.findall(r"\d+", whole[0])
    if sum(map(len, groups)) < SHORTEST_RUN or (groups[0][0] != "0" and all(group[-1] == "0" for group in groups)):
        return False
    if plain[figure.end()] in " ,":  # a sum may stand before a whole number, a date or a count
        rest = sum(map(str.isdigit, plain[figure.end() : whole.end()]))
        is_whole = rest == PHONE_DIGITS or (rest == SHORTEST_RUN and len(figure[0]) != _AREA_CODE_DIGITS)
        if is_whole or not figure[0].isdigit() or date_end(plain, following) or quantity_end(plain, following):
            return False
    return len(groups) > 2 or not 0 < int(groups[0]) < int(groups[1][:PHONE_DIGITS]) <= 2 * int(groups[0])


def quantity_end(plain: str, start: int) -> int:
    found = _QUANTITY.match(plain, start) or _SPOKEN_CLOCK.match(plain, start)
    return found.end() if found else 0


def date_end(plain: str, start: int) -> int:
    """Where the date that starts here ends, or 0. A month alone is one."""
    found = _NUMERIC_DATE.match(plain, start) or (
        _HAS_NAME.search(plain, start, start + 36) and _DATE.match(plain, start)
    )
    return found.end() - (found[0][-1] == ".") if found else 0


def is_year(said: str) -> bool:
    return _WHOLE_YEAR.fullmatch(said) is not None


def looks_ordinary(talk: Talk, start: int, end: int) -> bool:
    """Whether the words around a short run make it an order number, a price, a time, a year or a count."""
    said, before = talk.plain[start:end], talk.words_before(start)
    if said.isdigit() and talk.plain[start - 1].isalpha():
        return True
    if before and before[-1] in _BEFORE_TIME and _TIME.fullmatch(said):
        return True
    if before and before[-1] in _BEFORE_YEAR and before[-2:-1] not in (["ending"], ["ends"]) and is_year(said):
        return True
    while before and before[-1] in _AFTER_LABEL:
        before.pop()
    if before and before[-1] in _LABELS:
        return True
    if (after := _LABEL_AFTER.match(talk.plain, end)) and after[1] in _LABELS:
        return True
    counted = _COUNTED.match(talk.plain, start)
    return bool(_AMOUNT.fullmatch(said) or (counted and counted.end() > end))
