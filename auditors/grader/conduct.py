"""The conduct auditor: what the agent must never say, and what the callee said that someone must act on."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Generic, NamedTuple

from msgspec.structs import replace

from auditors.call import Speaker
from auditors.card import Apology, CheckResult, Conduct, ConductVerdict, Misconduct, RecommendedAction, Signal
from auditors.grader.match.matcher import Hit
from auditors.grader.models.encoder import shipped_encoder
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
    bar: float  # how sure the models must be, in log-odds


class _Suspect(NamedTuple):
    """A turn, with each kind's score and the sentence that is most like that kind."""

    turn: int
    scores: dict[str, float]
    sentences: dict[str, int]


_MISCONDUCT = _Side("agent", "conduct", Misconduct, "conduct", 1.5)  # an accusation needs more than a warning
_SIGNALS = _Side("callee", "signal", Signal, "signals", 1.0)
MODELS = (_MISCONDUCT.model, _SIGNALS.model)
_ENCODER_SHARE = 0.75
# In log-odds.
_WORTH_READING = -2.0  # by the model's table alone
_LIKELY = 0.0  # the encoder must then confirm it: each alone makes too many false accusations
_HINT_ADDS = 0.5
_COURTESY_TAKES = 0.5
_ANOTHER_KIND = 1.5  # added to the bar in a turn that already holds one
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
    phrases = rulebook.conduct[side.family].find_by_turn(script, side.speaker)
    suspects = _suspects(script, side)
    found: list[list[Said]] = [[] for _ in script.first_turns[1:]]
    for turn in sorted({*phrases, *suspects}):
        hits = _unexcused(script, phrases.get(turn, ()), rulebook)
        if turn in suspects:
            hits += _fitted(script, suspects[turn], side, {hit[2] for hit in hits}, rulebook)
        marked: dict[tuple[int, str], list[Hit]] = defaultdict(list)
        for hit in sorted(hits):
            marked[script.sentence_at(hit[0]), hit[2]].append(hit)
        for (sentence, rule), own in marked.items():
            if not rulebook.silences(rule, script, *script.sentence_span(sentence)):
                passage = script.passage(side.make, sentence, own, kind=rule.partition(".")[2])
                found[script.call_of(turn)].append(passage)
    return found


def _unexcused(script: Script, hits: Sequence[Hit], rulebook: Rulebook) -> list[Hit]:
    kept = []
    for sentence, own in groupby(hits, lambda hit: script.sentence_at(hit[0])):
        exemptions = rulebook.exemptions.find(script, *script.sentence_span(sentence))
        kept += [hit for hit in own if not any(_excuses(script, each, hit) for each in exemptions)]
    return kept


def _suspects(script: Script, side: _Side[Said]) -> dict[int, _Suspect]:
    """The few turns that the model could find something in."""
    model, turns = shipped(side.model), script.turns_by(side.speaker)
    scores = model.turn_scores(script, turns, _WORTH_READING)
    kept = where(scores.max(axis=1) >= _LIKELY - _HINT_ADDS)
    sentences, bounds = script.sentences_of(turns[kept])
    parts = model.sentence_scores(script, sentences)
    suspects = {}
    for turn, row, (first, last) in zip(turns[kept].tolist(), scores[kept], pairwise(bounds.tolist()), strict=True):
        likeliest = sentences[first + parts[first:last].argmax(axis=0)].tolist()
        by_kind = dict(zip(model.labels, row.tolist(), strict=True))
        suspects[turn] = _Suspect(turn, by_kind, dict(zip(model.labels, likeliest, strict=True)))
    return suspects


def _fitted(script: Script, suspect: _Suspect, side: _Side[Said], known: set[str], rulebook: Rulebook) -> list[Hit]:
    """The kinds that the models add to those `known` from phrases. A turn is read whole, as a hint may span it."""
    start, end = script.turn_span(suspect.turn)
    # A recogniser's "[PERSON_NAME], [PERSON_NAME]" is no speech, though it reads like a cry for a person.
    if 2 * sum(map(len, _REDACTION.findall(script.folded, start, end))) > end - start:
        return []
    hints = {hit[2] for hit in rulebook.hints.find(script, start, end)}
    tips = {kind: _HINT_ADDS * (f"{side.family}.{kind}.hint" in hints) for kind in suspect.scores}
    guesses = {kind: score + tips[kind] for kind, score in suspect.scores.items()}
    kinds = [kind for kind, guess in guesses.items() if guess >= _LIKELY and f"{side.family}.{kind}" not in known]
    if not kinds:
        return []
    likeliest = suspect.sentences[max(guesses, key=guesses.__getitem__)]
    read = shipped_encoder().scores(script.folded[_with_neighbours(script, likeliest, start, end)])
    sureness = {kind: guesses[kind] + _ENCODER_SHARE * (read[kind] - suspect.scores[kind]) for kind in kinds}
    bar = side.bar + _COURTESY_TAKES * (f"{side.family}.courtesy" in hints)
    added: list[Hit] = []
    for kind in sorted(sureness, key=sureness.__getitem__, reverse=True):
        rule, span = f"{side.family}.{kind}", script.sentence_span(suspect.sentences[kind])
        is_sure = sureness[kind] >= bar + _ANOTHER_KIND * bool(known or added)
        if is_sure and not any(_covers(each[2], rule) for each in rulebook.exemptions.find(script, *span)):
            added.append((*span, rule))
    return added


def _with_neighbours(script: Script, sentence: int, turn_start: int, turn_end: int) -> slice:
    """A sentence with the one on either side of it in its turn. The encoder's time grows with what it reads."""
    edges = script.sentence_starts[max(sentence - 1, 0) : sentence + 3]
    return slice(max(turn_start, edges[0]), min(turn_end, edges[-1]))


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
