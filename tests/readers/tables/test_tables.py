import csv
import io
import json

import pandas as pd
import pytest
import xlsxwriter

from auditors.readers import Columns, ReadOptions, Upload, preview_table
from tests.readers.exports import ASK, HELLO, NEED, START, TURNS, listed, written

TURN_HEADER = ["Conversation ID", "Sender", "Content", "Timestamp", "Outcome"]
TURN_ROWS = [
    [call, side, text, f"2026-03-14 09:3{number}", "booked"]
    for call in "ab"
    for number, (side, text) in enumerate(TURNS)
]
CALL_HEADER = ["id", "Date", "Duration (min)", "Agent", "Transcript", "Outcome"]
CALL_ROWS = [[call, "2026-03-14 09:30", 1.5, "Ida", written("Agent", "Customer"), "booked"] for call in "ab"]


def delimited(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


SAVINGS = {
    "csv": delimited,
    "semicolons": lambda rows: "sep=;\n" + delimited(rows, ";"),
    "tsv": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "title and gaps": lambda rows: delimited([["Transcript"], ["Date", "today"], [], rows[0], ["", ""], *rows[1:]]),
    "footer": lambda rows: delimited([*rows, [], ["Exported by Fern Dental"], ["Total", "", ""]]),
    "header again": lambda rows: delimited([[name.upper() for name in rows[0]], *rows[1:]] * 2),
    "workbook": lambda rows: workbook([["Notes"], ["None today"]], [["Calls in March"], [], *rows]),
    "parquet": lambda rows: pd.DataFrame(rows[1:], columns=rows[0]).to_parquet(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("rows", [[TURN_HEADER, *TURN_ROWS], [CALL_HEADER, *CALL_ROWS]], ids=["turns", "calls"])
def test_a_table_however_saved(load, rows, saving):
    result = load(SAVINGS[saving](rows))
    assert (result.ids, result.skipped) == (["a", "b"], [])
    for call in result.calls:
        assert [(turn.speaker, turn.text) for turn in call.turns] == TURNS
        assert (call.started_at, call.outcome) == (START, "booked")


@pytest.mark.parametrize(
    "rows",
    [
        TURN_ROWS[::-1],
        sorted(TURN_ROWS, key=lambda row: row[3]),
        [[row[0] if row[2] == HELLO else "", *row[1:]] for row in TURN_ROWS],
    ],
    ids=["newest first", "interleaved", "id only on the first row"],
)
def test_rows_are_gathered_by_call_and_put_in_order(load, rows):
    calls = load(delimited([TURN_HEADER, *rows])).calls
    assert [[turn.text for turn in call.turns] for call in calls] == [[HELLO, NEED, ASK]] * 2


def test_the_unit_of_a_duration_is_in_its_header(load):
    call = load(delimited([CALL_HEADER, CALL_ROWS[0]])).call
    assert (call.duration_seconds, call.agent) == (90, "Ida")


@pytest.mark.parametrize(
    "rows",
    [
        TURNS,
        [["id", "role", "message"], *([number, *turn] for number, turn in enumerate(TURNS))],
        [["Wer", "Was"], *TURNS],
        [["Bot response", "User message"], [HELLO, NEED], [ASK, ""]],
        [["Ref", "What happened"], ["x1", written("AI", "User", " ")]],
        [["id", "messages"], ["x1", json.dumps(listed("assistant", "user"))]],
        [["id", "messages"], ["x1", str(listed("assistant", "user"))]],
        [["id", "Messages", "Transcript"], ["x1", 3, written("AI", "User")]],
    ],
)
def test_columns_are_found_by_name_or_content(load, rows):
    assert load(delimited(rows), "a.csv").turns == TURNS


def test_parquet_may_hold_lists_of_turns(load):
    frame = pd.DataFrame({"call_id": [7], "started_at": [START], "transcript": [listed("assistant", "user")]})
    result = load(frame.to_parquet())
    assert (result.turns, result.ids, result.call.started_at) == (TURNS, ["7"], START)


def test_a_transcript_without_labels_or_without_words_is_still_a_call(load):
    spoken, silent = load(f"id,transcript\na,{HELLO}\nb,\n").calls
    assert ([(turn.speaker, turn.text) for turn in spoken.turns], silent.turns) == ([("unknown", HELLO)], ())


def test_unclear_columns_are_previewed_masked_and_then_chosen(load):
    rows = [["k", "p", "x", "y"], *(["c1", "Ida" if s == "agent" else "Dana", t, "on 555-010-4477"] for s, t in TURNS)]
    upload = Upload("a.csv", delimited(rows).encode())
    assert "--column text=HEADER" in load(upload.data, "a.csv").skipped[0].cause
    preview = preview_table(upload)
    assert (preview.clear, preview.header, preview.rows[0][3]) == (False, rows[0], "on ##########77")
    columns = Columns(text="X", speaker="p", call_id="k")
    assert preview_table(upload, ReadOptions(columns=columns)).clear
    assert load(upload.data, "a.csv", columns=columns).turns == TURNS
    assert "no column 'z'" in load(upload.data, "a.csv", columns=Columns(text="z")).skipped[0].cause
    assert preview_table(Upload("a.txt", written("Agent", "User").encode())) is None


@pytest.mark.parametrize("rows", [[TURN_HEADER, *TURN_ROWS], [CALL_HEADER, *CALL_ROWS]], ids=["turns", "calls"])
def test_accepting_the_previewed_columns_changes_nothing(load, rows):
    columns = preview_table(Upload("a.csv", delimited(rows).encode())).columns
    assert load(delimited(rows), columns=columns).calls == load(delimited(rows)).calls


def test_one_date_settles_the_order_for_its_column_or_else_it_is_reported(load):
    table = "id,date,transcript\na,03/04/2026,Agent: Hi.\nb,{},Agent: Hi.\n"
    assert load(table.format("25/04/2026")).calls[0].started_at.month == 4
    assert load(table.format("04/25/2026")).calls[0].started_at.month == 3
    unsettled = table.format("05/04/2026")
    result = load(unsettled)
    assert [call.started_at for call in result.calls] == [None, None]
    assert [(s.place, s.call_kept, "--day-first" in s.cause) for s in result.skipped] == [("row 2", True, True)]
    assert preview_table(Upload("a.csv", unsettled.encode())).ambiguous_dates
    assert load(unsettled, day_first=True).calls[0].started_at.month == 4


def test_an_unclosed_quote_costs_only_its_own_row(load):
    result = load('id,transcript\na,"Agent: Hi.\nb,Agent: Hi.\nc,"Agent: Hi."\n')
    assert (result.ids, [skipped.place for skipped in result.skipped]) == (["b", "c"], ["row 2"])


def test_commas_typed_without_quotes_are_kept_or_reported(load):
    assert load("speaker,text\nagent,Hello, Dana.").turns == [("agent", "Hello, Dana.")]
    result = load("speaker,text,outcome\nagent,Hello, Dana.,booked\nuser,Hi.,booked")
    assert (len(result.calls), result.skipped[0].place) == (1, "row 2")


def test_dates_are_not_taken_for_numbered_speakers(load):
    assert load("id,date,transcript\na,13/04/2026,Hello there.\nb,25/04/2026,Hello.\n").ids == ["a", "b"]


@pytest.mark.parametrize(("delimiter", "length"), [(",", "1,250"), (",", "1 250"), (";", "1.250"), (";", "1250,000")])
def test_marks_between_thousands(load, delimiter, length):
    rows = [["id", "duration", "transcript"], ["", "(s)", ""], ["a", length, "Agent: Hi."]]
    assert load(delimited(rows, delimiter)).call.duration_seconds == 1250


def test_a_spreadsheets_day_count_dates_the_call(load):
    assert load(f"speaker,text,timestamp\nagent,Hi.,{46095 + 9.5 / 24}").call.started_at == START


def test_reading_stops_where_quotes_never_close(load):
    result = load("id,transcript\n" + 'x","y\n' * 500)
    assert "reading stopped at row 101" in result.skipped[-1].cause


@pytest.mark.parametrize(
    ("delimiter", "header", "length", "said", "expected"),
    [
        (",", "duration", "1.250", written("Agent", "User"), 1250),
        (",", "duration", "1.250", "Agent: Hi.", 1.25),
        (",", "duration_ms", "90.000", written("Agent", "User"), 90),
        (",", "duration_min", "1.250", written("Agent", "User"), 75),
        (";", "duration", "125.432", written("Agent", "User"), 125.432),
        (";", "duration", "12,500", written("Agent", "User"), 12.5),
    ],
)
def test_three_digits_after_a_mark_are_read_so_that_the_speech_fits(load, delimiter, header, length, said, expected):
    rows = [["id", header, "transcript"], ["a", length, said]]
    assert load(delimited(rows, delimiter)).call.duration_seconds == expected


def test_a_row_of_a_tool_call_is_no_turn(load):
    rows = [["id", "role", "type", "text"], *(["a", side, "message", text] for side, text in TURNS)]
    assert load(delimited([*rows, ["a", "agent", "function_call", "sorry"]])).turns == TURNS


def test_a_preview_is_masked_by_header_and_by_the_row_before():
    rows = [["a", "2016-05-04", "agent", "And your PIN?"], ["a", "2016-05-04", "customer", "4821"]]
    preview = preview_table(Upload("a.csv", delimited([["id", "DOB", "Speaker", "Text"], *rows]).encode()))
    assert preview.rows[1] == ["a", "##########", "customer", "####"]
