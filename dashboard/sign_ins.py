"""Who a browser has signed in as, and whether that still holds.

It is read from the cookie that Streamlit signed, and not from `st.user`. A trusted header can replace any claim there,
and it stays as it was when the tab connected.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from streamlit.auth_util import get_origin_from_redirect_uri
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

_VERIFIED_CLAIMS = ("email_verified", "xms_edov")  # the standard's, and Microsoft Entra's

# For each address, the digests of the sign-ins that this server has met, and whether each was signed out of.
_signed_out: defaultdict[str, dict[bytes, bool]] = defaultdict(dict)


class SignIn(NamedTuple):
    email: str
    verified: bool
    issued_at: float  # these two in seconds since 1970, as the provider gave them
    expires_at: float
    signed_out: bool


def sign_in_of(cookies: Mapping[str, str]) -> SignIn | None:
    """None unless the cookies hold a sign-in to this dashboard."""
    signed = _get_signed_cookie_with_chunks(dict(cookies), USER_COOKIE_NAME)
    if not signed or (claims := json.loads(signed)).get("origin") != get_origin_from_redirect_uri():
        return None
    email = str(claims.get("email") or "")
    return SignIn(
        email,
        bool(email) and any(str(claims.get(claim)).lower() in ("true", "1") for claim in _VERIFIED_CLAIMS),
        float(claims.get("iat", 0)),
        float(claims.get("exp", 0)),
        _signed_out[email].setdefault(sha256(signed).digest(), False),
    )


def sign_out(cookies: Mapping[str, str]) -> None:
    """End all of a person's sign-ins, since an open tab keeps an earlier one after its browser has replaced it."""
    if (sign_in := sign_in_of(cookies)) and not sign_in.signed_out:
        _signed_out[sign_in.email] = dict.fromkeys(_signed_out[sign_in.email], True)
