"""A platform tells of a call when it ends and again once it has analysed it, perhaps in another batch."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

from auditors.call import Call
from auditors.readers.settling import Identity

T = TypeVar("T")

_REACH = 2000  # results; an analysis follows its call within minutes


def awaits_analysis(call: Call) -> bool:
    """Whether a call has ended, and has no summary yet."""
    return call.outcome is not None and call.post_summary is None


def with_analyses(results: Iterable[tuple[Identity | None, bool, T]]) -> Iterator[tuple[Identity | None, T]]:
    """Put an analysed call in the place of its copy that `awaits_analysis`. Dropping the repeat is for `settle`."""
    queue: deque[tuple[Identity | None, T]] = deque()
    analysed: dict[bytes, T] = {}
    awaited: set[bytes] = set()

    def release() -> tuple[Identity | None, T]:
        identity, result = queue.popleft()
        digest = identity.digest if identity else b""
        awaited.discard(digest)
        return identity, analysed.pop(digest, result)

    for identity, awaits, result in results:
        if identity and awaits:
            awaited.add(identity.digest)
        elif identity and identity.finished and identity.digest in awaited:
            analysed[identity.digest] = result
        queue.append((identity, result))
        while queue and (not awaited or len(queue) > _REACH):
            yield release()
    while queue:
        yield release()
