"""Finds values of letters and digits: postcodes, licence and passport numbers, IBANs and the like."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from auditors.call import MaskedKind
from auditors.text.masking.answers import Span, answers
from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.readable import looks_ordinary
from auditors.text.masking.spelling import has_letters, may_start_spelling, read_spelling
from auditors.text.masking.talk import REACH, Cue, Found, Talk

_SHAPES: dict[MaskedKind, str] = {
    "postcode": r"[a-z]{1,2}\d[a-z\d]? ?\d(?!gb\b|[ap]m\b)[abd-hjlnp-uw-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d",
    "bank": r"[a-z]{2}\d\d(?: ?[a-z]{4}| ?\d{4})(?: ?(?=[a-z]{0,3}\d)[a-z\d]{4}){2,6}(?: ?\d{1,3})?",
    "government": r"[a-z]{2}\d{6}[a-d]|[a-z]{5}\d{4}[a-z]|[a-z9]{5}\d{6}[a-z9]{2}\d[a-z]{2}",
}
_SHAPE = LazyPattern(rf"\b(?:{'|'.join(f'(?P<{kind}>{shape})' for kind, shape in _SHAPES.items())})\b")
_KINDS = list(_SHAPES)
_MOST_LETTERS_FIRST = 5
_MOST_NUMBERS = 20


def shaped_codes(talk: Talk) -> Iterator[Found]:
    """Those whose shape tells what they are."""
    plain, reached = talk.plain, 0
    for digit in talk.codes:
        start = digit
        while start > max(digit - _MOST_LETTERS_FIRST, 0) and plain[start - 1].isalpha():
            start -= 1
        if start >= reached and (found := _SHAPE.match(plain, start)):
            reached = found.end()
            yield Found(_KINDS[(found.lastindex or 1) - 1], start, reached)


def cued_codes(talk: Talk, cue: Cue, limit: int) -> Iterable[Span]:
    passed = bisect_left(talk.numbers, cue.end)
    following = talk.numbers[passed : passed + _MOST_NUMBERS]
    if not following or following[0] > cue.end + REACH or (cue.hints and cue.topic == "postcode"):
        return ()

    def find(start: int, end: int, is_first: bool) -> Span | None:
        if not is_first:
            return _first_code(talk, cue, start, end, is_first)
        for turn in dict.fromkeys(talk.turn_at(place) for place in following if place < end):
            first, last = max(start, talk.starts[turn]), min(end, talk.turn_end(turn))
            if has_letters(talk, first, last) and (span := _first_code(talk, cue, first, last, is_first)):
                return span
        return None

    return answers(talk, cue, limit, find)


def _first_code(talk: Talk, cue: Cue, start: int, end: int, is_first: bool) -> Span | None:
    reached = start
    for word in talk.words(start, end):
        at = word.start()
        if word[0].startswith("##"):
            return word.span()
        if at < reached or not may_start_spelling(talk, word) or not (spelling := read_spelling(talk, at)):
            continue
        reached, size = spelling.end, spelling.letters + spelling.digits
        is_whole = spelling.digits and size >= (3 if cue.topic == "postcode" else 4)
        is_group = size > 1 and (
            talk.trails_off(reached)
            if spelling.digits
            else (spelling.pieces > 2 or not is_first) and talk.ends_clause(reached)
        )
        if spelling.letters and (is_whole or is_group) and not looks_ordinary(talk, at, reached):
            is_near = is_whole and size > 4 and not cue.hints and talk.is_near(cue, at)
            if is_near or (talk.is_offered(at, cue.end) and (spelling.digits > 2 or not (cue.hints and is_first))):
                return at, reached
    return None
