"""What only a real process shows: its imports, its streams and its signals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from auditors.cli import console
from tests.processes import AUDITORS, auditors, descendants, eventually, running
from tests.scripted_calls import BALD, write_calls, write_many

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return write_many(tmp_path_factory.mktemp("many") / "many.jsonl", 20_000)


def start(*arguments):
    command = [*AUDITORS, *map(str, arguments), "--jobs", "2"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


def complaints(process):
    return [line for line in process.communicate()[1].decode().splitlines() if not line.endswith("%")]


@pytest.mark.parametrize(
    "command", ["analyze --format=card", "analyze --format=jsonl", "analyze --format=csv", "check --max-bald-rate=0"]
)
def test_one_call_loads_no_heavy_library(tmp_path, command):
    call = write_calls(tmp_path / "call.jsonl", BALD)
    done = auditors(*command.split(), call, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "auditors.grader" in loaded
    assert "auditors.readers.assemble" not in loaded  # which every other format needs
    assert not loaded & {"pandas", "pyarrow", "scipy", "sqlalchemy", "streamlit", "tqdm", "multiprocessing"}


def test_results_are_utf8_in_any_locale(tmp_path):
    call = write_calls(tmp_path / "call.jsonl", [("agent", "Spell your name, Zoë 😀."), ("callee", "No.")])
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Zoë 😀" in auditors("analyze", call, env=ascii_only).stdout.decode()
    assert "Zoë 😀" in auditors("check", call, "--max-bald-rate", "0", env=ascii_only).stdout.decode()


@posix_only
def test_a_closed_pipe_is_quiet(many):
    with start("analyze", many, "--format", "jsonl") as process:
        assert json.loads(process.stdout.readline())["call_id"] == "c0"
        process.stdout.close()
        assert complaints(process) == []
    assert process.returncode == 141


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error(tmp_path):
    with Path("/dev/full").open("wb") as full:
        command = [*AUDITORS, "analyze", write_calls(tmp_path / "call.jsonl", BALD)]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device.\n")


@posix_only
@pytest.mark.parametrize("command", ["analyze", "import"])
def test_ctrl_c_leaves_no_worker_and_no_traceback(many, command):
    with start(command, many) as process:
        workers = descendants(process.pid, 2)
        os.killpg(process.pid, signal.SIGINT)
        assert complaints(process) == ["Stopped."]
    assert process.returncode == 130
    eventually(lambda: not any(map(running, workers)))


def test_long_work_shows_progress_on_standard_error(run, tmp_path, monkeypatch):
    monkeypatch.setattr(console, "_SECONDS_BEFORE_PROGRESS", 0)
    call = write_calls(tmp_path / "call.jsonl", BALD)
    assert run("import", call).stderr == "Importing: 100%\n"


def test_a_terminal_gets_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(console, "_SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with console.Progress("Grading") as progress:
        progress(1, 4)
    assert "Grading:  25% |" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(("closing", "cards"), [("<&-", 1), (">&-", 0), ("2>&-", 1)])
def test_a_closed_stream_changes_nothing_else(tmp_path, closing, cards):
    arguments = ["analyze", write_many(tmp_path / "calls.jsonl", 1), "-", "--format", "jsonl"]
    command = ["sh", "-c", f'"$@" {closing}', "sh", *AUDITORS, *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    assert (done.returncode, done.stdout.count(b"\n")) == (1, cards)
    assert b"Error" not in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_workbook_on_a_full_disk_is_one_line_of_error():
    done = auditors("export", "--format", "xlsx", "--out", "/dev/full")
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
