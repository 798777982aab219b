"""Finds the markers of Politeness Weight in a turn. A stretch of words counts once."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise, repeat
from operator import attrgetter

import numpy as np
from msgspec.structs import replace

from auditors.card import Mark
from auditors.grader.match.lexicon import Lexicon
from auditors.grader.match.scanner import Found, Scanner
from auditors.rules import directives, formality
from auditors.rules.rule import Rule, word_set
from auditors.rules.weight import HOSTILE, INCIDENTAL, SLIGHT
from auditors.text.arrays import Flags, flags_at, holders, leftmost, where
from auditors.text.patterns import expand
from auditors.text.script import Script

# The tests that a wording may have to pass, as bits.
_OPENS_CLAUSE, _ENDS_CLAUSE, _PASSIVE, _ASSERTED, _THANKED = 1, 2, 4, 8, 16
_TEST_OF_PHRASE = {formality.PASSIVE_AUXILIARIES: _PASSIVE, formality.THANKED_FOR: _THANKED}
_LOOK_ALIKE = ""
_IMPERATIVE = directives.IMPERATIVE.id
_START = attrgetter("start")


def _either(words: str) -> bytes:
    return b"|".join(words.title().encode().split())


_PARTICIPLE = re.compile(
    rb"(?:(?:%b) )?+(?:[A-Z][a-z]{3,20}+(?<=[^e]ed)|%b) "
    % (_either(formality.PASSIVE_ADVERBS), _either(formality.IRREGULAR_PARTICIPLES))
)
_STATES = tuple(state.title() + b" " for state in word_set(formality.STATES))
_SUBORDINATING = word_set(formality.SUBORDINATING_WORDS)
_THANKING = word_set(formality.THANKING_WORDS)
_EMBEDDING = word_set(directives.EMBEDDING_WORDS)


def _is_passive(script: Script, start: int, end: int) -> bool:
    """Given an auxiliary, a participle and the space after them."""
    if script.words.endswith(_STATES, start, end) or b"." in script.breaks[start : end - 1]:
        return False
    return _SUBORDINATING.isdisjoint(script.words_before(start))


def _is_asserted(script: Script, start: int) -> bool:
    return _EMBEDDING.isdisjoint(script.words_before(start, 20)[-1:])


def _is_thanked(script: Script, start: int) -> bool:
    return not _THANKING.isdisjoint(script.words_before(start))


def _tests(rules: list[Rule]) -> dict[bytes, int]:
    """The tests that each wording must pass."""
    tests: dict[bytes, int] = {}
    for rule in reversed(rules):  # as in the lexicon, the first rule to claim a wording keeps it
        is_directive = rule.id.startswith("weight.directive.")
        for phrase in rule.phrases:
            wordings = expand(phrase.strip("^$"))
            anchors = _OPENS_CLAUSE * phrase.startswith("^") | _ENDS_CLAUSE * phrase.endswith("$")
            tests.update(dict.fromkeys(wordings, _TEST_OF_PHRASE.get(phrase, anchors)))
            if is_directive and not anchors:
                tests.update({wording: _ASSERTED for wording in wordings if wording.startswith(b"You")})
    return tests


class MarkerFinder:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, Iterable[str]] | None = None) -> None:
        """A phrase that a team `added` outranks ours, and counts wherever it stands."""
        rules = list(rules)
        unanchored = [replace(rule, phrases=tuple(phrase.strip("^$") for phrase in rule.phrases)) for rule in rules]
        lexicon, tests = Lexicon(unanchored, added), _tests(rules)
        self._scanner = Scanner(lexicon.wordings)
        self._ids = [rule.id if rule else _LOOK_ALIKE for rule in lexicon.rules]
        self._is_marker = np.array([rule is not None for rule in lexicon.rules])
        self._is_hostile = np.array([rule in HOSTILE for rule in self._ids])
        self._is_slight = np.array([rule in SLIGHT for rule in self._ids])
        self._tests = np.array([tests.get(wording, 0) for wording in lexicon.wordings]) * self._is_marker
        self._tests[list(lexicon.preferred)] = 0

    def find(self, script: Script, orders: list[tuple[int, int]]) -> list[list[Mark]]:
        """Each turn's markers, in order. `orders` are the imperative verbs."""
        starts, ends = np.array(orders, np.int64).reshape(-1, 2).T
        order_turns = holders(script.turn_bounds, starts)
        marks = self._marks(script, flags_at(order_turns, len(script.turns)))
        verbs: dict[int, list[Mark]] = {}
        for turn, verb in zip(order_turns.tolist(), script.marks(repeat(_IMPERATIVE), starts, ends), strict=True):
            verbs.setdefault(turn, []).append(verb)
        for turn, own in verbs.items():
            marks[turn] = _with_orders(script, turn, marks[turn], own) if marks[turn] else own
        return marks

    def _marks(self, script: Script, has_order: Flags) -> list[list[Mark]]:
        """Each turn's marks, with the look-alikes if it has an order."""
        wordings, starts, ends = self._passing(script, self._scanner.scan(script))
        turns = holders(script.turn_bounds, starts)
        counts = leftmost(starts, ends) & (self._is_marker[wordings] | has_order[turns])
        is_hostile = flags_at(turns[counts & self._is_hostile[wordings]], len(script.turns))
        kept = where(counts & ~(self._is_slight[wordings] & is_hostile[turns]))
        marks = script.marks(map(self._ids.__getitem__, wordings[kept].tolist()), starts[kept], ends[kept] - 1)
        cuts = pairwise(starts[kept].searchsorted(script.turn_bounds).tolist())
        return [marks[first:last] for first, last in cuts]

    def _passing(self, script: Script, found: Found) -> Found:
        """The matches that pass their tests. An auxiliary then takes in its participle."""
        tests, starts, ends = self._tests[found.wordings], found.starts, found.ends.copy()
        passes = (tests & _OPENS_CLAUSE == 0) | script.open_clauses(starts)
        passes &= (tests & _ENDS_CLAUSE == 0) | script.end_clauses(ends - 1)
        for test, holds in ((_ASSERTED, _is_asserted), (_THANKED, _is_thanked)):
            tested = where(tests == test)
            passes[tested] = [holds(script, start) for start in starts[tested].tolist()]
        auxiliaries = where(tests == _PASSIVE)
        participles = map(_PARTICIPLE.match, repeat(script.words), ends[auxiliaries].tolist())
        ends[auxiliaries] = [
            participle.end() if participle and _is_passive(script, start, participle.end()) else 0
            for start, participle in zip(starts[auxiliaries].tolist(), participles, strict=True)
        ]
        passing = where(passes & (ends > 0))
        return Found(found.wordings[passing], starts[passing], ends[passing])


def _with_orders(script: Script, turn: int, marks: list[Mark], verbs: list[Mark]) -> list[Mark]:
    """Adds the imperatives that no longer phrase holds, and drops the look-alikes."""
    kept: list[Mark] = []
    reached = 0
    order = None
    for mark in sorted(marks + verbs, key=_START):
        if mark.rule == _IMPERATIVE and kept and kept[-1].start == mark.start and kept[-1].rule in INCIDENTAL:
            kept.pop()  # "Clarify that" is an order first
        elif mark.start < reached or (order and mark.rule in INCIDENTAL and _in_sentence(script, turn, order, mark)):
            continue
        reached = mark.end
        if mark.rule == _IMPERATIVE:
            order = mark
        if mark.rule:
            kept.append(mark)
    return kept


def _in_sentence(script: Script, turn: int, first: Mark, second: Mark) -> bool:
    offset = script.turn_starts[turn]
    return script.sentence_at(offset + first.start) == script.sentence_at(offset + second.start)
