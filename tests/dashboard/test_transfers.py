"""Requests go straight to an application in this process. No server is started."""

import asyncio

import pytest
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.routing import Mount, Route

from dashboard import transfers, way_back
from dashboard.roles import Visitor

SITE = "https://calls.example.com"
ANSWER = PlainTextResponse("the file")


@pytest.fixture
def guarded(monkeypatch):
    for kind in (Route, Mount):
        monkeypatch.setattr(kind, "handle", kind.handle)  # puts it back afterwards
    monkeypatch.setattr(way_back, "get_origin_from_redirect_uri", lambda: SITE)
    people = {"listed": Visitor("admin"), "reviewer": Visitor("reviewer")}
    transfers.guard_routes(lambda cookies, headers: people.get(cookies.get("_streamlit_user")))


def status(route, path, cookie=""):
    return answer_to(route, path, cookie=cookie)["status"]


def answer_to(route, path, query="", **headers):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode()}
    scope["headers"] = Headers(headers).raw
    asyncio.run(Starlette(routes=[route])(scope, None, send))
    return sent[0]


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
def test_a_route_that_we_do_not_know_is_for_admins_alone(guarded, route, path):
    assert status(route, path, "_streamlit_user=listed") == 200
    for cookie in ("", "_streamlit_user=removed", "_streamlit_user=unknown", "_streamlit_user=reviewer"):
        assert status(route, path, cookie) == 403


@pytest.mark.parametrize("path", ["/auth/login", "/oauth2callback", "/_stcore/health", "/base/_stcore/host-config"])
def test_signing_in_needs_no_sign_in(guarded, path):
    assert status(Route(path, RedirectResponse("/")), path) == 307


@pytest.mark.parametrize(
    ("came_from", "signed_in", "leads_to"),
    [
        (f"{SITE}/calls?call=7&campaign=", True, f"{SITE}/calls?call=7&campaign="),
        (f"{SITE}/calls?call=7", False, f"{SITE}/calls?call=7&sign_in_failed=1"),
        (f"{SITE}/calls?sign_in_failed=1&call=7", True, f"{SITE}/calls?call=7"),
        (f"{SITE}.invalid/calls", True, "/"),
        ("", True, "/"),
    ],
)
def test_signing_in_leads_back_to_a_link_of_this_site(guarded, came_from, signed_in, leads_to):
    answer_to(Route("/auth/login", RedirectResponse("https://id.invalid/?state=s")), "/auth/login", referer=came_from)
    back = RedirectResponse("/")
    back.set_cookie("_streamlit_user", "listed") if signed_in else back.delete_cookie("_streamlit_user")
    answer = answer_to(Route("/oauth2callback", back), "/oauth2callback", "state=s")
    assert Headers(raw=answer["headers"])["location"] == leads_to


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
