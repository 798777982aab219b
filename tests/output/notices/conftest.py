import pytest

from tests.output.notices.stand_in import StandIn
from tests.store.conftest import location, store  # noqa: F401


@pytest.fixture
def service(monkeypatch):
    """A stand-in on loopback, which is the one address that is set."""
    with StandIn() as stand_in:
        monkeypatch.setenv("AUDITORS_NOTIFY", stand_in.address())
        yield stand_in
