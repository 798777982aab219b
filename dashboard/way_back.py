"""Streamlit ends every sign-in on the first page. This leads back to the link that it began at, also if it fails."""

from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import Message, Send
from streamlit.auth_util import get_origin_from_redirect_uri
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

FAILED = "sign_in_failed"  # the URL parameter that says so

_MOST_UNDER_WAY = 1000
_links: dict[str, str] = {}  # by the `state` that the provider will hand back, oldest first


def remembering(request: HTTPConnection, send: Send) -> Send:
    """For the answer that sends a browser to the provider."""
    link = request.headers.get("referer", "")
    if not link.startswith(f"{get_origin_from_redirect_uri()}/"):  # so never to another site
        link = "../"

    async def answer(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if "location" not in headers:
                message["status"], headers["location"] = 302, _marked(link, failed=True)
            elif link != "../" and (state := parse_qs(urlsplit(headers["location"]).query).get("state")):
                _links[state[0]] = link
                if len(_links) > _MOST_UNDER_WAY:
                    del _links[next(iter(_links))]
        await send(message)

    return answer


def returning(request: HTTPConnection, send: Send) -> Send:
    """For the answer to a browser that comes back from the provider."""
    link = _links.pop(request.query_params.get("state", ""), None)

    async def answer(message: Message) -> None:
        if link and message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            cookies = [cookie for cookie in headers.getlist("set-cookie") if "Max-Age=0" not in cookie]
            signed_in = any(cookie.startswith(f"{USER_COOKIE_NAME}=") for cookie in cookies)
            headers["location"] = _marked(link, failed=not signed_in)
        await send(message)

    return answer


def _marked(link: str, *, failed: bool) -> str:
    parts = urlsplit(link)
    params = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != FAILED]
    return parts._replace(query=urlencode(params + [(FAILED, "1")] * failed)).geturl()
