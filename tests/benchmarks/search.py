"""Times the search box's queries on PostgreSQL, in a schema of its own on the server in AUDITORS_TEST_POSTGRES.

Run it with `python -m tests.benchmarks.search [CALLS]`. It imports 10,000 calls, and copies their rows under new ids.
"""

import sys
import tempfile
import time
from pathlib import Path

from auditors.store import Store, import_calls
from tests.benchmarks import workload
from tests.store.conftest import own_schema

IMPORTED = 10_000
SEARCHES = (
    "refund",
    "charged twice",
    "sorry",
    "you",
    '"thank you"',
    '"could you" please',
    "the you",
    "the refund",
    "3fa9-",
    "zeppelin",
)


def fill(store, calls):
    with tempfile.TemporaryDirectory() as folder:
        import_calls(store, workload.write_lines(Path(folder, "calls.jsonl"), workload.calls(IMPORTED)))
    copies = f"generate_series({IMPORTED}, {calls - IMPORTED}, {IMPORTED}) AS gap"
    with store.database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        for statement in (
            "DROP INDEX search_by_words",
            f"INSERT INTO search SELECT key + gap, words FROM {copies}, search ORDER BY 1",
            f"INSERT INTO calls SELECT key + gap, import_id, gen_random_uuid(), started_at, body FROM {copies}, calls",
            store.database.search_schema[-1],
            "VACUUM ANALYZE search, calls",
        ):
            connection.exec_driver_sql(statement)


def measure(store):
    for text in SEARCHES:
        times = []
        for _ in range(3):
            start, found = time.perf_counter(), store.find(text)
            times.append(time.perf_counter() - start)
        print(f"{text:20} {len(found):9,} calls {sorted(times)[1]:5.2f} s")


if __name__ == "__main__":
    with own_schema() as url, Store.open(url) as opened:
        fill(opened, int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        measure(opened)
