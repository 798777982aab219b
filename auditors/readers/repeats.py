"""Keeps one record of each call in a stream, out of the many times that a platform may tell of it."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import count
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from auditors.call import Call
from auditors.readers.identity import Identity, identify, speech_of
from auditors.readers.identity.merging import merged
from auditors.readers.identity.register import Register, in_runs
from auditors.readers.identity.speech import Speech
from auditors.readers.identity.stamps import united
from auditors.readers.options import DEFAULT_OPTIONS, Skipped

Result = TypeVar("Result")

# How many results are held back behind a call that may yet be told better, to keep the input's order.
_BEHIND_A_STUB = 10_000
_BEHIND_A_CALL = 2000  # a platform's summary follows within minutes


class Entry(NamedTuple, Generic[Result]):
    """What was made of one record. Without an identity, it is no call and always passes."""

    result: Result
    identity: Identity | None = None
    speech: str = ""
    unfinished: bool = False  # by the platform's word, and not merely silent
    unanalysed: bool = False

    @property
    def patience(self) -> int:
        """How many results may wait behind this one."""
        if self.identity is None:
            return 0
        return _BEHIND_A_CALL if self.identity.stub_length is None else _BEHIND_A_STUB


def entry_for(item: Call | Skipped, result: Result) -> Entry[Result]:
    if isinstance(item, Skipped):
        return Entry(result)
    identity = identify(item)
    unfinished = identity.stub_length is not None and not item.finished
    return Entry(result, identity, speech_of(item), unfinished, item.outcome is not None and item.post_summary is None)


def without_repeats(entries: Iterable[Entry[Result]]) -> Iterator[Result]:
    """Each call's best result, in the place of its first. Far from the end, an unfinished call comes last."""
    queue: OrderedDict[int, Entry[Result]] = OrderedDict()
    late: dict[int, Entry[Result]] = {}
    speeches: dict[int, Speech] = {}  # of the calls that are held
    register, no_calls = Register(speeches.get), count(-1, -1)
    for run in in_runs(entries, attrgetter("identity")):
        matches = register.enter([(entry.identity, Speech(entry.speech)) for entry in run if entry.identity])
        for entry in run:
            if entry.identity is None:
                queue[next(no_calls)] = entry
                continue
            match = next(matches)
            for lesser in match.absorbed:
                (queue if lesser in queue else late).pop(lesser, None)
                speeches.pop(lesser, None)
            held = queue.get(match.number) or late.get(match.number)
            if match.is_best or (match.standing == "repeat" and held and _is_later(entry, held)):
                late.pop(match.number, None)
                queue[match.number], speeches[match.number] = entry, Speech(entry.speech)
        while queue and len(queue) > next(iter(queue.values())).patience:
            number, first = queue.popitem(last=False)
            if first.unfinished:
                late[number] = first
            else:
                speeches.pop(number, None)
                yield first.result
    yield from (entry.result for entry in (*queue.values(), *late.values()))


def _is_later(entry: Entry[Result], held: Entry[Result]) -> bool:
    """Whether a repeat is the analysed call, the first with an id, or another stub with as many words."""
    gains_an_id = entry.identity and held.identity and entry.identity.own_id > held.identity.own_id
    return bool(gains_an_id) or held.unfinished or (held.unanalysed and not entry.unanalysed)


def merge_events(items: list[Call | Skipped]) -> list[Call | Skipped]:
    """A short list with the records of each id made one, so that a call gains what only its other events give."""
    calls = [item for item in items if isinstance(item, Call) and item.has_own_id]
    if len({call.call_id for call in calls}) == len(calls) and all(call.finished for call in calls):
        return items
    kept: dict[int, Call | Skipped] = {}
    speeches: dict[int, Speech] = {}
    register, others = Register(speeches.get), count(-1, -1)
    for item in items:
        if isinstance(item, Skipped) or not (identity := identify(item)).own_id:
            kept[next(others)] = item
            continue
        speech = Speech(speech_of(item))
        (match,) = register.enter([(identity, speech)])
        for lesser in match.absorbed:
            del kept[lesser]
        if isinstance(known := kept.get(match.number), Call):
            # Both records were read with the same options, so neither corrects the other by them.
            both = merged(known, item, identity, match, DEFAULT_OPTIONS, swapped=False)
            kept[match.number] = structs.replace(both, stamps=united(known.stamps, item.stamps, DEFAULT_OPTIONS))
        else:
            kept[match.number] = item
        if match.is_best:
            speeches[match.number] = speech
    return list(kept.values())
