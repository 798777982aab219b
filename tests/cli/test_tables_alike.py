"""A table gives the same calls to `analyze` and to `import`."""

import pytest

from tests.readers.tables.test_records import call_rows
from tests.readers.tables.test_tables import delimited

TABLES = {
    "an id that comes round again": (
        [["id", "Date", "Who", "Words"], *call_rows(1, "2026-03-14"), *call_rows(1, "2026-04-14")],
        2,
    ),
    "teams and tickets": (
        [["Team", "Ticket", "Who", "Words"], *(row for n in range(40) for row in call_rows("NS"[n // 20], n))],
        40,
    ),
    "a person who calls twice": (
        [["Phone", "Who", "Words"], *call_rows("555 0172"), *call_rows("555 0199"), *call_rows("555 0172")],
        3,
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_same_script_is_still_several_calls(run, cards, tmp_path, name):
    rows, calls = TABLES[name]
    (tmp_path / "calls.csv").write_text(delimited(rows), newline="")
    analyzed = cards("analyze", "calls.csv")
    assert f"{calls} calls added" in run("import", "calls.csv").output
    assert f"0 calls added, {calls} already there" in run("import", "calls.csv").output
    assert (len(analyzed), analyzed) == (calls, cards("export"))
    assert "555 01" not in str(analyzed)
