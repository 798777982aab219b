"""Streamlit moves files and runs callbacks outside the page's script, where it has no setting for what we need.

So it and Starlette are changed in place. Streamlit's own hook, `st.App(middleware=...)`, would cost users the browser
that opens by itself, and serving on a Unix socket. Where a library drops a name that is used here, these fail closed.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache

from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send
from streamlit import runtime
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state.common import user_key_from_element_id

from auditors.errors import AuditorsError
from dashboard import sign_ins, way_back

Admits = Callable[[Mapping[str, str], Mapping[str, str]], bool]  # is given a browser's cookies and its headers

# A widget whose key begins so is heard even from a visitor who is turned away. It must have no callback.
UNGUARDED = "unguarded "

_LOGIN, _LOGOUT, _CALLBACK = "/auth/login", "/auth/logout", "/oauth2callback"
# All that signing in and watching the server need. The page's WebSocket is guarded message by message.
_PUBLIC_ROUTES = (
    *(_LOGIN, _LOGOUT, _CALLBACK),
    *("/_stcore/health", "/_stcore/script-health-check", "/_stcore/host-config", "/_stcore/metrics"),
)
_PUBLIC_MOUNT = "static-assets"  # Streamlit's own scripts and fonts
_TRANSFERS = ("backend_operation_request", "file_urls_request")  # a download or more rows of a table; an upload


def keep_uploads_in_memory() -> None:
    """An upload is unmasked, and past 1 MB it would pass through a temporary file. Streamlit caps its size."""
    if not hasattr(MultiPartParser, "spool_max_size"):
        raise AuditorsError("This version of Starlette would write uploads to disk. Install an earlier one.")
    MultiPartParser.spool_max_size = 0  # no limit


@cache
def guard_routes(admits: Admits) -> None:
    """Streamlit hands a prepared download to anyone who has its address. From now on, ask on all but public routes."""

    def guarded(handle: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
        async def ask_first(route: Route | Mount, scope: Scope, receive: Receive, send: Send) -> None:
            request = HTTPConnection(scope)
            if route.path.endswith(_LOGIN):
                send = way_back.remembering(request, send)
            elif route.path.endswith(_CALLBACK):
                send = way_back.returning(request, send)
            elif route.path.endswith(_LOGOUT):
                sign_ins.sign_out(request.cookies)
            is_public = route.name == _PUBLIC_MOUNT if isinstance(route, Mount) else route.path.endswith(_PUBLIC_ROUTES)
            if is_public or admits(request.cookies, request.headers):
                await handle(route, scope, receive, send)
            else:
                await PlainTextResponse("Sign in first.", 403)(scope, receive, send)

        return ask_first

    for kind in (Route, Mount):
        kind.handle = guarded(kind.handle)  # type: ignore[method-assign, assignment]


@cache
def guard_actions(admits: Admits) -> None:
    """Callbacks run before the script's check, and dialogs, fragments and downloads without it. From now on, ask first.

    Whatever a tab that is no longer admitted asks for, it gets a plain run of the whole script, which turns it away.
    """
    handle = AppSession.handle_backmsg

    def ask_first(session: AppSession, message: BackMsg) -> None:
        client = runtime.get_instance().get_client(session.id)
        browser = client and client.client_context
        kind = message.WhichOneof("type")
        if browser and admits(browser.cookies, dict(browser.headers)):
            handle(session, message)
        elif kind == "rerun_script" or kind in _TRANSFERS:
            plain = BackMsg(rerun_script=session._client_state if kind in _TRANSFERS else message.rerun_script)
            widgets = plain.rerun_script.widget_states.widgets
            heard = [each for each in widgets if (user_key_from_element_id(each.id) or "").startswith(UNGUARDED)]
            for field in ("widget_states", "fragment_id", "is_auto_rerun"):
                plain.rerun_script.ClearField(field)
            plain.rerun_script.widget_states.widgets.extend(heard)
            handle(session, plain)

    AppSession.handle_backmsg = ask_first  # type: ignore[method-assign, assignment]
