"""Scores each turn of a call from its hedges, formality, directives and context."""

from collections.abc import Iterable

from auditors.card import Mark, TurnWeight, Weight
from auditors.text.lexicon import Lexicon
from auditors.text.rule import Rule
from auditors.text.script import Script
from auditors.weight.profiles import Profile

_TERMS = {"hedge": 0, "formality": 1, "directive": 2}
_GRIEVANCE_LEAN = 0.5


class Weigher:
    def __init__(self, rules: Iterable[Rule]) -> None:
        lexicon = Lexicon(rules)
        self._scan = lexicon.scan
        self._ids = [rule and rule.id for rule in lexicon.rules]

    def turns(
        self, script: Script, orders: list[tuple[int, int]], aggrieved: set[int], profile: Profile, baseline: float
    ) -> list[TurnWeight]:
        """`orders` are the spans of imperative verbs, and `aggrieved` the turns spoken while a grievance is open."""
        marks: list[list[Mark]] = [[] for _ in script.turns]
        found = [
            (start, end - 1, rule) for phrase, start, end in self._scan(script.words) if (rule := self._ids[phrase])
        ]
        taken = {start for start, _, _ in found}
        found += [(start, end, "weight.directive.imperative") for start, end in orders if start not in taken]
        for start, end, rule in sorted(found):
            mark = script.mark(rule, start, end)
            marks[mark.turn_index].append(mark)
        weights = []
        for index, own in enumerate(marks):
            terms = [0.0, 0.0, 0.0]
            for mark in own:
                terms[_TERMS[mark.rule.split(".")[1]]] += profile.strengths.get(mark.rule, 1.0)
            hedges, formality, directives = terms
            context = baseline
            if index in aggrieved and (lean := hedges + formality - directives):
                context = min(max(baseline + (_GRIEVANCE_LEAN if lean > 0 else -_GRIEVANCE_LEAN), -1), 1)
            score = profile.score(hedges, formality, directives, context)
            weights.append(
                TurnWeight(index, score, hedges, formality, directives, context, score < profile.flag_under, own)
            )
        return weights


def summarise(script: Script | None, turns: list[TurnWeight], name: str, profile: Profile) -> Weight:
    scores = [w.score for w, turn in zip(turns, script.turns, strict=True) if turn.speaker == "agent"] if script else []
    mean = round(sum(scores) / len(scores), 3) if scores else None
    return Weight(mean, turns, name, profile.scale, profile.neutral)
