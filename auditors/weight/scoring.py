"""Scores each turn of a call from its hedges, formality, directives and context."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from auditors.card import TurnWeight, Weight
from auditors.rules.weight import RULES
from auditors.text.rule import Rule
from auditors.text.script import Script
from auditors.weight.markers import MarkerFinder
from auditors.weight.profiles import Profile

# By rule id: whether it counts toward H (0), F (1) or D (2).
TERMS = {rule.id: ("hedge", "formality", "directive").index(rule.id.split(".")[1]) for rule in RULES}

_GRIEVANCE_LEAN = 0.5  # how far softening, or bluntness, moves the context while a grievance is open

_RULE_OF = attrgetter("rule")
_Figures = tuple[float, float, float, float, float, bool]  # as a TurnWeight holds them


class _Scorer:
    """One profile, with its sums remembered: few sets of markers make up most turns."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.figures = lru_cache(maxsize=8192)(self.work_out)

    def work_out(self, baseline: float, is_aggrieved: bool, *rules: str) -> _Figures:
        terms = [0.0, 0.0, 0.0]
        for rule in rules:
            terms[TERMS[rule]] += self.profile.strengths.get(rule, 1.0)
        hedges, formality, directives = round(terms[0], 6), round(terms[1], 6), round(terms[2], 6)
        context = float(baseline)
        if is_aggrieved and (lean := round(hedges + formality - directives, 6)):
            context = round(min(max(baseline + (_GRIEVANCE_LEAN if lean > 0 else -_GRIEVANCE_LEAN), -1.0), 1.0), 6)
        score = self.profile.score(hedges, formality, directives, context)
        return score, hedges, formality, directives, context, score < self.profile.flag_under


class Weigher:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, Iterable[str]] | None = None) -> None:
        self._find = MarkerFinder(rules, added).find
        self._scorers: dict[int, _Scorer] = {}  # by the id of a profile, which its scorer keeps alive

    def turns(
        self, script: Script, orders: list[tuple[int, int]], aggrieved: set[int], profile: Profile, baseline: float
    ) -> list[TurnWeight]:
        """`orders` are the spans of imperative verbs, and `aggrieved` the turns spoken while a grievance is open."""
        scorer = self._scorers.get(id(profile)) or self._scorers.setdefault(id(profile), _Scorer(profile))
        remembered = scorer.figures
        found = self._find(script, orders)
        plain, _, _, _, calm, is_plain_flagged = remembered(baseline, False)
        weights = []
        for index in range(len(script.turns)):
            if marks := found.get(index):
                work_out = remembered if len(marks) < 6 else scorer.work_out
                score, hedges, formality, directives, context, flagged = work_out(
                    baseline, index in aggrieved, *map(_RULE_OF, marks)
                )
                weights.append(TurnWeight(index, score, hedges, formality, directives, context, flagged, marks))
            else:
                weights.append(TurnWeight(index, plain, 0.0, 0.0, 0.0, calm, is_plain_flagged, []))
        return weights


def summarise(script: Script | None, turns: list[TurnWeight], name: str, profile: Profile) -> Weight:
    """A call's weight: the mean of the turns in which the agent says something."""
    spoken = zip(turns, script.turns if script else (), strict=True)
    scores = [weight.score for weight, turn in spoken if turn.speaker == "agent" and turn.text]
    mean = round(sum(scores) / len(scores), 3) + 0.0 if scores else None
    return Weight(mean, turns, name, profile.scale, profile.neutral)
