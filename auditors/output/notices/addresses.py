"""Where notices go, and the sending. An address is a secret, so nothing here quotes one, or what Apprise says of it."""

import logging
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from auditors.errors import SettingsError
from auditors.output.notices.messages import Message
from auditors.running.operator import configured

if TYPE_CHECKING:
    from apprise import NotifyBase

ADDRESSES, DASHBOARD, TIME_ZONE = "AUDITORS_NOTIFY", "AUDITORS_DASHBOARD_URL", "AUDITORS_TIME_ZONE"

_BETWEEN_ADDRESSES = re.compile(r"\s*\n\s*|[\s,;]+(?=\w+://)")  # one address may hold commas and spaces
_PLAIN_URL = re.compile(r"https?://[^\s@?#()<>]+")
_STATUS = re.compile(r"error=([1-5]\d\d)\b")  # as Apprise logs a refusal
_SECONDS_TO_ANSWER = 20  # Apprise's own 4 would take a slow success for a failure, and the notice would come twice


@dataclass(frozen=True)
class Address:
    name: str
    audience: str = field(repr=False)  # stays the same when a password or an option changes
    service: "NotifyBase | None" = field(repr=False)
    dashboard: str

    @property
    def problem(self) -> str | None:
        """Why nothing can be sent there, if so."""
        return None if self.service else f"It is not written as any service's address. Check it in {ADDRESSES}."

    def send(self, message: Message) -> str | None:
        """Returns what went wrong, if anything."""
        from apprise import Apprise, NotifyFormat, NotifyType
        from apprise.conversion import text_to_markdown

        assert self.service
        link = f"{self.dashboard}/{message.page}"
        form, body = NotifyFormat.TEXT, "\n".join([*message.lines, link])
        if self.service.resolve_format(form) == NotifyFormat.MARKDOWN:  # as in Teams, where escapes would break a link
            lines = list(map(text_to_markdown, message.lines))
            form, body = NotifyFormat.MARKDOWN, "\n\n".join([*lines, f"[Open the dashboard]({link})"])
        kind = NotifyType.WARNING if message.warning else NotifyType.INFO
        with Apprise(self.service).notify(body, message.title, kind, form) as result:
            if result:
                return None
            status = _STATUS.search(" ".join(entry.message for entry in result.logs()))
        if status:
            return f"The service answered with HTTP status {status[1]}."
        return "The service was not reached, did not answer in time or refused the notice."


def is_set_up() -> bool:
    """Whether any address is set."""
    return bool(configured(ADDRESSES))


def all_addresses() -> list[Address]:
    """Those that are set, each once. Reading them makes no request."""
    if not is_set_up():
        return []
    from apprise import Apprise, AppriseAsset

    logging.getLogger("apprise").propagate = False  # its messages quote addresses
    # Without the masks, every reader's app would fetch Apprise's logo from GitHub.
    asset = AppriseAsset(app_id="Call conduct", app_desc="Call conduct", image_url_mask="", image_url_logo="")
    found, alike, dashboard = [], Counter[str](), dashboard_url()
    for number, url in enumerate(dict.fromkeys(_BETWEEN_ADDRESSES.split(configured(ADDRESSES))), 1):
        if (service := Apprise.instantiate(url, asset=asset)) is None:
            found.append(Address(f"Address {number}", "", None, dashboard))
            continue
        service.socket_read_timeout = max(service.socket_read_timeout, _SECONDS_TO_ANSWER)
        public = service.url(privacy=True).partition("?")[0]  # type: ignore[no-untyped-call]
        alike[public] += 1
        name = f"Address {number} ({service.service_name})"
        found.append(Address(name, f"{public} {alike[public]}", service, dashboard))
    return found


def dashboard_url() -> str:
    """Where the links in notices lead."""
    url = configured(DASHBOARD).rstrip("/") or "http://localhost:8501"
    if not _PLAIN_URL.fullmatch(url):
        raise SettingsError(f"{DASHBOARD} must be a plain web address, such as https://calls.example.com.")
    return url


def time_zone() -> ZoneInfo:
    """The zone in which the notices' days and weeks begin."""
    try:
        return ZoneInfo(configured(TIME_ZONE) or "UTC")
    except (KeyError, ValueError, OSError):
        raise SettingsError(f"{TIME_ZONE} must name a time zone, such as Europe/London.") from None
