"""Reads the cues of a request, for both sides of a call, in one pass over its words."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping
from enum import IntEnum

from auditors.rules import requests, strategies
from auditors.rules.verbs import TELLING
from auditors.text.grammar import is_addressed, is_imperative, is_inverted, is_unmarked_question, opens_run_on_order
from auditors.text.lexicon import Lexicon
from auditors.text.rule import Rule
from auditors.text.script import Script

_NEXT_VERB = re.compile(rb"(?:(?:Just|First|Now|Please|Also) )?(\w+)")


class Role(IntEnum):
    """What a cue does. Up to `ORDER`, it counts only where a clause opens."""

    LEAD_IN = 0
    ORDER = 1
    QUESTION = 2
    RESTART = 3
    RUN_ON_ORDER = 4
    RUN_ON_QUESTION = 5
    DEMAND = 6
    INDIRECT = 7
    STATEMENT = 8
    PLEASE = 9
    FORMULA = 10
    OFFER = 11
    ENDEARMENT = 12
    LOOK_ALIKE = 13


Cue = tuple[Role, str, int, int]  # role, rule id, start, end

_ROLES = {
    requests.QUESTION_MARK.id: Role.RUN_ON_QUESTION,
    requests.LEAD_IN.id: Role.LEAD_IN,
    requests.ORDER.id: Role.ORDER,
    requests.OPENING_QUESTION.id: Role.QUESTION,
    requests.RESTART.id: Role.RESTART,
    requests.RUN_ON_ORDER.id: Role.RUN_ON_ORDER,
    requests.RUN_ON_QUESTION.id: Role.RUN_ON_QUESTION,
    requests.DEMAND.id: Role.DEMAND,
    requests.INDIRECT.id: Role.INDIRECT,
    requests.NEED.id: Role.STATEMENT,
    requests.ADVICE.id: Role.STATEMENT,
    requests.PLEASE.id: Role.PLEASE,
    requests.NOT_ASKING.id: Role.FORMULA,
    requests.CLOSING_OFFER.id: Role.OFFER,
    strategies.ENDEARMENT.id: Role.ENDEARMENT,
}
CUE_RULES = (*requests.RULES, strategies.ENDEARMENT)

# Looking a member up on an enum costs as much as the rest of the loop below.
(LEAD_IN, ORDER, QUESTION, RESTART, RUN_ON_ORDER, RUN_ON_QUESTION, DEMAND) = list(Role)[:7]
(INDIRECT, STATEMENT, PLEASE, FORMULA, OFFER, ENDEARMENT, LOOK_ALIKE) = list(Role)[7:]
_PLAIN_ROLES = {RUN_ON_ORDER: ORDER, RUN_ON_QUESTION: QUESTION}


class CueReader:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, tuple[str, ...]]) -> None:
        """A phrase that a team `added` outranks ours, and is spared the tests of grammar."""
        lexicon = Lexicon(rules, added)
        self._trusted = lexicon.preferred
        self._scan = lexicon.scan
        self._ids = [rule.id if rule else "" for rule in lexicon.rules]
        self._roles = [_ROLES.get(rule, LOOK_ALIKE) for rule in self._ids]
        self._anywhere = [role > ORDER for role in self._roles]

    def read(self, script: Script, questions: Container[int]) -> dict[int, list[Cue]]:
        """The cues of each sentence that has any. Run-on orders and questions come back as plain ones.

        The sentences in `questions` end in a question mark, which settles their form.
        """
        breaks, roles, anywhere, sentence_starts = script.breaks, self._roles, self._anywhere, script.sentence_starts
        cues: dict[int, list[Cue]] = {}
        lead_start = lead_end = -1
        for phrase, start, end in self._scan(script.words):
            if start == lead_end:
                opens = True
            elif breaks[start - 2] or breaks[start - 1]:
                opens, lead_start = True, start
            elif anywhere[phrase]:
                opens, lead_start = False, start
            else:
                continue
            role = roles[phrase]
            if role is LEAD_IN or role is RESTART:
                lead_end = end
                continue
            sentence = bisect_right(sentence_starts, start) - 1
            if sentence in questions and role is not ENDEARMENT:
                continue
            if phrase in self._trusted:
                cue: Cue | None = (_PLAIN_ROLES.get(role, role), self._ids[phrase], start, end - 1)
            else:
                cue = _confirmed(script, (role, self._ids[phrase], start, end - 1), lead_start, opens)
            if cue:
                cues.setdefault(sentence, []).append(cue)
                if role is PLEASE or role is ENDEARMENT:
                    lead_end = end
        return cues


def _confirmed(script: Script, cue: Cue, lead_start: int, opens_clause: bool) -> Cue | None:
    """The cue as the words around it bear it out, if they do. Its clause's lead-ins begin at `lead_start`."""
    role, rule, start, end = cue
    if role is ORDER or role is RUN_ON_ORDER:
        if not (opens_clause or opens_run_on_order(script, start)):
            return None
        verb_end = script.words.index(b" ", start)
        rule = requests.ORDER.id if opens_clause else rule
        return (ORDER, rule, start, verb_end) if is_imperative(script, lead_start, start, verb_end) else None
    if role is QUESTION:
        return cue if is_unmarked_question(script, lead_start, start, opens_clause) else None
    if role is RUN_ON_QUESTION:
        return (QUESTION, rule, start, end) if opens_clause or is_inverted(script, start) else None
    if role is DEMAND:
        verb = _NEXT_VERB.match(script.words, end + 1)
        if verb and verb[1].lower() in TELLING:
            return DEMAND, rule, start, verb.end()
        return STATEMENT, requests.NEED.id, start, end
    if role is ENDEARMENT:
        return cue if is_addressed(script, start, end, opens_clause) else None
    return None if role is LOOK_ALIKE else cue
