"""Scores each turn of a call from its hedges, formality, directives and context."""

from collections.abc import Container, Sequence
from functools import lru_cache

from auditors.card import CardTurn, Mark, TurnWeight, Weight
from auditors.rules.profiles import Profile
from auditors.rules.weight import RULES

# By rule id: whether it counts toward H (0), F (1) or D (2).
TERMS = {rule.id: ("hedge", "formality", "directive").index(rule.id.split(".")[1]) for rule in RULES}

_GRIEVANCE_LEAN = 0.5  # how far softening, or bluntness, moves the context while a grievance is open

_Figures = tuple[float, float, float, float, float, bool]  # as a TurnWeight holds them


class Weigher:
    """One profile, with its figures remembered: few sums of markers make up most turns."""

    def __init__(self, name: str, profile: Profile) -> None:
        self._name, self._profile = name, profile
        self._strengths = {rule: (term, profile.strengths.get(rule, 1.0)) for rule, term in TERMS.items()}
        self._figures = lru_cache(maxsize=8192)(self._work_out)

    def turns(
        self, markers: Sequence[list[Mark]], aggrieved: Container[int] = (), baseline: float | None = None
    ) -> list[TurnWeight]:
        """The weights of a call's turns, from their markers. Those in `aggrieved` follow a grievance that is open."""
        strengths, figures = self._strengths, self._figures
        baseline = self._profile.baseline if baseline is None else baseline
        unmarked, _, _, _, calm, is_unmarked_flagged = figures(baseline, False, 0.0, 0.0, 0.0)
        weights = []
        for index, marks in enumerate(markers):
            if not marks:
                weights.append(TurnWeight(index, unmarked, 0.0, 0.0, 0.0, calm, is_unmarked_flagged, marks))
                continue
            terms = [0.0, 0.0, 0.0]
            for mark in marks:
                term, strength = strengths[mark.rule]
                terms[term] += strength
            score, hedges, formality, directives, context, flagged = figures(
                baseline, index in aggrieved, terms[0], terms[1], terms[2]
            )
            weights.append(TurnWeight(index, score, hedges, formality, directives, context, flagged, marks))
        return weights

    def summarise(self, turns: Sequence[CardTurn], weights: list[TurnWeight]) -> Weight:
        """A call's weight: the mean of the turns in which the agent says something."""
        scores = [weights[turn.index].score for turn in turns if turn.speaker == "agent" and turn.text]
        mean = round(sum(scores) / len(scores), 3) + 0.0 if scores else None
        return Weight(mean, weights, self._name, self._profile.scale, self._profile.neutral)

    def _work_out(self, baseline: float, is_aggrieved: bool, *terms: float) -> _Figures:
        hedges, formality, directives = (round(term, 6) for term in terms)
        context = float(baseline)
        if is_aggrieved and (lean := round(hedges + formality - directives, 6)):
            context = round(min(max(baseline + (_GRIEVANCE_LEAN if lean > 0 else -_GRIEVANCE_LEAN), -1.0), 1.0), 6)
        score = self._profile.score(hedges, formality, directives, context)
        return score, hedges, formality, directives, context, score < self._profile.flag_under
