"""Notices to Slack, Teams, e-mail and the like, each sent once. With no address set, nothing is loaded or sent."""

from datetime import UTC, datetime
from typing import NamedTuple
from uuid import uuid4

from auditors.output.notices.addresses import Address, all_addresses, is_set_up, time_zone
from auditors.output.notices.messages import Message, Topic
from auditors.store import Store
from auditors.store.sent_notices import NoticeLedger

__all__ = ["Delivery", "is_set_up", "last_deliveries", "notify", "send_test"]


class Delivery(NamedTuple):
    """What became of a notice. No part of it holds an address."""

    to: str  # as in Address 2 (Slack)
    title: str = ""
    problem: str | None = None
    at: datetime | None = None

    @property
    def text(self) -> str:
        what = f" “{self.title}”" if self.title else ""
        return f"{self.to}: could not send{what}. {self.problem}" if self.problem else f"{self.to}: sent{what}."


def notify(store: Store, *, now: datetime | None = None) -> list[Delivery]:
    """Send each address what it has not had yet. What fails is among the deliveries, and is tried again next time."""
    if not is_set_up():
        return []
    from auditors.output.notices.news import topics  # loads pandas

    found = topics(store, now or datetime.now(UTC), time_zone())
    return [delivery for address in all_addresses() for delivery in _deliver(store, address, found, now)]


def send_test(store: Store) -> list[Delivery]:
    """Send every address a notice that says only that it is a test."""
    message = Message("A test of notices", ["Urgent calls, changes for the worse and weekly digests will arrive here."])
    test = Topic([f"test {uuid4().hex}"], lambda _: message)
    return [delivery for address in all_addresses() for delivery in _deliver(store, address, [test], None)]


def last_deliveries(store: Store) -> list[Delivery]:
    """How the latest attempt to each address went. `at` is None where there has been none."""
    found = []
    for address in all_addresses():
        at, problem = NoticeLedger(store.database, address.audience, datetime.now(UTC)).last_attempt() or (None, None)
        found.append(Delivery(address.name, problem=address.problem or problem, at=at))
    return found


def _deliver(store: Store, address: Address, topics: list[Topic], now: datetime | None) -> list[Delivery]:
    if address.problem:
        return [Delivery(address.name, problem=address.problem)]
    deliveries = []
    for topic in topics:
        at = now or datetime.now(UTC)
        ledger = NoticeLedger(store.database, address.audience, at)
        if claimed := ledger.claim(topic.due):
            message = topic.compose(claimed)
            ledger.settle(claimed, problem := address.send(message))
            deliveries.append(Delivery(address.name, message.title, problem, at))
    return deliveries
