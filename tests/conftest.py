import os
import re
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# Set here, before any fixture or child process, so that no test uses the keys or addresses of the person who runs it.
for _name in [name for name in os.environ if re.fullmatch(r"AUDITORS_(?!TEST_|REQUIRE_)\w+", name)]:
    del os.environ[_name]
os.environ["AUDITORS_SECRETS"] = os.devnull
os.environ["AUDITORS_KEY"] = "the key of the tests"

# Folders and files that are slow as a whole, as is every test on PostgreSQL. Elsewhere, mark the single test.
SLOW = (
    "browser",
    "dashboard",
    "training",
    "analytics/test_drill_down.py",
    "cli/test_dashboard.py",
    "cli/test_process.py",
    "output/charts",
    "output/report",
    "readers/test_fuzz.py",
    "running/test_pool.py",
    "sample_calls",
    "store/test_durability.py",
)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    places = [Path(__file__).parent / place for place in SLOW]
    for item in items:
        if "postgresql" in item.name or any(map(item.path.is_relative_to, places)):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    """No test may touch the store of the person who runs it."""
    monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / "store"))
