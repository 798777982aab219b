from io import BytesIO

import pytest

from auditors.errors import InputError
from auditors.output.exports import write_table
from auditors.readers import Upload
from auditors.readers.tables.roster import read_roster
from auditors.text.masking import mask_agent

EXPECTED = [("7", "Zoë Lund", {"team": "Day"}), ("8", "Tom Oke", {"team": ""})]


def read(content, name="roster.csv"):
    return read_roster(Upload(name, content.encode() if isinstance(content, str) else content))


def rows(table):
    return [(row.subject, row.name, row.details) for row in table.rows]


@pytest.mark.parametrize(
    "content",
    [
        "agent,name,team\n7,Zoë Lund,Day\n8,Tom Oke,\n",
        "Agent ID;Agent Name;TEAM\r\n7;Zoë Lund;Day\r\n;;\r\n8;Tom Oke;n/a\r\n".encode("cp1252"),
        "Agent roster\n\nTeam\tAgent\tAgent ID\nDay\tZoë Lund\t7\n\tTom Oke\t8\n".encode("utf-16"),
        "id,First name,Last name,team\n7,Zoë,Lund,Day\nid,First name,Last name,team\n8,Tom,Oke\n",
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(content):
    table = read(content)
    assert (table.by_call, rows(table), table.problems) == (False, EXPECTED, [])


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_a_workbook_or_parquet_file_reads_alike(format):
    file, columns = BytesIO(), dict.fromkeys(("agent", "name", "team"), "text")
    write_table(columns, [["7", "Zoë Lund", "Day"], ["8", "Tom Oke", None]], format, file)
    assert rows(read(file.getvalue(), f"roster.{format}")) == EXPECTED


def test_names_alone_can_head_the_rows():
    assert rows(read("Name,Team\nIda,Day\n")) == [("Ida", None, {"team": "Day"})]


def test_a_call_id_makes_it_a_table_of_calls():
    table = read("Conversation ID,Rep,Disposition,CSAT,Campaign\nc1,Ida,booked,4,Sales\n")
    assert (table.by_call, rows(table)) == (True, [("c1", None, {"agent": "Ida", "outcome": "booked", "csat": "4"})])
    assert table.problems == ["The column “Campaign” is not one that a roster can add."]


def test_rows_that_cannot_be_used_are_named_and_the_rest_kept():
    table = read("agent,team\nIda,Day\n,Day\nIDA,Night\nIda,Day\njo@example.com,Day\nLund, Tom,Day\n")
    assert rows(table) == [("Ida", None, {"team": "Day"}), (mask_agent("jo@example.com"), None, {"team": "Day"})]
    assert [problem.split()[1] for problem in table.problems] == ["3", "4", "7"]
    assert "example.com" not in str(table)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no column"),
        ("who,team\nIda,Day\n", "no column"),
        ("agent\nIda\n", "no column"),
        ("agent,team\n", "no row"),
    ],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
