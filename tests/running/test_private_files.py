import subprocess
import sys

import pytest

from auditors.running.private_files import create, draft_folder

KILLED = """
import os, pathlib, sys
from auditors.running.private_files import draft_folder
with draft_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "result").write_text("call text")
    os._exit(9)
"""


def test_what_a_killed_run_left_is_removed_by_the_next(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
    assert [file.read_text() for file in tmp_path.rglob("result")] == ["call text"]
    (tmp_path / ".auditors-k3x9_abc").write_text("an export of 0.1.0")
    (tmp_path / ".backup-k3x9_abc").mkdir()
    (tmp_path / ".backup-k3x9_abc/calls.sqlite").write_text("a backup of 0.1.0")
    (tmp_path / ".backup-holidays").mkdir()
    with draft_folder(tmp_path):
        pass
    assert [each.name for each in tmp_path.iterdir()] == [".backup-holidays"]


def test_a_draft_in_use_is_left_alone(tmp_path):
    with draft_folder(tmp_path) as first, draft_folder(tmp_path) as second:
        assert first.is_dir() and second.is_dir() and first != second


def test_a_misspelt_folder_is_not_made(tmp_path):
    with pytest.raises(FileNotFoundError), draft_folder(tmp_path / "missing"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_file_is_created_only_once(tmp_path):
    create(tmp_path / "key", b"first")
    create(tmp_path / "key", b"second")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]
