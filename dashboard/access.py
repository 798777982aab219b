"""Who may see the dashboard: this machine's own user, people who sign in, or whoever a declared proxy lets through."""

from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import msgspec
import streamlit as st
from streamlit import runtime

from auditors.errors import SettingsError
from dashboard import transfers
from dashboard.components.markup import note

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}
_VERIFIED_CLAIMS = ("email_verified", "xms_edov")  # the standard's, and Microsoft Entra's


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The `[access]` table of secrets.toml."""

    allowed: tuple[str, ...] = ()  # e-mail addresses, and whole domains as "@example.com"
    proxy_signs_in: bool = False

    def admits(self, email: str) -> bool:
        """Whether the address, or its domain, is on the list."""
        name, _, domain = _folded(email).rpartition("@")
        return bool(name and domain) and not {f"{name}@{domain}", f"@{domain}"}.isdisjoint(map(_folded, self.allowed))


def require_access() -> None:
    """End the run, before anything is read from the store, unless this visitor may enter."""
    transfers.keep_uploads_in_memory()
    try:
        policy = _policy()
    except SettingsError as error:
        _turn_away("Sign-in is not set up correctly", str(error))
    if policy.allowed:
        _require_sign_in(policy)
    elif not policy.proxy_signs_in and not is_private(_bound_address(), st.context.headers):
        _turn_away(
            "Set up sign-in first",
            "Other machines may be able to reach this dashboard, so it shows no calls yet. Whoever runs it can set up "
            "sign-in, or declare that a proxy does it: docs/team.md says how.",
        )


def account_menu() -> None:
    """Who is signed in, and the way out, in the sidebar."""
    if st.user.get("is_logged_in"):
        with st.sidebar.container(gap="xsmall"):
            st.html(note(reviewer()))
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")


def reviewer() -> str | None:
    """The visitor's e-mail address, from sign-in or from the proxy's trusted header. None on a private dashboard."""
    email = st.user.get("email") if _is_served() or st.user.get("is_logged_in") else None
    return str(email) if email else None


def is_private(address: str | None, headers: Mapping[str, str]) -> bool:
    """Whether a request can only have come from this machine's own browser. No address means every interface."""
    named = {name.lower(): value for name, value in headers.items()}
    try:
        # Another site's page can reach loopback under that site's own name (DNS rebinding).
        host = urlsplit(f"//{named.get('host', 'localhost')}").hostname
    except ValueError:
        return False
    return _is_loopback(address) and _is_loopback(host) and _PROXY_HEADERS.isdisjoint(named)


def _policy() -> Policy:
    """Whatever is wrong with the file shuts the dashboard, since it may have been meant to."""
    if not st.secrets.load_if_toml_exists():
        if any(Path(path).is_file() for path in st.get_option("secrets.files")):
            raise SettingsError("secrets.toml cannot be read. The server's log says why.")
        return Policy()
    table = st.secrets.get("access", {})
    try:
        policy = msgspec.convert(dict(table) if isinstance(table, Mapping) else table, Policy)
    except msgspec.ValidationError as error:
        raise SettingsError(f"In the [access] table of secrets.toml: {error}.") from None
    if "auth" in st.secrets and not policy.allowed:
        raise SettingsError("secrets.toml lists nobody who may enter. Add an [access] table with allowed = [...].")
    if policy.allowed and "auth" not in st.secrets:
        raise SettingsError("secrets.toml lists who may enter, but has no [auth] table to sign them in.")
    if not all("@" in entry for entry in policy.allowed):
        raise SettingsError('Each entry of the allowed list must be an e-mail address, or a domain as "@example.com".')
    return policy


def _require_sign_in(policy: Policy) -> None:
    transfers.guard_downloads(_admits_now)
    if not st.user.get("is_logged_in"):
        _turn_away("Call conduct", "Sign in to see your team's calls.", button="Sign in")
    email = reviewer() or ""
    if not email or not any(str(st.user.get(claim)).lower() in ("true", "1") for claim in _VERIFIED_CLAIMS):
        _turn_away("No access", "Your sign-in provider has not verified your e-mail address.", button="Sign out")
    if not policy.admits(email):
        _turn_away("No access", f"{email} is not on the list. Ask whoever runs this dashboard.", button="Sign out")
    transfers.let_download(st.context.cookies, email)


def _admits_now(email: str | None) -> bool:
    try:
        policy = _policy()
    except SettingsError:
        return False
    return not policy.allowed or policy.admits(email or "")


def _turn_away(heading: str, reason: str, button: str | None = None) -> NoReturn:
    st.space("large")
    with st.container(horizontal_alignment="center"), st.container(border=True, width=460):
        st.title(heading, anchor=False)
        st.text(reason)
        if button and st.button(button, type="primary"):
            (st.login if button == "Sign in" else st.logout)()
    st.stop()


def _is_served() -> bool:
    """False under AppTest, whose runtime is a mock that listens nowhere and makes up a user."""
    return runtime.exists() and type(runtime.get_instance()) is runtime.Runtime


def _bound_address() -> str | None:
    return st.get_option("server.address") or (None if _is_served() else "localhost")


def _is_loopback(host: str | None) -> bool:
    try:
        return (host or "").lower() == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _folded(email: str) -> str:
    """Only ASCII letters are folded, since `lower` turns the Kelvin sign into a k."""
    return email.strip().encode(errors="replace").lower().decode()
