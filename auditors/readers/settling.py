"""One call out of the many times that a platform may tell of it."""

from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct, structs

from auditors.call import Call
from auditors.readers.options import Skipped

T = TypeVar("T")

_DETAILS = ("campaign", "started_at", "agent", "version", "duration_seconds", "outcome", "post_summary")
_PATIENCE = 10_000  # results held back behind an unfinished call, to keep the input's order


class Identity(Struct, frozen=True, gc=False):
    """All that is needed to tell whether two records are one call."""

    call_id: str
    digest: bytes  # of the id and the words
    finished: bool
    length: int
    stub_id: str | None


def identify(call: Call) -> Identity:
    """A call's identity, which its campaign and sides are no part of."""
    words = " ".join([turn.text for turn in call.turns])
    digest = sha256(f"{call.call_id}\n{words}".encode()).digest()[:12]
    return Identity(call.call_id, digest, call.finished, len(words), call.stub_id)


def settle(results: Iterable[tuple[Identity | None, T]]) -> Iterator[T]:
    """Drop repeats, and unfinished calls that a finished or fuller one replaces. A result without identity passes.

    The order is kept, except that an unfinished call far from the end of a long input comes last.
    """
    seen: set[bytes] = set()
    finished: set[str] = set()
    waiting: dict[str, tuple[int, T]] = {}
    queue: deque[tuple[str | None, T]] = deque()  # with the id of a call that is waiting
    for identity, result in results:
        if identity is None:
            queue.append((None, result))
        elif identity.finished:
            for name in filter(None, (identity.call_id, identity.stub_id)):
                finished.add(name)
                waiting.pop(name, None)
            if identity.digest not in seen:
                seen.add(identity.digest)
                queue.append((None, result))
        elif identity.call_id not in finished:
            waiting.pop(identity.stub_id or "", None)
            if identity.call_id not in waiting:
                queue.append((identity.call_id, result))
            if identity.length >= waiting.get(identity.call_id, (0,))[0]:
                waiting[identity.call_id] = (identity.length, result)
        while queue and (queue[0][0] not in waiting or len(queue) > _PATIENCE):
            name_waiting, ready = queue.popleft()
            if name_waiting is None:
                yield ready
    for name_waiting, ready in queue:
        if name_waiting is None:
            yield ready
        elif name_waiting in waiting:
            yield waiting.pop(name_waiting)[1]
    yield from (result for _, result in waiting.values())


def settle_calls(results: Iterable[Call | Skipped]) -> Iterator[Call | Skipped]:
    """Settle calls as the readers give them."""
    return settle((identify(result) if isinstance(result, Call) else None, result) for result in results)


def merge_events(results: list[Call | Skipped]) -> list[Call | Skipped]:
    """Settle a short list, in which a call also gains the details that only its other events give."""
    calls = [result for result in results if isinstance(result, Call)]
    if len({call.call_id for call in calls}) == len(calls) and all(call.finished for call in calls):
        return results
    details: dict[bytes, dict[str, object]] = {}
    for call in calls:
        if call.finished:
            known = {name: value for name in _DETAILS if (value := getattr(call, name)) is not None}
            digest = identify(call).digest
            details[digest] = known | details.get(digest, {})
    return [
        structs.replace(result, **details.get(identify(result).digest, {})) if isinstance(result, Call) else result
        for result in settle_calls(results)
    ]
