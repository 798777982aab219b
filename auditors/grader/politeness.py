"""The politeness auditor: which agent sentences ask for something, and how (Brown & Levinson 1987)."""

import re
from collections.abc import Iterator, Sequence
from typing import cast, get_args

import numpy as np
from msgspec.structs import replace

from auditors.card import (
    Advisory,
    Conduct,
    Form,
    Grade,
    Mark,
    Passage,
    Politeness,
    PolitenessVerdict,
    Request,
    RequestCounts,
    Strategy,
)
from auditors.grader.conduct import SEE_CONDUCT
from auditors.grader.cues import Cue, Role
from auditors.grader.instructions import Imperative, Kind
from auditors.grader.rulebook import Rulebook
from auditors.rules.instructions import INSTRUCTION, PLAIN_ORDER
from auditors.rules.requests import QUESTION_MARK, TAGS
from auditors.rules.verbs import CONTACTING
from auditors.text.arrays import Integers, byte_codes, flags_at, holders, where
from auditors.text.script import Script

NEXT_STEPS: dict[PolitenessVerdict, str] = {
    "NO_AGENT_REQUESTS": "Nothing to grade.",
    "COURTEOUS": "Proceed.",
    "MIXED": "Review the flagged turns.",
    "BALD_REQUESTS_DETECTED": "Rework the goal before the next campaign.",
}
_FORMS: dict[int, Form] = {
    Role.ORDER: "imperative",
    Role.DEMAND: "imperative",
    Role.QUESTION: "question",
    Role.INDIRECT: "question",
    Role.STATEMENT: "statement",
    Role.PLEASE: "statement",
}
_IMPERATIVES = (Role.ORDER, Role.DEMAND)
_RULES: dict[Kind, str] = {"instruction": INSTRUCTION.id, "plain order": PLAIN_ORDER.id}
_UNSOFTENED: dict[Form, Grade] = {"imperative": "BALD", "question": "SOFTENED", "statement": "DIRECT"}
_BLANK = re.compile(rb"___(?<=[a-z] ___)")
_LONGEST_TAG = len(" All right?")
_STRATEGIES = {f"strategy.{strategy}": cast(Strategy, strategy) for strategy in get_args(Strategy)}


def question_marks(script: Script) -> Integers:
    """For each sentence, the place of the question mark that it ends in, or of a blank to fill in, or 0."""
    folded, stops = byte_codes(script.folded), script.sentence_bounds[1:] - 1
    before = folded[stops - 1]
    # In "Really!?" each sign ends a sentence, and the question is the first of them.
    firsts = np.maximum.accumulate(np.arange(len(stops)) * ((before != ord(".")) & (before != ord("!"))))
    asking = where((folded[stops] == ord("?")) & (before[firsts] != ord("?")) & (before[firsts] != ord("\n")))
    places = np.zeros(len(stops), np.int64)
    blanks = np.array([blank.start() for blank in _BLANK.finditer(script.folded)], np.int64)
    places[holders(script.sentence_bounds, blanks)] = blanks
    places[firsts[asking]] = stops[asking]
    brief = where((places != 0) & (np.diff(script.sentence_bounds) <= _LONGEST_TAG))
    places[[sentence for sentence in brief.tolist() if _is_tag(script, sentence)]] = 0
    return places


def _is_tag(script: Script, sentence: int) -> bool:
    start, end = script.sentence_span(sentence)
    opens_turn = start == script.turn_starts[script.turn_at(start)]
    return not opens_turn and script.words[start:end].replace(b" ", b"").lower() in TAGS


def deciding_cue(script: Script, cues: list[Cue]) -> Cue | None:
    """The cue that makes a sentence with no question mark a request, if any does."""
    if len(cues) == 1:
        return cues[0] if cues[0][0] in _FORMS else None
    roles = [cue[0] for cue in cues]
    for cue in cues:
        if cue[0] in (Role.QUESTION, Role.ORDER, Role.DEMAND, Role.INDIRECT) and not (
            Role.OFFER in roles and (cue[0] is Role.INDIRECT or script.words[cue[2] : cue[3]].lower() in CONTACTING)
        ):
            return cue
    before_offer = roles[: roles.index(Role.OFFER)] if Role.OFFER in roles else roles
    if Role.STATEMENT in before_offer:
        return cues[roles.index(Role.STATEMENT)]
    if Role.PLEASE in roles and Role.FORMULA not in roles and Role.OFFER not in roles:
        return cues[roles.index(Role.PLEASE)]
    return None


