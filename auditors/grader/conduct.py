"""The conduct auditor: what the agent must never say, and what the callee said that someone must act on."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple

from msgspec.structs import replace

from auditors.call import Speaker
from auditors.card import Apology, CheckResult, Conduct, ConductVerdict, Misconduct, RecommendedAction, Signal
from auditors.grader.match.matcher import Hit
from auditors.grader.rulebook import Rulebook
from auditors.labels import MISCONDUCT, SIGNALS
from auditors.rules.misconduct import NOT_SAID
from auditors.text.script import Said, Script


class _Side(NamedTuple, Generic[Said]):
    """What is sought in one side's speech."""

    speaker: Speaker
    family: str  # of the rules, whose ids end in the kind
    make: type[Said]


_MISCONDUCT = _Side("agent", "conduct", Misconduct)
_SIGNALS = _Side("callee", "signal", Signal)
_QUOTE_REACH = 80  # characters
_ABUSE = frozenset(("insult", "threat"))
SEE_CONDUCT = "Have a person look at the call's conduct first."


def audit_conduct(script: Script, checks: list[list[CheckResult]], rulebook: Rulebook) -> list[Conduct]:
    """Each call's grade."""
    findings = _found(script, _MISCONDUCT, rulebook)
    return list(map(summarise, findings, _found(script, _SIGNALS, rulebook), checks))


def _found(script: Script, side: _Side[Said], rulebook: Rulebook) -> list[list[Said]]:
    """For each call, a passage for each kind of thing that is found in a sentence."""
    by_sentence: dict[int, list[Hit]] = defaultdict(list)
    for hits in rulebook.conduct[side.family].find_by_turn(script, side.speaker).values():
        for hit in hits:
            by_sentence[script.sentence_at(hit[0])].append(hit)
    found: list[list[Said]] = [[] for _ in script.first_turns[1:]]
    for sentence in sorted(by_sentence):
        start, end = script.sentence_span(sentence)
        exempt = rulebook.exemptions.find(script, start, end)
        hits = [hit for hit in by_sentence[sentence] if not any(_excuses(script, each, hit) for each in exempt)]
        call = bisect_right(script.first_turns, script.turn_at(start)) - 1
        for rule in dict.fromkeys(hit[2] for hit in hits):
            if not rulebook.silences(rule, script, start, end):
                marked = [hit for hit in hits if hit[2] == rule]
                found[call].append(script.passage(side.make, sentence, marked, kind=rule.partition(".")[2]))
    return found


def _covers(exemption: str, rule: str) -> bool:
    """As "conduct.exempt" covers all misconduct, and "conduct.threat.exempt" threats alone."""
    return rule.startswith(exemption.removesuffix(".exempt"))


def _excuses(script: Script, exemption: Hit, hit: Hit) -> bool:
    """Whether an exemption overlaps a phrase, or quotes it: in the same clause, or in quotation marks."""
    if not _covers(exemption[2], hit[2]) or exemption[0] >= hit[1]:
        return False
    if exemption[1] > hit[0]:
        return True
    between = slice(exemption[1], hit[0])
    if exemption[2] != NOT_SAID.id or hit[0] - exemption[1] > _QUOTE_REACH or b"But " in script.words[between]:
        return False
    return b"," not in script.breaks[between] or b'"' in script.folded[between]


def summarise(findings: Sequence[Misconduct], signals: Sequence[Signal], checks: Sequence[CheckResult]) -> Conduct:
    if not (findings or signals):
        return Conduct("CIVIL", checks=checks)
    kinds = sorted({finding.kind for finding in findings}, key=list(MISCONDUCT).index)
    signal_kinds = sorted({signal.kind for signal in signals}, key=list(SIGNALS).index)
    verdict: ConductVerdict = "ABUSIVE" if _ABUSE.intersection(kinds) else "RUDE" if kinds else "CIVIL"
    return Conduct(verdict, kinds, signal_kinds, findings, signals, checks)


def held_apology(apology: Apology) -> Apology:
    """The apology's grade in a call that must not be told to carry on."""
    action = apology.recommended_action
    if action.action != "continue":
        return apology
    return replace(
        apology, recommended_action=RecommendedAction("escalate_to_human", f"{action.guidance} {SEE_CONDUCT}")
    )
