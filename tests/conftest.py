import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    """No test may touch the store of the person who runs it."""
    monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / "store"))
