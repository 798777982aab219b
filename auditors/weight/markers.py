"""Finds the markers of Politeness Weight in a turn. A stretch of words counts once."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from auditors.card import Mark
from auditors.rules import directives, formality
from auditors.rules.weight import INCIDENTAL
from auditors.text.lexicon import Lexicon
from auditors.text.patterns import expand
from auditors.text.rule import Rule, word_set
from auditors.text.script import Script

_Test = Callable[[Script, int, int], bool]  # whether a phrase is a marker in this place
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
_EMBEDDING = word_set(directives.EMBEDDING_WORDS)


def _is_passive(script: Script, start: int, end: int) -> bool:
    """Given an auxiliary, a participle and the space after them."""
    return not script.words.endswith(_STATES, start, end) and b"." not in script.breaks[start : end - 1]


def _is_asserted(script: Script, start: int, end: int) -> bool:
    return _EMBEDDING.isdisjoint(script.words_before(start, 20)[-1:])


_ANCHORED: dict[tuple[bool, bool], _Test] = {
    (True, False): lambda script, start, end: script.opens_clause(start),
    (False, True): lambda script, start, end: script.ends_clause(end),
    (True, True): lambda script, start, end: script.opens_clause(start) and script.ends_clause(end),
}


def _tests(rules: list[Rule]) -> dict[bytes, _Test | None]:
    """The test that each wording must pass, if any."""
    tests: dict[bytes, _Test | None] = {}
    for rule in reversed(rules):  # as in the lexicon, the first rule to claim a wording keeps it
        is_directive = rule.id.startswith("weight.directive.")
        for phrase in rule.phrases:
            wordings = expand(phrase.strip("^$"))
            test = _ANCHORED.get((phrase.startswith("^"), phrase.endswith("$")))
            tests.update(dict.fromkeys(wordings, _is_passive if phrase == formality.PASSIVE_AUXILIARIES else test))
            if is_directive and not test:
                tests.update({wording: _is_asserted for wording in wordings if wording.startswith(b"You")})
    return tests


class MarkerFinder:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, Iterable[str]] | None = None) -> None:
        """A phrase that a team `added` outranks ours, and counts wherever it stands."""
        rules = list(rules)
        unanchored = [replace(rule, phrases=tuple(phrase.strip("^$") for phrase in rule.phrases)) for rule in rules]
        lexicon, tests = Lexicon(unanchored, added), _tests(rules)
        self._scan = lexicon.scan
        self._phrases = [
            (rule.id, None if phrase in lexicon.preferred else tests[wording]) if rule else (_LOOK_ALIKE, None)
            for phrase, (wording, rule) in enumerate(zip(lexicon.wordings, lexicon.rules, strict=True))
        ]

    def find(self, script: Script, orders: list[tuple[int, int]]) -> dict[int, list[Mark]]:
        """The markers, in order, by turn. `orders` are the spans of imperative verbs."""
        ordered: dict[int, list[tuple[int, int]]] = {}
        for order in orders:
            ordered.setdefault(script.turn_at(order[0]), []).append(order)
        found = self._marks(script, self._scan(script.words), ordered)
        if found is None:
            hits = [
                (phrase, offset + start, offset + end)
                for offset, stop in pairwise(script.turn_starts)
                for phrase, start, end in self._scan(script.words[offset:stop])
            ]
            found = self._marks(script, hits, ordered) or {}
        for turn, spans in ordered.items():
            found[turn] = _with_orders(script, turn, found.get(turn, []), spans)
        return found

    def _marks(
        self, script: Script, hits: list[tuple[int, int, int]], ordered: Container[int]
    ) -> dict[int, list[Mark]] | None:
        """None if a phrase runs on from one turn into the next, so that each turn must be scanned apart."""
        phrases, words, starts, participle = self._phrases, script.words, script.turn_starts, _PARTICIPLE.match
        found: dict[int, list[Mark]] = {}
        marks: list[Mark] = []
        turn = offset = stop = reached = 0
        for phrase, start, end in hits:
            rule, test = phrases[phrase]
            if test is _is_passive:
                if not (passive := participle(words, end)) or not test(script, start, end := passive.end()):
                    continue
            elif test and not test(script, start, end - 1):
                continue
            if start >= stop:
                turn = bisect_right(starts, start) - 1
                offset, stop = starts[turn], starts[turn + 1]
                marks = found[turn] = []
            if end > stop:
                return None
            if start >= reached and (rule or turn in ordered):
                marks.append(Mark(rule, turn, start - offset, end - offset - 1))
                reached = end
        return found


def _with_orders(script: Script, turn: int, marks: list[Mark], orders: list[tuple[int, int]]) -> list[Mark]:
    """Adds the imperatives that no longer phrase holds, and drops the look-alikes."""
    offset = script.turn_starts[turn]
    verbs = [Mark(_IMPERATIVE, turn, start - offset, end - offset) for start, end in orders]
    if not marks:
        return verbs
    kept: list[Mark] = []
    reached = 0
    order = None
    for mark in sorted(marks + verbs, key=_START):
        if mark.rule == _IMPERATIVE and kept and kept[-1].start == mark.start and kept[-1].rule in INCIDENTAL:
            kept.pop()  # "Clarify that" is an order first
        elif mark.start < reached or (order and mark.rule in INCIDENTAL and _share_a_sentence(script, order, mark)):
            continue
        reached = mark.end
        if mark.rule == _IMPERATIVE:
            order = mark
        if mark.rule:
            kept.append(mark)
    return kept


def _share_a_sentence(script: Script, first: Mark, second: Mark) -> bool:
    offset = script.turn_starts[first.turn_index]
    return script.sentence_at(offset + first.start) == script.sentence_at(offset + second.start)
