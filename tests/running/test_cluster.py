"""A real Dask scheduler with two workers, on the loopback address."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from auditors.running import batch
from auditors.running import cluster as cluster_module
from auditors.running.workers import WorkerError
from auditors.store import Store
from tests.processes import AUDITORS, auditors, eventually
from tests.scripted_calls import PHONE, write_many

distributed = pytest.importorskip("distributed", reason='needs the "cluster" extra')

pytestmark = pytest.mark.slow

CALLS = 5000  # more batches than two workers are given at once


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    path = write_many(tmp_path_factory.mktemp("calls") / "calls.jsonl", CALLS)
    return SimpleNamespace(path=path, cards=auditors("analyze", path, "--format", "jsonl").stdout)


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))

        def dask(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *local]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        client = stack.enter_context(distributed.Client(scheduler_file=folder / "scheduler.json", set_as_default=False))
        yield SimpleNamespace(
            address=client.scheduler.address, client=client, dask=dask, log=folder / "log", workers=[]
        )


@pytest.fixture
def cluster(scheduler):
    """The scheduler, with two live workers."""
    while len(scheduler.workers) < 2:
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        scheduler.workers.append(scheduler.dask("worker", scheduler.address, *options))
    scheduler.client.wait_for_workers(2, timeout=120)
    return scheduler


def test_a_cluster_gives_the_cards_of_a_local_run(cluster, calls):
    done = auditors("analyze", calls.path, "--format", "jsonl", "--scheduler", cluster.address)
    assert (done.returncode, done.stdout.count(b"\n")) == (0, CALLS)
    assert done.stdout == calls.cards
    tasks_done = cluster.client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(tasks_done) == 2 and all(tasks_done.values())


def test_an_import_stores_the_same_cards(cluster, calls):
    assert auditors("import", calls.path, "--scheduler", cluster.address).returncode == 0
    assert auditors("export", "--scheduler", cluster.address).stdout == calls.cards


def test_a_regrade_stores_the_grades_of_a_local_one(cluster, calls, tmp_path, monkeypatch):
    def regraded(place, *where):
        monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / place))
        auditors("import", calls.path, check=True)
        regrade = ["regrade", "--profile", "healthcare", *where]
        said = auditors(*regrade, "--dry-run").stdout + auditors(*regrade).stdout
        assert said.decode().splitlines() == [f"{CALLS:,} calls would change.", f"Regraded {CALLS:,} calls."]
        with Store.open() as store:
            return store.facts()

    def tasks_done():
        return sum(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = tasks_done()
    assert regraded("cluster", "--scheduler", cluster.address).equals(regraded("local"))
    assert tasks_done() > before


def test_a_failed_job_leaks_nothing_to_the_caller_or_the_logs(cluster):
    with pytest.raises(WorkerError, match="ValueError") as caught:
        list(batch.run(int, [PHONE], scheduler=cluster.address))
    assert PHONE not in str(caught.value) + cluster.log.read_text()


def test_the_cards_are_the_same_when_a_worker_is_killed_midway(cluster, calls):
    command = [*AUDITORS, "analyze", calls.path, "--format", "jsonl", "--scheduler", cluster.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        first = process.stdout.readline()  # the command now waits for us, with most of its work still to do
        assert json.loads(first)["call_id"] == "c0"
        eventually(lambda: all(cluster.client.has_what().values()))
        cluster.workers.pop().kill()
        rest = process.stdout.read()
    assert process.returncode == 0
    assert first + rest == calls.cards
    assert PHONE not in cluster.log.read_text()


def test_no_scheduler_is_a_plain_error(monkeypatch):
    monkeypatch.setattr(cluster_module, "_PATIENCE_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(WorkerError, match="No Dask scheduler answers"):
            list(batch.run(abs, [1], scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}"))


@pytest.mark.parametrize("address", ["http://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused_before_any_connection(address, monkeypatch):
    monkeypatch.setattr(distributed, "Client", None)
    with pytest.raises(WorkerError, match="tcp://HOST:PORT"):
        list(batch.run(abs, [1], scheduler=address))
