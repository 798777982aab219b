"""Decides which numbers are secret: the long ones, those that a cue asks for, and the other parts of either."""

import re
from collections.abc import Iterator

from msgspec import Struct

from auditors.call import MaskedKind
from auditors.text.masking.claims import LONG_KINDS, Claims
from auditors.text.masking.readable import is_year, looks_ordinary
from auditors.text.masking.reading import Number, is_count, read_numbers
from auditors.text.masking.talk import Found, Talk
from auditors.text.masking.vocabulary import CARD_DIGITS, SHORTEST_RUN

_OPENING = re.compile(r"(?:\+ ?)?\(?\Z")
_RANGE = re.compile(r" (?:and|to|for|or) ")
_INSURANCE_NUMBER = re.compile(r"\b[a-z] ?[a-z] ?(?:\d\d ?){3}[a-d]\b")
_SORT_CODE = re.compile(r"(?:3[2-9]|[4-9]\d)-(?:1[3-9]|[2-9]\d)-\d\d|\d\d-(?:00|3[2-9]|[4-9]\d)-\d\d")


class _Part(Struct, gc=False):
    number: Number
    turn: int
    kind: MaskedKind | None


def secret_numbers(talk: Talk) -> tuple[list[Found], list[Number]]:
    """The numbers to hide, and the others."""
    found: list[Found] = []
    others: list[Number] = []
    for chain in _chains(talk):
        first = chain[0]
        if len(chain) == 1 and not first.kind and len(first.number.digits) < SHORTEST_RUN - 1:
            others.append(first.number)
        elif kinds := _kinds(talk, chain):
            found += _hidden(talk, chain, kinds)
        else:
            others += [part.number for part in chain]
            found += _by_shape(talk, first.number) if len(first.number.digits) == 6 else ()
    return found, others


def _chains(talk: Talk) -> Iterator[list[_Part]]:
    """Numbers with only filler between them: the groups of one value, their read-backs and corrections."""
    claims = Claims(talk)
    chain: list[_Part] = []
    for number in read_numbers(talk.plain, talk.numbers):
        turn = talk.turn_at(number.start)
        part = _Part(number, turn, claims.kind_of(number, turn))
        if chain and _goes_on(talk, chain, part):
            chain.append(part)
            continue
        if chain:
            yield chain
        chain = [part]
    if chain:
        yield chain


def _goes_on(talk: Talk, chain: list[_Part], part: _Part) -> bool:
    last, number = chain[-1].number, part.number
    if not talk.only_filler(last.end, number.start):
        return False
    if len(chain) == 1 and not (chain[0].kind or _may_be_group(talk, last)):
        return False
    if part.kind or number.form == "hidden":
        return True
    if number.form == "date":
        dated = chain[0].kind == "birth_date" or (chain[0].kind and len(number.digits) == 6 and last.form != "date")
        return bool(dated) and talk.trails_off(number.end)
    if not _may_be_group(talk, number):
        return False
    same_side = talk.turns[part.turn].speaker == talk.turns[chain[-1].turn].speaker
    is_plain_group = len(number.digits) > 2 and (same_side or number.tokens > 2)
    return is_plain_group or number.digits[-2:] == last.digits[-2:] or talk.trails_off(number.end)


def _may_be_group(talk: Talk, number: Number) -> bool:
    if number.form != "run" or len(number.digits) >= SHORTEST_RUN:
        return number.form != "date"
    if len(number.digits) == 1 and number.end - number.start > 1:  # "oh", "that one", "me too"
        turn = talk.turn_at(number.start)
        before = talk.words_before(number.start)[-1:]
        if before and before[0][0] != "#" and before[0] not in ("and", "then", "it's", "is", "yes", "okay", "um", "uh"):
            return False
        if talk.plain.startswith("oh", number.start) and number.end < talk.turn_end(turn) - 1:
            return False
    return not looks_ordinary(talk, number.start, number.end)


def _kinds(talk: Talk, chain: list[_Part]) -> list[MaskedKind]:
    """The kind of each part, or none if the chain is no secret. A part with no cue of its own is of the kind before."""
    named = [part.kind for part in chain if part.kind]
    kind = next((kind for kind in named if kind != "number"), named[0] if named else None)
    if kind is None:
        if any(part.number.form == "hidden" for part in chain):
            kind = "number"
        elif digits := _long_number(talk, chain):
            kind = "card" if len(digits) in (15, CARD_DIGITS) and digits[0] in "3456" else "number"
        else:
            return []
    return [kind := part.kind if part.kind and part.kind != "number" else kind for part in chain]


