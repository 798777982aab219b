"""Finds passwords and answers to security questions, which may be any words at all."""

import re
from collections.abc import Iterator

from auditors.text.masking.answers import Span, answers
from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.readable import exempt_end, quantity_end
from auditors.text.masking.spelling import may_start_spelling, read_spelling
from auditors.text.masking.talk import WORD, Cue, Talk
from auditors.text.masking.vocabulary import COMMON, FILLER, SPOKEN, listed

# A word with the signs inside it, and without the punctuation or quotes around it.
_TOKEN = re.compile(r"[^\s\"'(\[,.:;?!*-](?:[^\s,]{0,80}[^\s\"')\],.:;?!])?")
_ODD = re.compile(r"[a-z]{2}.*\d|\d.*[a-z]{3}|\w[!@$%&*_]|[@$]\D")  # as only a password is written
_ASKS = LazyPattern(
    r"(?:\b(?:what|what's|whats|confirm|give|tell|have|take|get|provide|need|say|spell|repeat|verify|state|read|and"
    r"|with|of|from|share|enter|choose|like)(?: (?:is|was|would|me|us|for))? "
    r"(?:(?:your|the|a|that|his|her) )?(?:\w+ ){0,2})\Z"
)
_STATES = listed("is was be as called named it's its that's says reads answer")
_CHANGES = listed("change changed set reset make made update updated")
_GOES_ON = re.compile(r"\b(?:no|sorry|or|mean|then|that's|it's|spelled|spelt)\b")
_DESCRIBES = re.compile(r"[a-z]{3,}(?:ed|ing|able)|long|short|new|old|simple|strong|easy|complicated|case-sensitive")
_JOINS = listed("the of and my a on in is")
_MOST_WORDS = 6


def cued_secrets(talk: Talk, cue: Cue, limit: int) -> Iterator[Span]:
    plain = talk.plain
    is_password = cue.topic == "password"
    is_asked = not is_password or _ASKS.search(plain, max(cue.start - 50, 0), cue.start) is not None
    asker, question_end = talk.turns[cue.turn].speaker, talk.turn_end(cue.turn)
    is_asked = (
        is_asked or plain[cue.end : question_end].strip(" ,") in ("", "?", "please", "please.", "please?")
    ) and question_end - cue.end < 120

    def is_given(start: int, end: int) -> bool:
        turn = talk.turn_at(start)
        before = talk.words_before(start, min(start - cue.end, 80))
        while before and before[-1] in FILLER and before[-1] not in _STATES and before[-1] != "to":
            before.pop()
        if turn > cue.turn:
            if not is_asked or talk.turns[turn].speaker == asker:
                return False
            is_stated = bool(before) and (before[-1] in _STATES or (not is_password and before[-1] in ("in", "at")))
            return (is_stated or talk.is_offered(start, cue.end)) and (turn == cue.turn + 1 or talk.trails_off(end))
        lead = plain[cue.end : start]
        if not before or before == ["s"]:
            if is_password and lead == " " and plain[end - 1].isdigit():
                return True
            return lead.strip(" \"'") in (":", "s", "=") or (
                lead == " " and plain.endswith(("name", "safe word"), 0, cue.end) and talk.ends_clause(end)
            )
        if any(mark in lead for mark in ".!") or (is_password and not COMMON.issuperset(before)):
            return False
        is_change = before[-1] == "to" and len(before) < 3 and not _CHANGES.isdisjoint(talk.words_before(cue.start, 20))
        return is_change or (before[-1] in _STATES and len(before) <= 8) or before[0] == "s"

    def find(start: int, end: int, is_first: bool) -> Span | None:
        passed = start
        for token in _TOKEN.finditer(plain, start, end):
            word, at = token[0], token.start()
            if at < passed or plain[at - 1].isalpha() or plain[at - 1 : at + 2] == "'s ":
                continue
            if word.startswith("##"):
                return token.span()
            if (word in COMMON and not (len(word) == 1 or word in SPOKEN)) or plain.startswith(
                "'s name", token.end() - 2
            ):
                continue
            reached, is_spelled = _value_end(talk, at)
            if reached == at:
                continue
            passed = reached if is_spelled else at
            is_odd = is_password and _is_odd(plain[at:reached]) and talk.turn_at(at) <= cue.turn + 1
            if not is_first:
                goes_on = (
                    talk.ends_clause(reached) and _GOES_ON.search(plain, start, at) and "your" not in plain[start:at]
                )
                return (at, reached) if is_spelled or is_odd or goes_on else None
            if is_odd or (
                is_given(at, reached)
                and not (talk.turn_at(at) == cue.turn and _DESCRIBES.fullmatch(talk.text, *token.span()))
            ):
                return at, reached
        return None

    if is_password:
        yield from _named_after(talk, cue)
    yield from answers(talk, cue, limit, find)


def _is_odd(said: str) -> bool:
    return any(len(word) > 4 and _ODD.search(word) and "://" not in word for word in said.split()[:1])


def _named_after(talk: Talk, cue: Cue) -> Iterator[Span]:
    """As in "I typed Otter42 as the password"."""
    for token in _TOKEN.finditer(talk.plain, max(cue.start - 40, talk.starts[cue.turn]), cue.start):
        between = WORD.findall(talk.plain, token.end(), cue.start)
        if _is_odd(token[0]) and len(between) <= 4 and COMMON.issuperset(between):
            yield token.span()


def _value_end(talk: Talk, start: int) -> tuple[int, bool]:
    """Where the uncommon words and the spellings from here on end, and whether they open with a spelling."""
    plain, reached, at = talk.plain, start, start
    opens_spelled = False
    for _ in range(_MOST_WORDS):
        token, word = _TOKEN.match(plain, at), WORD.match(plain, at)
        if not token or "##" in token[0] or exempt_end(plain, at) or quantity_end(plain, at):
            break
        end = token.end()
        spelling = read_spelling(talk, at) if word and may_start_spelling(talk, word) else None
        if spelling and spelling.end >= end and (spelling.pieces > 1 or token[0] not in COMMON or reached > start):
            opens_spelled, end = opens_spelled or at == start, spelling.end
        elif token[0] in COMMON:
            if at > reached + 1 or reached == start or token[0] not in _JOINS or not _joins_name(talk, end):
                break
            at = end + 1
            continue
        reached = end + (plain[end] == "." and token[0] == "st")
        if plain[reached] != " ":
            break
        at = reached + 1
    return reached, opens_spelled


def _joins_name(talk: Talk, end: int) -> bool:
    """As the "of" does in "Isle of Wight"."""
    return talk.text[end] == " " and talk.text[end + 1].isupper() and talk.text[end + 2].islower()
