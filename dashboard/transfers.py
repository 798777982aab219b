"""Streamlit moves files outside the page's script, where it has no setting for two things that we need."""

from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256

from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

_SIGN_IN_COOKIES = "_streamlit_user"  # a long one is split over several that begin so

_signed_in: dict[bytes, str] = {}  # e-mail addresses, by the digest of the cookies that the gate accepted


def keep_uploads_in_memory() -> None:
    """An upload is unmasked, and past 1 MB it would pass through a temporary file. Streamlit caps its size."""
    MultiPartParser.spool_max_size = 0  # no limit


def let_download(cookies: Mapping[str, str], email: str) -> None:
    """Remember whose browser these cookies are."""
    if digest := _digest(cookies):
        _signed_in[digest] = email


@cache
def guard_downloads(admits: Callable[[str | None], bool]) -> None:
    """Streamlit hands a prepared download to anyone who has its address. From now on, ask who is fetching it."""
    handle = Route.handle

    async def guarded(self: Route, scope: Scope, receive: Receive, send: Send) -> None:
        if "/media/" in self.path and not admits(_signed_in.get(_digest(HTTPConnection(scope).cookies))):
            await PlainTextResponse("Sign in first.", 403)(scope, receive, send)
        else:
            await handle(self, scope, receive, send)

    Route.handle = guarded  # type: ignore[method-assign]


def _digest(cookies: Mapping[str, str]) -> bytes:
    ours = sorted(f"{name}={value}" for name, value in cookies.items() if name.startswith(_SIGN_IN_COOKIES))
    return sha256(";".join(ours).encode()).digest() if ours else b""
