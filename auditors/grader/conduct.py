"""The conduct auditor: what the agent must never say, and what the callee said that someone must act on."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple

from msgspec.structs import replace

from auditors.call import Speaker
from auditors.card import Apology, CheckResult, Conduct, ConductVerdict, Misconduct, RecommendedAction, Signal
from auditors.grader.match.matcher import Hit
from auditors.grader.models.model import shipped
from auditors.grader.rulebook import Rulebook
from auditors.labels import MISCONDUCT, SIGNALS
from auditors.rules.misconduct import NOT_SAID
from auditors.text.arrays import where
from auditors.text.script import Said, Script


class _Side(NamedTuple, Generic[Said]):
    """What is sought in one side's speech."""

    speaker: Speaker
    family: str  # of the rules, whose ids end in the kind
    make: type[Said]
    model: str
    # In log-odds:
    worth_reading: float  # by the model's table alone
    bar: float


_MISCONDUCT = _Side("agent", "conduct", Misconduct, "conduct", worth_reading=-2.5, bar=0.0)
_SIGNALS = _Side("callee", "signal", Signal, "signals", worth_reading=-2.0, bar=2.0)
MODELS = (_MISCONDUCT.model, _SIGNALS.model)
_HINT_ADDS = 2.0
_COURTESY_TAKES = 2.0
_ANOTHER_KIND = 1.2  # the bar in a sentence that already holds one
_QUOTE_REACH = 80  # characters
_REDACTION = re.compile(rb"\[\w+\]")
_ABUSE = frozenset(("insult", "threat"))
SEE_CONDUCT = "Have a person look at the call's conduct first."


def audit_conduct(script: Script, checks: list[list[CheckResult]], rulebook: Rulebook) -> list[Conduct]:
    """Each call's grade."""
    findings = _found(script, _MISCONDUCT, rulebook)
    return list(map(summarise, findings, _found(script, _SIGNALS, rulebook), checks))


def _found(script: Script, side: _Side[Said], rulebook: Rulebook) -> list[list[Said]]:
    """For each call, a passage for each kind of thing that is found in a sentence."""
    phrases: dict[int, list[Hit]] = defaultdict(list)
    for hits in rulebook.conduct[side.family].find_by_turn(script, side.speaker).values():
        for hit in hits:
            phrases[script.sentence_at(hit[0])].append(hit)
    suspects = _suspects(script, side)
    found: list[list[Said]] = [[] for _ in script.first_turns[1:]]
    for sentence in sorted({*phrases, *suspects}):
        start, end = script.sentence_span(sentence)
        exemptions = rulebook.exemptions.find(script, start, end)
        hits = [hit for hit in phrases[sentence] if not any(_excuses(script, each, hit) for each in exemptions)]
        scores = {
            rule: score
            for rule, score in suspects.get(sentence, {}).items()
            if not any(_covers(each[2], rule) for each in exemptions)
        }
        hits += [(start, end, rule) for rule in _fitted(script, sentence, side, scores, hits, rulebook)]
        call = bisect_right(script.first_turns, script.turn_at(start)) - 1
        for rule in dict.fromkeys(hit[2] for hit in hits):
            if not rulebook.silences(rule, script, start, end):
                marked = [hit for hit in hits if hit[2] == rule]
                found[call].append(script.passage(side.make, sentence, marked, kind=rule.partition(".")[2]))
    return found


def _suspects(script: Script, side: _Side[Said]) -> dict[int, dict[str, float]]:
    """The few sentences that the model could find something in, with the score of each kind's rule."""
    model = shipped(side.model)
    sentences, _ = script.sentences_of(script.turns_by(side.speaker))
    scores = model.sentence_scores(script, sentences, side.worth_reading)
    kept = where(scores.max(axis=1) >= side.bar - _HINT_ADDS)
    rules = [f"{side.family}.{label}" for label in model.labels]
    rows = (dict(zip(rules, row, strict=True)) for row in scores[kept].tolist())
    return dict(zip(sentences[kept].tolist(), rows, strict=True))


def _fitted(
    script: Script, sentence: int, side: _Side[Said], scores: dict[str, float], hits: list[Hit], rulebook: Rulebook
) -> list[str]:
    """The rules of the kinds that the model adds to those that phrases found."""
    start, end = script.sentence_span(sentence)
    # A recogniser's "[PERSON_NAME], [PERSON_NAME]" is no speech, though it reads like a cry for a person.
    if not scores or 2 * sum(map(len, _REDACTION.findall(script.folded, start, end))) > end - start:
        return []
    hints = {hit[2] for hit in rulebook.hints.find(script, start, end)}
    bar = side.bar + _COURTESY_TAKES * (f"{side.family}.courtesy" in hints)
    tipped = {rule: score + _HINT_ADDS * (f"{rule}.hint" in hints) for rule, score in scores.items()}
    known = {hit[2] for hit in hits}
    added: list[str] = []
    for rule in sorted(tipped, key=tipped.__getitem__, reverse=True):
        if rule not in known and tipped[rule] >= (max(bar, _ANOTHER_KIND) if known or added else bar):
            added.append(rule)
    return added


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
