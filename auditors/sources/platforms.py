"""What differs between the platforms: the address, the key's header, the paging and where a whole call is."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from auditors.errors import SettingsError
from auditors.readers.fields.values import Record
from auditors.running.operator import configured
from auditors.sources.client import TRIES, ChangedShape, Client, Refused, SourceError, checked_address
from auditors.sources.paging import LARGEST_PAGE, PAGE, Listing, Pages, by_cursor, by_index, by_time


def _segment(name: str) -> str:
    return quote(name, safe="", errors="replace").replace(".", "%2E")


def _at(*folders: str) -> Callable[[str], list[str]]:
    return lambda call_id: [f"{folder}/{_segment(call_id)}" for folder in folders]


class Platform(Struct, frozen=True):
    id: str
    name: str
    address: str
    call_paths: Callable[[str], list[str]]  # where a whole call may be, by its id
    pages: Callable[[Listing], Pages] | None = None
    key_header: tuple[str, str] = ("Authorization", "Bearer {}")
    id_paths: str = "id"
    time_path: str = ""
    version_paths: str = ""  # what changes in a list when a call has more to give
    lists_whole_calls: bool = False
    looks_back: timedelta = timedelta(days=1)  # for calls that were not listed until they had ended

    def variable(self, part: str) -> str:
        return f"AUDITORS_{self.id.upper()}_{part}"

    def key(self, given: str | None = None) -> str:
        """The key, as given or as configured. One that a header cannot carry would be quoted in httpx's error."""
        if not (key := (given or configured(self.variable("KEY"))).strip()):
            raise SettingsError(f"There is no key for {self.name}. Set {self.variable('KEY')}.")
        if not re.fullmatch("[!-~]+", key):
            raise SettingsError(f"The key for {self.name} holds a space or a stray character. Copy the key alone.")
        return key

    def client(self, key: str, address: str | None = None, tries: int = TRIES) -> Client:
        if address is None:
            address = configured(self.variable("URL")) or self.address
        header, value = self.key_header
        return Client(self.name, checked_address(address, self.name), {header: value.format(key)}, tries)

    def fetch(self, client: Client, call_id: str) -> Record:
        *earlier, last = self.call_paths(call_id)
        for path in earlier:
            try:
                return _object(client, client.ask(path))
            except Refused as error:
                if not error.is_gone:
                    raise
        return _object(client, client.ask(last))


def _object(client: Client, answer: Any) -> Record:
    if not isinstance(answer, dict):
        raise ChangedShape(client.name)
    return answer


def _vapi_pages(listing: Listing) -> Pages:
    def ask(bounds: dict[str, datetime], limit: int) -> Any:
        times = {"createdAtGe" if listing.is_first else "updatedAtGe": listing.since}
        times |= {f"createdAt{bound}": at for bound, at in bounds.items()}
        spelt = {name: f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z" for name, at in times.items()}
        return listing.client.ask("/call", params={"limit": limit, **spelt})

    return by_time(listing, ask)


def _retell_pages(listing: Listing) -> Pages:
    started = {"type": "number", "op": "ge", "value": int(listing.since.timestamp() * 1000)}
    body = {"limit": PAGE, "sort_order": "descending", "filter_criteria": {"start_timestamp": started}}

    def ask(cursor: str | None) -> Any:
        return listing.client.ask("/v3/list-calls", body=body | ({"pagination_key": cursor} if cursor else {}))

    return by_cursor(listing, ask, "items", "pagination_key")


def _elevenlabs_pages(listing: Listing) -> Pages:
    params = {"page_size": PAGE, "call_start_after_unix": int(listing.since.timestamp()) - 1}

    def ask(cursor: str | None) -> Any:
        return listing.client.ask("/v1/convai/conversations", params=params | ({"cursor": cursor} if cursor else {}))

    return by_cursor(listing, ask, "conversations", "next_cursor")


def _bland_pages(listing: Listing) -> Pages:
    def ask(offset: int) -> Any:
        span = {"from": offset, "to": offset + LARGEST_PAGE, "limit": LARGEST_PAGE}
        page = listing.client.ask("/v1/calls", params={**span, "ascending": "false", "sort_by": "created_at"})
        if isinstance(page, dict) and page.get("errors"):
            raise SourceError("Bland answered with errors in place of its calls. Check the key.")
        return page

    return by_index(listing, ask, "calls", "total_count")


def _calle_paths(call_id: str) -> list[str]:
    """A goal's run is named GOAL/RUN. An earlier call task is under /v1."""
    goal, slash, run = call_id.partition("/")
    return [f"/v1/goals/{_segment(goal)}/runs/{_segment(run)}"] if slash else _at("/v2/calls", "/v1/calls")(call_id)


CALLE = Platform("calle", "CALL-E", "https://api.heycall-e.com", _calle_paths)

PLATFORMS = {
    platform.id: platform
    for platform in (
        Platform(
            "vapi",
            "Vapi",
            "https://api.vapi.ai",
            _at("/call"),
            _vapi_pages,
            time_path="createdAt",
            version_paths="updatedAt status",
            lists_whole_calls=True,
            looks_back=timedelta(hours=6),  # from a call's last change, and not from its start
        ),
        Platform(
            "retell",
            "Retell",
            "https://api.retellai.com",
            _at("/v2/get-call"),
            _retell_pages,
            id_paths="call_id",
            time_path="start_timestamp",
            version_paths="call_status end_timestamp call_analysis",
        ),
        Platform(
            "elevenlabs",
            "ElevenLabs",
            "https://api.elevenlabs.io",
            _at("/v1/convai/conversations"),
            _elevenlabs_pages,
            key_header=("xi-api-key", "{}"),
            id_paths="conversation_id",
            time_path="start_time_unix_secs",
            version_paths="status message_count call_successful rating",
        ),
        Platform(
            "bland",
            "Bland",
            "https://api.bland.ai",
            _at("/v1/calls"),
            _bland_pages,
            key_header=("Authorization", "{}"),
            id_paths="call_id c_id",
            time_path="created_at",
            version_paths="completed status call_length",
        ),
        CALLE,
    )
}
