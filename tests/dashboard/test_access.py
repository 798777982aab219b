import json
import time
from collections import defaultdict

import pytest
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.web.server.starlette.starlette_app_utils import create_signed_value

from dashboard import access, sign_ins
from dashboard.access import Policy, is_private
from dashboard.components.navigation import PAGES

SITE = "https://calls.example.com"
AUTH = f'[auth]\ncookie_secret = "invented"\nredirect_uri = "{SITE}/oauth2callback"\n'
TEAM = AUTH + '[access]\nallowed = ["Ana@example.com", "@example.org"]\n'


ANA = {"is_logged_in": True, "email": "ana@example.com", "email_verified": True}


def cookies_of(secret="invented", **claims):
    claims = {"origin": SITE, "iat": time.time(), "exp": time.time() + 600} | claims
    return {"_streamlit_user": create_signed_value(secret, "_streamlit_user", json.dumps(claims)).decode()}


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """Sets what the server believes of itself. No server is started."""
    get_option, file = st.config.get_option, tmp_path / "secrets.toml"

    def configure(secrets=None, address="127.0.0.1", from_headers=(), **user):
        if secrets is not None:
            file.write_text(secrets)
        options = {"server.address": address, "secrets.files": [str(file)]}
        for module in (st, st.config):
            monkeypatch.setattr(module, "get_option", lambda key: options[key] if key in options else get_option(key))
        monkeypatch.setattr(st.secrets, "_secrets", None)
        monkeypatch.setattr(type(st.secrets), "_maybe_install_file_watchers", lambda self: None)
        monkeypatch.setattr(access, "_is_served", lambda: True)
        monkeypatch.setattr("streamlit.user_info._get_user_info", lambda: user | dict(from_headers))
        monkeypatch.setattr(type(st.context), "cookies", cookies := cookies_of(**user))
        return cookies

    for guard in ("guard_routes", "guard_actions"):
        monkeypatch.setattr(f"dashboard.transfers.{guard}", lambda admits: None)
    monkeypatch.setattr(sign_ins, "_signed_out", defaultdict(dict))
    return configure


def is_shut(app, heading):
    return [title.value for title in app.title] == [heading] and not app.get("page_link") and not app.multiselect


@pytest.mark.parametrize("page", PAGES)
def test_no_page_opens_on_a_public_address_without_sign_in(visit, configure, page):
    configure(address="0.0.0.0")
    assert is_shut(visit(page, call="1"), "Set up sign-in first")


@pytest.mark.parametrize("address", [None, "", "::", "192.0.2.7", "calls.example.com", "unix://socket"])
def test_every_address_but_loopback_is_public(visit, configure, address):
    configure(address=address)
    assert is_shut(visit("upload"), "Set up sign-in first")


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1"])
def test_loopback_needs_no_sign_in(visit, configure, address):
    configure(address=address)
    assert visit("upload").title[0].value == "Upload"


def test_no_upload_is_offered_if_starlette_cannot_be_told_to_keep_it_off_the_disk(visit, monkeypatch):
    monkeypatch.delattr(MultiPartParser, "spool_max_size")
    app = visit("upload")
    assert "would write uploads to disk" in app.text[0].value
    assert not app.get("file_uploader") and not app.get("page_link")


def test_a_declared_proxy_opens_a_public_address(visit, configure):
    configure("[access]\nproxy_signs_in = true", address="0.0.0.0", email="ana@example.com")
    app = visit("upload")
    assert (app.title[0].value, app.session_state.signed_in_as) == ("Upload", "ana@example.com")


@pytest.mark.parametrize(
    ("headers", "private"),
    [
        ({"Host": "localhost:8501"}, True),
        ({"Host": "[::1]:8501"}, True),
        ({"Host": "127.0.0.1"}, True),
        ({"Host": "calls.example.com"}, False),
        ({"Host": "127.0.0.1.example.com:8501"}, False),
        ({"Host": "[oops"}, False),
        ({"Host": "localhost:8501", "X-Forwarded-For": "192.0.2.7"}, False),
    ],
)
def test_a_request_to_loopback_is_private_unless_it_came_under_another_name(headers, private):
    assert is_private("127.0.0.1", headers) == private


