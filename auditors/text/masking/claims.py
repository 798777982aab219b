"""Tells from the question or the words before a number what kind of value it is."""

import re
from typing import NamedTuple

from auditors.call import MaskedKind
from auditors.text.masking.readable import is_year, looks_ordinary
from auditors.text.masking.reading import Number
from auditors.text.masking.talk import REACH, TURNS_TO_ANSWER, Cue, Talk
from auditors.text.masking.vocabulary import SHORTEST_RUN, listed

LONG_KINDS = frozenset({"phone", "card", "bank", "government", "number"})  # only these keep their last two digits

# How many digits each kind has, or one group of it.
_SIZES: dict[str, range] = {
    **dict.fromkeys(LONG_KINDS, range(3, 10**9)),
    "security_code": range(3, 5),
    "expiry": range(3, 7),
    "pin": range(3, 9),
    "one_time_code": range(3, 11),
    "password": range(3, 13),
    "security_answer": range(3, 9),
    "birth_date": range(4, 9),
    "postcode": range(4, 10),
}
_SAID_IN_PARTS = LONG_KINDS | {"security_code"}
_DATED = ("birth_date", "expiry", "security_answer")
_MOST_CUES = 8
_WHOLE_NUMBER = 10  # digits

_LAST_BIRTH_YEAR = 2009  # with no cue, a whole date up to this year is taken for a birth date

_FIRST_EVENT_YEAR = 2023  # from this one on, a date that is only near the question is taken for some event's

_NAMED_AFTER = re.compile(r"(?:,? (?:is|was|that's|as|should be)|'s) (?:(?:my|the|your|his|her|our) (?:\w+ )?)?")
_OF_EVENTS = listed("since from until till on dated by before after in for between")
# Much else expires, and those dates stay readable.
_LAPSES = listed("""policy offer warranty contract plan subscription membership lease quote voucher coupon discount deal
    promotion trial cover coverage insurance link code password points credit ticket tariff prescription certificate
    session pack rate tenancy permit registration mot guarantee term""")


class _Group(NamedTuple):
    """The latest group of a long number that may not be complete."""

    kind: MaskedKind
    end: int
    turn: int


