"""One call as the finders see it, and what they hand back."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct

from auditors.call import MaskedKind
from auditors.card import CardTurn
from auditors.text.masking.cues import Topic
from auditors.text.masking.vocabulary import FILLER, SPOKEN
from auditors.text.script import TURN_END

TURNS_TO_ANSWER = 5  # time enough to go and fetch a card
REACH = 700  # characters; no cue bears on anything further off
LONGEST_PAUSE = 160  # characters between two parts of one value

LONGEST_REPLY = 200  # characters; an answer that comes later in its turn is about something else

WORD = re.compile(r"[a-z0-9#]+(?:'[a-z]+)?")
_CLAUSE_ENDS = frozenset(",.?!;:\n")
_NOTHING_NEW = FILLER | set(SPOKEN)


class Cue(Struct, frozen=True, gc=False):
    topic: Topic
    hints: bool  # and does not name its value outright
    start: int
    end: int
    turn: int


class Found(Struct, frozen=True, gc=False):
    """A value to hide. It lies within one turn."""

    kind: MaskedKind
    start: int
    end: int
    digits: str = ""  # by which a number is known when it is said again
    kept: str = ""  # what stands in place of its last two characters


class Talk(Struct, frozen=True, gc=False):
    """The turns end to end, and the places in them that the first pass thought worth a look."""

    text: str
    plain: str  # the same in lower-case ASCII
    starts: list[int]  # of each turn, and of one more
    turns: list[CardTurn]
    cues: list[Cue]
    other_numbers: list[int]  # these matter only if they repeat a secret
    numbers: list[int]
    codes: list[int]  # digits that follow a letter
    domains: list[int]
    streets: list[int]

    def turn_at(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def turn_end(self, turn: int) -> int:
        """Of the last turn, if there is no such turn."""
        return self.starts[min(turn + 1, len(self.turns))] - len(TURN_END)

    def is_near(self, cue: Cue, place: int) -> bool:
        """Whether the place is soon after the cue, or early in the reply to it."""
        turn = self.turn_at(place)
        if turn == cue.turn:
            return place - cue.end <= LONGEST_REPLY // 2
        return turn == cue.turn + 1 and place - self.starts[turn] <= LONGEST_REPLY

    def words(self, start: int, end: int) -> Iterator[re.Match[str]]:
        return WORD.finditer(self.plain, start, end)

    def words_before(self, place: int, reach: int = 40) -> list[str]:
        """Those of the same turn."""
        return WORD.findall(self.plain[max(place - reach, 0) : place].rpartition("\n")[2])

    def only_filler(self, start: int, end: int) -> bool:
        return end - start <= LONGEST_PAUSE and FILLER.issuperset(WORD.findall(self.plain, start, end))

    def is_offered(self, place: int, floor: int) -> bool:
        """Whether only filler leads up to the place, from the start of its clause or else from `floor`."""
        start = max(place - LONGEST_PAUSE, floor)
        lead = self.plain[start:place]
        return self.only_filler(start + max(map(lead.rfind, ",.?!;\n")) + 1, place)

    def ends_clause(self, place: int) -> bool:
        return self.plain[place] in _CLAUSE_ENDS

    def trails_off(self, place: int) -> bool:
        """Whether the clause ends here, or goes on with filler or more digits."""
        for word in list(self.words(place, place + 30))[:2]:
            if not _CLAUSE_ENDS.isdisjoint(self.plain[place : word.start()]):
                break
            if word[0] not in _NOTHING_NEW and word[0][0].isalpha():
                return False
        return True
