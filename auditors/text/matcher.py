"""The full matcher: overlapping phrases with gaps, anchors, look-alikes and negation, in one pass."""

from collections.abc import Iterable
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

from auditors.text.negation import holds_denial, is_denied
from auditors.text.patterns import expand, split_at_gaps
from auditors.text.rule import Rule
from auditors.text.script import Script

Hit = tuple[int, int, str]  # start, end, rule id
_Piece = tuple[int, int, int]  # wording, start, one past its trailing space
_Steps = tuple[tuple[int, frozenset[int]], ...]  # for each later piece: the widest gap in words, and its wordings

_FARTHEST_PIECE = 120  # characters; bounds the search, so that time stays linear in a turn's length


class _Frame(NamedTuple):
    rule: str
    steps: _Steps
    is_veto: bool
    negatable: bool
    opens_clause: bool
    ends_clause: bool


class Matcher:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._numbers: dict[bytes, int] = {}
        self._opened_by: dict[int, list[_Frame]] = {}
        for rule in rules:
            for phrase in rule.phrases:
                self._add(rule, phrase, is_veto=False)
            for phrase in rule.unless:
                self._add(rule, phrase, is_veto=True)
        self._scan = BytesAhoCorasick(list(self._numbers)).find_matches_as_indexes

    def _add(self, rule: Rule, phrase: str, *, is_veto: bool) -> None:
        first, rest = split_at_gaps(phrase.strip("^$"))
        steps = tuple((gap, self._number(piece)) for gap, piece in rest)
        frame = _Frame(rule.id, steps, is_veto, rule.negatable and not is_veto, phrase[0] == "^", phrase[-1] == "$")
        for wording in self._number(first):
            self._opened_by.setdefault(wording, []).append(frame)

    def _number(self, piece: str) -> frozenset[int]:
        return frozenset(self._numbers.setdefault(wording, len(self._numbers)) for wording in expand(piece))

    def find(self, script: Script, start: int, end: int) -> list[Hit]:
        """The matches between two offsets, in order. Those of one rule never overlap."""
        pieces = self._scan(script.words[start : end + 1], True)
        if not pieces:
            return []
        present = {piece[0] for piece in pieces}
        hits: list[Hit] = []
        vetoed: dict[str, set[int]] = {}
        for place, (wording, first, last) in enumerate(pieces):
            for rule, steps, is_veto, negatable, opens_clause, ends_clause in self._opened_by.get(wording, ()):
                stop = last
                if steps and (
                    present.isdisjoint(steps[0][1])
                    or not (stop := _complete(script, start, pieces, place, steps, negatable))
                ):
                    continue
                begin, stop = start + first, start + stop - 1
                if (opens_clause and not script.opens_clause(begin)) or (ends_clause and not script.ends_clause(stop)):
                    continue
                if is_veto:
                    vetoed.setdefault(rule, set()).update(range(begin, stop))
                elif not (negatable and is_denied(script, begin)):
                    hits.append((begin, stop, rule))
        if vetoed:
            hits = [hit for hit in hits if hit[2] not in vetoed or vetoed[hit[2]].isdisjoint(range(hit[0], hit[1]))]
        return _merged(hits) if len(hits) > 1 else hits


def _complete(script: Script, offset: int, pieces: list[_Piece], place: int, steps: _Steps, negatable: bool) -> int:
    """Where the frame that reached `pieces[place]` ends, or 0 if its later pieces do not follow."""
    (widest_gap, wordings), later_steps = steps[0], steps[1:]
    reached = pieces[place][2]
    for later in range(place + 1, len(pieces)):
        wording, start, end = pieces[later]
        if end > reached + _FARTHEST_PIECE:
            break
        if wording not in wordings or start < reached:
            continue
        between = script.words[offset + reached : offset + start].lower().replace(b"'", b"").split()
        if len(between) > widest_gap or (negatable and holds_denial(between)):
            break
        if widest_gap and b"." in script.breaks[offset + reached - 1 : offset + start]:
            break
        if not later_steps:
            return end
        if stop := _complete(script, offset, pieces, later, later_steps, negatable):
            return stop
    return 0


def _merged(hits: list[Hit]) -> list[Hit]:
    merged: list[Hit] = []
    latest: dict[str, int] = {}
    for start, end, rule in sorted(hits):
        place = latest.get(rule)
        if place is not None and start < merged[place][1]:
            merged[place] = (merged[place][0], max(end, merged[place][1]), rule)
        else:
            latest[rule] = len(merged)
            merged.append((start, end, rule))
    return merged