class Claims:
    """Is asked about each number of a call in turn."""

    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self._passed = 0  # cues
        self._answered: set[int] = set()  # the starts of the cues that have had their date
        self._unfinished: _Group | None = None

    def kind_of(self, number: Number, turn: int) -> MaskedKind | None:
        talk = self._talk
        while self._passed < len(talk.cues) and talk.cues[self._passed].start < number.start:
            self._passed += 1
        is_cued = self._passed and talk.cues[self._passed - 1].turn >= turn - TURNS_TO_ANSWER
        cues = self._waiting(number, turn) if is_cued else []
        if number.form == "hidden":
            self._answered.update(cue.start for cue in cues)
            return None
        kind = self._named_after(number) or (self._asked_for(cues, number, turn) if cues else None)
        if number.form == "date":
            return kind or ("birth_date" if self._is_old_date(number) else None)
        if not kind and self._unfinished and self._resumes(self._unfinished, number, turn):
            kind = self._unfinished.kind
        if kind:
            is_group = kind in LONG_KINDS and len(number.digits) < _WHOLE_NUMBER
            self._unfinished = _Group(kind, number.end, turn) if is_group else None
        return kind

    def _asked_for(self, cues: list[Cue], number: Number, turn: int) -> MaskedKind | None:
        is_part = any(
            cue.topic == "number" and self._fits(cue, number) and self._answers(cue, number, turn) for cue in cues
        )
        # In "the PIN for your card", the cue that names a value goes before the one that hints.
        for cue in sorted(cues, key=lambda cue: (-cue.turn, cue.hints)):
            if cue.topic == "other" or cue.topic == "number" or not self._fits(cue, number):
                continue
            if (is_part and cue.topic in _SAID_IN_PARTS) or self._answers(cue, number, turn):
                self._answered.add(cue.start)
                is_of_card = cue.hints and len(number.digits) == 3 and any(one.topic == "expiry" for one in cues)
                return "security_code" if is_of_card and cue.topic == "one_time_code" else cue.topic
        said = self._talk.plain[number.start : number.end]
        if not is_part or (is_year(said) and "in" in self._talk.words_before(number.start, 4)):  # "ends in 2027"
            return None
        return self._unfinished.kind if self._unfinished else "number"

    def _resumes(self, last: _Group, number: Number, turn: int) -> bool:
        """Whether a long number goes on here, after other talk."""
        talk = self._talk
        if turn - last.turn >= TURNS_TO_ANSWER or len(number.digits) < 3:
            return False
        if self._passed and (cue := talk.cues[self._passed - 1]).topic == "other" and cue.start > last.end:
            return False
        is_bare = talk.is_offered(number.start, last.end) and talk.trails_off(number.end)
        return is_bare and not looks_ordinary(talk, number.start, number.end)

    def _waiting(self, number: Number, turn: int) -> list[Cue]:
        """The cues that may ask for this number, the nearest first."""
        talk = self._talk
        waiting: list[Cue] = []
        floor, other = turn - TURNS_TO_ANSWER, None
        for cue in reversed(talk.cues[max(self._passed - _MOST_CUES, 0) : self._passed]):
            if cue.turn < floor or number.start - cue.end > REACH:
                break
            if cue.topic == "other":
                if cue.turn == turn and talk.only_filler(cue.end, number.start):
                    break
                floor, other = cue.turn, cue  # it ends the wait for what earlier turns asked
            elif cue.topic in _SIZES and not (
                other and cue.topic in _DATED and "." in talk.plain[cue.end : other.start]
            ):
                waiting.append(cue)
        return waiting

    def _fits(self, cue: Cue, number: Number) -> bool:
        if cue.topic == "expiry" and self._is_of_something_else(cue):
            return False
        if number.form == "date":
            has_day = len(number.digits) > 6
            return cue.topic in _DATED and not (cue.topic == "expiry" and has_day and "card" not in self._subject(cue))
        return len(number.digits) in _SIZES[cue.topic] or (len(number.digits) < 3 and not cue.hints)

    def _answers(self, cue: Cue, number: Number, turn: int) -> bool:
        talk, start, end = self._talk, number.start, number.end
        is_near = talk.is_near(cue, start)
        if len(number.digits) >= SHORTEST_RUN and number.form == "run" and cue.topic not in _DATED:
            return is_near or talk.is_offered(start, cue.end)
        follows = cue.turn == turn and talk.only_filler(cue.end, start)
        if cue.topic in _DATED:
            earlier = talk.cues[max(self._passed - _MOST_CUES, 0) : self._passed]
            is_meant = not cue.hints or any(other.topic == "card" for other in earlier)  # "the end date on the card"
            return is_meant and cue.start not in self._answered and self._is_its_date(cue, number, follows, is_near)
        if len(number.digits) < 3:
            return cue.topic != "number" and self._is_small_answer(cue, number, turn)
        if cue.hints:
            asked = follows or self._takes_hint(cue, number, turn, is_near)
        elif follows and self._is_stated(cue, start):
            return True
        else:
            asked = is_near or number.tokens > 2 or (talk.is_offered(start, cue.end) and talk.trails_off(end))
        return asked and not looks_ordinary(talk, start, end)

    def _takes_hint(self, cue: Cue, number: Number, turn: int, is_near: bool) -> bool:
        """A number that is spelled out near the hint, or that is the reply to a turn that ends on it."""
        talk, is_code = self._talk, cue.topic == "one_time_code"
        if is_near and number.tokens > 3:
            return True
        if is_near and is_code and len(number.digits) > 3 and talk.words_before(number.start)[-1:] in (["is"], ["was"]):
            return True
        ends_turn = talk.turn_end(cue.turn) - cue.end <= (60 if is_code or cue.topic == "number" else 25)
        is_reply = turn - cue.turn == 1 and ends_turn and cue.topic != "postcode"
        return (
            is_reply and talk.is_offered(number.start, cue.end) and (number.tokens > 2 or talk.trails_off(number.end))
        )

    def _is_stated(self, cue: Cue, start: int) -> bool:
        """As in "PIN is 4821", after which nothing makes the number an ordinary one."""
        return self._talk.plain[cue.end : start].strip(" :,") in ("", "is", "'s", "was")

    def _is_small_answer(self, cue: Cue, number: Number, turn: int) -> bool:
        """One or two digits count only where they are all that is said."""
        talk = self._talk
        if talk.plain[number.start : number.end] in ("one", "oh", "o", "to", "too", "for", "free"):
            return talk.turn_end(turn) - talk.starts[turn] <= number.end - number.start + 1 and turn - cue.turn == 1
        lead = cue.end if cue.turn == turn else talk.starts[turn]
        is_bare = turn - cue.turn <= 1 and talk.only_filler(lead, number.start) and talk.trails_off(number.end)
        return is_bare and not looks_ordinary(talk, number.start, number.end)

    def _is_its_date(self, cue: Cue, number: Number, follows: bool, is_near: bool) -> bool:
        talk = self._talk
        lead = [word for word in talk.words_before(number.start, min(number.start - cue.end, 40)) if word != "the"]
        if is_near and lead in (["in"], ["on"], ["at", "end", "of"], ["in", "year"], ["back", "in"]):
            return len(number.digits) > 2 or number.form == "date"
        said = talk.plain[number.start : number.end]
        if number.form == "run" and "thousand" in said and not is_year(said):
            return False
        if number.form == "run" and len(number.digits) < 3:
            return self._is_small_answer(cue, number, talk.turn_at(number.start))
        if follows:
            return "for" not in lead
        if lead[-1:] and lead[-1] in _OF_EVENTS and not self._has_old_year(number):
            return False
        if number.form == "run" and looks_ordinary(talk, number.start, number.end) and lead:
            return False
        is_whole = len(number.digits) >= 6
        if talk.is_offered(number.start, cue.end):
            return is_near or is_whole
        is_stated = lead[-1:] in (["is"], ["it's"], ["as"], ["was"]) or number.form == "run"
        return is_near and is_whole and (is_stated or cue.topic == "expiry" or self._year(number) < _FIRST_EVENT_YEAR)

    def _subject(self, cue: Cue) -> list[str]:
        plain = self._talk.plain
        before = re.split(r"[.?!]", plain[max(cue.start - 50, 0) : cue.start].rpartition("\n")[2])[-1]
        after = re.match(r"(?: date)? (?:of|on|for) \w+ \w+", plain[cue.end : cue.end + 40])
        return f"{before} {after[0] if after else ''}".split()

    def _is_of_something_else(self, cue: Cue) -> bool:
        subject = self._subject(cue)
        return "card" not in subject and any(
            word.removesuffix("s") in _LAPSES or word in _LAPSES for word in subject[-4:]
        )

    def _named_after(self, number: Number) -> MaskedKind | None:
        """As in "4821 is my PIN"."""
        if len(number.digits) < 3 or self._passed == len(self._talk.cues):
            return None
        talk, cue = self._talk, self._talk.cues[self._passed]
        if cue.start - number.end > 30 or cue.hints or cue.topic == "other" or cue.topic not in _SIZES:
            return None
        is_named = _NAMED_AFTER.fullmatch(talk.plain, number.end, cue.start) and self._fits(cue, number)
        return cue.topic if is_named and talk.trails_off(cue.end) else None

    def _year(self, number: Number) -> int:
        """That of a whole date, or 0."""
        if number.form != "date" or len(number.digits) != 8:
            return 0
        written_first = self._talk.plain[number.start : number.start + 4].isdigit()
        return int(number.digits[:4] if written_first else number.digits[4:])

    def _has_old_year(self, number: Number) -> bool:
        return 1900 < self._year(number) <= _LAST_BIRTH_YEAR

    def _is_old_date(self, number: Number) -> bool:
        if not self._has_old_year(number):
            return False
        lead = [word for word in self._talk.words_before(number.start) if word != "the"]
        return not (lead and lead[-1] in _OF_EVENTS)
