"""The rules with a team's own phrases worked in, compiled for matching."""

from functools import cached_property

from msgspec import structs

from auditors.grader.cues import CUE_RULES, CueReader
from auditors.grader.instructions import InstructionFinder
from auditors.grader.match.matcher import Matcher
from auditors.grader.response import ResponseReader
from auditors.grader.weight.markers import MarkerFinder
from auditors.rules import (
    apologies,
    components,
    grievances,
    hints,
    instructions,
    misconduct,
    requests,
    signals,
    strategies,
    weight,
)
from auditors.rules.rule import Rule
from auditors.settings import Phrases
from auditors.text.patterns import literal
from auditors.text.script import Script

# These find whole sentences, so a silenced phrase spares the sentence that holds it.
_SENTENCE_RULES = {rule.id for rule in (*requests.RULES, *instructions.RULES, grievances.FITTED, grievances.OUTRIGHT)}
_SENTENCE_RULES |= {rule.id for rule in (*misconduct.KINDS, *signals.KINDS)}


class Rulebook:
    """Most calls hold no grievance, so the apology's matchers are compiled only when one does."""

    def __init__(self, own: Phrases) -> None:
        self._add = {rule: tuple(map(literal, phrases)) for rule, phrases in own.add.items()}
        self._silence = {rule: tuple(map(literal, phrases)) for rule, phrases in own.silence.items()}
        # Whichever rule it was filed under, a phrase that is no complaint must not be found by the other.
        fitted, outright = grievances.FITTED.id, grievances.OUTRIGHT.id
        self._silence[fitted] = self._silence.get(fitted, ()) + self._silence.get(outright, ())
        self._silenced_sentences = {
            rule: Matcher([Rule(id=rule, why="", phrases=phrases)])
            for rule, phrases in self._silence.items()
            if phrases
        }
        self.cues = CueReader(self._own(*CUE_RULES), self._add)
        self.instructions = InstructionFinder(self._own(*instructions.RULES), self._add)
        self.strategies = Matcher(self._own(*strategies.STRATEGIES))
        self.grievances = Matcher(self._own(*grievances.RULES))
        self.conduct = {"conduct": Matcher(self._own(*misconduct.KINDS)), "signal": Matcher(self._own(*signals.KINDS))}
        self.markers = MarkerFinder(self._own(*weight.RULES), self._add)

    @cached_property
    def sorry(self) -> Matcher:
        # A team's own deflection is an apology too, or its window would never be looked at.
        (sorry,) = self._own(apologies.SORRY)
        return Matcher([structs.replace(sorry, phrases=sorry.phrases + self._add.get(apologies.DEFLECTION.id, ()))])

    @cached_property
    def response(self) -> ResponseReader:
        rules = self._own(apologies.DEFLECTION, apologies.BLAME, apologies.FEELING, *components.RULES)
        return ResponseReader(rules, self._silence)

    @cached_property
    def owning(self) -> Matcher:
        return Matcher(self._own(components.ACKNOWLEDGMENT, apologies.ASIDE))

    @cached_property
    def deflecting(self) -> Matcher:
        return Matcher(self._own(apologies.DEFLECTION, apologies.BLAME))

    @cached_property
    def exemptions(self) -> Matcher:
        return Matcher(self._own(*misconduct.EXEMPTIONS, *signals.EXEMPTIONS))

    @cached_property
    def hints(self) -> Matcher:
        return Matcher(self._own(*hints.RULES))

    @cached_property
    def repair(self) -> Matcher:
        return Matcher(self._own(components.REPAIR))

    def silences(self, rule: str, script: Script, start: int, end: int) -> bool:
        """Whether the team has silenced a rule for the sentence between two offsets."""
        return rule in self._silenced_sentences and bool(self._silenced_sentences[rule].find(script, start, end))

    def _own(self, *rules: Rule) -> list[Rule]:
        return [
            structs.replace(
                rule,
                phrases=rule.phrases + self._add.get(rule.id, ()),
                unless=rule.unless + (() if rule.id in _SENTENCE_RULES else self._silence.get(rule.id, ())),
            )
            for rule in rules
        ]