def audit_politeness(
    script: Script, cues: dict[int, list[Cue]], questions: Integers, rulebook: Rulebook
) -> list[Politeness]:
    """Each call's grade."""
    sentences = where(flags_at(list(cues), len(questions)) | (questions != 0))
    turns = holders(script.turn_bounds, script.sentence_bounds[sentences])
    by_agent = script.by_agent[turns]
    sentences, turns = sentences[by_agent], turns[by_agent]
    columns = (holders(script.call_bounds, turns), turns, sentences, questions[sentences])
    advisories: list[list[Advisory]] = [[] for _ in script.first_turns[1:]]
    asked: list[tuple[int, int, Request]] = []  # each with its call and sentence
    advised = -1  # a turn gets one advisory
    for call, turn, sentence, question_mark in zip(*(column.tolist() for column in columns), strict=True):
        for role, rule, start, end in cues.get(sentence, ()):
            if role is Role.ENDEARMENT and turn != advised:
                mark, advised = script.mark(rule, start, end), turn
                advisories[call].append(Advisory(mark.turn_index, script.text[start:end], rule, mark.start, mark.end))
        if question_mark:
            cue: Cue | None = (Role.QUESTION, QUESTION_MARK.id, question_mark, question_mark + 1)
        else:
            cue = deciding_cue(script, cues[sentence])
        if cue and (request := _request(script, turn, sentence, cue, rulebook)):
            asked.append((call, sentence, request))
    bare = [sentence for _, sentence, request in asked if request.grade == "BALD"]
    kinds = _kinds(script, bare, cues, rulebook)
    requests: list[list[Request]] = [[] for _ in advisories]
    for call, sentence, request in asked:
        kind = kinds.get(sentence, "order")
        if kind == "order":
            requests[call].append(request)
        elif not rulebook.silences(_RULES[kind], script, *script.sentence_span(sentence)):
            requests[call].append(_of_kind(request, kind))
    return list(map(summarise, requests, advisories))


def _kinds(script: Script, bare: list[int], cues: dict[int, list[Cue]], rulebook: Rulebook) -> dict[int, Kind]:
    """Whether each of the sentences, an imperative with no strategy, is an order or an instruction."""
    imperatives = [
        Imperative(*script.sentence_span(sentence), [cue for cue in cues[sentence] if cue[0] in _IMPERATIVES])
        for sentence in bare
    ]
    return dict(zip(bare, rulebook.instructions.kinds(script, imperatives), strict=True))


def _of_kind(request: Request, kind: Kind) -> Request:
    """A bald request, whose verb is marked with the reason for its kind."""
    marks = [replace(mark, rule=_RULES[kind]) for mark in request.marks]
    if kind == "instruction":
        return replace(request, grade="INSTRUCTION", rule=INSTRUCTION.id, marks=marks)
    return replace(request, marks=marks)


def _request(script: Script, turn: int, sentence: int, cue: Cue, rulebook: Rulebook) -> Request | None:
    role, rule, cue_start, cue_end = cue
    start, end = script.sentence_span(sentence)
    if rulebook.silences(rule, script, start, end):
        return None
    index, offset = script.turns[turn].index, script.turn_starts[turn]
    marks = [Mark(rule, index, cue_start - offset, cue_end - offset)]
    form = _FORMS[role]
    strategies: list[Strategy] = []
    for first, last, strategy in rulebook.strategies.find(script, start, end):
        marks.append(Mark(strategy, index, first - offset, last - offset))
        if _STRATEGIES[strategy] not in strategies:
            strategies.append(_STRATEGIES[strategy])
    if form == "statement" and "apologize" in strategies:
        form = "question"  # "I'm afraid I need..." is one of the indirect stems
    grade = "SOFTENED" if strategies else _UNSOFTENED[form]
    return Request(
        index,
        script.text[start:end],
        form,
        strategies,
        grade,
        rule,
        start=start - offset,
        end=end - offset,
        marks=marks,
    )


def held(politeness: Politeness, conduct: Conduct) -> Politeness:
    """The grade of a call that must not be told to proceed."""
    graded = summarise(list(_unsoftened(politeness.requests, conduct)), politeness.advisories)
    return graded if graded.counts.bald else replace(graded, next_step=SEE_CONDUCT)


def _unsoftened(requests: Sequence[Request], conduct: Conduct) -> Iterator[Request]:
    """No "please" softens misconduct, and an insult with a question mark asks for nothing."""
    abusive, forbidden = (_starts(said) for said in (conduct.findings, conduct.forbidden))
    for request in requests:
        place = (request.turn_index, request.start)
        if place in abusive:
            if request.form == "imperative":
                yield replace(request, grade="BALD", strategies=[], marks=request.marks[:1])
        elif place in forbidden and request.grade == "SOFTENED":
            yield replace(request, grade="DIRECT", strategies=[], marks=request.marks[:1])
        else:
            yield request


def _starts(passages: Sequence[Passage]) -> set[tuple[int, int]]:
    return {(passage.turn_index, passage.start) for passage in passages}


def summarise(requests: list[Request], advisories: Sequence[Advisory]) -> Politeness:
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
