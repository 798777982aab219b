"""Clocks, memory readings and the lines that report them."""

import json
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from tests.processes import AUDITORS


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float  # of the largest process, read five times a second


def command(*arguments):
    """Time the whole process, with its results thrown away."""
    line = [*AUDITORS, *map(str, arguments)]
    peak = 0
    start = time.perf_counter()
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                errors = process.communicate(timeout=0.2)[1]
                break
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                peak = max(peak, *(member.memory_info().rss for member in (parent, *parent.children())))
    seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"auditors {arguments[0]} exited {process.returncode}: {errors.decode()[-500:]}")
    return Run(seconds, peak / 2**20)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def parse_lines(path):
    """The yardstick: a bare `json.loads` of every line."""
    with path.open(encoding="utf-8") as file:
        for line in file:
            json.loads(line)


def show(what, value, unit, at_most=None, detail=""):
    verdict = "" if at_most is None else f"{'within' if value <= at_most else 'OVER'} {at_most:,g}"
    print(f"  {what:<46}{value:>9,.2f} {unit:<14}{verdict:<14}{detail}".rstrip(), flush=True)
