"""The masked turns of some calls as one folded text, which every matcher scans."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import AnyStr, TypeVar

import numpy as np
from msgspec.structs import replace

from auditors.call import Speaker
from auditors.card import CardTurn, Mark, Passage
from auditors.text.arrays import Flags, Integers, bounds_of, byte_codes, holders, ranges, where
from auditors.text.folding import fold, to_breaks, to_words, word_list
from auditors.text.words import Words

# A wording has one space between its words, or two at a comma, so none can span three.
TURN_END = "\n\n\n"
_CLOSING = frozenset(b".?!\"')")
_BETWEEN_SENTENCES = frozenset(b" \"')")

Said = TypeVar("Said", bound=Passage)


class Script:
    """Offsets mean the same in `text`, `folded`, `words` and `breaks`. Turns and sentences are numbered throughout.

    `TURN_END` closes each turn. So no phrase runs from one turn into the next, and looking two places past either end
    of a turn finds a break.
    """

    def __init__(self, *calls: Sequence[CardTurn]) -> None:
        self.turns = list(chain(*calls))
        # Each of the bounds ends with the start of one more item, so item n stops just before start n + 1.
        # Those that are also read one at a time come as lists too.
        self.call_bounds = bounds_of(map(len, calls))  # in turns
        self.first_turns: list[int] = self.call_bounds.tolist()
        texts = [turn.text for turn in self.turns]
        self.turn_bounds = bounds_of(np.fromiter(map(len, texts), np.int64) + len(TURN_END))
        self.turn_starts: list[int] = self.turn_bounds.tolist()
        self.text = TURN_END.join([*texts, ""])
        self.folded, self.words, self.breaks = _folds(self.text)

    def rewrite(self, texts: dict[int, str]) -> None:
        """Gives some turns another text of the same length. Only before sentences or tokens are asked for."""
        turns = sorted(texts)
        for turn in turns:
            self.turns[turn] = replace(self.turns[turn], text=texts[turn])
        spans, text = list(map(self.turn_span, turns)), "\n".join(map(texts.__getitem__, turns))
        self.text = _spliced(self.text, spans, text)
        self.folded, self.words, self.breaks = (
            _spliced(old, spans, new)
            for old, new in zip((self.folded, self.words, self.breaks), _folds(text), strict=True)
        )

    @cached_property
    def sentence_bounds(self) -> Integers:
        return where(byte_codes(b"." + self.breaks) == ord("."))

    @cached_property
    def sentence_starts(self) -> list[int]:
        starts: list[int] = self.sentence_bounds.tolist()
        return starts

    @cached_property
    def tokens(self) -> Words:
        return Words.of(self.words)

    @cached_property
    def by_agent(self) -> Flags:
        """For each turn, whether the agent speaks it."""
        return np.array([turn.speaker == "agent" for turn in self.turns], np.bool_)

    def turns_by(self, speaker: Speaker) -> Integers:
        return where(np.array([turn.speaker == speaker for turn in self.turns], np.bool_))

    def sentences_of(self, turns: Integers) -> tuple[Integers, Integers]:
        """The sentences of some turns that have a word in them, and the bounds of each turn among those."""
        firsts, afters = (self.sentence_bounds.searchsorted(self.turn_bounds[each]) for each in (turns, turns + 1))
        sentences, bounds = ranges(firsts, afters)
        kept = where(self.sentence_lengths[sentences])
        return sentences[kept], kept.searchsorted(bounds)

    @cached_property
    def sentence_lengths(self) -> Integers:
        """In words, of which a number is none."""
        return np.diff(self.tokens.starts.searchsorted(self.sentence_bounds))

    def turns_of(self, call: int) -> list[CardTurn]:
        return self.turns[self.first_turns[call] : self.first_turns[call + 1]]

    def call_span(self, call: int) -> tuple[int, int]:
        """The call's turns, each with its `TURN_END`."""
        return self.turn_starts[self.first_turns[call]], self.turn_starts[self.first_turns[call + 1]]

    def call_of(self, turn: int) -> int:
        return bisect_right(self.first_turns, turn) - 1

    def turn_at(self, position: int) -> int:
        return bisect_right(self.turn_starts, position) - 1

    def turn_span(self, turn: int) -> tuple[int, int]:
        start = self.turn_starts[turn]
        return start, start + len(self.turns[turn].text)

    def sentence_at(self, position: int) -> int:
        return bisect_right(self.sentence_starts, position) - 1

    def sentence_span(self, sentence: int) -> tuple[int, int]:
        """The sentence with its closing punctuation, and without what the one before left over."""
        folded, starts = self.folded, self.sentence_starts
        start, stop = starts[sentence], starts[sentence + 1] - 1
        while start < stop and folded[start] in _BETWEEN_SENTENCES:
            start += 1
        while folded[stop] in _CLOSING:
            stop += 1
        return start, stop

    def opens_clause(self, start: int) -> bool:
        return bool(self.breaks[start - 2] or self.breaks[start - 1])

    def ends_clause(self, end: int) -> bool:
        return bool(self.breaks[end] or self.breaks[end + 1])

    def open_clauses(self, starts: Integers) -> Flags:
        """`opens_clause` for many places."""
        return self.end_clauses(starts - 2)

    def end_clauses(self, ends: Integers) -> Flags:
        """`ends_clause` for many places."""
        breaks = byte_codes(self.breaks)
        flags: Flags = np.logical_or(breaks.take(ends), breaks.take(ends + 1))
        return flags

    def words_before(self, start: int, reach: int = 60) -> list[bytes]:
        """The words of the same clause in the `reach` characters before `start`."""
        floor = start - reach if start > reach else 0
        behind = self.breaks[floor:start]
        return word_list(self.words[floor + len(behind.rstrip(b"\0")) : start])

    def words_after(self, end: int, reach: int = 60) -> list[bytes]:
        """The words of the same clause in the `reach` characters after `end`."""
        ahead = self.breaks[end : end + reach]
        return word_list(self.words[end : end + len(ahead) - len(ahead.lstrip(b"\0"))])

    def mark(self, rule: str, start: int, end: int) -> Mark:
        turn = bisect_right(self.turn_starts, start) - 1
        offset = self.turn_starts[turn]
        return Mark(rule, self.turns[turn].index, start - offset, end - offset)

    def passage(self, make: type[Said], sentence: int, hits: Sequence[tuple[int, int, str]], **more: str) -> Said:
        """A sentence with some words marked, under the rule of the first."""
        start, end = self.sentence_span(sentence)
        end = max(end, *(last for _, last, _ in hits))  # a team's phrase may run on past a full stop
        whole = self.mark(hits[0][2], start, end)
        marks = [self.mark(rule, first, last) for first, last, rule in hits]
        return make(whole.turn_index, self.text[start:end], whole.rule, whole.start, whole.end, marks, **more)

    def marks(self, rules: Iterable[str], starts: Integers, ends: Integers) -> list[Mark]:
        """`mark` for many spans."""
        turns = holders(self.turn_bounds, starts)
        offsets = self.turn_bounds[turns]
        indexes = [self.turns[turn].index for turn in turns.tolist()]
        return list(map(Mark, rules, indexes, (starts - offsets).tolist(), (ends - offsets).tolist()))


def _folds(text: str) -> tuple[bytes, bytes, bytes]:
    folded = fold(text)
    return folded, to_words(folded), to_breaks(folded)


def _spliced(whole: AnyStr, spans: list[tuple[int, int]], lines: AnyStr) -> AnyStr:
    """`whole` with each of the lines in place of a span that is as long."""
    parts: list[AnyStr] = []
    copied = taken = 0
    for start, end in spans:
        parts += [whole[copied:start], lines[taken : taken + end - start]]
        copied, taken = end, taken + end - start + 1
    parts.append(whole[copied:])
    return whole[:0].join(parts)
