"""Hides phone numbers, card numbers and e-mail addresses. Names and street addresses stay."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditors.card import CardTurn
from auditors.text.folding import to_ascii, to_plain, to_words
from auditors.text.joining import is_backchannel
from auditors.text.script import Script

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
    """A pattern for the longest of the words. They are grouped by initial, so that most are never tried."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        endings.setdefault(word[0], []).append(word[1:])
    return "|".join(f"{initial}(?:{'|'.join(rest)})" for initial, rest in endings.items())


_NUMBER = rf"\d+|\b(?:{_either([*_SPOKEN, *_REPEATS])})\b(?!['’])"
# A colon is no separator, so that a list of clock times stays readable. "\n" is a turn whose number may run on.
_SEPARATOR = rf"(?:[^\w:#$£€%]|_|\b(?:{_either(_FILLERS)}|and then|(?<!\d\d )and)\b){{0,8}}"
_WIDEST_SEPARATOR = 40
_SEPARATES = re.compile(rf"(?:\W|_|{_either(_FILLERS)}|and)*+".encode()).fullmatch
_NUMBERS = re.compile(_NUMBER, re.IGNORECASE)
_INITIALS = "".join(sorted({word[0] for word in (*_SPOKEN, *_REPEATS)}))
_RUN_START = rf"(?=[+(\d]|\b[{_INITIALS}])"  # spares most places the slower pattern
_RUN = re.compile(rf"{_RUN_START}(?:\+ ?)?\(?(?>{_NUMBER})(?:{_SEPARATOR}(?>{_NUMBER}))*+", re.IGNORECASE)
# Sentence and turn ends inside a run stay, so that masking moves no sentence's bounds.
_SENTENCE_END = re.compile(r"([.?!]+ |[.?!]*\n)")

_WRITTEN_DOMAINS = ["com", "org", "net", "edu", "gov", "co", "io", "uk", "ca", "au", "nz", "de", "biz"]
_DOMAINS = _either([*_WRITTEN_DOMAINS, "in", "ie", "us", "info", "me"])
_SPOKEN_EMAIL_SIGN = re.compile(rf"at[)\]]? .{{1,170}}?(?:dot\b|\.(?:{_either(_WRITTEN_DOMAINS)})\b)")
_NAME_PART = r"(?:(?:\w[ -]){1,30}\w|[\w.+'-]{1,64})"
_DOT = r"(?: [(\[]?dot[)\]]? |\.)"
_WRITTEN_ADDRESS = r"(?<![\w.+%'’-])[\w.+%'’-]++(?:@[\w-]++(?:\.[\w-]++)*+| ?@ ?[\w-]++(?:\.[\w-]++)++)"
_SPOKEN_ADDRESS = (
    rf"(?<![\w.+'-])(?:{_NAME_PART} (?:dot|underscore|dash|hyphen) ){{0,4}}{_NAME_PART}"
    r"(?: \d{1,6})?,? [(\[]?at[)\]]? "
    rf"(?:[\w-]{{1,40}} )?[\w-]{{1,40}}(?:{_DOT}[\w-]{{1,40}}){{0,2}}{_DOT}(?:{_DOMAINS})\b"
)
_EMAIL = re.compile(_WRITTEN_ADDRESS)
_SPOKEN_EMAIL = re.compile(_SPOKEN_ADDRESS, re.IGNORECASE)
# "Visit us at example.com" names a site, not a mailbox.
_BEFORE_A_SITE = re.compile(
    r"(?:us|online|website|site|page|portal|it|them|out|in|on|up|more|look|available|found|account|form|is|or),? at ",
    re.IGNORECASE,
)
_PHONE_NAME = re.compile(r"\+\d[\d ().-]{5,}\d|(?<![\w-])\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}(?![\w-])")

# The cheap test in front of the patterns: one pass finds every number, and only a cluster of them is looked at.
# A sign of an address counts as a whole cluster.
_MOST_DIGITS = {
    **{word: len(digits) for word, digits in _SPOKEN.items()},
    **dict.fromkeys(_REPEATS, 2),
    **dict.fromkeys(["dot", *_WRITTEN_DOMAINS], SHORTEST_RUN),
}
_SIGNS = {
    **{word.title().encode() + b" ": digits for word, digits in _MOST_DIGITS.items()},
    **{b"0" * length: length for length in range(1, SHORTEST_RUN + 1)},
}
_DIGITS_OF = list(_SIGNS.values())
_find_signs = BytesAhoCorasick(list(_SIGNS), MatchKind.LeftmostLongest, Implementation.DFA).find_matches_as_indexes
_ENDS_TURN = re.compile(rf"\w?(?:\W|{_either(_FILLERS)}|and){{0,8}}?\n".encode()).match
_LONGEST_REPLY = 80  # of a listener, between two parts of one number


