"""Finds the callee turns that complain, by the fitted table and the rules beside it."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise

import numpy as np

from auditors.card import Grievance, Mark
from auditors.grader.match.matcher import Hit
from auditors.grader.models.confidence import ANGER_ADDS, POSSIBLE, CallEvidence
from auditors.grader.models.scorer import Scorer
from auditors.grader.models.table import load_table
from auditors.grader.rulebook import Rulebook
from auditors.rules.grievances import ANGER, CALM, PLAIN, TABLE
from auditors.text.arrays import Integers, bounds_of, holders, ranges, where
from auditors.text.script import Script

_WINDOW = 40  # words; a longer turn is scored by its worst stretch of this length
_MARKED_WORDS = 5


@cache
def scorer() -> Scorer:
    """The shipped table, which is loaded once."""
    return Scorer(load_table(), _WINDOW)


def find_grievances(script: Script, rulebook: Rulebook) -> list[list[Grievance]]:
    """Each call's grievances, at most one for each callee turn.

    A turn is scored whole, since a complaint is often spread over its sentences.
    """
    hits = _hits_by_turn(script, rulebook)
    turns = where(np.array([turn.speaker == "callee" for turn in script.turns], np.bool_))
    speech = _Speech(script, turns, rulebook)
    scores, word_bounds, numbers = speech.scores, speech.word_bounds.tolist(), turns.tolist()
    found: list[list[Grievance]] = []
    for first, last in pairwise(turns.searchsorted(script.call_bounds).tolist()):
        grievances, call = [], None
        for passage in range(first, last):
            if scores[passage] >= POSSIBLE or numbers[passage] in hits:
                call = call or CallEvidence.of(scores[first:last], word_bounds[last] - word_bounds[first])
                turn = numbers[passage]
                if grievance := speech.grievance(turn, scores[passage], hits.get(turn, ()), call):
                    grievances.append(grievance)
        found.append(grievances)
    return found


def _hits_by_turn(script: Script, rulebook: Rulebook) -> dict[int, list[Hit]]:
    return {
        turn: hits
        for turn in set(holders(script.turn_bounds, rulebook.grievance_openers.scan(script).starts).tolist())
        if script.turns[turn].speaker == "callee"
        and (hits := rulebook.grievances.find(script, *script.turn_span(turn)))
    }


class _Speech:
    """What the callees of a batch say, weighed by word, by sentence and by turn."""

    def __init__(self, script: Script, turns: Integers, rulebook: Rulebook) -> None:
        self._script, self._rulebook = script, rulebook
        self._words, self.word_bounds = script.tokens.within(script.turn_bounds[turns], script.turn_bounds[turns + 1])
        self._shares = scorer().shares(self._words.hashes, self.word_bounds)
        self.scores = scorer().scores(self._shares, self.word_bounds).tolist()
        self._first_words = self._words.starts.searchsorted(script.sentence_bounds)  # of each sentence
        self._first_sentences = script.sentence_bounds.searchsorted(script.turn_bounds).tolist()  # of each turn
        self._has_words = np.diff(self._first_words).tolist()
        self._totals = np.diff(bounds_of(self._shares)[self._first_words]).tolist()

    def grievance(self, turn: int, score: float, hits: Sequence[Hit], call: CallEvidence) -> Grievance | None:
        """Applies the rules to a turn, and takes its most complaining sentence as the evidence."""
        script, first, last = self._script, self._first_sentences[turn], self._first_sentences[turn + 1]
        sentences = list(compress(range(first, last), self._has_words[first:last]))
        outright: list[int] = []
        if hits or self._rulebook.can_silence(TABLE.id):
            sentences, outright, score = self._under_rules(sentences, score, hits)
        if not (outright or (sentences and call.is_possible(score))):
            return None
        sentence = max(outright or sentences, key=self._totals.__getitem__)
        start, end = script.sentence_span(sentence)
        marks = [
            script.mark(rule, begin, stop)
            for begin, stop, rule in hits
            if rule != CALM.id and script.sentence_at(begin) == sentence
        ]
        if not outright:
            marks += self._weightiest(sentence, start)
        rule, confident = (PLAIN.id, True) if outright else (TABLE.id, call.is_confident(score))
        index, offset = script.turns[turn].index, script.turn_starts[turn]
        return Grievance(index, script.text[start:end], confident, rule, start - offset, end - offset, marks)

    def _under_rules(
        self, sentences: list[int], score: float, hits: Sequence[Hit]
    ) -> tuple[list[int], list[int], float]:
        """The sentences that still count, those of them that complain outright, and the turn's score."""
        script, starts = self._script, self._script.sentence_starts
        fired = {(script.sentence_at(start), rule) for start, _, rule in hits}
        # The table's rule has phrases only if a team added some.
        outright = {sentence for sentence, rule in fired if rule in (PLAIN.id, TABLE.id)}
        kept = [
            sentence
            for sentence in sentences
            if (sentence in outright or (sentence, CALM.id) not in fired)
            and not self._rulebook.silences(TABLE.id, script, starts[sentence], starts[sentence + 1] - 1)
        ]
        if len(kept) < len(sentences):
            left = np.array(kept, np.int64)
            words, _ = ranges(self._first_words[left], self._first_words[left + 1])
            (score,) = scorer().scores(self._shares[words], np.array([0, len(words)])).tolist()
        is_angry = any((sentence, ANGER.id) in fired for sentence in kept)
        return kept, [sentence for sentence in kept if sentence in outright], score + ANGER_ADDS * is_angry

    def _weightiest(self, sentence: int, start: int) -> list[Mark]:
        """The words that weighed most in a sentence. None begins before its `start`, which leaves out a quote."""
        first, last = self._first_words[sentence : sentence + 2]
        heaviest = np.sort(self._shares[first:last].argsort(kind="stable")[-_MARKED_WORDS:]) + first
        heaviest = heaviest[self._shares[heaviest] > 0]
        spans = zip(self._words.starts[heaviest].tolist(), self._words.ends[heaviest].tolist(), strict=True)
        return [self._script.mark(TABLE.id, max(begin, start), end) for begin, end in spans]
