import csv
import io
import json
from datetime import UTC, datetime
from functools import partial

import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from auditors.errors import AuditorsError
from auditors.output.exports import MEDIA_TYPES, to_parquet, to_xlsx, write_cards, write_table
from auditors.output.exports.to_json import json_line

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1", "  =1+1", "\t=1+1", "\n=1+1", "＝1+1"]
LOOKALIKES = ["007", "1e5", "TRUE", "#N/A", "{=A1}", "http://example.invalid/", "<r><t>x</t></r>", 'Zoë said "a,b"\n😀']
KINDS = {str: "text", int: "integer", float: "number", datetime: "time"}
NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)


class Pipe(io.RawIOBase):
    """A file that cannot seek or tell."""

    data = b""

    def writable(self):
        return True

    def write(self, data):
        self.data += bytes(data)
        return len(data)


def written(columns, format):
    kinds = {name: KINDS[type(values[0])] for name, values in columns.items()}
    write_table(kinds, map(list, zip(*columns.values(), strict=True)), format, pipe := Pipe())
    assert not pipe.closed
    return pipe.data


def csv_rows(columns):
    return list(csv.reader(io.StringIO(written(columns, "csv").decode("utf-8-sig"), newline="")))


def sheets(columns):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(written(columns, "xlsx")))
    return {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names
    }


def test_csv_tells_excel_that_it_is_utf8():
    assert written({"name": ["Zoë"]}, "csv") == "\ufeffname\r\nZoë\r\n".encode()


@pytest.mark.parametrize("text", FORMULAS)
def test_no_csv_cell_or_header_is_a_formula(text):
    assert csv_rows({text: [text], "change": [-0.5]}) == [["'" + text, "change"], ["'" + text, "-0.5"]]


def test_csv_keeps_other_text_as_it_is():
    assert [text for (text,) in csv_rows({"text": LOOKALIKES})[1:]] == LOOKALIKES


def test_csv_holds_no_control_characters():
    assert csv_rows({"text": ["a\x1b[2J\x9b\x00\rb"]})[1] == ["a\ufffd[2J\ufffd\ufffd\ufffdb"]


@pytest.mark.parametrize("letter", ["a", "😀"])
def test_a_csv_cell_too_long_for_excel_says_that_it_was_cut(letter):
    (cell,) = csv_rows({"text": [letter * 40_000]})[1]
    assert len(cell.encode("utf-16-le")) // 2 <= 32_767
    assert "cut here" in cell


def test_every_text_cell_of_a_workbook_is_a_string():
    texts = FORMULAS + LOOKALIKES
    sheet = openpyxl.load_workbook(io.BytesIO(written({"=A2": texts}, "xlsx"))).active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=A2", *texts]
    ]


@pytest.mark.parametrize("letter", ["a", "😀"])
def test_a_workbook_keeps_text_too_long_for_a_cell(letter):
    found = sheets({"id": [1, 2], "text": ["short", letter * 70_000]})
    first, note = found["Data"][2][1].split(" ", 1)
    assert note == "[continued on the sheet Long text]"
    assert {tuple(row[:3]) for row in found["Long text"][1:]} == {("Data", 3, "text")}
    assert first + "".join(row[3] for row in found["Long text"][1:]) == letter * 70_000


def test_a_workbook_goes_on_in_a_new_sheet(monkeypatch):
    monkeypatch.setattr(to_xlsx, "ROWS_IN_A_SHEET", 3)
    assert sheets({"n": [1, 2, 3, 4]}) == {"Data": [["n"], [1], [2]], "Data 2": [["n"], [3], [4]]}


MIXED = {"campaign": ["a", None], "calls": [3, None], "rate": [0.25, None], "when": [NOON, None]}


def test_json_escapes_what_would_steer_a_terminal_or_end_a_line():
    text = "é\x1b\x9b\x85\u2028\u2029"
    line = json_line({"text": text}).decode()
    assert line[:-1].isprintable()
    assert json.loads(line) == {"text": text}


def test_a_workbook_keeps_types():
    assert sheets(MIXED)["Data"][1:] == [["a", 3, 0.25, NOON.replace(tzinfo=None)]]


def test_parquet_keeps_types_across_row_groups(monkeypatch):
    monkeypatch.setattr(to_parquet, "_ROWS_IN_A_GROUP", 1)
    frame = pd.read_parquet(io.BytesIO(written(MIXED, "parquet")))
    assert frame.iloc[0].tolist() == ["a", 3, 0.25, NOON]
    assert frame.iloc[1].isna().all()


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_an_empty_table_is_a_valid_file(format):
    read_xlsx = partial(pd.read_excel, engine="openpyxl")
    readers = {"csv": pd.read_csv, "xlsx": read_xlsx, "parquet": pd.read_parquet, "json": json.load, "jsonl": list}
    write_cards([], format, pipe := Pipe())
    assert len(readers[format](io.BytesIO(pipe.data))) == 0


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(AuditorsError, match="parquet"):
        written(MIXED, "xls")
