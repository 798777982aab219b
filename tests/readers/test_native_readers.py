import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest

from auditors.errors import InputError
from auditors.readers import Upload, preview_table

DYING = [sys.executable, "-c", "import os; os.kill(os.getpid(), 9)"]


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
    run = subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda _, **options: run(DYING, **options))
    with pytest.raises(InputError, match="damaged"):
        preview_table(workbook("D2"))


def parquet(said):
    return Upload("calls.parquet", pd.DataFrame({"transcript": 500 * [f"Agent: {said}"]}).to_parquet())


def test_a_parquet_file_that_unpacks_out_of_all_proportion_is_refused(monkeypatch):
    monkeypatch.setattr("auditors.readers.limits.VALUE_BYTES", 2**20)
    assert preview_table(parquet("Hello.")).header == ["transcript"]
    with pytest.raises(InputError, match="unpacked size is over the limit"):
        preview_table(parquet(5000 * "Hello. "))


def test_a_crash_while_parquet_is_read_is_only_an_unreadable_file(monkeypatch):
    start = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: start(DYING, **options))
    with pytest.raises(InputError, match="damaged"):
        preview_table(parquet("Hello."))
