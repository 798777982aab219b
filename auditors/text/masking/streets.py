"""Finds street addresses, with the flat before them and the town and postcode after."""

import re
from collections.abc import Iterator

from auditors.text.masking.answers import Span, answers
from auditors.text.masking.readable import date_end, exempt_end, quantity_end
from auditors.text.masking.spelling import may_start_spelling, read_spelling
from auditors.text.masking.talk import WORD, Cue, Talk
from auditors.text.masking.vocabulary import (
    COMMON,
    CURRENCIES,
    DOUBTFUL,
    FILLER,
    HESITATIONS,
    ORDINALS,
    REPEATS,
    SPOKEN,
    UNITS,
    listed,
)

_SURE = listed("""street road avenue ave lane boulevard blvd crescent terrace parkway pkwy highway hwy mews gardens
    esplanade parade grove nagar marg colony vihar enclave apartments broadway cres ln""")
# These end the name of a street, but have other meanings too.
_DOUBTFUL = listed("""st rd dr ct pl drive close way court place square circle trail row walk hill park green view rise
    loop plaza circuit heights quay wharf cross layout towers residency society""")
_HOMES = listed("cottage farm house lodge manor mansions villa villas building complex estate")
STREET_WORDS = _SURE | _DOUBTFUL | _HOMES | {"box"}
# Each of these takes a number or a letter.
_PARTS = listed(
    "apartment apt flat unit suite ste floor block sector plot door house phase building level lot box tower"
)
_LINKS = listed("in near opposite behind off of at on and the number no") | HESITATIONS
_ASIDES = listed("and at on the of")  # after these, loose words are other talk
_COMPASS = listed("n s e w ne nw se sw north south east west")
_LEADS = listed("at to is it's its from address that's on")
_NUMBER_WORDS = (set(SPOKEN) | set(REPEATS)) - set(DOUBTFUL) - {"won", "ate", "tree"}
_NO_NAMES = COMMON - {"first", "second", "third", "grand", "great", "middle", "long"}
_MEASURES = (UNITS | CURRENCIES) - {"second", "grand", "mg", "star"}
_PO_BOX = re.compile(r"\b(?:p\.? ?o\.?|post office|gpo) box\Z")
_NO_HOUSE = re.compile(r"[1-9]/[2-9] |\d+\. \w")  # a part of a long message, or an item of a list
_GAP = re.compile(r"\.?,? (?:#(?!#))?|[-/,]")
_LONGEST_NAME = 4  # words
_MOST_WORDS = 24


def numbered_streets(talk: Talk) -> Iterator[Span]:
    """As in "12 Mill Lane", which needs no cue."""
    reached = 0
    for place in talk.streets:
        if place >= reached and (start := _start_before(talk, place, reached)) is not None:
            reached = _address_end(talk, start)[0]
            if reached > place:
                yield start, reached


def _is_number(word: str) -> bool:
    return word in _NUMBER_WORDS or (word[0].isdigit() and not word.endswith(("st", "nd", "rd", "th", "am", "pm")))


def _start_before(talk: Talk, place: int, floor: int) -> int | None:
    plain = talk.plain
    floor = max(floor, place - 90, talk.starts[talk.turn_at(place)])
    ending = WORD.match(plain, place)
    if not ending or ending[0] in _HOMES or plain[place - 1] != " ":
        return None
    if ending[0] == "box":
        return box.start() if (box := _PO_BOX.search(plain, floor, ending.end())) else None
    words, start, names = list(talk.words(floor, place)), place, 0
    while words and not _is_number(words[-1][0]):
        word = words.pop()
        is_name = (
            not (word[0] in _NO_NAMES or word[0] in _MEASURES)
            or word[0] in HESITATIONS
            or (word[0] in ("the", "a") and names == 1 and talk.plain[word.start() - 2].isdigit())
        )
        if not is_name or names == _LONGEST_NAME or not _is_next(plain, word, start, " -"):
            return None
        start, names = word.start(), names + (word[0] not in HESITATIONS)
    if not words or not _is_next(plain, words[-1], start, " ,") or (not names and ending[0] != "broadway"):
        return None
    while words and (_is_number(part := words[-1][0]) or part in _PARTS or part in ("number", "no") or len(part) == 1):
        if not _is_next(plain, words[-1], start, " ,-/") or part in ("a", "i") or plain[words[-1].start() - 1] in "$:":
            break
        start = words.pop().start()
    if plain[start:place].split()[0] in ("one", "oh", "o") and names == len(plain[start:place].split()) - 1:
        return start if ending[0] in _SURE and talk.text[place].isupper() else None
    is_named = talk.text[place].isupper() or (words[-1][0] in _LEADS if words else True)
    return start if _is_number_first(plain, start, place) and (ending[0] in _SURE or is_named) else None


