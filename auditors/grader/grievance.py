"""Finds the callee turns that complain, by the fitted model and the rules beside it."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from auditors.card import Grievance
from auditors.grader.answers import ADMISSION_ADDS, is_admitted, reply_adds
from auditors.grader.match.matcher import Hit
from auditors.grader.models.encoder import shipped_encoder
from auditors.grader.models.model import shipped
from auditors.grader.rulebook import Rulebook
from auditors.rules.grievances import ANGER, CALM, ELSEWHERE, FITTED, OUTRIGHT
from auditors.rules.rule import word_set
from auditors.text.arrays import Integers, flags_at, holders, where
from auditors.text.folding import word_list
from auditors.text.script import Script

# In log-odds. None depends on the length of the call.
_WORTH_READING = -2.0  # a turn that the table, or then the network, scores lower is calm
_POSSIBLE = -1.2
_LEADS_UP = -0.5  # enough for a turn that comes just before a confident one
_CONFIDENT = 0.9  # a false alarm accuses an agent, so this stands well above even odds
_BEYOND_DOUBT = 1.8
_ANGER_ADDS = 1.5
_SUPPORT = 0.6  # how much of a nearby turn's score above _POSSIBLE bears a complaint out
_RAMBLING_TAKES = 0.33  # for each doubling of a long turn, which has more chances to sound like a complaint
_TELLING_WORD = 1.0

_NEARBY_TURNS = 4
_LONG_TURN = 150  # characters

_NO_CAUSE = word_set(
    "about all and at by honestly frankly it just listen look now oh okay right so that this uh um well with yeah yes"
)
_ADDRESSES_US = re.compile(rb"\b(?:You|Your|Y'All)\b")


class _Turn(NamedTuple):
    """A callee turn that may complain, with the score of each of its sentences."""

    number: int
    score: float
    sentences: dict[int, float]
    hits: Sequence[Hit]


class _Complaint(NamedTuple):
    """What is left of such a turn once the rules have spoken."""

    turn: int
    sentence: int
    words: float  # the score of what was said; infinite if a rule finds it outright
    answer: float  # what the agent's answer adds
    scored: slice  # the text that was scored
    is_about_us: bool
    hits: list[Hit]

    @property
    def score(self) -> float:
        doublings = math.log2(max((self.scored.stop - self.scored.start) / _LONG_TURN, 1))
        return self.words + self.answer - _RAMBLING_TAKES * doublings


def find_grievances(script: Script, rulebook: Rulebook) -> list[list[Grievance]]:
    """Each call's grievances, at most one for each callee turn."""
    complaints: list[list[_Complaint]] = [[] for _ in script.first_turns[1:]]
    turns = list(_suspect_turns(script, rulebook))
    numbers = np.array([turn.number for turn in turns], np.int64)
    telling = _telling_words(script, numbers)
    for turn, call in zip(turns, holders(script.call_bounds, numbers).tolist(), strict=True):
        if complaint := _under_rules(script, turn, telling.get(turn.number, []), rulebook):
            complaints[call].append(complaint)
    return [_grievances(script, _reconsidered(script, own, rulebook)) if own else [] for own in complaints]


def _suspect_turns(script: Script, rulebook: Rulebook) -> Iterator[_Turn]:
    """A turn is scored whole, since a complaint is often spread over its sentences."""
    model, callees = shipped("complaints"), script.turns_by("callee")
    hits = rulebook.grievances.find_by_turn(script, "callee")
    scores = model.turn_scores(script, callees, _WORTH_READING)[:, 0]
    suspect = (scores >= _WORTH_READING) | flags_at(list(hits), len(script.turns))[callees]
    turns, scores = callees[suspect], scores[suspect]
    sentences, bounds = script.sentences_of(turns)
    counts = np.diff(bounds)
    own = scores.repeat(counts)
    several = where(counts.repeat(counts) > 1)
    own[several] = model.sentence_scores(script, sentences[several], least=0)[:, 0]
    scored = list(zip(sentences.tolist(), own.tolist(), strict=True))
    for turn, score, (first, last) in zip(turns.tolist(), scores.tolist(), pairwise(bounds.tolist()), strict=True):
        yield _Turn(turn, score, dict(scored[first:last]), hits.get(turn, ()))


def _telling_words(script: Script, turns: Integers) -> dict[int, list[Hit]]:
    """By turn, the words that complain even when said alone, as "useless" does and "bill" does not."""
    words, _ = script.tokens.within(script.turn_bounds[turns], script.turn_bounds[turns + 1])
    chosen = shipped("complaints").scores(script, words.starts, words.ends, least=0)[:, 0] >= _TELLING_WORD
    telling: dict[int, list[Hit]] = {}
    for start, end in zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True):
        telling.setdefault(script.turn_at(start), []).append((start, end, FITTED.id))
    return telling


