import pytest
import streamlit as st
from starlette.formparsers import MultiPartParser

from dashboard import access
from dashboard.access import Policy, is_private
from dashboard.components.navigation import PAGES

AUTH = '[auth]\ncookie_secret = "invented"\n'
TEAM = AUTH + '[access]\nallowed = ["Ana@example.com", "@example.org"]\n'


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """Sets what the server believes of itself. No server is started."""
    get_option, file = st.config.get_option, tmp_path / "secrets.toml"

    def configure(secrets=None, address="127.0.0.1", **user):
        if secrets is not None:
            file.write_text(secrets)
        options = {"server.address": address, "secrets.files": [str(file)]}
        for module in (st, st.config):
            monkeypatch.setattr(module, "get_option", lambda key: options[key] if key in options else get_option(key))
        monkeypatch.setattr(st, "secrets", type(st.secrets)())
        monkeypatch.setattr(type(st.secrets), "_maybe_install_file_watchers", lambda self: None)
        monkeypatch.setattr(access, "_is_served", lambda: True)
        monkeypatch.setattr("streamlit.user_info._get_user_info", lambda: user)

    monkeypatch.setattr("dashboard.transfers.guard_downloads", lambda admits: None)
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
    assert visit("upload").title[0].value == "Upload"
    assert access.reviewer() == "ana@example.com"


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
        TEAM + "not toml",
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
