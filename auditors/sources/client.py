"""The one HTTP client of all platforms. Its errors quote no key, no address and nothing that a server said."""

import json
import logging
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import Any

import httpx
import stamina

from auditors.errors import AuditorsError, SettingsError
from auditors.readers.limits import MB, VALUE_BYTES

REQUESTS_AT_ONCE = 4  # no vendor publishes its limit
SECONDS_OF_SILENCE = 20.0
SECONDS_FOR_AN_ANSWER = 120.0
LONGEST_WAIT = 60.0  # a longer Retry-After ends the sync
TRIES = 5

_TEMPORARY_STATUSES = (408, 409, 429)  # as in the vendors' SDKs, with 5xx

logging.getLogger("stamina").addHandler(logging.NullHandler())  # or each retry would print a line


class SourceError(AuditorsError):
    """A source cannot go on now."""

    retry_after: float | None = None  # the seconds that it asked for


class Unavailable(SourceError):
    """A fault that may pass, or may be one call's alone."""


class Silent(Unavailable):
    """No answer came in time."""


class Limited(SourceError):
    """The platform wants fewer requests."""


class Refused(SourceError):
    """The platform will not give what was asked for."""

    is_gone = False  # true if asking again cannot help
    days_kept: int | None = None  # where it says that the account's plan reaches back no further


class ChangedShape(SourceError):
    def __init__(self, platform: str) -> None:
        super().__init__(
            f"{platform} answered in a shape that this release does not know. Check the address, or upgrade."
        )


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def checked_address(address: str, platform: str) -> httpx.URL:
    """Refuse an address to which the key would travel in the clear."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        is_private = url.scheme == "https" or (url.scheme == "http" and is_loopback(url.host))
        if is_private and url.host and not (url.userinfo or url.query) and (url.port or 0) < 2**16:
            return url
    raise SettingsError(
        f"The address of {platform} must begin with https:// (or http:// for this machine), and hold no password or ?."
    )


class Client:
    """Threads can share one. It follows no redirect, so the key goes to one host only."""

    def __init__(self, name: str, address: httpx.URL, headers: dict[str, str], tries: int) -> None:
        self.name = name
        self._tries = tries
        self._not_before = 0.0
        direct = httpx.HTTPTransport() if is_loopback(address.host) else None  # past any proxy
        self._http = httpx.Client(
            base_url=address, headers=headers, timeout=SECONDS_OF_SILENCE, follow_redirects=False, transport=direct
        )

    def close(self) -> None:
        self._http.close()

    def ask(self, path: str, *, params: dict[str, Any] | None = None, body: object = None) -> Any:
        """The JSON that a GET gives, or a POST of `body`."""
        silences = 0

        def backoff(error: BaseException) -> bool | float:
            nonlocal silences
            silences += isinstance(error, Silent)
            if not isinstance(error, Unavailable | Limited) or silences > 1:
                return False
            if error.retry_after is None:
                return True
            return error.retry_after + 0.1 if error.retry_after <= LONGEST_WAIT else False

        retrying = stamina.retry(on=backoff, attempts=self._tries, timeout=None, wait_initial=0.5, wait_jitter=0.5)
        return retrying(lambda: self._once(path, params, body))()  # stamina would log the arguments

    def _once(self, path: str, params: dict[str, Any] | None, body: object) -> Any:
        time.sleep(max(self._not_before - time.monotonic(), 0))
        try:
            with self._http.stream("GET" if body is None else "POST", path, params=params, json=body) as response:
                data = self._read(response)
        except httpx.TimeoutException:
            raise Silent(f"{self.name} did not answer in time.") from None
        except httpx.ConnectError:
            raise Unavailable(f"{self.name} cannot be reached. Check the network, the address and any proxy.") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable(f"The connection to {self.name} broke off.") from None
        if not response.is_success:
            error = self._error_for(response.status_code, data)
            error.retry_after = _seconds_in(response.headers.get("retry-after", ""))
            if error.retry_after and error.retry_after <= LONGEST_WAIT:  # the other threads wait too
                self._not_before = time.monotonic() + error.retry_after
            raise error
        try:
            return json.loads(data.decode("utf-8-sig", errors="replace"), strict=False)
        except (ValueError, RecursionError):
            raise ChangedShape(self.name) from None

    def _read(self, response: httpx.Response) -> bytearray:
        data, deadline = bytearray(), time.monotonic() + SECONDS_FOR_AN_ANSWER
        for block in response.iter_bytes():
            data += block
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("")
            if len(data) > VALUE_BYTES:
                raise Refused(f"An answer from {self.name} is over the limit of {VALUE_BYTES // MB} MB.")
        return data

    def _error_for(self, status: int, data: bytearray) -> SourceError:
        if status in (401, 403):  # a 403 may be about one call alone
            kind = SourceError if status == 401 else Refused
            return kind(f"{self.name} refused the key (HTTP {status}). Set one that may read calls.")
        if status == 429:
            return Limited(f"{self.name} asks for fewer requests (HTTP 429). A later sync goes on from here.")
        if status >= 500 or status in _TEMPORARY_STATUSES:
            return Unavailable(f"{self.name} has a fault of its own (HTTP {status}).")
        if status < 400:
            return Refused(f"{self.name} redirected the request (HTTP {status}). The key was not sent on.")
        cause = "has no such call or address" if status == 404 else "refused the request"
        error = Refused(f"{self.name} {cause} (HTTP {status}).")
        error.is_gone = True
        if plan := re.search(rb"only covers the last (\d{1,4}) days", data):  # Vapi's words
            error.days_kept = int(plan[1])
        return error


def _seconds_in(header: str) -> float | None:
    """Retry-After holds seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", header):
        return float(header)
    with suppress(ValueError, TypeError):
        return max((parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds(), 0)
    return None
