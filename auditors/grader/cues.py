"""Reads the cues of a request, for both sides of a call."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum

import numpy as np

from auditors.grader.match.grammar import (
    is_addressed,
    is_imperative,
    is_inverted,
    is_unmarked_question,
    is_wait,
    is_whole_sentence,
    opens_run_on_order,
)
from auditors.grader.match.lexicon import Lexicon
from auditors.grader.match.scanner import Found, Scanner
from auditors.rules import requests, strategies
from auditors.rules.rule import Rule
from auditors.rules.verbs import TELLING
from auditors.text.arrays import Flags, Integers, flags_at, holders, where
from auditors.text.script import Script

_NEXT_VERB = re.compile(rb"(?:(?:Just|First|Now|Please|Also|Go Ahead And) )?(\w+)")


class Role(IntEnum):
    """What a cue does. Up to `ORDER`, it counts only where a clause opens."""

    LEAD_IN = 0
    FRAGMENT = 1
    ORDER = 2
    QUESTION = 3
    RESTART = 4
    RUN_ON_ORDER = 5
    RUN_ON_QUESTION = 6
    DEMAND = 7
    INDIRECT = 8
    STATEMENT = 9
    PLEASE = 10
    FORMULA = 11
    OFFER = 12
    ENDEARMENT = 13
    LOOK_ALIKE = 14


Cue = tuple[Role, str, int, int]  # role, rule id, start, end

_ROLES = {
    requests.QUESTION_MARK.id: Role.RUN_ON_QUESTION,
    requests.LEAD_IN.id: Role.LEAD_IN,
    requests.ORDER.id: Role.ORDER,
    requests.OPENING_QUESTION.id: Role.QUESTION,
    requests.FRAGMENT.id: Role.FRAGMENT,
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

_PLAIN_ROLES = {Role.RUN_ON_ORDER: Role.ORDER, Role.FRAGMENT: Role.QUESTION, Role.RUN_ON_QUESTION: Role.QUESTION}
_ONLY_LEADS = flags_at([Role.LEAD_IN, Role.RESTART], len(Role))
# After one of these, the next word may still open the clause.
_LEADS = flags_at([Role.LEAD_IN, Role.RESTART, Role.PLEASE, Role.ENDEARMENT], len(Role))
_ORDERS = flags_at([Role.ORDER, Role.RUN_ON_ORDER], len(Role))


class CueReader:
    def __init__(self, rules: Iterable[Rule], added: Mapping[str, tuple[str, ...]]) -> None:
        """A phrase that a team `added` outranks ours, and is spared the tests of grammar."""
        lexicon = Lexicon(rules, added)
        self._scanner = Scanner(lexicon.wordings)
        self._trusted = lexicon.preferred
        self._ids = [rule.id if rule else "" for rule in lexicon.rules]
        self._roles = [_ROLES.get(rule, Role.LOOK_ALIKE) for rule in self._ids]
        self._role_array = np.fromiter(self._roles, np.int64)

    def read(self, script: Script, questions: Integers) -> dict[int, list[Cue]]:
        """The cues of each sentence that may be a request or an order. Run-on ones come back as plain ones.

        A question mark, in `questions`, settles its sentence's form.
        """
        found = self._scanner.scan(script)
        sentences, after_break = holders(script.sentence_bounds, found.starts), script.open_clauses(found.starts)
        worth_reading = self._worth_reading(script, found, sentences, after_break, questions)
        columns = (column.take(worth_reading).tolist() for column in (*found, sentences, after_break))
        roles = self._roles
        cues: dict[int, list[Cue]] = {}
        lead_start = lead_end = -1
        for wording, start, end, sentence, opens in zip(*columns, strict=True):
            role = roles[wording]
            if start == lead_end:
                opens = True
            elif opens or role > Role.ORDER:
                lead_start = start
            else:
                continue
            if role is Role.LEAD_IN or role is Role.RESTART:
                lead_end = end
                continue
            if wording in self._trusted:
                cue: Cue | None = (_PLAIN_ROLES.get(role, role), self._ids[wording], start, end - 1)
            else:
                cue = _confirmed(script, (role, self._ids[wording], start, end - 1), lead_start, opens)
            if cue:
                cues.setdefault(sentence, []).append(cue)
                if role is Role.PLEASE or role is Role.ENDEARMENT:
                    lead_end = end
        return cues

    def _worth_reading(
        self, script: Script, found: Found, sentences: Integers, after_break: Flags, questions: Integers
    ) -> Integers:
        """The few matches that may be cues, and those that lead up to them."""
        roles = self._role_array.take(found.wordings)
        is_led = np.zeros(len(roles), np.bool_)
        is_led[1:] = (found.starts[1:] == found.ends[:-1]) & _LEADS.take(roles[:-1])
        only_leads = _ONLY_LEADS.take(roles)
        counts = (after_break | is_led | (roles > Role.ORDER.value)) & (roles != Role.LOOK_ALIKE.value)
        counts &= (questions.take(sentences) == 0) | only_leads | (roles == Role.ENDEARMENT.value)
        # Of what the callee says, only orders are graded.
        is_graded = script.by_agent.take(holders(script.turn_bounds, script.sentence_bounds[:-1]))
        is_graded[sentences[counts & _ORDERS.take(roles)]] = True
        chains = (~is_led).cumsum()
        wanted = flags_at(chains[counts & ~only_leads & is_graded.take(sentences)], len(chains) + 1)
        return where(counts & wanted.take(chains))


def _confirmed(script: Script, cue: Cue, lead_start: int, opens_clause: bool) -> Cue | None:
    """The cue as the words around it bear it out, if they do. Its clause's lead-ins begin at `lead_start`."""
    role, rule, start, end = cue
    if role is Role.ORDER or role is Role.RUN_ON_ORDER:
        verb_end = script.words.index(b" ", start)
        if is_wait(script, start, verb_end):
            return Role.FORMULA, requests.NOT_ASKING.id, start, end
        if not (opens_clause or opens_run_on_order(script, start)):
            return None
        rule = requests.ORDER.id if opens_clause else rule
        return (Role.ORDER, rule, start, verb_end) if is_imperative(script, lead_start, start, verb_end) else None
    if role is Role.QUESTION:
        return cue if is_unmarked_question(script, lead_start, start, opens_clause) else None
    if role is Role.FRAGMENT:
        return (Role.QUESTION, rule, start, end) if is_whole_sentence(script, lead_start, end) else None
    if role is Role.PLEASE:
        agrees = script.folded[max(start - 8, 0) : start].rstrip(b" ,.!").endswith(b"yes")
        return None if agrees and script.ends_clause(end) else cue
    if role is Role.RUN_ON_QUESTION:
        return (Role.QUESTION, rule, start, end) if opens_clause or is_inverted(script, start, end) else None
    if role is Role.DEMAND:
        verb = _NEXT_VERB.match(script.words, end + 1)
        if verb and verb[1].lower() in TELLING:
            return Role.DEMAND, rule, start, verb.end()
        return Role.STATEMENT, requests.NEED.id, start, end
    if role is Role.ENDEARMENT:
        return cue if is_addressed(script, start, end, opens_clause) else None
    return None if role is Role.LOOK_ALIKE else cue