def _clusters(plain: bytes, words: bytes) -> Iterator[tuple[int, int]]:
    """Where the first and the last sign of each cluster start, in one call."""
    digits = first = reached = 0
    for sign, start, end in _find_signs(words):
        gap = start - reached
        if not (
            (gap <= 3 and plain[reached:start] != b":")
            or (gap <= _WIDEST_SEPARATOR and _SEPARATES(plain, reached, start))
            or (gap <= _LONGEST_REPLY + _WIDEST_SEPARATOR and _ENDS_TURN(plain, reached - 1))
        ):
            digits, first = 0, start
        digits, reached = digits + _DIGITS_OF[sign], end
        if digits >= SHORTEST_RUN:
            yield first, start
            first = start


def _suspect_turns(script: Script, call: int) -> set[int]:
    start, end = script.call_span(call)
    plain = script.plain[start:end]
    suspects: set[int] = set()
    for first, last in _clusters(plain, script.words[start:end]):
        suspects.update(range(script.turn_at(start + first), script.turn_at(start + last) + 1))
    if ord("@") in plain:
        turns = range(script.first_turns[call], script.first_turns[call + 1])
        suspects.update(turn for turn in turns if "@" in script.turns[turn].text)
    return suspects


def _digits(run: str) -> str:
    digits, times, tens_end = "", 1, -2
    for found in _NUMBERS.finditer(run):
        number = found[0]
        word = number if number.isdigit() else to_ascii(number).decode()
        if word in _REPEATS:
            times = _REPEATS[word]
            continue
        if found.start() == tens_end + 1 and word in _ONES[1:]:
            digits = digits[:-1]  # "forty two" is two digits
        value = _SPOKEN.get(word, number)
        digits += value[0] * (times - 1) + value
        times, tens_end = 1, found.end() if word in _TENS else -2
    return digits


def _hide(text: str) -> str:
    parts = _SENTENCE_END.split(text)
    parts[::2] = ["#" * len(part) for part in parts[::2]]
    return "".join(parts)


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
    lone_digits = [word.isdigit() or word in _REPEATS or len(_SPOKEN.get(word, "")) == 1 for word in words]
    return ("thousand" in words or "hundred" in words) and not any(map(all, pairwise(lone_digits)))


def _hide_all(found: re.Match[str]) -> str:
    return "#" * len(found[0])


def _hide_address(found: re.Match[str]) -> str:
    return found[0] if _BEFORE_A_SITE.match(found[0]) else _hide_all(found)


def _mask_now(text: str) -> str:
    if "@" in text:
        text = _EMAIL.sub(_hide_all, text)
    if _SPOKEN_EMAIL_SIGN.search(text.lower()):
        text = _SPOKEN_EMAIL.sub(_hide_address, text)
    return _RUN.sub(_hide_run, text)


def mask(text: str) -> str:
    """Turns each e-mail address into `#`, and each run of 7 or more digits too, but for its last two."""
    if len(text) < 40 or "@" in text:
        return _mask_now(text)
    plain = to_plain(text + "\n")
    return _mask_now(text) if any(_clusters(plain, to_words(plain))) else text


def mask_name(name: str) -> str:
    """Masks an id or file name only where it is plainly a phone number or an e-mail address."""
    if "@" in name:
        name = _EMAIL.sub(_hide_all, name)
    return _PHONE_NAME.sub(_hide_run, name)


def masked_script(calls: Sequence[Sequence[CardTurn]]) -> Script:
    """Masks single-spaced turns, also where a number runs on past the listener's "mm-hm" or read-back."""
    script = Script(*calls)
    masked: dict[int, str] = {}
    for call in range(len(calls)):
        if suspects := _suspect_turns(script, call):
            masked.update(_masked_turns(script.turns, suspects))
    if masked:
        script.rewrite(masked)
    return script


def _masked_turns(turns: list[CardTurn], suspects: set[int]) -> Iterator[tuple[int, str]]:
    for first in sorted(suspects):
        if first not in suspects:
            continue
        last = first
        while (
            last + 2 in suspects
            and turns[last + 2].speaker == turns[first].speaker
            and _only_listens(turns[last + 1].text)
        ):
            last += 2
            suspects.remove(last)
        linked = range(first, last + 1, 2)
        text = "\n".join([turns[turn].text for turn in linked])
        if (masked := _mask_now(text)) != text:
            yield from zip(linked, masked.split("\n"), strict=True)


def _only_listens(text: str) -> bool:
    if len(text) > _LONGEST_REPLY:
        return False
    rest = _NUMBERS.sub("", text)
    return is_backchannel(rest) or not any(map(str.isalpha, rest))
