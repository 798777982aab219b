"""The dashboard's pages, timed on a real server from a request to the end of the page's script.

The viewers speak Streamlit's protocol and draw nothing, so that a browser's own work takes no core from the server.
"""

import socket
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

import auditors
from auditors.store import Verdicts
from dashboard.components.navigation import PAGES
from tests.benchmarks import workload
from tests.benchmarks.drawing import draw_pages
from tests.benchmarks.measuring import show
from tests.processes import AUDITORS

VIEWERS = 10
SECONDS_OF_READING = 2  # between one viewer's pages
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def pages(bench):
    """The dashboard, with {stored:,} stored calls"""
    bench.use_filled_store()
    with _server() as (server, port):
        with _viewer(port) as visit:
            show("first page after a start", visit("overview"), "s", 4)
            for number, page in enumerate(PAGES):
                unasked = f"campaign=Campaign+{number}&campaign=Campaign+20&from=2026-02-{number + 1:02}"
                show(f"{page}: all calls, or new filters", max(visit(page), visit(page, unasked)), "s", 0.5)
            show("a drill-down", visit("calls", "campaign=Campaign+3&having=MIXED"), "s", 0.5)
            show("a word search", visit("calls", "words=charged+twice"), "s", 0.5)
            show("a card", visit("calls", "call=1"), "s", 0.5)
            with auditors.Store.open() as store:
                store.review(1)
            show("overview after a review", visit("overview"), "s", 0.5)
            _team_and_audit(visit)
        draw_pages(port)
        show("the server's memory", psutil.Process(server.pid).memory_info().rss / 2**20, "MB", 2048)
        times = _during_an_import(bench, port)
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        show(f"95% of pages, {VIEWERS} viewers during an import", slow, "s", 3, f"{len(times)} pages, no error")
        show("the server's memory after that", psutil.Process(server.pid).memory_info().rss / 2**20, "MB", 2048)


def _team_and_audit(visit):
    with auditors.Store.open() as store:
        agents = auditors.Dataset(store).select().names("agent")[:20]
        for number, agent in enumerate(agents, 1):
            note = {"day": date(2026, 4, number), "text": "Coached", "measure": ("bald", "effective")[number % 2]}
            store.add_coaching_note(auditors.CoachingNote(**note, dimension="agent", name=agent))
        drawn = store.draw_for_audit(store.select(), 501)
        for key in drawn[:-1]:
            store.judge(key, Verdicts.of(store.card(key)))
    visit("overview")  # loads what has changed, which is timed above
    show("team with coaching notes, sorted", visit("team", "sort=bald&order=down"), "s", 0.5)
    show("one agent's view", visit("team", urlencode({"agent": agents[0]})), "s", 0.5)
    show("an audit of 500 calls", visit("calls", "show=audit"), "s", 0.5)
    show("a call to audit", visit("calls", f"show=audit&call={drawn[-1]}"), "s", 0.5)
    show("overview with notes and an audit", visit("overview"), "s", 0.5)


def _during_an_import(bench, port):
    calls = (call | {"campaign": "Late", "call_id": f"late-{call['call_id']}"} for call in workload.calls(bench.calls))
    late = workload.write_lines(bench.folder / "late.jsonl", calls)
    names = list(PAGES)

    def browse(number):
        times = []
        with _viewer(port) as visit:
            time.sleep(SECONDS_OF_READING * number / VIEWERS)
            while not times or importer.poll() is None:
                times.append(visit(names[(number + len(times)) % len(names)]))
                time.sleep(SECONDS_OF_READING)
        return times

    with subprocess.Popen([*AUDITORS, "import", late], **_QUIET) as importer, ThreadPoolExecutor(VIEWERS) as viewers:
        times = [taken for times in viewers.map(browse, range(VIEWERS)) for taken in times]
    assert importer.returncode == 0
    with auditors.Store.open() as store:
        store.delete_campaign("Late")
    return times


@contextmanager
def _server():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([*AUDITORS, "dashboard", "--no-browser", "--port", str(port)], **_QUIET) as server:
        try:
            while True:
                assert server.poll() is None, "The dashboard did not start."
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield server, port
        finally:
            server.kill()


@contextmanager
def _viewer(port):
    def visit(page, query=""):
        request = BackMsg()
        request.rerun_script.page_name = "" if page == "overview" else page
        request.rerun_script.query_string = query
        request.rerun_script.context_info.timezone = "America/New_York"
        start, titles = time.perf_counter(), []
        link.send(request.SerializeToString())
        while not (reply := ForwardMsg.FromString(link.recv())).HasField("script_finished"):
            element = reply.delta.new_element
            failed = element.HasField("exception") or element.alert.format == element.alert.ERROR
            assert not failed, f"{page} shows an error."
            titles.append(element.heading.body)
        assert page.capitalize() in titles, f"{page} was not drawn."
        return time.perf_counter() - start

    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None, max_size=None) as link:
        yield visit
