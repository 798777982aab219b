import subprocess
import sys
from functools import partial

import pytest

from auditors.errors import AuditorsError, StoreError
from auditors.readers import ReadOptions, Upload
from auditors.running.background import Task
from auditors.store import Store, import_calls, regrade
from tests.processes import descendants, eventually, running
from tests.scripted_calls import PHONE, write_many

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return write_many(tmp_path_factory.mktemp("many") / "many.jsonl", 4000)


def test_uploads_are_imported_with_progress_and_a_receipt(many):
    seen = []
    task = Task(
        Store.open, import_calls, [Upload("a.jsonl", many.read_bytes()), Upload("b.json", b"{")], ReadOptions("Spring")
    )
    eventually(lambda: seen.append(task.progress[0] / task.progress[1]) or task.finished)
    receipt = task.result()
    assert (receipt.added, [skipped.source for skipped in receipt.skipped]) == (4000, ["b.json"])
    assert seen and seen == sorted(seen)
    assert task.finished and task.progress == (many.stat().st_size + 1,) * 2
    with Store.open() as store:
        assert store.campaigns() == {"Spring": 4000}


def test_an_error_comes_back_as_it_was_raised(many):
    with pytest.raises(StoreError):
        Task(partial(Store.open, many), regrade).result()


def test_an_unforeseen_error_quotes_nothing(capfd):
    with pytest.raises(AuditorsError, match="TypeError") as caught:
        Task(Store.open, regrade, PHONE).result()
    assert PHONE not in str(caught.value)
    assert capfd.readouterr().err == ""


def test_cancelled_work_says_so(many):
    task = Task(Store.open, import_calls, [Upload("a.jsonl", many.read_bytes())])
    task.cancel()
    with pytest.raises(AuditorsError, match="stopped"):
        task.result()


def test_the_work_ends_with_the_server(many):
    server = f"""
from auditors.running.background import Task
from auditors.store import Store, import_calls
from tests.processes import eventually
task = Task(Store.open, import_calls, [{str(many)!r}] * 10_000)
eventually(lambda: task.progress[0])
print(flush=True)
task.result()
"""
    with subprocess.Popen([sys.executable, "-c", server], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            started = descendants(process.pid, 1)
        finally:
            process.kill()
    eventually(lambda: not any(map(running, started)))
