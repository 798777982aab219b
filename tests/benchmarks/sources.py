"""Times `sync` and `listen` against stand-ins on loopback, which run in this process."""

import os
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

import httpx

import auditors
from tests.benchmarks import workload
from tests.benchmarks.measuring import command, show
from tests.processes import AUDITORS
from tests.sources.stand_ins import KEY, LISTING

_SECONDS_TO_ANSWER = 0.01
_POSTS_A_SECOND = 50


def sources(bench):
    """sync, of {pulled:,} calls from a stand-in that takes 10 ms to answer; then the webhook"""
    calls = list(workload.calls(bench.pulled))
    with patch.dict(os.environ, AUDITORS_NOTIFY="", AUDITORS_WEBHOOK_SECRET=KEY):
        for kind in LISTING:
            bench.use_store(kind.id)
            os.environ[f"AUDITORS_{kind.id.upper()}_KEY"] = KEY
            with closing(kind()) as platform:
                _pull(platform, calls)
        bench.use_store("webhook")
        _post(calls[: 20 * _POSTS_A_SECOND])


def _pull(platform, calls):
    platform.latency = _SECONDS_TO_ANSWER
    for name, call in zip(platform.add(len(calls), apart=timedelta(days=29) / len(calls)), calls, strict=True):
        platform.talks[name].turns = [(turn["speaker"], turn["text"]) for turn in call["transcript"]]
    line = ["sync", platform.id, "--base-url", platform.url]
    run = command(*line)
    _expect(len(calls))
    detail = f"{len(platform.asked):,} requests, {platform.busiest} at once, {run.peak_megabytes:,.0f} MB"
    show(platform.name, run.seconds, "s", detail=detail)
    platform.asked.clear()
    show("  again, with nothing new", command(*line).seconds, "s", detail=f"{len(platform.asked):,} requests")


def _post(calls):
    with subprocess.Popen([*AUDITORS, "listen", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            url = f"{re.search(r'http:[^ ]+[0-9]', process.stderr.readline())[0]}/{KEY}"
            with httpx.Client(trust_env=False, timeout=120) as door, ThreadPoolExecutor(100) as threads:

                def post(call, due):
                    door.post(url, json=call).raise_for_status()
                    return time.perf_counter() - due

                start, posts = time.perf_counter(), []
                for number, call in enumerate(calls):
                    due = start + number / _POSTS_A_SECOND
                    time.sleep(max(due - time.perf_counter(), 0))
                    posts.append(threads.submit(post, call, due))
                waits = [each.result() for each in posts]
        finally:
            process.kill()
    _expect(len(calls))
    detail = f"{len(calls):,} posts; the slowest took {max(waits):.2f} s"
    show(f"median answer at {_POSTS_A_SECOND} posts a second", statistics.median(waits), "s", detail=detail)


def _expect(count):
    with auditors.Store.open() as store:
        assert store.count() == count, f"{store.count():,} calls were stored, of {count:,}"
