"""Starting the command as a user does, and watching processes end."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

AUDITORS = [sys.executable, "-m", "auditors"]


def auditors(*arguments, **options):
    return subprocess.run([*AUDITORS, *map(str, arguments)], capture_output=True, timeout=300, **options)


def eventually(test, seconds=60):
    """The first true result of `test`."""
    deadline = time.monotonic() + seconds
    while not (result := test()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return result


def descendants(pid, at_least):
    def found():
        children = psutil.Process(pid).children(recursive=True)
        return children if len(children) >= at_least else None

    return eventually(found)


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
