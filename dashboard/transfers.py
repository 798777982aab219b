"""Streamlit moves files outside the page's script, where it has no setting for two things that we need.

So Starlette is changed in place. Streamlit's own hook, `st.App(middleware=...)`, would cost users the browser that
opens by itself, and serving on a Unix socket. Where either library changes, these fail closed.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from hashlib import sha256

from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from auditors.errors import AuditorsError

_SIGN_IN_COOKIES = "_streamlit_user"  # a long one is split over several that begin so
# All that signing in and watching the server need. The page's WebSocket is guarded by the page's script.
_PUBLIC_ROUTES = (
    *("/auth/login", "/auth/logout", "/oauth2callback"),
    *("/_stcore/health", "/_stcore/script-health-check", "/_stcore/host-config", "/_stcore/metrics"),
)
_PUBLIC_MOUNT = "static-assets"  # Streamlit's own scripts and fonts

_signed_in: dict[bytes, str] = {}  # e-mail addresses, by the digest of the cookies that the gate accepted


def keep_uploads_in_memory() -> None:
    """An upload is unmasked, and past 1 MB it would pass through a temporary file. Streamlit caps its size."""
    if not hasattr(MultiPartParser, "spool_max_size"):
        raise AuditorsError("This version of Starlette would write uploads to disk. Install an earlier one.")
    MultiPartParser.spool_max_size = 0  # no limit


def let_download(cookies: Mapping[str, str], email: str) -> None:
    """Remember whose browser these cookies are."""
    if digest := _digest(cookies):
        _signed_in[digest] = email


@cache
def guard_downloads(admits: Callable[[str | None], bool]) -> None:
    """Streamlit hands a prepared download to anyone who has its address. From now on, ask on all but public routes."""

    def guarded(handle: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
        async def ask_first(route: Route | Mount, scope: Scope, receive: Receive, send: Send) -> None:
            is_public = route.name == _PUBLIC_MOUNT if isinstance(route, Mount) else route.path.endswith(_PUBLIC_ROUTES)
            if is_public or admits(_signed_in.get(_digest(HTTPConnection(scope).cookies))):
                await handle(route, scope, receive, send)
            else:
                await PlainTextResponse("Sign in first.", 403)(scope, receive, send)

        return ask_first

    for kind in (Route, Mount):
        kind.handle = guarded(kind.handle)  # type: ignore[method-assign, assignment]


def _digest(cookies: Mapping[str, str]) -> bytes:
    ours = sorted(f"{name}={value}" for name, value in cookies.items() if name.startswith(_SIGN_IN_COOKIES))
    return sha256(";".join(ours).encode()).digest() if ours else b""
