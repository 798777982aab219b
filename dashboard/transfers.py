"""Streamlit moves files and runs callbacks outside the page's script, where it has no setting for what we need.

So it and Starlette are changed in place. Streamlit's own hook, `st.App(middleware=...)`, would cost users the browser
that opens by itself, and serving on a Unix socket. Where a library drops a name that is used here, these fail closed.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from pathlib import PurePosixPath

from starlette.formparsers import MultiPartParser
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send
from streamlit import runtime
from streamlit.proto.BackMsg_pb2 import BackendOperationRequest, BackMsg
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.backend_operation_handler import DeferredFileHandler
from streamlit.runtime.media_file_storage import MediaFileKind
from streamlit.runtime.state.common import user_key_from_element_id

from auditors.errors import AuditorsError
from dashboard import sign_ins, way_back
from dashboard.roles import VISITOR_KEY, Visitor

Admits = Callable[[Mapping[str, str], Mapping[str, str]], Visitor | None]  # is given a browser's cookies and headers

# A widget whose key begins so is heard even from a visitor who is turned away. It must have no callback.
UNGUARDED = "unguarded "

_LOGIN, _LOGOUT, _CALLBACK = "/auth/login", "/auth/logout", "/oauth2callback"
# All that signing in and watching the server need. The page's WebSocket is guarded message by message.
_PUBLIC_ROUTES = (
    *(_LOGIN, _LOGOUT, _CALLBACK),
    *("/_stcore/health", "/_stcore/script-health-check", "/_stcore/host-config", "/_stcore/metrics"),
)
_MEDIA = "/media/{file_id:path}"
_PUBLIC_MOUNT = "static-assets"  # Streamlit's own scripts and fonts
_TRANSFERS = ("backend_operation_request", "file_urls_request")  # a download or more rows of a table; an upload

_made_for: dict[str, set[Visitor]] = {}  # by each prepared download's name. Only the server's event loop touches it.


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
            if is_public:
                await handle(route, scope, receive, send)
            elif not (visitor := admits(request.cookies, request.headers)):
                await PlainTextResponse("Sign in first.", 403)(scope, receive, send)
            elif not _may_use(visitor, route.path, request):
                await PlainTextResponse("Your role does not allow this.", 403)(scope, receive, send)
            else:
                await handle(route, scope, receive, send)

        return ask_first

    for kind in (Route, Mount):
        kind.handle = guarded(kind.handle)  # type: ignore[method-assign, assignment]


@cache
def guard_actions(admits: Admits) -> None:
    """Callbacks run before the script's check, and dialogs, fragments and downloads without it. From now on, ask first.

    A tab that is no longer admitted, or under another role, gets a plain run of the whole script, which turns it away.
    """
    handle, prepare = AppSession.handle_backmsg, DeferredFileHandler.handle

    def visitor_of(session_id: str) -> Visitor | None:
        client = runtime.get_instance().get_client(session_id)
        browser = client and client.client_context
        return admits(browser.cookies, dict(browser.headers)) if browser else None

    def ask_first(session: AppSession, message: BackMsg) -> None:
        kind, visitor, state = message.WhichOneof("type"), visitor_of(session.id), session.session_state
        if visitor and (VISITOR_KEY not in state or state[VISITOR_KEY] == visitor):
            handle(session, message)
        elif kind == "rerun_script" or kind in _TRANSFERS:
            plain = BackMsg(rerun_script=session._client_state if kind in _TRANSFERS else message.rerun_script)
            widgets = plain.rerun_script.widget_states.widgets
            heard = [each for each in widgets if (user_key_from_element_id(each.id) or "").startswith(UNGUARDED)]
            for field in ("widget_states", "fragment_id", "is_auto_rerun"):
                plain.rerun_script.ClearField(field)
            plain.rerun_script.widget_states.widgets.extend(heard)
            handle(session, plain)

    async def prepare_own(
        handler: DeferredFileHandler, request: BackendOperationRequest, session_id: str
    ) -> BackendOperationResponse:
        files, visitor = runtime.get_instance().media_file_mgr, visitor_of(session_id)
        if not visitor or request.deferred_file.file_id not in files._deferred_ids_by_session.get(session_id, ()):
            return BackendOperationResponse(request_id=request.request_id, error_msg="Reload the page, and try again.")
        response = await prepare(handler, request, session_id)
        _made_for.setdefault(PurePosixPath(response.deferred_file.url).name, set()).add(visitor)
        for name in [name for name in _made_for if not files.read_file(name)]:
            del _made_for[name]
        return response

    AppSession.handle_backmsg = ask_first  # type: ignore[method-assign, assignment]
    DeferredFileHandler.handle = prepare_own  # type: ignore[method-assign, assignment]


def _may_use(visitor: Visitor, route: str, request: HTTPConnection) -> bool:
    """Only an admin uploads, or fetches a download that was made for someone with other rights."""
    if visitor.may("manage"):
        return True
    if not route.endswith(_MEDIA):
        return False
    name = request.path_params["file_id"]
    file = runtime.get_instance().media_file_mgr.read_file(name)
    return bool(file and file.kind == MediaFileKind.MEDIA) or visitor in _made_for.get(name, ())