def _long_number(talk: Talk, chain: list[_Part]) -> str:
    """The digits of the long number that the parts make, if they do."""
    numbers = [part.number for part in chain]
    for number in numbers:
        if number.form == "run" and len(number.digits) >= SHORTEST_RUN:
            return "" if _is_large_count(talk, number) else number.digits
    if len(chain) < 2:
        return ""
    said = [talk.plain[number.start : number.end] for number in numbers]
    round_ending = "0" if len(chain) <= 3 else "00"
    if all(number.digits.endswith(round_ending) for number in numbers) or all(map(is_year, said)):
        return ""
    if len(chain) == 2 and _RANGE.fullmatch(talk.plain, numbers[0].end, numbers[1].start) and all(map(is_count, said)):
        return ""
    for side in dict.fromkeys(talk.turns[part.turn].speaker for part in chain):
        groups = [part.number.digits for part in chain if talk.turns[part.turn].speaker == side]
        only_repeated = len(groups) == 2 and groups[0] == groups[1]
        if len(digits := "".join(groups)) >= SHORTEST_RUN and not only_repeated:
            return digits
    return ""


def _is_large_count(talk: Talk, number: Number) -> bool:
    """As in "forty-eight thousand three ninety-two"."""
    said = talk.plain[number.start : number.end]
    thousands, found, _ = said.partition("thousand")
    return number.tokens > 1 and (is_count(said) or (bool(found) and len(number.digits) <= 9 and is_count(thousands)))


def _hidden(talk: Talk, chain: list[_Part], kinds: list[MaskedKind]) -> Iterator[Found]:
    closing = _closing_group(talk, chain, kinds)
    last_parts = {talk.turns[part.turn].speaker: part for part in chain}
    for part, kind in zip(chain, kinds, strict=True):
        number = part.number
        if number.form == "hidden":
            continue
        start = number.start
        if talk.plain[start - 1] in "+( " and (opening := _OPENING.search(talk.plain, max(start - 3, 0), start)):
            start = opening.start()
        is_long = number.form == "run" and len(number.digits) >= SHORTEST_RUN
        if is_long and kind not in LONG_KINDS and part.kind != kind:
            kind = "number"
        # The end of a card's first half is not the end of the number.
        is_half = kind == "card" and len(number.digits) < 15 and part is not last_parts[talk.turns[part.turn].speaker]
        keeps = kind in LONG_KINDS and ((is_long and not is_half) or part is closing)
        yield Found(kind, start, number.end, number.digits, _last_two(talk.text, number) if keeps else "")


def _closing_group(talk: Talk, chain: list[_Part], kinds: list[MaskedKind]) -> _Part | None:
    """The last group of a long number that one side gave in short ones."""
    if len(chain) < 2 or any(part.number.form != "run" for part in chain):
        return None
    side = talk.turns[chain[0].turn].speaker
    own = [
        part
        for part, kind in zip(chain, kinds, strict=True)
        if talk.turns[part.turn].speaker == side and kind == kinds[0]
    ]
    lengths = [len(part.number.digits) for part in own]
    is_whole = max(lengths) < SHORTEST_RUN <= sum(lengths) <= CARD_DIGITS
    return own[-1] if is_whole and lengths[-1] > 3 else None


def _last_two(text: str, number: Number) -> str:
    """What is kept of a long number: its last two characters, or its last two digits in place of words."""
    before, last = text[number.end - 2], text[number.end - 1]
    if last.isdigit():
        return "#" + last if before.isalpha() else before + last
    return number.digits[-2:] if before.isalpha() else ""


def _by_shape(talk: Talk, number: Number) -> Iterator[Found]:
    """Six digits that need no cue."""
    if _SORT_CODE.fullmatch(talk.plain, number.start, number.end):
        yield Found("bank", number.start, number.end, number.digits)
    elif found := _INSURANCE_NUMBER.search(talk.plain, max(number.start - 4, 0), number.end + 3):
        yield Found("government", *found.span(), number.digits)
