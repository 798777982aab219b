"""Keeps one record of each call in a stream, out of the many times that a platform may tell of it."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from auditors.call import DETAILS, Call
from auditors.readers.identity import Identity, Register, identify
from auditors.readers.options import Skipped

Result = TypeVar("Result")

# How many results are held back behind a call that may yet be told better, to keep the input's order.
_BEHIND_A_STUB = 10_000
_BEHIND_AN_UNANALYSED_CALL = 2000  # a platform's summary follows within minutes


class Entry(NamedTuple, Generic[Result]):
    """What was made of one record. Without an identity, it is no call and always passes."""

    result: Result
    identity: Identity | None = None
    patience: int = 0
    unfinished: bool = False  # by the platform's word, and not merely silent


def entry_for(item: Call | Skipped, result: Result) -> Entry[Result]:
    if isinstance(item, Skipped):
        return Entry(result)
    identity = identify(item)
    if identity.stub_length is not None:
        return Entry(result, identity, _BEHIND_A_STUB, not item.finished)
    unanalysed = item.outcome is not None and item.post_summary is None
    return Entry(result, identity, _BEHIND_AN_UNANALYSED_CALL if unanalysed else 0)


def without_repeats(entries: Iterable[Entry[Result]]) -> Iterator[Result]:
    """Each call's best result, in the place of its first. Far from the end, an unfinished call comes last."""
    register = Register()
    queue: OrderedDict[int, Entry[Result]] = OrderedDict()
    late: dict[int, Entry[Result]] = {}
    for position, entry in enumerate(entries):
        number, standing, absorbed = (
            register.enter(entry.identity, position) if entry.identity else (position, "new", ())
        )
        for stub in absorbed:
            (queue if stub in queue else late).pop(stub, None)
        held = queue.get(number) or late.get(number)
        if standing in ("new", "fuller") or (standing == "repeat" and held and _is_later_event(entry, held)):
            late.pop(number, None)
            queue[number] = entry
        while queue and len(queue) > next(iter(queue.values())).patience:
            number, first = queue.popitem(last=False)
            if first.unfinished:
                late[number] = first
            else:
                yield first.result
    yield from (entry.result for entry in (*queue.values(), *late.values()))


def _is_later_event(entry: Entry[Result], held: Entry[Result]) -> bool:
    """Whether a repeat is the analysed call, or a stub that is no shorter than the one before it."""
    if _stub_length(held) is None:
        return entry.patience < held.patience
    return _stub_length(entry) == _stub_length(held)


def _stub_length(entry: Entry[Result]) -> int | None:
    return entry.identity.stub_length if entry.identity else None


def merge_events(items: list[Call | Skipped]) -> list[Call | Skipped]:
    """A short list without its repeats, in which a call also gains the details that only its other events give."""
    calls = [item for item in items if isinstance(item, Call)]
    if len({call.call_id for call in calls}) == len(calls) and all(call.finished for call in calls):
        return items
    entries = [entry_for(item, item) for item in items]
    details: dict[bytes, dict[str, object]] = {}
    for call, identity, *_ in entries:
        if identity and identity.stub_length is None:
            given = {name: value for name in (*DETAILS, "stub_id") if (value := getattr(call, name)) is not None}
            details[identity.whole] = given | details.get(identity.whole, {})
    kept = without_repeats(Entry(entry, *entry[1:]) for entry in entries)
    return [
        structs.replace(item, **details.get(identity.whole, {})) if identity else item for item, identity, *_ in kept
    ]
