"""Tells an order, which serves the agent or the company, from an instruction, which serves the callee."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from auditors.grader.cues import Cue, Role
from auditors.grader.match.matcher import Matcher
from auditors.rules.instructions import INSTRUCTION, PLAIN_ORDER
from auditors.rules.requests import ORDER, RUN_ON_ORDER
from auditors.rules.rule import Rule, word_set
from auditors.rules.verbs import CORE
from auditors.text.patterns import expand
from auditors.text.script import Script

_OWN_ORDER, _OWN_INSTRUCTION = "own order", "own instruction"
# Whether a rule makes an instruction. The first that fires decides.
_RULINGS = {_OWN_ORDER: False, _OWN_INSTRUCTION: True, PLAIN_ORDER.id: False, INSTRUCTION.id: True}
_LINKS = word_set("and then or")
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

    def are_instructions(self, script: Script, imperatives: Sequence[Imperative]) -> list[bool]:
        rulings = [self._ruling(script, imperative) for imperative in imperatives]
        unruled = [imperative for imperative, ruling in zip(imperatives, rulings, strict=True) if ruling is None]
        guesses = iter(_seem_instructions(script, unruled))
        return [next(guesses) if ruling is None else ruling for ruling in rulings]

    def _ruling(self, script: Script, imperative: Imperative) -> bool | None:
        verbs = {start for _, _, start, _ in imperative.cues}
        fired = {
            rule
            for start, _, rule in self._matcher.find(script, imperative.start, imperative.end)
            # "Pay" orders nothing in "Tap Pay" or "Check what you pay".
            if rule != PLAIN_ORDER.id or start in verbs or not _LINKS.isdisjoint(script.words_before(start, 20)[-1:])
        }
        if any(role is Role.DEMAND for role, *_ in imperative.cues):
            fired.add(PLAIN_ORDER.id)
        return next((ruling for rule, ruling in _RULINGS.items() if rule in fired), None)


def _seem_instructions(script: Script, imperatives: Sequence[Imperative]) -> list[bool]:
    """Where no rule decides, a core verb gives an order. Most other imperatives in real calls are help."""
    return [not _has_core_verb(script, imperative) for imperative in imperatives]


def _has_core_verb(script: Script, imperative: Imperative) -> bool:
    _, _, verb, _ = imperative.cues[0]
    return script.words.startswith(_CORE_VERBS, verb)
