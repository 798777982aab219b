"""Receives calls by webhook. A post is answered with 200 only once its calls are stored."""

import asyncio
import json
import logging
import socket
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from auditors import readers
from auditors.errors import AuditorsError, describe_fault
from auditors.readers import ReadOptions, Skipped, Upload
from auditors.readers.fields.values import as_name, as_text
from auditors.readers.limits import MB
from auditors.running.operator import configured
from auditors.sources.client import SourceError
from auditors.sources.platforms import CALLE
from auditors.sources.pulling import drafts_in
from auditors.sources.run import Manner, Run
from auditors.sources.senders import Senders
from auditors.sources.syncing import send_notices
from auditors.store import Store
from auditors.text.masking import mask

NAME = "Webhook"
PORT = 8600
LARGEST_BODY = 10 * MB

_SECONDS_FOR_A_BODY = 30
_SECONDS_BETWEEN_NOTICES = 30
_SECONDS_BETWEEN_ALIKE_LINES = 60
_MOST_CONNECTIONS = 500

_log = logging.getLogger(__name__)


class _Rejected(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


def webhook_app(
    store: Store,
    secret: str | None = None,
    *,
    options: ReadOptions | None = None,
    tell: Callable[[str], None] = _log.warning,
) -> Starlette:
    """The webhook as an ASGI application. `tell` gets a line for each notice and each kind of refusal."""
    receiver = _Receiver(store, Senders(secret), options or ReadOptions(), tell)
    return Starlette(routes=[Route("/{path:path}", receiver.answer, methods=["POST"])], lifespan=receiver.working)


def listen(
    store: Store,
    secret: str | None = None,
    *,
    address: str = "127.0.0.1",
    port: int = PORT,
    options: ReadOptions | None = None,
    tell: Callable[[str], None] = _log.warning,
) -> None:
    """Serve the webhook until Ctrl-C. The secret is by default AUDITORS_WEBHOOK_SECRET."""
    app = webhook_app(store, secret, options=options, tell=tell)
    if not address.strip():  # which a socket would take to mean every interface
        raise SourceError("The address is empty.")
    try:
        door = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        raise SourceError(f"The webhook cannot listen there: {error.strerror}.") from None
    with door:
        tell(f"Listening on http://{f'[{address}]' if ':' in address else address}:{door.getsockname()[1]}")
        # No log of requests: an address may hold the secret.
        config = uvicorn.Config(app, log_level="critical", access_log=False, limit_concurrency=_MOST_CONNECTIONS)
        uvicorn.Server(config).run([door])


class _Receiver:
    def __init__(self, store: Store, senders: Senders, options: ReadOptions, tell: Callable[[str], None]) -> None:
        store.check_key()
        self._store, self._senders, self._options, self._tell = store, senders, options, tell
        # CALL-E sends a failed post again, so a second try here would only keep it waiting.
        self._calle = CALLE.client(CALLE.key(), tries=1) if configured(CALLE.variable("KEY")) else None
        self._queue: list[tuple[Upload | _Rejected, asyncio.Future[str]]] = []
        self._turn = asyncio.Lock()
        self._told: dict[int, float] = {}

    @asynccontextmanager
    async def working(self, app: Starlette) -> AsyncIterator[None]:
        async def notify() -> None:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_NOTICES)
                for line in await run_in_threadpool(send_notices, self._store):
                    self._tell(line)

        notifying = asyncio.create_task(notify())
        yield
        notifying.cancel()
        if self._calle:
            self._calle.close()

    async def answer(self, request: Request) -> JSONResponse:
        try:
            body = await self._trusted_body(request)
            try:
                upload, counts = await run_in_threadpool(self._calls_in, body, request.headers)
            except _Rejected as rejected:
                await self._stored(rejected)  # the sender knows the secret, so the source's status should say so
                raise
            if problem := await self._stored(upload):
                self._tell_once(500, problem)
                raise _Rejected(503, "The call could not be stored. Send it again.")
        except _Rejected as rejected:
            self._tell_once(rejected.status, f"Refused a post (HTTP {rejected.status}). {rejected.reason}")
            return JSONResponse({"error": rejected.reason}, rejected.status)
        except Exception as error:  # its message may quote speech
            self._tell_once(500, f"A post failed: {describe_fault(error)}.")
            return JSONResponse({"error": "The call could not be stored."}, 500)
        return JSONResponse({"ok": True, **counts})

    async def _trusted_body(self, request: Request) -> bytes:
        stranger = _Rejected(401, "The secret or the signature is missing or wrong.")
        in_address = [request.path_params["path"].strip("/"), *request.query_params.getlist("secret")]
        is_known = self._senders.shows_secret(request.headers, in_address)
        if not (is_known or self._senders.claims_signature(request.headers)):
            raise stranger
        body = bytearray()
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_BODY):
                async for block in request.stream():
                    body += block
                    if len(body) > LARGEST_BODY:
                        raise _Rejected(413, f"The body is over the limit of {LARGEST_BODY // MB} MB.")
        except (TimeoutError, ClientDisconnect):
            raise _Rejected(408, "The body did not arrive whole.") from None
        if not (is_known or self._senders.has_signed(request.headers, bytes(body))):
            raise stranger
        return bytes(body)

    def _calls_in(self, body: bytes, headers: Mapping[str, str]) -> tuple[Upload, dict[str, int]]:
        upload = Upload(NAME, self._from_calle(body, headers) or body)
        calls, problems = 0, []
        for item in readers.read(upload, self._options):
            if not isinstance(item, Skipped):
                calls += 1
            elif not item.call_kept:
                problems.append(item.cause)
        if not calls:
            raise _Rejected(422, f"No call could be read: {mask(next(iter(problems), 'the body is empty'))}.")
        return upload, {"calls": calls, "unread": len(problems)}

    def _from_calle(self, body: bytes, headers: Mapping[str, str]) -> bytes | None:
        """CALL-E signs nothing, so with a key at hand its event only says which call to fetch."""
        event = None
        with suppress(ValueError, RecursionError):
            event = json.loads(body)
        if not (isinstance(event, dict) and isinstance(call := event.get("data"), dict)):
            return None
        if (sent_as := headers.get("call-e-event-id")) is not None and sent_as != event.get("id"):
            raise _Rejected(400, "CALL-E-Event-Id is not the event's id.")
        is_calles = sent_as is not None or call.get("object") in ("call", "call_task", "goal_run")
        if not (self._calle and (is_calles or as_text(event.get("type")).startswith("call."))):
            return None
        if not (call_id := as_name(call.get("id"))):
            raise _Rejected(422, "The event names no call.")
        if call.get("object") == "goal_run":
            call_id = f"{as_name(call.get('goal_id'))}/{call_id}"
        try:
            fetched = CALLE.fetch(self._calle, call_id)
        except SourceError as error:
            raise _Rejected(502, str(error)) from None
        if not all(draft.finished for draft in drafts_in(fetched)):  # there will be no later event
            raise _Rejected(503, "CALL-E says that the call has not ended. Send it again.")
        return json.dumps(fetched).encode()

    async def _stored(self, post: Upload | _Rejected) -> str:
        """Posts that arrive during one commit share the next. Returns what went wrong, if anything."""
        outcome: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._queue.append((post, outcome))
        async with self._turn:
            if not outcome.done():
                batch, self._queue = self._queue, []
                problem = "The work was stopped."
                try:
                    problem = await run_in_threadpool(self._commit, [post for post, _ in batch])
                except AuditorsError as error:
                    problem = str(error)
                finally:
                    for _, each in batch:
                        each.set_result(problem)
        return outcome.result()

    def _commit(self, posts: list[Upload | _Rejected]) -> str:
        run = Run(self._store, NAME, "webhook", "", Manner(self._options, jobs=1))
        rejections = [post for post in posts if isinstance(post, _Rejected)]
        if len(rejections) == len(posts):
            run.fail(SourceError(rejections[0].reason))
            return ""
        for rejected in rejections:
            run.skip(Skipped(NAME, "", rejected.reason.removesuffix(".")))
        return run.perform(lambda run: run.keep([post for post in posts if isinstance(post, Upload)])).problem

    def _tell_once(self, status: int, line: str) -> None:
        """A flood of bad posts must not become a flood of lines."""
        if time.monotonic() >= self._told.get(status, 0):
            self._told[status] = time.monotonic() + _SECONDS_BETWEEN_ALIKE_LINES
            self._tell(line)
