"""Reads a value that is given character by character, or that mixes letters with digits."""

import re
from typing import NamedTuple

from auditors.text.masking.readable import date_end, exempt_end, quantity_end
from auditors.text.masking.talk import WORD, Talk
from auditors.text.masking.vocabulary import COMMON, DOUBTFUL, HESITATIONS, REPEATS, SPOKEN, either, listed

LETTER_NAMES = listed("""alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu bee cee dee eff gee
    aitch haitch jay kay ell em en pee cue queue ess tee vee ex zed zee""")
MARKS = listed("""capital capitals caps uppercase lowercase upper lower small dash hyphen underscore dot slash space
    exclamation mark hash hashtag asterisk star ampersand symbol sign""") | set(REPEATS)

_FIRST = re.compile(
    r"(?P<piece>[a-z] (?:as in|for|like) (?!to\b|for\b)[a-z]++|(?:dollar|at|pound|percent) sign|(?:upper|lower) case"
    r"|exclamation point|question mark|[a-z0-9]++)(?!')"
)
_NEXT = re.compile(rf"(?P<gap>[ ,./-]{{1,3}}(?:{either(HESITATIONS)}\b[ ,.]{{1,4}})?){_FIRST.pattern}")
_SOUNDS_LIKE_A_LETTER = listed("are be eye see sea tea why you")
_MOST_PIECES = 48
_VOWELS = frozenset("aeiouy")
_NO_LETTERS = COMMON | set(SPOKEN)
_STARTS = (set(SPOKEN) - set(DOUBTFUL)) | MARKS | {"a", "i"}
_CAPITALS = re.compile(r"[A-Z]{3,5} ?\d")
_DIGIT = re.compile(r"\d")


class Spelling(NamedTuple):
    end: int
    letters: int
    digits: int
    pieces: int


def read_spelling(talk: Talk, start: int) -> Spelling | None:
    """As in "LS6 2QT", "Q for Quebec, double four" or "capital B, l, u, e"."""
    plain = talk.plain
    sure = None
    letters = digits = pieces = 0
    found, was_single = _FIRST.match(plain, start), True
    while found and pieces < _MOST_PIECES:
        at, end = found.span("piece")
        word = found["piece"]
        size = _size(talk, word, at, end)
        if size is None:
            break
        is_single = sum(size) <= 1
        if pieces and found["gap"][0] in ",." and found["gap"][-1] == " " and not (is_single and was_single):
            break
        if size[1] and not size[0] and (exempt_end(plain, at) or quantity_end(plain, at) or date_end(plain, at)):
            break
        letters, digits, pieces = letters + size[0], digits + size[1], pieces + 1
        # These are ordinary words too, unless more of the value follows or nothing does.
        is_word = word in ("a", "i") or word in DOUBTFUL or not any(size)
        if word not in _SOUNDS_LIKE_A_LETTER and (not is_word or (pieces > 1 and talk.ends_clause(end))):
            sure = Spelling(end, letters, digits, pieces)
        found, was_single = _NEXT.match(plain, end), is_single
        if not sure and pieces > 3:
            break
    return sure


def may_start_spelling(talk: Talk, word: re.Match[str]) -> bool:
    if word[0] in _NO_LETTERS and word[0] not in _STARTS:
        return False
    return talk.plain[word.start() - 1] != "'" and _size(talk, word[0], *word.span()) is not None


def has_letters(talk: Talk, start: int, end: int) -> bool:
    """Whether a stretch may hold a spelling with a letter in it. Far quicker than reading it."""
    words = set(WORD.findall(talk.plain, start, end)) - _NO_LETTERS
    is_short = (
        len(word) <= 2 or _VOWELS.isdisjoint(word) or not word.isalpha() for word in words if not word.isdigit()
    )
    return any(is_short) or not LETTER_NAMES.isdisjoint(words) or _CAPITALS.search(talk.text, start, end) is not None


def _size(talk: Talk, word: str, start: int, end: int) -> tuple[int, int] | None:
    """The letters and the digits that a word stands for, if it can be a piece of a spelling."""
    if word in SPOKEN:
        return 0, len(SPOKEN[word])
    if word in LETTER_NAMES or word in _SOUNDS_LIKE_A_LETTER or (word.isalpha() and len(word) == 1):
        return 1, 0
    if word in MARKS or " " in word:
        return int(word[1:2] == " "), 0
    if word in COMMON or "#" in word:
        return None
    if not word.isalpha():
        digits = len(_DIGIT.findall(word))
        return len(word) - digits, digits
    is_initials = len(word) == 2 or (len(word) <= 5 and (_VOWELS.isdisjoint(word) or talk.text[start:end].isupper()))
    return (len(word), 0) if is_initials else None