def _is_number_first(plain: str, start: int, end: int) -> bool:
    """Not a date or a time that a street follows."""
    return any(map(_is_number, WORD.findall(plain, start, end))) and not date_end(plain, start)


def _is_next(plain: str, word: re.Match[str], start: int, between: str) -> bool:
    gap = plain[word.end() : start]
    return not gap.strip(between) or (gap == ". " and _is_shortened(word[0]))


def _address_end(talk: Talk, start: int) -> tuple[int, bool]:
    """Where the address that starts here ends, and whether it names a street or a part of a building."""
    plain = talk.plain
    sure = unbroken = at = start
    is_named, last = False, ""
    loose: list[str] = []  # the words since the last sure one, which may be a town or other talk
    for _ in range(_MOST_WORDS):
        found = WORD.match(plain, at)
        if not found or "##" in found[0] or len(loose) > _LONGEST_NAME:
            break
        word, end = found[0], found.end()
        is_numbered = last in _PARTS or last in ("number", "no")
        spelling = read_spelling(talk, at) if may_start_spelling(talk, found) and word not in STREET_WORDS else None
        if word in STREET_WORDS and (word not in _PARTS or (at > start and word != "box")):
            is_named, sure, loose = is_named or at > start, end, []
        elif word in _COMPASS and last in STREET_WORDS:
            sure = end
        elif spelling and (spelling.digits or is_numbered):
            end = spelling.end
            if spelling.digits > (9 if "-" in plain[at:end] else 6):
                break
            if is_numbered or at == start or (spelling.letters + spelling.digits > 3 and _ASIDES.isdisjoint(loose)):
                is_named, sure, loose = is_named or is_numbered, end, []
            else:
                loose.append(word)
        elif word in _LINKS or (word == "a" and last.isdigit()) or word in _PARTS or word in ORDINALS:
            loose += [] if word == "the" and sure == at - 1 and not is_named else [word]  # "8 The Maltings"
        elif word in _NO_NAMES or exempt_end(plain, at) or quantity_end(plain, at) or date_end(plain, at) > end:
            break
        else:
            loose.append(word)
            if _ASIDES.isdisjoint(loose):
                unbroken = end if len(loose) <= 2 else unbroken
                sure = end if talk.ends_clause(end) and plain[end] != "," else sure
        gap = _GAP.match(plain, end)
        if not gap or (gap[0] == ". " and not _is_shortened(word)):
            break
        at, last = gap.end(), word
    return (sure if is_named else max(sure, unbroken)), is_named


def _is_shortened(word: str) -> bool:
    return len(word) == 1 or word in ("st", "apt", "no", "ste")


def cued_addresses(talk: Talk, cue: Cue, limit: int) -> Iterator[Span]:
    """With a cue an address needs no number, or no "Street"."""
    plain = talk.plain
    wants_number = plain[cue.start : cue.end].endswith(("number", "no"))

    def find(start: int, end: int, is_first: bool) -> Span | None:
        passed, previous = start, "is"
        for word in talk.words(start, min(end, talk.turn_end(cue.turn + 1)) if is_first else end):
            at, last, previous = word.start(), previous, word[0]
            if word[0].startswith("##"):
                return word.span()
            if at < passed or (word[0] in COMMON and not _is_number(word[0])) or plain[at - 1] == "'" or last == "a":
                continue
            is_led = last in _LEADS or last in FILLER or plain[at - 2] in ",.:?!\n"
            if not is_led or (is_first and not talk.is_near(cue, at)):
                continue
            if last not in ("at", "to", "is", "as") and not talk.is_offered(at, start) and plain[at - 2] != ":":
                continue
            passed, is_named = _address_end(talk, at)
            said = WORD.findall(plain, at, passed)
            if not said:
                continue
            has_number = _is_number(said[0]) and said[0] not in ("one", "oh", "o") and not _NO_HOUSE.match(plain, at)
            is_whole = (wants_number or not _is_number(said[-1]) or len(said[-1]) > 4) and talk.trails_off(passed)
            if (is_named and len(said) > 1) or (has_number and is_whole and (len(said) > 1 or wants_number)):
                return at, passed
        return None

    return answers(talk, cue, limit, find)
