"""A call's masked turns as one folded text, which every matcher scans."""

from bisect import bisect_right
from itertools import accumulate

from auditors.card import CardTurn, Mark
from auditors.text.folding import plain_words, to_breaks, to_plain, to_words

_CLOSING = frozenset(b".?!\"')")
_BETWEEN_SENTENCES = frozenset(b" \"')")


class Script:
    """Offsets mean the same in `text`, `plain`, `words` and `breaks`.

    Two line breaks close the text, so looking two places past either end of it finds a break.
    """

    __slots__ = ("breaks", "plain", "sentence_starts", "text", "turn_starts", "turns", "words")

    def __init__(self, turns: list[CardTurn]) -> None:
        texts = [turn.text for turn in turns]
        self.turns = turns
        self.text = "\n".join(texts) + "\n\n"
        self.plain = to_plain(self.text)
        self.words = to_words(self.plain)
        self.breaks = to_breaks(self.plain)
        # Each list ends with the start of one more item, so item n stops just before start n + 1.
        self.turn_starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
        self.sentence_starts = list(accumulate([len(part) + 1 for part in self.breaks.split(b".")], initial=0))

    def turn_at(self, position: int) -> int:
        return bisect_right(self.turn_starts, position) - 1

    def turn_span(self, index: int) -> tuple[int, int]:
        return self.turn_starts[index], self.turn_starts[index + 1] - 1

    def sentence_at(self, position: int) -> int:
        return bisect_right(self.sentence_starts, position) - 1

    def sentence_span(self, index: int) -> tuple[int, int]:
        """The sentence with its closing punctuation, and without what the one before left over."""
        start, stop = self.sentence_starts[index], self.sentence_starts[index + 1] - 1
        plain = self.plain
        while start < stop and plain[start] in _BETWEEN_SENTENCES:
            start += 1
        while plain[stop] in _CLOSING:
            stop += 1
        return start, stop

    def opens_clause(self, start: int) -> bool:
        return bool(self.breaks[start - 2] or self.breaks[start - 1])

    def ends_clause(self, end: int) -> bool:
        return bool(self.breaks[end] or self.breaks[end + 1])

    def words_before(self, start: int, reach: int = 60) -> list[bytes]:
        """The words of the same clause in the `reach` characters before `start`."""
        floor = max(start - reach, 0)
        clause = max(self.breaks.rfind(b".", floor, start), self.breaks.rfind(b",", floor, start), floor - 1) + 1
        return plain_words(self.words[clause:start])

    def words_after(self, end: int, reach: int = 60) -> list[bytes]:
        """The words of the same clause in the `reach` characters after `end`."""
        ahead = self.breaks[end : end + reach]
        return plain_words(self.words[end : end + len(ahead) - len(ahead.lstrip(b"\0"))])

    def mark(self, rule: str, start: int, end: int) -> Mark:
        turn = bisect_right(self.turn_starts, start) - 1
        offset = self.turn_starts[turn]
        return Mark(rule, turn, start - offset, end - offset)
