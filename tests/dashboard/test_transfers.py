"""Requests go straight to an application in this process. No server is started."""

import asyncio

import pytest
from starlette.applications import Starlette
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route

from dashboard import transfers

ANSWER = PlainTextResponse("the file")


@pytest.fixture
def guarded(monkeypatch):
    for kind in (Route, Mount):
        monkeypatch.setattr(kind, "handle", kind.handle)  # puts it back afterwards
    monkeypatch.setattr(transfers, "_signed_in", {})
    transfers.guard_downloads(lambda email: email == "listed@example.com")
    for name in ("listed", "removed"):
        transfers.let_download({"_streamlit_user": name}, f"{name}@example.com")


def status(route, path, cookie=""):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"cookie", cookie.encode())]}
    asyncio.run(Starlette(routes=[route])(scope, None, send))
    return sent[0]["status"]


@pytest.mark.parametrize(
    ("route", "path"),
    [
        (Route("/media/{file:path}", ANSWER), "/media/card.json"),
        (Route("/media/{file:path}", ANSWER), "/media/auth/login"),
        (Route("/renamed/{file:path}", ANSWER), "/renamed/card.json"),
        (Route("/_stcore/files/{file}", ANSWER), "/_stcore/files/card.json"),
        (Mount("/mounted", ANSWER), "/mounted/card.json"),
    ],
)
def test_a_download_needs_sign_in_whatever_its_route_is_called(guarded, route, path):
    assert status(route, path, "_streamlit_user=listed") == 200
    for cookie in ("", "_streamlit_user=removed", "_streamlit_user=unknown"):
        assert status(route, path, cookie) == 403


@pytest.mark.parametrize("path", ["/auth/login", "/oauth2callback", "/_stcore/health", "/base/_stcore/host-config"])
def test_signing_in_needs_no_sign_in(guarded, path):
    assert status(Route(path, ANSWER), path) == 200


def test_a_large_upload_stays_in_memory(monkeypatch):
    monkeypatch.setattr(MultiPartParser, "spool_max_size", 1)
    transfers.keep_uploads_in_memory()
    part = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="calls.txt"\r\n\r\n'

    async def receive():
        return {"type": "http.request", "body": part + b"x" * 3_000_000 + b"\r\n--edge--\r\n"}

    async def upload():
        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=edge")]}
        async with Request(scope, receive).form() as form:
            return form["file"].size, form["file"].file.name

    assert asyncio.run(upload()) == (3_000_000, None)  # a file on disk has a name or a number
