"""Finds e-mail addresses, written or spoken."""

import re
from collections.abc import Iterable, Iterator

from auditors.text.masking.answers import Span, answers
from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.spelling import MARKS
from auditors.text.masking.talk import Cue, Talk
from auditors.text.masking.vocabulary import COMMON, HESITATIONS, SPOKEN, either, listed

_PROVIDERS = listed("""gmail googlemail hotmail yahoo ymail outlook icloud aol protonmail btinternet bigpond comcast
    rediffmail optusnet okaxis oksbi okicici okhdfcbank ybl paytm""")
_ENDINGS = listed("com org net edu gov co io uk ca au nz de biz ie info")
# An address with no "@" holds one of these.
DOMAIN_WORDS = _PROVIDERS | _ENDINGS | {"dot", "dotcom", "period", "underscore"}

_PAUSE = rf"(?:[ ,.]{{1,3}}{either(HESITATIONS)}\b)?[ ,.]{{1,3}}"
_SIGN = re.compile(r"@|%40|[(\[]at[)\]]|\bat\b(?: the rate(?: of)?| sign| symbol)?")
_DOT = r"(?:,? (?:dot|period|point) ?| ?[(\[]dot[)\]] ?)"
_LABEL = r"[a-z0-9][\w'-]{0,40}+"
_SUFFIX = either([*_ENDINGS, "in", "us", "me"])
_ENDING = rf"(?:{_DOT}(?:[a-z]{{2,7}}\b(?<! the)|[a-z](?: [a-z]\b){{1,2}})|(?:\.| \. ){_SUFFIX}\b)"
_DOMAIN = LazyPattern(
    rf"(?:{_PAUSE}|\n{{3}})?(?:(?:{either(_PROVIDERS)}|g mail|hot mail)\b(?: com\b|{_ENDING}{{0,2}})"
    rf"|(?:[a-z][ -]){{0,20}}(?:{_LABEL} ){{0,2}}?{_LABEL}(?:(?:{_DOT}|\.){_LABEL}){{0,2}}{_ENDING})(?:\.\w+)*"
)
WRITTEN = re.compile(r"(?<![\w.+%'’-])[\w.+%'’-]+?(?:(?:[@＠]|%40)[\w-]++(?:\.[\w-]++)*+| ?@ ?[\w-]++(?:\.[\w-]++)++)")
_NAME_WORD = re.compile(r"[\w+%'#-]+(?:\.[\w+%'-]+)*")
_CONNECTORS = listed("dot underscore dash hyphen period plus")
_CONNECTED = re.compile(r"(?: (?:dot|underscore) (?P<last>[a-z0-9]+))+(?: \d+)?")
_BEFORE_A_SITE = listed("""work visit go going website site online page portal log login sign available found find
    browse head app track apply register form""")
_NO_NAMES = COMMON - {"will", "may", "hope", "first", "last", "help", "work", "great", "super", "cool", "dog", "cat"}
_LONGEST_DOMAIN = 100
_LONGEST_NAME = 160
_MOST_PLAIN_WORDS = 3


def spoken_and_written(talk: Talk) -> Iterator[Span]:
    plain, reached = talk.plain, 0
    for place in talk.domains:
        if place < reached:
            continue
        signs = list(_SIGN.finditer(plain, max(place - _LONGEST_DOMAIN, reached), place + 1))
        if signs and (spans := _around(talk, signs[-1], place, reached)):
            reached = spans[-1][1]
            yield from spans


def _around(talk: Talk, sign: re.Match[str], place: int, floor: int) -> list[Span]:
    """The address that has this "at", in a span for each turn."""
    plain, at = talk.plain, sign.start()
    turn = talk.turn_at(at)
    domain = _DOMAIN.match(plain, sign.end(), talk.turn_end(turn))
    end = domain.end() if domain and domain.end() > place else 0
    if sign[0] == "@":
        floor = max(floor, talk.starts[turn])
        written = WRITTEN.search(plain, max(plain.rfind(" ", floor, at - 1) + 1, floor, at - _LONGEST_NAME), at + 256)
        if written and written.start() < at < written.end():
            start = _name_start(talk, written.start(), floor, is_begun=True)
            return [(start, max(end, written.end()))]
    if not end:
        return []
    start = _name_start(talk, at, max(floor, talk.starts[turn]))
    is_sure = sign[0] != "at" or any(word in plain[at:end] for word in _PROVIDERS)
    is_asked = any(word in plain[talk.starts[max(turn - 3, 0)] : at][-300:] for word in ("mail", "address"))
    if start < at:
        return [(start, end)] if is_sure or not _is_site(talk, start, at, is_asked) else []
    if talk.only_filler(talk.starts[turn], at):
        return [*_earlier_name(talk, turn, floor), (at, end)]
    return [(at, end)] if is_sure and is_asked else []


def _earlier_name(talk: Talk, turn: int, floor: int) -> Iterator[Span]:
    """The name that came before the listener's reply, and the reply too if it reads the name back."""
    for earlier in range(max(turn - 2, 0), turn):
        first, end = max(talk.starts[earlier], floor), talk.turn_end(earlier)
        words = list(talk.words(max(first, end - _LONGEST_NAME), end))
        while words and words[-1][0] in COMMON and len(words[-1][0]) > 1 and words[-1][0] not in SPOKEN:
            words.pop()
        last = words[-1].end() if words else first
        start = _name_start(talk, last, first)
        if start < last and talk.is_offered(start, first):
            yield start, last


def _name_start(talk: Talk, end: int, floor: int, is_begun: bool = False) -> int:
    """Where the mailbox's name starts, going back from its end. One that is written needs a connector to go on."""
    plain = talk.plain
    words = list(_NAME_WORD.finditer(plain, max(floor, end - _LONGEST_NAME), end))
    start, later, plain_words = end, "", _MOST_PLAIN_WORDS * is_begun
    for place in range(len(words) - 1, -1, -1):
        word, gap = words[place][0], plain[words[place].end() : start]
        earlier = [found[0] for found in words[max(place - 3, 0) : place]]
        if word in HESITATIONS or (word in ("for", "as", "in") and later and _spells(earlier, word)):
            continue
        is_piece = len(word) == 1 or word in MARKS or word in _CONNECTORS or word.isdigit() or word in SPOKEN
        is_joined = later in _CONNECTORS or (bool(earlier) and earlier[-1] in _CONNECTORS)
        is_example = bool(earlier) and _spells(earlier[:-1], earlier[-1])
        if "#" in word or (is_begun and not later and word not in _CONNECTORS):
            break
        if later and any(mark in gap for mark in ",.?!:;") and not (is_joined or is_example or len(word) == 1):
            break
        if not (is_joined or is_example):
            if word in ("to", "for", "too", "free") or (word in _NO_NAMES and not is_piece):
                break
            if word in ("a", "i") and len(later) != 1 and not (earlier and len(earlier[-1]) == 1) and plain_words > 1:
                break
            plain_words += not is_piece
            if plain_words > _MOST_PLAIN_WORDS:
                break
        start, later = words[place].start(), word
    return start


def _spells(earlier: list[str], word: str) -> bool:
    """Whether the word is the "for" of "B for Bob", or a part of the "as in"."""
    if word == "in":
        return earlier[-1:] == ["as"]
    return word in ("for", "as") and bool(earlier) and len(earlier[-1]) == 1


def _is_site(talk: Talk, start: int, at: int, is_asked: bool) -> bool:
    """As in "track your parcel at example.com"."""
    name = talk.plain[start:at].split()
    if not _CONNECTORS.isdisjoint(name) or not all(map(str.isalpha, name)):
        return False
    lead = talk.words_before(start)[-4:]
    if not _BEFORE_A_SITE.isdisjoint(name if is_asked else name + lead):
        return True
    return lead[-1:] in (["your"], ["our"], ["the"], ["a"], ["my"]) and not (is_asked and talk.is_offered(start, 0))


def cued_names(talk: Talk, cue: Cue, limit: int) -> Iterable[Span]:
    """What is plainly a mailbox's name, though no domain is heard."""
    plain = talk.plain

    def find(start: int, end: int, is_first: bool) -> Span | None:
        found = _CONNECTED.search(plain, start, end) if is_first else None
        if not found or found["last"] in _ENDINGS:
            return None
        first = _name_start(talk, found.end(), max(start, talk.starts[talk.turn_at(found.start())]))
        return (first, found.end()) if talk.is_offered(first, start) else None

    return answers(talk, cue, limit, find) if talk.domains else ()
