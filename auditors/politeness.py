"""The politeness auditor: which agent sentences ask for something, and how (Brown & Levinson 1987)."""

from bisect import bisect_right
from typing import cast, get_args

from auditors.card import Advisory, Form, Grade, Mark, Politeness, PolitenessVerdict, Request, RequestCounts, Strategy
from auditors.cues import DEMAND, ENDEARMENT, FORMULA, INDIRECT, OFFER, ORDER, PLEASE, QUESTION, STATEMENT, Cue
from auditors.rulebook import Rulebook
from auditors.rules.requests import QUESTION_MARK
from auditors.rules.verbs import CONTACTING
from auditors.text.script import Script

NEXT_STEPS: dict[PolitenessVerdict, str] = {
    "NO_AGENT_REQUESTS": "Nothing to grade.",
    "COURTEOUS": "Proceed.",
    "MIXED": "Review the flagged turns.",
    "BALD_REQUESTS_DETECTED": "Rework the goal before the next campaign.",
}
_FORMS: dict[int, Form] = {
    ORDER: "imperative",
    DEMAND: "imperative",
    QUESTION: "question",
    INDIRECT: "question",
    STATEMENT: "statement",
    PLEASE: "statement",
}
_UNSOFTENED: dict[Form, Grade] = {"imperative": "BALD", "question": "SOFTENED", "statement": "DIRECT"}
_STRATEGIES = {f"strategy.{strategy}": cast(Strategy, strategy) for strategy in get_args(Strategy)}


def question_marks(script: Script) -> dict[int, int]:
    """The place of the question mark of each sentence that ends in one."""
    places: dict[int, int] = {}
    plain, place = script.plain, script.plain.find(b"?")
    while place >= 0:
        stop = place
        while stop and plain[stop - 1] in b".!":
            stop -= 1
        if stop and plain[stop - 1] not in b"?\n":
            places[bisect_right(script.sentence_starts, stop) - 1] = place
        place = plain.find(b"?", place + 1)
    return places


def deciding_cue(script: Script, cues: list[Cue]) -> Cue | None:
    """The cue that makes a sentence with no question mark a request, if any does."""
    if len(cues) == 1:
        return cues[0] if cues[0][0] in _FORMS else None
    roles = [cue[0] for cue in cues]
    for cue in cues:
        if cue[0] in (QUESTION, ORDER, DEMAND, INDIRECT) and not (
            OFFER in roles and (cue[0] is INDIRECT or script.words[cue[2] : cue[3]].lower() in CONTACTING)
        ):
            return cue
    if OFFER in roles:
        return None
    if STATEMENT in roles:
        return cues[roles.index(STATEMENT)]
    return cues[roles.index(PLEASE)] if PLEASE in roles and FORMULA not in roles else None


def audit_politeness(
    script: Script, cues: dict[int, list[Cue]], questions: dict[int, int], rulebook: Rulebook
) -> Politeness:
    requests: list[Request] = []
    advisories: dict[int, Advisory] = {}
    for sentence in sorted({*cues, *questions}):
        turn = bisect_right(script.turn_starts, script.sentence_starts[sentence]) - 1
        if script.turns[turn].speaker != "agent":
            continue
        found = cues.get(sentence, ())
        for role, rule, start, end in found:
            if role is ENDEARMENT and turn not in advisories:
                offset = script.turn_starts[turn]
                advisories[turn] = Advisory(turn, script.text[start:end], rule, start - offset, end - offset)
        if sentence in questions:
            cue: Cue | None = (QUESTION, QUESTION_MARK.id, questions[sentence], questions[sentence] + 1)
        else:
            cue = deciding_cue(script, cues[sentence])
        if cue and (request := _request(script, turn, sentence, cue, rulebook)):
            requests.append(request)
    return summarise(requests, list(advisories.values()))


def _request(script: Script, turn: int, sentence: int, cue: Cue, rulebook: Rulebook) -> Request | None:
    role, rule, cue_start, cue_end = cue
    start, end = script.sentence_span(sentence)
    if rulebook.silences(rule, script, start, end):
        return None
    offset = script.turn_starts[turn]
    marks = [Mark(rule, turn, cue_start - offset, cue_end - offset)]
    form = _FORMS[role]
    strategies: list[Strategy] = []
    for first, last, strategy in rulebook.strategies.find(script, start, end):
        marks.append(Mark(strategy, turn, first - offset, last - offset))
        if _STRATEGIES[strategy] not in strategies:
            strategies.append(_STRATEGIES[strategy])
    if form == "statement" and "apologize" in strategies:
        form = "question"  # "I'm afraid I need..." is one of the indirect stems
    grade = "SOFTENED" if strategies else _UNSOFTENED[form]
    return Request(turn, script.text[start:end], form, strategies, grade, rule, start - offset, end - offset, marks)


def summarise(requests: list[Request], advisories: list[Advisory]) -> Politeness:
    total = len(requests)
    bald = [request.grade for request in requests].count("BALD")
    questions = [request.form for request in requests].count("question")
    verdict: PolitenessVerdict
    if not total:
        verdict = "NO_AGENT_REQUESTS"
    elif bald >= 3 or (total >= 3 and bald * 2 > total):
        verdict = "BALD_REQUESTS_DETECTED"
    else:
        verdict = "MIXED" if bald else "COURTEOUS"
    counts = RequestCounts(total, bald, questions, len(advisories))
    return Politeness(verdict, counts, requests, advisories, NEXT_STEPS[verdict])
