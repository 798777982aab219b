from contextlib import ExitStack, closing

import pytest
import stamina

from auditors.sources.platforms import PLATFORMS
from auditors.store import Store
from tests.cli.conftest import cards, run  # noqa: F401
from tests.sources.stand_ins import KEY, LISTING
from tests.store.conftest import location  # noqa: F401


@pytest.fixture(autouse=True)
def no_vendor(monkeypatch):
    """An address that is refused before any request, so that a test which forgets its stand-in reaches nobody."""
    for platform in PLATFORMS.values():
        monkeypatch.setenv(platform.variable("URL"), "none")
    monkeypatch.setattr("auditors.sources.folder.SECONDS_AT_REST", 0)


@pytest.fixture
def no_rests():
    """As many tries as ever, without the backoff between them."""
    with stamina.set_testing(True, attempts=100, cap=True):
        yield


@pytest.fixture
def start(monkeypatch):
    """`start(Vapi)` gives a stand-in, and sets its key and its address."""

    def start(kind):
        server = servers.enter_context(closing(kind()))
        monkeypatch.setenv(PLATFORMS[kind.id].variable("KEY"), KEY)
        monkeypatch.setenv(PLATFORMS[kind.id].variable("URL"), server.url)
        return server

    with ExitStack() as servers:
        yield start


@pytest.fixture(params=LISTING, ids=lambda kind: kind.id)
def platform(request, start):
    return start(request.param)


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened
