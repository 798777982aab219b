"""Finds the callee turns that complain, by the fitted table and the rules beside it."""

import re
from functools import cache
from itertools import accumulate, islice
from operator import sub

from auditors.card import Grievance, Mark
from auditors.rulebook import Rulebook
from auditors.rules.confidence import ANGER_ADDS, POSSIBLE, CallEvidence
from auditors.rules.grievances import ANGER, CALM, PLAIN, TABLE
from auditors.rules.table import Table, load_table, tokens
from auditors.text.matcher import Hit
from auditors.text.script import Script

_WINDOW = 40  # words; a longer turn is scored by its worst stretch of this length
_MARKED_WORDS = 5
_WORD = re.compile(rb"['0]*[^ '0][^ ]*")
_table = cache(load_table)


def find_grievances(script: Script, hits: list[Hit], rulebook: Rulebook) -> list[Grievance]:
    """At most one for each callee turn. `hits` are those of `rulebook.grievances`.

    A turn is scored whole, since a complaint is often spread over its sentences.
    """
    table, words, starts = _table(), script.words, script.turn_starts
    hits_by_turn: dict[int, list[Hit]] = {}
    for hit in hits:
        hits_by_turn.setdefault(script.turn_at(hit[0]), []).append(hit)
    turns = [turn.index for turn in script.turns if turn.speaker == "callee"]
    all_shares = [table.shares(tokens(words[starts[turn] : starts[turn + 1]])) for turn in turns]
    scores = [_score(table, shares) for shares in all_shares]
    grievances = []
    call = None
    for turn, shares, score in zip(turns, all_shares, scores, strict=True):
        if score >= POSSIBLE or turn in hits_by_turn:
            call = call or CallEvidence.of(scores, sum(map(len, all_shares)))
            if grievance := _grievance(script, turn, shares, hits_by_turn.get(turn, []), call, rulebook):
                grievances.append(grievance)
    return grievances


def _score(table: Table, shares: list[int]) -> float:
    if len(shares) <= _WINDOW:
        return table.log_odds(sum(shares), len(shares))
    running = list(accumulate(shares, initial=0))
    return table.log_odds(max(map(sub, running[_WINDOW:], running)), _WINDOW)


def _grievance(
    script: Script, turn: int, shares: list[int], hits: list[Hit], call: CallEvidence, rulebook: Rulebook
) -> Grievance | None:
    """Applies the rules to a turn, and takes its most complaining sentence as the evidence."""
    offset, turn_end = script.turn_span(turn)
    starts = script.sentence_starts
    hits_by_sentence: dict[int, list[Hit]] = {}
    for hit in hits:
        hits_by_sentence.setdefault(script.sentence_at(hit[0]), []).append(hit)
    kept_shares: list[int] = []
    is_angry, best, counted = False, None, 0
    for sentence in range(script.sentence_at(offset), script.sentence_at(turn_end - 1) + 1):
        start, end = starts[sentence], starts[sentence + 1]
        own = shares[counted : counted + len(tokens(script.words[start:end]))]
        counted += len(own)
        rules = [hit[2] for hit in hits_by_sentence[sentence]] if sentence in hits_by_sentence else ()
        is_plain = PLAIN.id in rules or TABLE.id in rules  # the table's rule has phrases only if a team added some
        if not own or (CALM.id in rules and not is_plain) or rulebook.silences(TABLE.id, script, start, end - 1):
            continue
        kept_shares += own
        is_angry |= ANGER.id in rules
        candidate = (is_plain, sum(own), -sentence, own)
        best = max(best, candidate) if best else candidate
    score = _score(_table(), kept_shares) + ANGER_ADDS * is_angry
    if not best or not (best[0] or score >= POSSIBLE):
        return None
    is_plain, sentence, own = best[0], -best[2], best[3]
    start, end = script.sentence_span(sentence)
    marks = [
        script.mark(rule, first, last) for first, last, rule in hits_by_sentence.get(sentence, ()) if rule != CALM.id
    ]
    if not is_plain:
        marks += _weightiest(script, turn, start, end, own)
    rule = PLAIN.id if is_plain else TABLE.id
    return Grievance(
        turn, script.text[start:end], is_plain or call.is_confident(score), rule, start - offset, end - offset, marks
    )


def _weightiest(script: Script, turn: int, start: int, end: int, shares: list[int]) -> list[Mark]:
    heaviest = sorted(sorted(range(len(shares)), key=shares.__getitem__)[-_MARKED_WORDS:])
    words = list(islice(_WORD.finditer(script.words, start, end), heaviest[-1] + 1))
    offset = script.turn_starts[turn]
    return [
        Mark(TABLE.id, turn, words[place].start() - offset, words[place].end() - offset)
        for place in heaviest
        if shares[place] > 0
    ]