@pytest.mark.parametrize(
    "secrets",
    [
        AUTH,
        AUTH + "[access]\nproxy_signs_in = true",
        AUTH + '[access]\nalowed = ["ana@example.com"]',
        AUTH + '[access]\nallowed = "ana@example.com"',
        AUTH + '[access]\nallowed = ["example.com"]',
        '[access]\nallowed = ["ana@example.com"]',
        '[access]\nproxy_signs_in = "false"',
        "access = true",
        TEAM + "sign_in_hours = 0",
        TEAM + "not toml",
        TEAM + 'reviewers = ["rita"]',
        TEAM + 'agents = ["karen@example.com"]',
        TEAM + 'agents = { "Karen" = "karen@example.com" }',
        TEAM + 'agents = { "karen@example.com" = " " }',
        TEAM + 'agents = { "@example.com" = "Karen" }',
        TEAM + 'agents = { "karen@example.com" = "Karen", "Karen@example.com" = "Bo" }',
        '[access]\nproxy_signs_in = true\nagents = { "karen@example.com" = "Karen" }',
    ],
)
def test_a_mistake_in_the_secrets_shuts_even_loopback(visit, configure, secrets):
    configure(secrets, is_logged_in=True, email="ana@example.com", email_verified=True)
    assert is_shut(visit("upload"), "Sign-in is not set up correctly")


@pytest.mark.parametrize(
    ("user", "heading"),
    [
        ({"is_logged_in": False, "email": "ana@example.com", "email_verified": True}, "Call conduct"),
        ({"email": "ana@example.com"}, "No access"),
        ({"email": "ana@example.com", "email_verified": "false"}, "No access"),
        ({"email": "bo@example.com", "email_verified": True}, "No access"),
        ({"email_verified": True}, "No access"),
        (ANA | {"origin": "https://other.example.com"}, "Call conduct"),
        (ANA | {"secret": "another"}, "Call conduct"),
        (ANA | {"exp": 1}, "Call conduct"),
        ({"email": "ana@example.com", "email_verified": True}, "Upload"),
        ({"email": "bo@example.org", "email_verified": "true"}, "Upload"),
        ({"email": "bo@example.org", "xms_edov": True}, "Upload"),
    ],
)
def test_only_a_verified_address_on_the_list_enters(visit, configure, user, heading):
    configure(TEAM, **{"is_logged_in": True} | user)
    assert [title.value for title in visit("upload").title] == [heading]


@pytest.mark.parametrize(
    "email",
    ["", "@example.org", "bo@notexample.org", "bo@sub.example.org", "bo@example.org.test", "\u212aim@example.com"],
)
def test_a_look_alike_is_not_on_the_list(email):
    policy = Policy(("kim@example.com", "@example.org"))
    assert policy.admits("KIM@example.com")
    assert not policy.admits(email)


def test_a_trusted_header_cannot_replace_the_verified_address(visit, configure):
    configure(TEAM, from_headers={"email": "ana@example.com"}, **ANA | {"email": "bo@example.com"})
    assert is_shut(visit("upload"), "No access")
    configure(TEAM, from_headers={"email": "bo@example.org"}, **ANA)
    assert visit("upload").session_state.signed_in_as == "ana@example.com"


@pytest.mark.parametrize(("hours_ago", "expires_in", "enters"), [(7, -600, True), (9, 600, False)])
def test_a_team_can_say_how_long_a_sign_in_lasts(visit, configure, hours_ago, expires_in, enters):
    configure(TEAM + "sign_in_hours = 8", iat=time.time() - hours_ago * 3600, exp=time.time() + expires_in, **ANA)
    assert (visit("upload").title[0].value == "Upload") == enters


def test_signing_out_ends_a_persons_earlier_sign_ins_but_no_later_one_and_nobody_elses(configure):
    configure(TEAM)
    earlier, current, later = (cookies_of(**ANA, nonce=nonce) for nonce in "abc")
    colleague = cookies_of(**ANA | {"email": "bo@example.org"})
    assert all(access._admits(cookies, {}) for cookies in (earlier, current, colleague))
    sign_ins.sign_out(current)
    assert [bool(access._admits(cookies, {})) for cookies in (earlier, current, later, colleague)] == [
        False,
        False,
        True,
        True,
    ]
    sign_ins.sign_out(earlier)
    assert access._admits(later, {})


def test_emptying_the_secrets_admits_no_open_tab(configure):
    assert not access._admits(configure("", address="0.0.0.0", **ANA), {})
