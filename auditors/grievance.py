"""Finds the callee turns that complain, by the fitted table and the rules beside it."""

import re
from functools import cache
from typing import NamedTuple

from auditors.card import Grievance, Mark
from auditors.rulebook import Rulebook
from auditors.rules.grievances import ANGER, CALM, PLAIN, TABLE
from auditors.rules.table import Table, load_table, tokens
from auditors.text.matcher import Hit
from auditors.text.script import Script

# Log-odds. A false alarm accuses an agent, so the bar for a verdict stands well above even odds.
CONFIDENT = 2.5
POSSIBLE = 1.0
_ANGER_ADDS = 2.0
_WORTH_A_LOOK = -1.0  # most turns score less, and are never split into sentences

_WINDOW = 30  # words; longer speech is scored in overlapping stretches of this length
_MARKED_WORDS = 5
_WORD = re.compile(rb"['0]*[^ '0][^ ]*")
_table = cache(load_table)


class _Sentence(NamedTuple):
    is_plain: bool  # first, so that the greatest sentence is a plain complaint if there is one
    score: float
    start: int
    end: int
    shares: list[int]
    hits: list[Hit]


def find_grievances(script: Script, rulebook: Rulebook) -> list[Grievance]:
    """At most one for each callee turn, with its most complaining sentence as the evidence."""
    table, starts = _table(), script.turn_starts
    hits: dict[int, list[Hit]] = {}  # by sentence
    for hit in rulebook.grievances.find(script, 0, len(script.text)):
        hits.setdefault(script.sentence_at(hit[0]), []).append(hit)
    ruled_turns = {script.turn_at(found[0][0]) for found in hits.values()} if hits else ()
    grievances = []
    for turn in script.turns:
        if turn.speaker != "callee":
            continue
        words = tokens(script.words[starts[turn.index] : starts[turn.index + 1]])
        is_worth_a_look = _score(table, table.shares(words)) >= _WORTH_A_LOOK or turn.index in ruled_turns
        if is_worth_a_look and words and (grievance := _grievance(script, turn.index, hits, rulebook)):
            grievances.append(grievance)
    return grievances


def _score(table: Table, shares: list[int]) -> float:
    if len(shares) <= _WINDOW:
        return table.log_odds(sum(shares), len(shares))
    return table.log_odds(max([sum(shares[first : first + _WINDOW]) for first in _windows(shares)]), _WINDOW)


def _windows(shares: list[int]) -> list[int]:
    return [*range(0, len(shares) - _WINDOW, _WINDOW // 3), max(len(shares) - _WINDOW, 0)]


def _grievance(script: Script, turn: int, hits: dict[int, list[Hit]], rulebook: Rulebook) -> Grievance | None:
    table = _table()
    sentences = _sentences(script, turn, hits, rulebook)
    if not sentences:
        return None
    best = max(sentences)
    # A complaint is often spread over its turn, and one odd sentence in a calm turn is seldom one.
    score = (best.score + 2 * _score(table, [share for sentence in sentences for share in sentence.shares])) / 3
    anger = [hit for sentence in sentences for hit in sentence.hits if hit[2] == ANGER.id]
    score += _ANGER_ADDS * bool(anger)
    if not best.is_plain and score < POSSIBLE:
        return None
    rule = PLAIN.id if best.is_plain else TABLE.id
    marks = [script.mark(hit[2], hit[0], hit[1]) for hit in best.hits if hit[2] == PLAIN.id] or _weightiest(
        script, best
    )
    marks += [script.mark(ANGER.id, start, end) for start, end, _ in anger]
    confident = score >= CONFIDENT or best.is_plain
    offset = script.turn_starts[turn]
    text = script.text[best.start : best.end]
    return Grievance(turn, text, confident, rule, best.start - offset, best.end - offset, marks)


def _sentences(script: Script, turn: int, hits: dict[int, list[Hit]], rulebook: Rulebook) -> list[_Sentence]:
    """The turn's sentences, without those that a rule or the team exempts."""
    table, (turn_start, turn_end) = _table(), script.turn_span(turn)
    sentences = []
    for index in range(script.sentence_at(turn_start), script.sentence_at(turn_end - 1) + 1):
        start, end = script.sentence_span(index)
        rules = [hit[2] for hit in hits[index]] if index in hits else ()
        is_plain = PLAIN.id in rules or TABLE.id in rules  # the table's rule has phrases only if the team added some
        if (CALM.id in rules and not is_plain) or rulebook.silences(TABLE.id, script, start, end):
            continue
        if shares := table.shares(tokens(script.words[start:end])):
            sentences.append(_Sentence(is_plain, _score(table, shares), start, end, shares, hits.get(index, [])))
    return sentences


def _weightiest(script: Script, sentence: _Sentence) -> list[Mark]:
    shares = sentence.shares
    first = max(_windows(shares), key=lambda first: sum(shares[first : first + _WINDOW]))
    heaviest = sorted(range(first, min(first + _WINDOW, len(shares))), key=shares.__getitem__)[-_MARKED_WORDS:]
    words = list(_WORD.finditer(script.words, sentence.start, sentence.end))
    return [script.mark(TABLE.id, *words[place].span()) for place in sorted(heaviest) if shares[place] > 0]
