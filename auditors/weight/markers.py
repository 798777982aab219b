"""Finds the markers of Politeness Weight in a turn. A stretch of words counts once."""

import re
from collections.abc import Callable, Iterable, Mapping

from auditors.card import Mark
from auditors.rules import directives, formality
from auditors.rules.weight import INCIDENTAL
from auditors.text.lexicon import Lexicon
from auditors.text.patterns import expand
from auditors.text.rule import Rule, word_set
from auditors.text.script import Script

# Given a phrase's span in the script, says where its marker ends, or 0 if it is none in this place.
_Test = Callable[[Script, int, int], int]
_LOOK_ALIKE = ""


def _either(words: str) -> bytes:
    return b"|".join(words.title().encode().split())


_PARTICIPLE = re.compile(
    rb" (?:(?:%b) )?(?!(?:%b) )(?:[A-Z][a-z]{0,20}[a-df-z]ed|%b)(?= )"
    % tuple(map(_either, (formality.PASSIVE_ADVERBS, formality.STATES, formality.IRREGULAR_PARTICIPLES)))
)
_EMBEDDING = word_set(directives.EMBEDDING_WORDS)


def _passive(script: Script, start: int, end: int) -> int:
    participle = _PARTICIPLE.match(script.words, end)
    return participle.end() if participle and b"." not in script.breaks[end : participle.end()] else 0


def _asserted(script: Script, start: int, end: int) -> int:
    return end if _EMBEDDING.isdisjoint(script.words_before(start, 20)[-1:]) else 0


_ANCHORED: dict[tuple[bool, bool], _Test] = {
    (True, False): lambda script, start, end: end if script.opens_clause(start) else 0,
    (False, True): lambda script, start, end: end if script.ends_clause(end) else 0,
    (True, True): lambda script, start, end: end if script.opens_clause(start) and script.ends_clause(end) else 0,
}


def _tests(rules: list[Rule]) -> dict[bytes, _Test | None]:
    """The test that each wording must pass, if any."""
    tests: dict[bytes, _Test | None] = {}
    for rule in reversed(rules):  # as in the lexicon, the first rule to claim a wording keeps it
        is_directive = rule.id.startswith("weight.directive.")
        for phrase in rule.phrases:
            wordings = expand(phrase)
            test = _ANCHORED.get((phrase.startswith("^"), phrase.endswith("$")))
            tests.update(dict.fromkeys(wordings, _passive if phrase == formality.PASSIVE_AUXILIARIES else test))
            if is_directive and not test:
                tests.update({wording: _asserted for wording in wordings if wording.startswith(b"You")})
    return tests


class MarkerFinder:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, Iterable[str]] | None = None) -> None:
        """A phrase that a team `added` outranks ours, and counts wherever it stands."""
        rules = list(rules)
        lexicon, tests = Lexicon(rules, added), _tests(rules)
        self._scan = lexicon.scan
        self._phrases = [
            (rule.id, None if phrase in lexicon.preferred else tests[wording]) if rule else (_LOOK_ALIKE, None)
            for phrase, (wording, rule) in enumerate(zip(lexicon.wordings, lexicon.rules, strict=True))
        ]

    def find(self, script: Script, orders: list[tuple[int, int]]) -> list[list[Mark]]:
        """Each turn's markers, in order. `orders` are the spans of imperative verbs."""
        scan, phrases, words, starts = self._scan, self._phrases, script.words, script.turn_starts
        ordered: dict[int, list[tuple[int, int]]] = {}
        for order in orders:
            ordered.setdefault(script.turn_at(order[0]), []).append(order)
        found = []
        offset = 0
        for turn, stop in enumerate(starts[1:]):
            marks = []
            reached = 0
            # Each turn is scanned apart, or a phrase could run on into the other side's words.
            for phrase, start, end in scan(words[offset:stop]):
                rule, test = phrases[phrase]
                end = test(script, offset + start, offset + end - 1) - offset if test else end - 1
                if end > start >= reached and (rule or turn in ordered):
                    marks.append(Mark(rule, turn, start, end))
                    reached = end
            found.append(_with_orders(script, turn, marks, ordered[turn]) if turn in ordered else marks)
            offset = stop
        return found


def _with_orders(script: Script, turn: int, marks: list[Mark], orders: list[tuple[int, int]]) -> list[Mark]:
    """Adds the imperatives that no longer phrase holds, and drops the look-alikes."""
    offset = script.turn_starts[turn]
    verbs = [Mark(directives.IMPERATIVE.id, turn, start - offset, end - offset) for start, end in orders]
    kept = []
    reached = order_end = 0
    for mark in sorted(marks + verbs, key=lambda mark: (mark.start, mark.rule in INCIDENTAL)):
        if mark.start < reached or (mark.start < order_end and mark.rule in INCIDENTAL):
            continue
        reached = mark.end
        if mark.rule == directives.IMPERATIVE.id:
            order_end = script.sentence_starts[script.sentence_at(offset + mark.start) + 1] - offset
        if mark.rule:
            kept.append(mark)
    return kept
