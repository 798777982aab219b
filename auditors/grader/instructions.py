"""Tells an order, which serves the agent or the company, from an instruction, which serves the callee."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from auditors.grader.cues import Cue, Role
from auditors.grader.match.matcher import Matcher
from auditors.grader.models.model import shipped
from auditors.rules.instructions import INSTRUCTION, PLAIN_ORDER
from auditors.rules.requests import ORDER, RUN_ON_ORDER
from auditors.rules.rule import Rule, word_set
from auditors.rules.verbs import CORE
from auditors.text.patterns import expand
from auditors.text.script import Script

Kind = Literal["instruction", "order", "plain order"]  # an order is plain if a rule knows its very first verb

_OWN_ORDER, _OWN_INSTRUCTION, _LATER_ORDER = "own order", "own instruction", "later order"
# The first of these to fire decides.
_RULINGS: dict[str, Kind] = {
    _OWN_ORDER: "plain order",
    _OWN_INSTRUCTION: "instruction",
    PLAIN_ORDER.id: "plain order",
    _LATER_ORDER: "order",
    INSTRUCTION.id: "instruction",
}
_LINKS = word_set("and then or")
_PERHAPS, _PLAINLY = -2.5, 3.5  # log-odds of an instruction. A false order is worse than a missed one.
_CORE_VERBS = expand(CORE)


class Imperative(NamedTuple):
    """A sentence with no politeness strategy, by its span in the script, and its imperative verbs or demands."""

    start: int
    end: int
    cues: Sequence[Cue]


class InstructionFinder:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, tuple[str, ...]]) -> None:
        """A phrase that a team `added` outranks ours."""
        orders = tuple(phrase for rule in (ORDER, RUN_ON_ORDER, PLAIN_ORDER) for phrase in added.get(rule.id, ()))
        own = {_OWN_ORDER: orders, _OWN_INSTRUCTION: added.get(INSTRUCTION.id, ())}
        self._matcher = Matcher([*rules, *(Rule(id=rule, why="", phrases=phrases) for rule, phrases in own.items())])

    def kinds(self, script: Script, imperatives: Sequence[Imperative]) -> list[Kind]:
        rulings = [self._ruling(script, imperative) for imperative in imperatives]
        unruled = [imperative for imperative, ruling in zip(imperatives, rulings, strict=True) if ruling is None]
        guesses = iter(_seem_instructions(script, unruled))
        return [ruling or ("instruction" if next(guesses) else "order") for ruling in rulings]

    def _ruling(self, script: Script, imperative: Imperative) -> Kind | None:
        verbs = [start for _, _, start, _ in imperative.cues]
        fired = {
            PLAIN_ORDER.id if start == verbs[0] else _LATER_ORDER
            for role, _, start, _ in imperative.cues
            if role is Role.DEMAND
        }
        for start, _, rule in self._matcher.find(script, imperative.start, imperative.end):
            if rule != PLAIN_ORDER.id or start == verbs[0]:
                fired.add(rule)
            elif start in verbs or not _LINKS.isdisjoint(script.words_before(start, 20)[-1:]):  # but not "Tap Pay"
                fired.add(_LATER_ORDER)
        return next((ruling for rule, ruling in _RULINGS.items() if rule in fired), None)


def _seem_instructions(script: Script, imperatives: Sequence[Imperative]) -> list[bool]:
    """Where no rule decides, the model does. A core verb gives an order unless the sentence is plainly a step."""
    if not imperatives:
        return []
    starts, ends = np.array([(imperative.start, imperative.end) for imperative in imperatives]).T
    scores = shipped("instructions").scores(script, starts, ends)[:, 0].tolist()
    return [
        score >= (_PLAINLY if _has_core_verb(script, imperative) else _PERHAPS)
        for imperative, score in zip(imperatives, scores, strict=True)
    ]


def _has_core_verb(script: Script, imperative: Imperative) -> bool:
    _, _, verb, _ = imperative.cues[0]
    return script.words.startswith(_CORE_VERBS, verb)
