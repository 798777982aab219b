"""The full matcher: overlapping phrases with gaps, anchors, look-alikes and negation, in one pass."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation
from msgspec import Struct

from auditors.call import Speaker
from auditors.grader.match.negation import holds_denial, is_denied
from auditors.grader.match.scanner import Scanner
from auditors.rules.rule import Rule
from auditors.text.arrays import holders
from auditors.text.folding import word_list
from auditors.text.patterns import expand, split_at_gaps
from auditors.text.script import Script

Hit = tuple[int, int, str]  # start, end, rule id
_Piece = tuple[int, int, int]  # wording, start, one past its trailing space
_Steps = tuple[tuple[int, frozenset[int]], ...]  # for each later piece: the widest gap in words, and its wordings

_MOST_IN_A_DFA = 2000  # wordings; a larger one is slow to build, and no faster, as it outgrows the cache
_FARTHEST_PIECE = 120  # characters; bounds the search, so that time stays linear in a turn's length


class _Frame(Struct, frozen=True):
    rule: str
    first: frozenset[int]
    steps: _Steps
    is_veto: bool
    negatable: bool
    opens_clause: bool
    ends_clause: bool


class Matcher:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._numbers: dict[bytes, int] = {}
        self._frames: list[_Frame] = []
        for rule in rules:
            for phrase in rule.phrases:
                self._add(rule, phrase, is_veto=False)
            for phrase in rule.unless:
                self._add(rule, phrase, is_veto=True)
        kind = Implementation.DFA if len(self._numbers) < _MOST_IN_A_DFA else Implementation.ContiguousNFA
        self._scan = BytesAhoCorasick(list(self._numbers), implementation=kind).find_matches_as_indexes
        # "We" opens dozens of frames. Bit n stands for frame n, so one AND leaves those whose last piece is there.
        self._opens, self._closes = [0] * len(self._numbers), [0] * len(self._numbers)
        for number, frame in enumerate(self._frames):
            for wording in frame.first:
                self._opens[wording] |= 1 << number
            for wording in frame.steps[-1][1] if frame.steps else frame.first:
                self._closes[wording] |= 1 << number
        self._frames_in = lru_cache(maxsize=4096)(self._listed)

    def _listed(self, bits: int) -> list[_Frame]:
        return [frame for number, frame in enumerate(self._frames) if bits >> number & 1]

    @cached_property
    def _telltales(self) -> Scanner:
        """Every match holds one of these wordings: those of its longest piece, which is likely its rarest."""
        wordings = list(self._numbers)
        needed: set[int] = set()
        for frame in self._frames:
            if not frame.is_veto:
                pieces = (frame.first, *(piece for _, piece in frame.steps))
                needed |= max(pieces, key=lambda piece: min(len(wordings[number]) for number in piece))
        return Scanner([wordings[number] for number in sorted(needed)])

    def find_by_turn(self, script: Script, speaker: Speaker) -> dict[int, list[Hit]]:
        """The matches in each of one side's turns that has any. One quick scan spares most turns the full search."""
        turns = np.unique(holders(script.turn_bounds, self._telltales.scan(script).starts)).tolist()
        return {
            turn: hits
            for turn in turns
            if script.turns[turn].speaker == speaker and (hits := self.find(script, *script.turn_span(turn)))
        }

    def _add(self, rule: Rule, phrase: str, *, is_veto: bool) -> None:
        first, rest = split_at_gaps(phrase.strip("^$"))
        steps = tuple((gap, self._number(piece)) for gap, piece in rest)
        negatable = rule.negatable and not is_veto
        frame = _Frame(rule.id, self._number(first), steps, is_veto, negatable, phrase[0] == "^", phrase[-1] == "$")
        self._frames.append(frame)

    def _number(self, piece: str) -> frozenset[int]:
        return frozenset([self._numbers.setdefault(wording, len(self._numbers)) for wording in expand(piece)])

    def find(self, script: Script, start: int, end: int) -> list[Hit]:
        """The matches between two offsets, in order. Those of one rule never overlap."""
        pieces = self._scan(script.words[start : end + 1], True)
        hits: list[Hit] = []
        if not pieces:
            return hits
        opens, closes, closable = self._opens, self._closes, 0
        for wording, _, _ in pieces:
            closable |= closes[wording]
        vetoed: dict[str, set[int]] = {}
        for place, (wording, first, last) in enumerate(pieces):
            if not (candidates := opens[wording] & closable):
                continue
            for frame in self._frames_in(candidates):
                stop = _complete(script, start, pieces, place, frame.steps, frame.negatable) if frame.steps else last
                if not stop:
                    continue
                begin, stop = start + first, start + stop - 1
                if frame.opens_clause and not script.opens_clause(begin):
                    continue
                if frame.ends_clause and not script.ends_clause(stop):
                    continue
                if frame.is_veto:
                    vetoed.setdefault(frame.rule, set()).update(range(begin, stop))
                elif not (frame.negatable and is_denied(script, begin)):
                    hits.append((begin, stop, frame.rule))
        return _settled(hits, vetoed) if vetoed or len(hits) > 1 else hits


def _complete(script: Script, offset: int, pieces: list[_Piece], place: int, steps: _Steps, negatable: bool) -> int:
    """Where the frame that reached `pieces[place]` ends, or 0 if its later pieces do not follow."""
    widest_gap, wordings = steps[0]
    reached = pieces[place][2]
    for later in range(place + 1, len(pieces)):
        wording, start, end = pieces[later]
        if end > reached + _FARTHEST_PIECE:
            break
        if wording not in wordings or start < reached:
            continue
        if start > reached:
            between = script.words[offset + reached : offset + start]
            if len(between.split()) > widest_gap or (negatable and holds_denial(word_list(between))):
                break
            if widest_gap and b"." in script.breaks[offset + reached - 1 : offset + start]:
                break
        if len(steps) == 1:
            return end
        if stop := _complete(script, offset, pieces, later, steps[1:], negatable):
            return stop
    return 0


def _settled(hits: list[Hit], vetoed: dict[str, set[int]]) -> list[Hit]:
    """Drops the vetoed hits, and merges those of one rule that overlap."""
    settled: list[Hit] = []
    latest: dict[str, int] = {}
    hits.sort()
    for hit in hits:
        start, end, rule = hit
        if rule in vetoed and not vetoed[rule].isdisjoint(range(start, end)):
            continue
        if rule in latest and start < (earlier := settled[latest[rule]])[1]:
            settled[latest[rule]] = (earlier[0], max(end, earlier[1]), rule)
        else:
            latest[rule] = len(settled)
            settled.append(hit)
    return settled
