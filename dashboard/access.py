"""Who may see the dashboard: this machine's own user, people who sign in, or whoever a declared proxy lets through."""

import time
from collections.abc import Callable, Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn
from urllib.parse import urlsplit

import msgspec
import streamlit as st
from streamlit import runtime

from auditors.errors import SettingsError
from dashboard import sign_ins, transfers, way_back
from dashboard.components.markup import note
from dashboard.roles import VISITOR_KEY, Role, Visitor, visitor

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The `[access]` table of secrets.toml."""

    allowed: tuple[str, ...] = ()  # the admins: e-mail addresses, and whole domains as "@example.com"
    reviewers: tuple[str, ...] = ()
    viewers: tuple[str, ...] = ()
    agents: dict[str, Annotated[str, msgspec.Meta(pattern=r"\S")]] = {}  # each address's name in the calls
    proxy_signs_in: bool = False
    sign_in_hours: Annotated[float, msgspec.Meta(gt=0)] | None = None  # in place of the provider's expiry

    @property
    def entries(self) -> list[tuple[str, Visitor]]:
        """Each listed address or domain with what it is, the least trusted first."""
        staff: dict[Role, tuple[str, ...]] = {"viewer": self.viewers, "reviewer": self.reviewers, "admin": self.allowed}
        agents = [(entry, Visitor("agent", name.strip())) for entry, name in self.agents.items()]
        return agents + [(entry, Visitor(role)) for role, listed in staff.items() for entry in listed]

    def admits(self, email: str) -> Visitor | None:
        """What the lists make of an address. Its own entry goes before its domain's, and a lesser role before more."""
        name, _, domain = _folded(email).rpartition("@")
        wanted = (f"{name}@{domain}", f"@{domain}") if name and domain else ()
        return next((who for each in wanted for entry, who in self.entries if _folded(entry) == each), None)


class _Refusal(NamedTuple):
    heading: str
    reason: str
    button: str | None = None


_NOT_SIGNED_IN = _Refusal("Call conduct", "Sign in to see your team's calls.", "Sign in")
_SIGNED_OUT = _Refusal("Call conduct", "You have signed out. Sign in to go on.", "Sign in")
_EXPIRED = _Refusal("Call conduct", "Your sign-in has expired, so your last step was not carried out.", "Sign in")
_ROLE_CHANGED = _Refusal("Your role has changed", "Your last step was not carried out.", "Go on")
_NOT_SET_UP = _Refusal(
    "Set up sign-in first",
    "Other machines may be able to reach this dashboard, so it shows no calls yet. Whoever runs it can set up "
    "sign-in, or declare that a proxy does it: docs/team.md says how.",
)


def require_access(hand_back: Callable[[], None]) -> None:
    """End the run, before anything is read from the store, unless this visitor may enter.

    `hand_back` draws what the visitor would lose by starting afresh.
    """
    transfers.keep_uploads_in_memory()
    cookies: Mapping[str, str] = st.context.cookies
    signs_in = st.secrets.load_if_toml_exists() and "auth" in st.secrets
    if signs_in:
        transfers.guard_routes(_admits)
        transfers.guard_actions(_admits)
        if not st.user.get("is_logged_in"):
            cookies = {}  # Streamlit also checks that the tab is this site's own
    if isinstance(admitted := _admission(cookies, st.context.headers), _Refusal):
        _turn_away(admitted, hand_back)
    if st.session_state.setdefault(VISITOR_KEY, admitted) != admitted:
        _turn_away(_ROLE_CHANGED, hand_back)
    if signs_in:
        sign_in = sign_ins.sign_in_of(cookies)
        st.session_state.signed_in_as = sign_in and sign_in.email
    elif _is_served():
        st.session_state.signed_in_as = st.user.get("email")


def account_menu() -> None:
    """Who is signed in, and the way out, in the sidebar."""
    if st.user.get("is_logged_in"):
        with st.sidebar.container(gap="xsmall"):
            st.html(note(f"{reviewer()} · {visitor().role}"))
            st.button("Sign out", on_click=_sign_out, type="tertiary", icon=":material/logout:")


def reviewer() -> str | None:
    """The visitor's verified e-mail address, or without sign-in that of the proxy's trusted header, or None.

    A download is made outside any session, so ask when its button is drawn.
    """
    return st.session_state.get("signed_in_as") or None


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
    if "auth" in st.secrets and not policy.entries:
        raise SettingsError("secrets.toml lists nobody who may enter. Add an [access] table with allowed = [...].")
    if policy.entries and "auth" not in st.secrets:
        raise SettingsError("secrets.toml lists who may enter, but has no [auth] table to sign them in.")
    if not all("@" in entry for entry, _ in policy.entries):
        raise SettingsError('Each entry under [access] must be an e-mail address, or a domain as "@example.com".')
    agents = list(map(_folded, policy.agents))
    if len(set(agents)) < len(agents) or any(entry.startswith("@") for entry in agents):
        raise SettingsError('List each agent once, by their own address, as in "karen@example.com" = "Karen".')
    return policy


def _admission(cookies: Mapping[str, str], headers: Mapping[str, str]) -> Visitor | _Refusal:
    """What a browser may enter as now, or why it may not. Pages, actions and downloads all ask here."""
    try:
        policy = _policy()
    except SettingsError as error:
        return _Refusal("Sign-in is not set up correctly", str(error))
    if not policy.entries:
        return Visitor("admin") if policy.proxy_signs_in or is_private(_bound_address(), headers) else _NOT_SET_UP
    if not (sign_in := sign_ins.sign_in_of(cookies)):
        return _NOT_SIGNED_IN
    if sign_in.signed_out:
        return _SIGNED_OUT
    if not sign_in.verified:
        return _Refusal("No access", "Your sign-in provider has not verified your e-mail address.", "Sign out")
    if not (admitted := policy.admits(sign_in.email)):
        reason = f"{sign_in.email} is not on the list. Ask whoever runs this dashboard."
        return _Refusal("No access", reason, "Sign out")
    ends_at = sign_in.issued_at + policy.sign_in_hours * 3600 if policy.sign_in_hours else sign_in.expires_at
    return admitted if time.time() < ends_at else _EXPIRED


def _admits(cookies: Mapping[str, str], headers: Mapping[str, str]) -> Visitor | None:
    return admitted if isinstance(admitted := _admission(cookies, headers), Visitor) else None


def _sign_out() -> None:
    sign_ins.sign_out(st.context.cookies)
    st.logout()


def _start_afresh() -> None:
    """A session keeps one role for life, so nothing that it held, callbacks included, passes to another."""
    st.html("<script>location.reload()</script>", unsafe_allow_javascript=True)


def _turn_away(refusal: _Refusal, hand_back: Callable[[], None]) -> NoReturn:
    heading, reason, button = refusal
    st.space("large")
    with st.container(horizontal_alignment="center"), st.container(border=True, width=460):
        st.title(heading, anchor=False)
        st.text(reason)
        if refusal in (_EXPIRED, _ROLE_CHANGED):
            hand_back()
        if button == "Sign in" and way_back.FAILED in st.query_params:
            st.error("Signing in did not work: the provider did not answer, or refused. Try again in a while.")
        if button and st.button(button, key=transfers.UNGUARDED + button, type="primary"):
            {"Sign in": st.login, "Sign out": _sign_out, "Go on": _start_afresh}[button]()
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
