import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from auditors.errors import InputError
from auditors.readers import Upload, preview_table


def workbook(stray_cell):
    """It does not declare its size, which is optional."""
    book = openpyxl.Workbook()
    for row in (["call_id", "speaker", "text"], ["1", "agent", "Good morning."]):
        book.active.append(row)
    book.active[stray_cell] = "x"
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<dimension [^>]*>", b"", old.read(name)))
    return Upload("calls.xlsx", file.getvalue())


def test_a_sheets_true_size_is_held_to_the_limit(monkeypatch):
    monkeypatch.setattr("auditors.readers.limits.SHEET_CELLS", 1000)
    assert preview_table(workbook("J100")).header[:3] == ["call_id", "speaker", "text"]
    with pytest.raises(InputError, match="over the limit of 1,000 cells"):
        preview_table(workbook("J101"))


def test_a_crash_of_the_native_reader_is_only_an_unreadable_file(monkeypatch):
    run, dying = subprocess.run, [sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"]
    monkeypatch.setattr(subprocess, "run", lambda _, **options: run(dying, **options))
    with pytest.raises(InputError, match="damaged"):
        preview_table(workbook("D2"))
