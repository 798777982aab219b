"""Hides phone numbers, card numbers and e-mail addresses. Names and street addresses stay."""

import re
from collections.abc import Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditors.card import CardTurn
from auditors.text.addresses import ADDRESS_WORDS, hide_addresses, hide_written_addresses
from auditors.text.folding import fold, to_words
from auditors.text.joining import is_backchannel
from auditors.text.numbers import BRIDGE, NUMBERS, REPEATS, SHORTEST_RUN, SPOKEN, hide_numbers, hide_phone_numbers
from auditors.text.script import TURN_END, Script

# The cheap test in front of the patterns: one pass finds every number, and only a cluster of them is looked at.
# A sign of an address counts as a whole cluster.
_MOST_DIGITS = {
    **{word: len(digits) for word, digits in SPOKEN.items()},
    **dict.fromkeys(REPEATS, 2),
    **dict.fromkeys(ADDRESS_WORDS, SHORTEST_RUN),
}
_SIGNS = {
    **{word.title().encode() + b" ": digits for word, digits in _MOST_DIGITS.items()},
    **{b"0" * length: length for length in range(1, SHORTEST_RUN + 1)},
}
_DIGITS_OF = list(_SIGNS.values())
_find_signs = BytesAhoCorasick(list(_SIGNS), MatchKind.LeftmostLongest, Implementation.DFA).find_matches_as_indexes
_SEPARATOR = rf"(?:\W|_|{BRIDGE}|the|next|last|digits|are|is)".replace("’", "")  # "next four" holds a sign
_SEPARATES = re.compile(f"{_SEPARATOR}*+".encode()).fullmatch
_ENDS_TURN = re.compile(rf"\w?{_SEPARATOR}{{0,10}}?\n".encode()).match
_WIDEST_SEPARATOR = 60
_LONGEST_REPLY = 80  # of a listener, between two parts of one number
_WIDEST_REPLY = _LONGEST_REPLY + 2 * len(TURN_END)
_ASKS_FOR_THE_REST = re.compile(
    r"\b(?:next|last (?:four|three|few|bit|part|digits)|the rest|and then|carry on)\b", re.I
)


def _clusters(folded: bytes, words: bytes) -> Iterator[tuple[int, int]]:
    """Where the first and the last sign of each cluster start, in one call."""
    signs = _find_signs(words)
    if sum([_DIGITS_OF[sign[0]] for sign in signs]) < SHORTEST_RUN:
        return
    digits = first = reached = 0
    for sign, start, end in signs:
        gap = start - reached
        if not (
            (gap <= 3 and folded[reached:start] != b":")
            or (gap <= _WIDEST_SEPARATOR and _SEPARATES(folded, reached, start))
            or (gap <= _WIDEST_REPLY + _WIDEST_SEPARATOR and _ENDS_TURN(folded, reached - 1))
            or (gap <= _WIDEST_REPLY and b"\n" in folded[max(start - 10, reached) : start])
        ):
            digits, first = 0, start
        digits, reached = digits + _DIGITS_OF[sign], end
        if digits >= SHORTEST_RUN:
            yield first, start
            first = start


def _suspect_turns(script: Script, call: int) -> set[int]:
    start, end = script.call_span(call)
    folded = script.folded[start:end]
    suspects: set[int] = set()
    for first, last in _clusters(folded, script.words[start:end]):
        suspects.update(range(script.turn_at(start + first), script.turn_at(start + last) + 1))
    if ord("@") in folded:  # a full-width one is folded to it
        turns = range(script.first_turns[call], script.first_turns[call + 1])
        suspects.update(turn for turn in turns if b"@" in script.folded[slice(*script.turn_span(turn))])
    return suspects


def _mask_now(text: str) -> str:
    return hide_numbers(hide_addresses(text))


def mask(text: str) -> str:
    """Turns each e-mail address into `#`, and each run of 7 or more digits too, but for its last two."""
    if len(text) < 40:
        return _mask_now(text)
    folded = fold(text + "\n")
    return _mask_now(text) if b"@" in folded or any(_clusters(folded, to_words(folded))) else text


def mask_name(name: str) -> str:
    """Masks an id or file name only where it is plainly a phone number or an e-mail address."""
    return hide_phone_numbers(hide_written_addresses(name))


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
    rest = NUMBERS.sub("", text)
    return is_backchannel(rest) or bool(_ASKS_FOR_THE_REST.search(text)) or not any(map(str.isalpha, rest))