def _under_rules(script: Script, turn: _Turn, telling: list[Hit], rulebook: Rulebook) -> _Complaint | None:
    """Applies the rules to a turn, and takes its most complaining sentence as the evidence."""
    fired = {(script.sentence_at(start), rule) for start, _, rule in turn.hits}
    # The model's rule has phrases only if a team added some.
    outright = {sentence for sentence, rule in fired if rule in (OUTRIGHT.id, FITTED.id)}
    if turn.hits and all(rule == ANGER.id for _, rule in fired) and _gives_no_cause(script, turn):
        outright = {sentence for sentence, _ in fired}
    kept = {
        sentence: score + _ANGER_ADDS * ((sentence, ANGER.id) in fired)
        for sentence, score in turn.sentences.items()
        if (sentence in outright or (sentence, CALM.id) not in fired)
        and not rulebook.silences(FITTED.id, script, *script.sentence_span(sentence))
    }
    if not kept:
        return None
    sentence = max(kept, key=lambda sentence: (sentence in outright, kept[sentence]))
    rules = {rule for _, rule in fired}
    start, end = script.sentence_span(sentence)
    scored = slice(*script.turn_span(turn.number))
    if sentence in outright:
        score = math.inf
    elif len(kept) == len(turn.sentences):
        score = turn.score + _ANGER_ADDS * (ANGER.id in rules)
    else:
        score, scored = kept[sentence], slice(start, end)
    if score < _WORTH_READING:
        return None
    is_about_us = ELSEWHERE.id not in rules or bool(_ADDRESSES_US.search(script.words, start, end))
    hits = [hit for hit in turn.hits if start <= hit[0] < end and hit[2] not in (CALM.id, ELSEWHERE.id)]
    hits = hits or [hit for hit in telling if start <= hit[0] < end] or [(start, end, FITTED.id)]
    answer = reply_adds(script, turn.number, rulebook)
    return _Complaint(turn.number, sentence, score, answer, scored, is_about_us, hits)


def _gives_no_cause(script: Script, turn: _Turn) -> bool:
    """Whether a turn says nothing beside its matches. Anger with no other cause is taken to be at us."""
    edges = [script.turn_starts[turn.number], *(edge for hit in turn.hits for edge in hit[:2])]
    between = zip(edges[::2], [*edges[1::2], script.turn_starts[turn.number + 1]], strict=True)
    return all(_NO_CAUSE.issuperset(word_list(script.words[start:end])) for start, end in between)


def _reconsidered(script: Script, complaints: list[_Complaint], rulebook: Rulebook) -> list[_Complaint]:
    """Where a call's verdict is in doubt, an admission bears its likeliest complaint out, and the encoder reads it."""
    likeliest, sureness = _likeliest(complaints)
    if not likeliest.is_about_us or sureness >= _BEYOND_DOUBT:
        return complaints
    revised = likeliest._replace(answer=ADMISSION_ADDS) if is_admitted(script, likeliest.turn, rulebook) else likeliest
    if _POSSIBLE <= sureness + revised.answer - likeliest.answer < _BEYOND_DOUBT:
        read = shipped_encoder().scores(script.folded[likeliest.scored])["complaint"]
        revised = revised._replace(words=(revised.words + read) / 2)
    return [revised if each is likeliest else each for each in complaints]


def _likeliest(complaints: list[_Complaint]) -> tuple[_Complaint, float]:
    """With how sure it is. People who complain mostly do so more than once, so a nearby turn adds to that."""
    ours = sorted((each for each in complaints if each.is_about_us), key=attrgetter("score"), reverse=True)
    if not ours:
        return complaints[0], _POSSIBLE
    runner_up = max([_POSSIBLE, *(each.score for each in ours[1:] if abs(each.turn - ours[0].turn) <= _NEARBY_TURNS)])
    return ours[0], ours[0].score + _SUPPORT * (runner_up - _POSSIBLE)


def _are_sure(complaints: list[_Complaint]) -> list[bool]:
    """A doubtful turn counts only just before a sure one: a complaint often starts mildly."""
    likeliest, sureness = _likeliest(complaints)
    are_sure, reach = [], math.inf
    for each in reversed(complaints):
        score = sureness if each is likeliest else each.score
        are_sure.append(each.is_about_us and score >= (_LEADS_UP if each.turn >= reach else _CONFIDENT))
        if are_sure[-1]:
            reach = each.turn - _NEARBY_TURNS
    return are_sure[::-1]


def _grievances(script: Script, complaints: list[_Complaint]) -> list[Grievance]:
    grievances = []
    for each, confident in zip(complaints, _are_sure(complaints), strict=True):
        if each.score < _POSSIBLE:
            continue
        start, end = script.sentence_span(each.sentence)
        whole = script.mark(OUTRIGHT.id if each.score == math.inf else FITTED.id, start, end)
        grievance = Grievance(
            turn_index=whole.turn_index,
            sentence=script.text[start:end],
            confident=confident,
            rule=whole.rule,
            start=whole.start,
            end=whole.end,
            marks=[script.mark(rule, first, last) for first, last, rule in each.hits],
        )
        grievances.append(grievance)
    return grievances
