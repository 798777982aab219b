"""The three ways in which platforms page their lists of calls. Each yields every call once, a page at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from auditors.errors import InputError
from auditors.readers.fields.times import instant
from auditors.readers.fields.values import Record, as_name, first
from auditors.readers.options import DEFAULT_OPTIONS
from auditors.sources.client import ChangedShape, Client, SourceError

PAGE = 100  # Vapi's default and ElevenLabs' most
LARGEST_PAGE = 1000

_MOST_IDLE_PAGES = 10
_TICK = timedelta(milliseconds=1)


class Listed(NamedTuple):
    id: str
    at: datetime | None
    record: Record


@dataclass
class Listing:
    """One reading of a platform's list."""

    client: Client
    since: datetime
    is_first: bool  # nothing from `since` on has been read before
    id_paths: str
    time_path: str
    doubt: str = ""  # why the list may have lacked calls, so that it has to be read again
    losses: list[str] = field(default_factory=list)  # what reading it again would not mend
    _ids: set[str] = field(default_factory=set)

    def calls_in(self, items: Any) -> list[Listed]:
        if not isinstance(items, list):
            raise ChangedShape(self.client.name)
        named = [(as_name(first(item, self.id_paths)), item) for item in items if isinstance(item, dict)]
        calls = [Listed(name, moment(item.get(self.time_path)), item) for name, item in named if name]
        if items and not calls:
            raise ChangedShape(self.client.name)
        self.losses += [f"{self.client.name} listed a call without an id"] * (len(items) - len(calls))
        return calls

    def fresh(self, calls: list[Listed]) -> list[Listed]:
        """Those that no earlier page held."""
        new = {call.id: call for call in calls if call.id not in self._ids}
        self._ids.update(new)
        return list(new.values())

    def doubt_empty_page(self) -> None:
        self.doubt = f"{self.client.name} gave a page with no new call, so the next sync reads this list again."

    def repeated(self) -> SourceError:
        return SourceError(f"{self.client.name} kept giving the same page. The next sync reads this list again.")


Pages = Iterator[list[Listed]]


def moment(value: Any) -> datetime | None:
    with suppress(InputError):
        return instant(value, DEFAULT_OPTIONS)
    return None


def by_cursor(listing: Listing, ask: Callable[[str | None], Any], items_key: str, cursor_key: str) -> Pages:
    """Each page says whether there is another, and how to ask for it."""
    cursor, cursors, idle = None, set(), 0
    while True:
        page = ask(cursor)
        if not isinstance(page, dict) or not isinstance(has_more := page.get("has_more"), bool):
            raise ChangedShape(listing.client.name)
        yield (fresh := listing.fresh(listing.calls_in(page.get(items_key))))
        idle = 0 if fresh else idle + 1
        if idle and (cursor or has_more):
            listing.doubt_empty_page()
        if not has_more:
            return
        if not (cursor := as_name(page.get(cursor_key))):
            raise ChangedShape(listing.client.name)
        if cursor in cursors or idle >= _MOST_IDLE_PAGES:
            raise listing.repeated()
        cursors.add(cursor)


def by_index(listing: Listing, ask: Callable[[int], Any], items_key: str, total_key: str) -> Pages:
    """Newest first, until the calls are too old. One that arrives meanwhile only makes the pages overlap."""
    offset = 0
    while True:
        page = ask(offset)
        if not isinstance(page, dict):
            raise ChangedShape(listing.client.name)
        calls = listing.calls_in(page.get(items_key))
        if not (fresh := listing.fresh(calls)):
            is_short = isinstance(total := page.get(total_key), int) and total > offset
            if calls and (is_short or len(calls) >= LARGEST_PAGE):
                raise listing.repeated()
            if is_short:
                listing.doubt_empty_page()
            return
        yield [call for call in fresh if (call.at or listing.since) >= listing.since]
        times = [call.at for call in calls if call.at]
        if times and times[0] > times[-1] < listing.since:
            return
        offset += len(page[items_key])


def by_time(listing: Listing, ask: Callable[[dict[str, datetime], int], Any]) -> Pages:
    """Each page is asked for from the last one's end, in whichever order they come. The bounds are Ge, Gt, Le and Lt.

    Pages overlap by that end, since the calls of a campaign can share a time.
    """
    bounds: dict[str, datetime] = {}
    limit, rising, size_before, was_full = PAGE, False, 0, False
    while True:
        items = ask(bounds, limit)
        calls = listing.calls_in(items)
        yield (fresh := listing.fresh(calls))
        if bounds.keys() & {"Gt", "Lt"} and size_before >= (2 if fresh else LARGEST_PAGE):  # that page had no room
            listing.losses.append(f"{size_before:,} calls share one moment, and any more of them cannot be listed")
        times, is_full = [call.at for call in calls if call.at], len(items) >= limit
        if is_full and not times:
            raise ChangedShape(listing.client.name)
        if not times:
            if was_full:  # the page before ended on a call that this one should have begun with
                listing.doubt_empty_page()
            return
        is_one_moment = max(times) - min(times) <= _TICK
        rising = rising if is_one_moment else times[0] < times[-1]
        if is_full and is_one_moment and limit < LARGEST_PAGE:
            limit = LARGEST_PAGE
            continue
        if fresh and not (is_full and is_one_moment):
            bounds = {"Ge": max(times)} if rising else {"Le": min(times) + _TICK}
            limit, was_full = PAGE, is_full
        elif is_one_moment and len(items) >= size_before and (fresh or bounds.keys() & {"Ge", "Le"}):
            bounds = {"Gt": max(times)} if rising else {"Lt": min(times)}
            limit, was_full = PAGE, False
        elif is_full:
            raise listing.repeated()
        else:
            return
        size_before = len(items)
