"""Finds the callee turns that complain, by the fitted table and the rules beside it."""

import re
from bisect import bisect_left
from functools import cache
from itertools import pairwise

from auditors.card import Grievance, Mark
from auditors.rulebook import Rulebook
from auditors.rules.grievances import CALM, TABLE
from auditors.rules.table import START, Table, damping, tokens
from auditors.text.matcher import Hit
from auditors.text.script import Script

# Log-odds. A false alarm accuses an agent, so the bar for a verdict stands well above even odds.
CONFIDENT = 2.0
POSSIBLE = 0.5

_WINDOW = 30  # words; speech without full stops is scored in overlapping stretches of this length
_MARKED_WORDS = 5
_WORD = re.compile(rb"'*[^ '][^ ]*")
_table = cache(Table)


def find_grievances(script: Script, rulebook: Rulebook) -> list[Grievance]:
    """At most one for each callee turn: its most complaining sentence."""
    table, starts = _table(), script.sentence_starts
    rule_hits: dict[int, list[Hit]] = {}
    for hit in rulebook.grievances.find(script, 0, len(script.text)):
        rule_hits.setdefault(script.sentence_at(hit[0]), []).append(hit)
    grievances = []
    for turn in script.turns:
        if turn.speaker != "callee":
            continue
        first = bisect_left(starts, script.turn_starts[turn.index])
        best_score, best = POSSIBLE, None
        for sentence in range(first, bisect_left(starts, script.turn_starts[turn.index + 1], first)):
            words = tokens(script.words[starts[sentence] : starts[sentence + 1]])
            if not words:
                continue
            score, window = _score(table, words)
            hits = rule_hits.get(sentence, [])
            plain = [hit for hit in hits if hit[2] != CALM.id]
            if plain:
                score = max(score, CONFIDENT)
            elif hits:
                continue
            rule = plain[0][2] if plain else TABLE.id
            if score >= best_score and not rulebook.silences(rule, script, *script.sentence_span(sentence)):
                best_score, best = score, (sentence, window, rule, plain)
        if best:
            sentence, window, rule, plain = best
            start, end = script.sentence_span(sentence)
            marks = [script.mark(name, a, b) for a, b, name in plain] or _weightiest(script, table, start, end, window)
            offset = script.turn_starts[turn.index]
            text = script.text[start:end]
            grievances.append(
                Grievance(turn.index, text, best_score >= CONFIDENT, rule, start - offset, end - offset, marks)
            )
    return grievances


def _score(table: Table, words: list[bytes]) -> tuple[float, int]:
    """The best stretch's log-odds, and the word at which it starts."""
    if len(words) <= _WINDOW:
        return table.bias + table.total(words) / damping(len(words)), 0
    firsts = [*range(0, len(words) - _WINDOW, _WINDOW // 2), len(words) - _WINDOW]
    total, first = max((table.total(words[first : first + _WINDOW]), first) for first in firsts)
    return table.bias + total / damping(_WINDOW), first


def _weightiest(script: Script, table: Table, start: int, end: int, first: int) -> list[Mark]:
    spans = [word.span() for word in _WORD.finditer(script.words, start, end)][first : first + _WINDOW]
    words = tokens(script.words[spans[0][0] : spans[-1][1]])
    pairs = [table.weights.get(pair, 0.0) / 2 for pair in pairwise([START, *words, b""])]
    shares = [table.weights.get(word, 0.0) + pairs[place] + pairs[place + 1] for place, word in enumerate(words)]
    heaviest = sorted(range(len(words)), key=shares.__getitem__)[-_MARKED_WORDS:]
    return [script.mark(TABLE.id, *spans[place]) for place in sorted(heaviest) if shares[place] > 0]
