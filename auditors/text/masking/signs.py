"""The cheap pass over a whole batch. It finds the few places at which the patterns need to be tried."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind
from numpy.typing import NDArray

from auditors.text.arrays import Flags, Integers, byte_codes, flags_at, holders, where
from auditors.text.folding import to_ascii
from auditors.text.masking import vocabulary
from auditors.text.masking.claims import LONG_KINDS
from auditors.text.masking.cues import HINTING, NAMING, Topic
from auditors.text.masking.emails import DOMAIN_WORDS
from auditors.text.masking.streets import STREET_WORDS
from auditors.text.masking.talk import LONGEST_PAUSE, TURNS_TO_ANSWER, Cue, Talk
from auditors.text.masking.vocabulary import DOUBTFUL, SHORTEST_RUN
from auditors.text.patterns import expand
from auditors.text.script import Script

_Codes = NDArray[np.uint8]

_NUMBER, _CUE, _DOMAIN, _STREET = range(4)
_IN_WORDS = ("password", "security_answer", "address")  # the values that may hold no digit
_SHORT_GAP = 4  # characters between two digits of one group
_TURNS_TO_READ_OUT = 20  # a long number, with interruptions
_NEAR = 50

_LEFT_OF_A_NUMBER = ("st", "nd", "rd", "th", "0", "00")  # the end of "3rd", and the two digits that masking keeps
_BETWEEN_PARTS = {
    word.title().encode() for word in (*vocabulary.FILLER, *vocabulary.SEPARATORS, *DOUBTFUL, *_LEFT_OF_A_NUMBER)
}
_ENDS_WORD = flags_at(list(b" '"), 256)
_IS_LETTER = flags_at(list(range(ord("a"), ord("z") + 1)), 256)


class _Table(NamedTuple):
    """For each wording, what it is a sign of."""

    automaton: BytesAhoCorasick
    roles: Integers
    digits: Integers  # the most that it stands for
    topics: NDArray[np.str_]
    hints: Flags


class _Cues(NamedTuple):
    wordings: Integers
    starts: Integers
    ends: Integers
    turns: Integers


class _Numbers(NamedTuple):
    starts: Integers
    ends: Integers
    digits: Integers  # none where it is hidden already
    turns: Integers


def _number_wordings() -> dict[str, int]:
    words = {word: len(digits) for word, digits in vocabulary.SPOKEN.items() if word not in DOUBTFUL}
    words |= {word: times - 1 for word, times in vocabulary.REPEATS.items()}
    words |= dict.fromkeys([*vocabulary.MONTHS, *vocabulary.ORDINALS], 2)
    singles = [word for word, digits in vocabulary.SPOKEN.items() if len(digits) == 1]
    pairs = product(DOUBTFUL, (" ", "  "), [*singles, *vocabulary.REPEATS, "0"])
    words |= dict.fromkeys(map("".join, pairs), 2)
    words |= {word + "  ": 1 for word in DOUBTFUL}  # at the end of a turn
    return words | {"nineteen": SHORTEST_RUN}  # as a year of birth starts


@cache
def _table() -> _Table:
    rows: dict[bytes, tuple[int, int, Topic, bool]] = {}
    for role, words in (
        (_NUMBER, _number_wordings()),
        (_DOMAIN, dict.fromkeys(DOMAIN_WORDS, 0)),
        (_STREET, dict.fromkeys(STREET_WORDS, 0)),
    ):
        rows |= {f"{word.title()} ".encode(): (role, digits, "other", True) for word, digits in words.items()}
    for hints, cues in ((True, HINTING), (False, NAMING)):
        for topic, patterns in cues.items():
            # Without the space that ends it, a cue is found before "'s" too.
            rows |= {wording[:-1]: (_CUE, 0, topic, hints) for wording in expand("|".join(patterns))}
    automaton = BytesAhoCorasick(list(rows), MatchKind.LeftmostLongest, Implementation.DFA)
    return _Table(automaton, *map(np.array, zip(*rows.values(), strict=True)))


def suspect_calls(script: Script, also: Collection[int] = ()) -> Iterator[tuple[int, Talk]]:
    """The calls that may hold something to hide, and those in `also`. No sign bears on another call."""
    table, codes = _table(), byte_codes(script.folded)
    matches = table.automaton.find_matches_as_indexes(script.words)
    wordings, starts, ends = np.fromiter(chain.from_iterable(matches), np.int64).reshape(-1, 3).T
    roles = table.roles[wordings]
    is_cue = (roles == _CUE) & _ENDS_WORD[byte_codes(script.words)[ends.clip(max=len(codes) - 1)]]
    cues = _Cues(wordings[is_cue], starts[is_cue], ends[is_cue], holders(script.turn_bounds, starts[is_cue]))
    spoken = roles == _NUMBER
    numbers = _numbers(script, starts[spoken], ends[spoken] - 1, table.digits[wordings[spoken]], cues)
    likely, others = _worth_reading(script, numbers, cues)

    streets = starts[roles == _STREET]
    topics = table.topics[cues.wordings]
    idle = (topics == "address") & ~(
        _answered(script, cues, numbers.starts[numbers.digits > 0], _NEAR) | _answered(script, cues, streets, 2 * _NEAR)
    )
    cues = _Cues(*(column[~idle] for column in cues))
    worded = cues.starts[np.isin(topics[~idle], _IN_WORDS)]
    glued = numbers.starts[_in_code(numbers, codes)]
    domains = np.sort(np.concatenate([starts[roles == _DOMAIN], where(codes == ord("@"))]))
    signs = [numbers.starts[likely], glued, domains, streets[_after_number(script, numbers, streets)]]

    call_starts = script.turn_bounds[script.call_bounds]
    calls = sorted({*also, *holders(call_starts, np.concatenate([worded, *signs])).tolist()})
    places = [_by_call(found, call_starts, calls) for found in (numbers.starts[others], *signs)]
    for call, own_cues, *found in zip(calls, _cues_by_call(script, cues, calls), *places, strict=True):
        first, last = script.first_turns[call : call + 2]
        text = script.text[slice(*script.call_span(call))]
        turn_starts = (script.turn_bounds[first : last + 1] - script.turn_starts[first]).tolist()
        yield call, Talk(text, to_ascii(text).decode(), turn_starts, script.turns[first:last], own_cues, *found)


def _worth_reading(script: Script, numbers: _Numbers, cues: _Cues) -> tuple[Flags, Flags]:
    """The numbers that may be secret, and the others that may repeat a secret."""
    codes, hidden = byte_codes(script.folded), numbers.digits == 0
    gaps = numbers.starts[1:] - numbers.ends[:-1]
    is_sum = (codes[numbers.starts - 1] == ord("$")) & (numbers.digits < SHORTEST_RUN)
    is_sum[:-1] &= gaps > 1  # or it may be a long number's first group
    in_clock = (numbers.digits <= 2) & ((codes[numbers.ends] == ord(":")) | (codes[numbers.starts - 1] == ord(":")))
    digits = np.where(is_sum | in_clock, 0, numbers.digits)
    closely = (gaps <= _SHORT_GAP) & (np.diff(numbers.turns) == 0)
    groups = _sums(digits, closely)
    chained = _chained(script, numbers)
    totals = _sums(np.where(hidden, SHORTEST_RUN, digits), chained)
    likely = (totals >= SHORTEST_RUN) | (groups >= SHORTEST_RUN - 1) | _in_old_date(numbers, groups, codes)
    groups = _sums(numbers.digits, closely)
    likely = (likely & (digits > 0)) | (_is_awaited(script, numbers, groups, cues) & ~(hidden | is_sum | in_clock))
    likely = _sums(likely, chained) > 0
    # A hidden number answers its cue, which then waits for no other.
    calls = holders(script.call_bounds, numbers.turns)
    likely |= hidden & flags_at(calls[likely], len(script.call_bounds))[calls]
    return likely, ~likely & (_sums(groups >= 3, chained) > 0)


def _answered(script: Script, cues: _Cues, places: Integers, reach: int) -> Flags:
    """Whether one of the places comes soon after each cue, or early in the next turn."""
    last_turns = script.call_bounds[holders(script.call_bounds, cues.turns) + 1]
    reply, end = (script.turn_bounds[np.minimum(cues.turns + ahead, last_turns)] for ahead in (1, 2))
    after_cue = places.searchsorted(np.minimum(cues.ends + reach, reply)) > places.searchsorted(cues.ends)
    return after_cue | (places.searchsorted(np.minimum(reply + reach, end)) > places.searchsorted(reply))


def _cues_by_call(script: Script, cues: _Cues, calls: list[int]) -> list[list[Cue]]:
    table = _table()
    first_turns = script.call_bounds[holders(script.call_bounds, cues.turns)]
    offsets = script.turn_bounds[first_turns]
    topics, hints = table.topics[cues.wordings], table.hints[cues.wordings]
    columns = topics, hints, cues.starts - offsets, cues.ends - offsets, cues.turns - first_turns
    made = list(map(Cue, *(column.tolist() for column in columns)))
    bounds = cues.turns.searchsorted(script.call_bounds).tolist()
    return [made[bounds[call] : bounds[call + 1]] for call in calls]


def _by_call(places: Integers, call_starts: Integers, calls: list[int]) -> list[list[int]]:
    within = (places - call_starts[holders(call_starts, places)]).tolist()
    bounds = list(pairwise(places.searchsorted(call_starts).tolist()))
    return [within[slice(*bounds[call])] for call in calls]


def _stretches(places: Integers) -> tuple[Integers, Integers]:
    """The spans that some places cover."""
    return places[np.diff(places, prepend=-2) > 1], places[np.diff(places, append=2**62) > 1] + 1


def _numbers(script: Script, starts: Integers, ends: Integers, digits: Integers, cues: _Cues) -> _Numbers:
    """The spoken numbers, with the written and the hidden ones in their places."""
    codes = byte_codes(script.folded)
    places = where(byte_codes(script.words) == ord("0"))
    is_hidden = codes[places] == ord("#")
    hidden_starts, hidden_ends = _stretches(places[is_hidden])
    wide = hidden_ends - hidden_starts > 1
    firsts, lasts = _stretches(places[~is_hidden])
    kept_digits = (lasts - firsts <= 2) & (codes[firsts - 1] == ord("#")) & (codes[firsts - 2] == ord("#"))
    in_cue = cues.starts.searchsorted(firsts, "right") > cues.ends.searchsorted(firsts, "right")
    written = ~(kept_digits | (in_cue & (lasts - firsts <= 2)))
    starts = np.concatenate([starts, firsts[written], hidden_starts[wide]])
    order = starts.argsort()
    return _Numbers(
        starts[order],
        np.concatenate([ends, lasts[written], hidden_ends[wide]])[order],
        np.concatenate([digits, (lasts - firsts)[written], np.zeros(wide.sum(), np.int64)])[order],
        holders(script.turn_bounds, starts[order]),
    )


def _sums(values: Integers | Flags, joined: Flags) -> Integers:
    """For each value, the sum of its chain. `joined` says whether each but the first goes with the one before."""
    chains = np.concatenate([[0], (~joined).cumsum()])[: len(values)]
    sums: Integers = np.bincount(chains, values).astype(np.int64)[chains]
    return sums


def _chained(script: Script, numbers: _Numbers) -> Flags:
    """Whether each but the first goes on from the one before, with only filler between them."""
    starts, ends, _, turns = numbers
    gaps = starts[1:] - ends[:-1]
    chained: Flags = (gaps <= LONGEST_PAUSE) & (np.diff(holders(script.call_bounds, turns)) == 0)
    wide, words = where(chained & (gaps > _SHORT_GAP)), script.words
    spans = zip(ends[wide].tolist(), starts[wide + 1].tolist(), strict=True)
    chained[wide] = [_BETWEEN_PARTS.issuperset(words[start:end].split()) for start, end in spans]
    return chained


def _is_awaited(script: Script, numbers: _Numbers, groups: Integers, cues: _Cues) -> Flags:
    """Whether each comes soon after a cue, or just before one."""
    table = _table()
    starts, ends, _, turns = numbers
    first_turns = script.call_bounds[holders(script.call_bounds, turns)]
    topics, hints = table.topics[cues.wordings], table.hints[cues.wordings]
    awaiting = ~np.isin(topics, ("other", "email", "address"))
    named, long = cues.ends[awaiting & ~hints], cues.ends[np.isin(topics, list(LONG_KINDS))]

    def cued(places: Integers, turns_back: int) -> Flags:
        floors = script.turn_bounds[np.maximum(turns - turns_back, first_turns)]
        return places.searchsorted(starts, "right") > places.searchsorted(floors)

    ahead = np.minimum(ends + _NEAR, script.turn_bounds[turns + 1])
    named_after = named.searchsorted(ahead) > named.searchsorted(ends)
    comes_first = starts - script.turn_bounds[turns] <= _NEAR
    follows = named.searchsorted(starts, "right") > named.searchsorted(starts - _NEAR)
    is_short = np.diff(script.turn_bounds)[turns] <= _NEAR
    is_later_group = is_short & cued(long, _TURNS_TO_READ_OUT)
    is_group = cued(named, TURNS_TO_ANSWER) | cued(cues.ends[awaiting], 1) | named_after | is_later_group
    return (is_group & (groups >= 3)) | (cued(named, 1) & (comes_first | follows))


def _in_code(numbers: _Numbers, codes: _Codes) -> Flags:
    """Digits after a letter, as a postcode, an IBAN or a licence number has them."""
    goes_on = _IS_LETTER[codes[numbers.ends]] | (numbers.digits <= 2) | (numbers.digits > 12)
    flags: Flags = _IS_LETTER[codes[numbers.starts - 1]] & goes_on & (numbers.digits > 0)
    return flags


def _in_old_date(numbers: _Numbers, groups: Integers, codes: _Codes) -> Flags:
    """A year before 2010, with more of a date beside it."""
    first, second, third = (codes.take(numbers.starts + place, mode="clip") - ord("0") for place in range(3))
    is_old = ((first == 1) & (second == 9)) | ((first == 2) & (second == 0) & (third == 0))
    flags: Flags = is_old & (numbers.digits == 4) & (groups > 4)
    return flags


def _after_number(script: Script, numbers: _Numbers, places: Integers) -> Flags:
    turn_starts = script.turn_bounds[holders(script.turn_bounds, places)]
    return numbers.starts.searchsorted(places) > numbers.starts.searchsorted(np.maximum(places - _NEAR, turn_starts))
