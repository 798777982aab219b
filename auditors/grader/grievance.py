"""Finds the callee turns that complain, by the fitted table and the rules beside it."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise, repeat

import numpy as np

from auditors.card import Grievance, Mark
from auditors.grader.match.matcher import Hit
from auditors.grader.match.scanner import Found
from auditors.grader.models.confidence import ANGER_ADDS, POSSIBLE, CallEvidence
from auditors.grader.models.passages import Passages, Scorer
from auditors.grader.models.table import load_table
from auditors.grader.rulebook import Rulebook
from auditors.rules.grievances import ANGER, CALM, PLAIN, TABLE
from auditors.text.arrays import bounds_of, holders, ranges, where
from auditors.text.script import Script

_WINDOW = 40  # words; a longer turn is scored by its worst stretch of this length
_MARKED_WORDS = 5


@cache
def scorer() -> Scorer:
    """The shipped table, which is loaded once."""
    return Scorer(load_table(), _WINDOW)


def find_grievances(script: Script, openers: Found, rulebook: Rulebook) -> list[list[Grievance]]:
    """Each call's grievances, at most one for each callee turn. `openers` are those of `rulebook.grievances`.

    A turn is scored whole, since a complaint is often spread over its sentences.
    """
    hits = _hits_by_turn(script, openers, rulebook)
    turns = where(np.array([turn.speaker == "callee" for turn in script.turns], np.bool_))
    speech = _Speech(script, Passages(script, script.turn_bounds[turns], script.turn_bounds[turns + 1]), rulebook)
    scores, word_bounds, numbers = speech.scores, speech.passages.bounds.tolist(), turns.tolist()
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
    speech.mark_weightiest()
    return found


def _hits_by_turn(script: Script, openers: Found, rulebook: Rulebook) -> dict[int, list[Hit]]:
    return {
        turn: hits
        for turn in set(holders(script.turn_bounds, openers.starts).tolist())
        if script.turns[turn].speaker == "callee"
        and (hits := rulebook.grievances.find(script, *script.turn_span(turn)))
    }


class _Speech:
    """What the callees of a batch say, weighed by word, by sentence and by turn."""

    def __init__(self, script: Script, passages: Passages, rulebook: Rulebook) -> None:
        self._script, self.passages, self._rulebook = script, passages, rulebook
        self._shares = scorer().shares(passages)
        self.scores = scorer().scores(self._shares, passages.bounds).tolist()
        self._first_words = passages.starts.searchsorted(script.sentence_bounds)  # of each sentence
        self._first_sentences = script.sentence_bounds.searchsorted(script.turn_bounds).tolist()  # of each turn
        self._has_words = np.diff(self._first_words).tolist()
        self._totals = np.diff(bounds_of(self._shares)[self._first_words]).tolist()
        self._unmarked: list[tuple[int, int, list[Mark]]] = []  # a sentence, its start, and its grievance's marks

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
            self._unmarked.append((sentence, start, marks))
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

    def mark_weightiest(self) -> None:
        """Adds the words that weighed most to the marks of every grievance that the table found."""
        if not self._unmarked:
            return
        sentences, sentence_starts = np.array([unmarked[:2] for unmarked in self._unmarked]).T
        words, bounds = ranges(self._first_words[sentences], self._first_words[sentences + 1])
        owners, shares = np.arange(len(sentences)).repeat(np.diff(bounds)), self._shares[words]
        lightest_first = np.lexsort((shares, owners))
        heaviest = np.sort(lightest_first[np.arange(len(words)) >= bounds[owners + 1] - _MARKED_WORDS])
        heaviest = heaviest[shares[heaviest] > 0]
        words = words[heaviest]
        starts = np.maximum(self.passages.starts[words], sentence_starts[owners[heaviest]])  # less an opening quote
        marks = self._script.marks(repeat(TABLE.id), starts, self.passages.ends[words])
        cuts = pairwise(heaviest.searchsorted(bounds).tolist())
        for (_, _, own), (first, last) in zip(self._unmarked, cuts, strict=True):
            own += marks[first:last]
