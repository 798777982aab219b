"""Hides phone numbers, card numbers and e-mail addresses. Names and street addresses stay."""

import re

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditors.call import Speaker
from auditors.text.folding import to_ascii, to_words
from auditors.text.joining import is_backchannel

SHORTEST_RUN = 7

_ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPOKEN = {
    **{word: str(value) for value, word in enumerate(_ONES + _TEENS)},
    **{word: f"{value}0" for value, word in enumerate(_TENS, 2)},
    **{"oh": "0", "o": "0", "nought": "0", "naught": "0", "niner": "9", "hundred": "00", "thousand": "000"},
}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_FILLERS = ["um", "uh", "er", "erm", "dash", "hyphen", "dot", "then"]


def _either(words: list[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_NUMBER = rf"\d+|\b(?:{_either([*_SPOKEN, *_REPEATS])})\b(?!['’])"
# A colon is no separator, so that a list of clock times stays readable. "\n" is a turn whose number may run on.
_SEPARATOR = rf"(?:[^\w:#$£€%\0]|_|\b(?:{_either(_FILLERS)}|and then)\b){{0,12}}"
_NUMBERS = re.compile(_NUMBER, re.IGNORECASE)
_RUN = re.compile(rf"(?:\+ ?)?\(?(?>{_NUMBER})(?:{_SEPARATOR}(?>{_NUMBER}))*+", re.IGNORECASE)
# Sentence and turn ends inside a run stay, so that masking moves no sentence's bounds.
_HIDDEN = re.compile(r"([.?!]+ |[.?!]*\n)|.")

_DOMAINS = "com|org|net|edu|gov|co|io|uk|ca|au|in|ie|nz|de|us|info|biz|me"
_NAME_PART = r"(?:(?:\w[ -]){1,30}\w|[\w.+'-]{1,64})"
_EMAIL = re.compile(
    r"(?<![\w.+%'’-])[\w.+%'’-]++(?:@[\w-]++(?:\.[\w-]++)*+| ?@ ?[\w-]++(?:\.[\w-]++)++)"
    rf"|(?<![\w.+'-])(?:{_NAME_PART} (?:dot|underscore|dash|hyphen) ){{0,4}}{_NAME_PART}(?: \d{{1,6}})?,? [(\[]?at[)\]]? "
    rf"(?:[\w-]{{1,40}} )?[\w-]{{1,40}}(?:(?: [(\[]?dot[)\]]? |\.)[\w-]{{1,40}}){{0,2}}(?: [(\[]?dot[)\]]? |\.)(?:{_DOMAINS})\b",
    re.IGNORECASE,
)
# "Visit us at example.com" names a site, not a mailbox.
_BEFORE_A_SITE = re.compile(
    r"(?:us|online|website|site|page|portal|it|them|out|in|on|up|more|look|available|found|account|form|is|or),? at ",
    re.IGNORECASE,
)
_PHONE_NAME = re.compile(r"\+\d[\d ().-]{5,}\d|(?<![\w-])\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}(?![\w-])")

# The cheap test in front of the patterns: one pass finds every number, and only a cluster of them is looked at.
_MOST_DIGITS = {
    **{word.title().encode() + b" ": len(digits) for word, digits in _SPOKEN.items()},
    **{word.title().encode() + b" ": 2 for word in _REPEATS},
    **{b"0" * length: length for length in range(1, SHORTEST_RUN + 1)},
}
_DIGITS_OF = list(_MOST_DIGITS.values())
_find_numbers = BytesAhoCorasick(
    list(_MOST_DIGITS), MatchKind.LeftmostLongest, Implementation.DFA
).find_matches_as_indexes
_WIDEST_SEPARATOR = 30
_ADDRESS_SIGN = re.compile(rb"\.(?:%s)\b" % _DOMAINS.encode())


def _may_hold_a_run(words: bytes) -> bool:
    digits = reached = 0
    for number, start, end in _find_numbers(words):
        digits = _DIGITS_OF[number] + (digits if start - reached <= _WIDEST_SEPARATOR else 0)
        if digits >= SHORTEST_RUN:
            return True
        reached = end
    return False


def _digits(run: str) -> str:
    digits, times, after_tens = "", 1, False
    for number in _NUMBERS.findall(run):
        word = to_ascii(number).decode()
        if word in _REPEATS:
            times = _REPEATS[word]
            continue
        if after_tens and word in _ONES[1:]:
            digits = digits[:-1]  # "forty two" is two digits
        value = _SPOKEN.get(word, number)
        digits += value[0] * (times - 1) + value
        times, after_tens = 1, word in _TENS
    return digits


def _hide(text: str) -> str:
    return _HIDDEN.sub(lambda part: part[1] or "#", text)


def _hide_run(found: re.Match[str]) -> str:
    run = found[0]
    if len(run) < SHORTEST_RUN or len(digits := _digits(run)) < SHORTEST_RUN:
        return run
    if run[-1].isdigit():
        return _hide(run[:-2]) + (run[-2:] if not run[-2].isalpha() else "#" + run[-1])
    if _is_amount(run):
        return run
    return _hide(run[:-2]) + digits[-2:]


def _is_amount(run: str) -> bool:
    """ "Two thousand five hundred" is a sum of money, though its words spell many zeros."""
    words = _NUMBERS.findall(run.lower())
    return "thousand" in words[:-1] and len(words) < SHORTEST_RUN and not any(map(str.isdigit, words))


def _hide_address(found: re.Match[str]) -> str:
    return found[0] if _BEFORE_A_SITE.match(found[0]) else "#" * len(found[0])


def mask(text: str) -> str:
    """Turns each e-mail address into `#`, and each run of 7 or more digits too, but for its last two."""
    plain = to_ascii(text) + b" "
    if b"@" in plain or b"dot" in plain or _ADDRESS_SIGN.search(plain):
        text = _EMAIL.sub(_hide_address, text)
    return _RUN.sub(_hide_run, text) if _may_hold_a_run(to_words(plain)) else text


def mask_name(name: str) -> str:
    """Masks an id or file name only where it is plainly a phone number or an e-mail address."""
    if "@" in name:
        name = _EMAIL.sub(lambda found: "#" * len(found[0]), name)
    return _PHONE_NAME.sub(_hide_run, name)


def mask_turns(speakers: list[Speaker], texts: list[str]) -> list[str]:
    """Masks single-spaced turns, also where a number runs on past the listener's "mm-hm" or read-back."""
    masked = texts
    for side in set(speakers):
        places = [place for place, speaker in enumerate(speakers) if speaker == side]
        speech = "\n".join([texts[place] for place in places])
        if mask(speech) == speech:
            continue
        linked = "".join(texts[place] + ("\n" if _only_listens(texts, place + 1) else "\0") for place in places)
        masked = masked.copy()
        for place, text in zip(places, re.split("[\n\0]", mask(linked)), strict=False):
            masked[place] = text
    return masked


def _only_listens(texts: list[str], place: int) -> bool:
    if place >= len(texts) or len(texts[place]) > 80:
        return False
    rest = _NUMBERS.sub("", texts[place])
    return is_backchannel(rest) or not any(map(str.isalpha, rest))
