"""Which rows of a table make one call."""

import random
from datetime import UTC, datetime

import pytest

from auditors.grader import grader_for
from auditors.readers import Columns, ReadOptions, Upload, preview_table
from auditors.readers.tables.preview import first_calls
from tests.readers.exports import ASK, HELLO, NEED, START, TURNS, written
from tests.readers.tables.test_tables import SAVINGS, delimited, workbook


def call_rows(*before):
    """A call's three rows. A cell with {} in it gets the turn's number."""
    return [[*(str(cell).format(number) for cell in before), *turn] for number, turn in enumerate(TURNS)]


def spoken(result):
    assert [skipped for skipped in result.skipped if not skipped.call_kept] == []
    return [[turn.text for turn in call.turns] for call in result.calls]


ONE_CALL = [HELLO, NEED, ASK]


@pytest.mark.parametrize("saving", ["csv", "semicolons", "workbook", "parquet"])
@pytest.mark.parametrize(
    ("header", "march", "april"),
    [
        (["Timestamp"], ["2026-03-14 09:3{}"], ["2026-04-14 09:3{}"]),
        (["started_at"], ["2026-03-14T09:30:00Z"], ["2026-04-14T09:30:00Z"]),
        (["started_at"], ["2026-03-14T09:30:0{}Z"], ["2026-04-14T09:30:0{}Z"]),
        (["Date"], ["14 March 2026"], ["14 April 2026"]),
        (["Date", "Time"], ["14/03/2026", "09:3{}"], ["14/04/2026", "09:3{}"]),
        (["Date", "Offset"], ["2026-03-14", "{}"], ["2026-04-14", "{}"]),
        (["Timestamp"], ["46095.39{}1"], ["46126.39{}1"]),
    ],
)
def test_an_id_that_comes_round_again_is_another_call(load, saving, header, march, april):
    rows = [*call_rows(1, *march), *call_rows(1, *april)[:2]]
    result = load(SAVINGS[saving]([["id", *header, "Speaker", "Text"], *rows]))
    assert spoken(result) == [ONE_CALL, ONE_CALL[:2]]
    assert [(call.call_id, call.started_at.month, call.started_at.day) for call in result.calls] == [
        ("1", 3, 14),
        ("1", 4, 14),
    ]


@pytest.mark.parametrize(("later", "calls"), [("15:31", 1), ("15:32", 2)])
def test_six_hours_must_pass(load, later, calls):
    rows = [*call_rows(1, "2026-03-14 09:3{}"), [1, f"2026-03-14 {later}", "agent", "Hello again."]]
    assert len(load(delimited([["id", "Timestamp", "Speaker", "Text"], *rows])).calls) == calls


def test_morning_and_evening_are_hours_apart(load):
    rows = [*call_rows(1, "14 Sep 2026 9:3{} AM"), *call_rows(1, "14 Sep 2026 9:3{} PM")[:2]]
    assert spoken(load(delimited([["id", "Timestamp", "Speaker", "Text"], *rows]))) == [ONE_CALL, ONE_CALL[:2]]


def test_a_call_that_passes_midnight_is_one_call(load):
    for header, early, late in [
        (["Date", "Time"], ["2026-03-14", "23:59:50"], ["2026-03-14", "00:00:1{}"]),
        (["Date", "Time"], ["2026-03-14", "23:59:50"], ["2026-03-15", "00:00:1{}"]),
        (["Timestamp"], ["03/04/2026 23:59"], ["03/05/2026 00:01"]),
    ]:
        rows = [["id", *header, "Speaker", "Text"], [1, *early, *TURNS[0]], *call_rows(1, *late)[1:]]
        assert spoken(load(delimited(rows))) == [ONE_CALL]


def test_dates_of_unknown_order_still_part_two_calls(load):
    rows = [*call_rows(1, "01/03/2026"), *([*row[:3], f"So. {row[3]}"] for row in call_rows(1, "01/04/2026"))]
    assert len(load(delimited([["id", "Date", "Speaker", "Text"], *rows])).calls) == 2


def test_another_campaign_is_another_record(load):
    rows = [
        *call_rows(1, "Spring"),
        [1, "", "agent", "Bye."],
        [1, "SPRING", "user", "Bye."],
        *call_rows(1, "Autumn")[:2],
    ]
    result = load(delimited([["id", "Campaign", "Speaker", "Text"], *rows]))
    assert [(call.campaign, len(call.turns)) for call in result.calls] == [("Spring", 5), ("Autumn", 2)]


def test_a_split_is_marked_and_an_option_keeps_the_rows_together(load):
    rows = [*call_rows(1, "Spring", "2026-03-14 09:3{}"), [1, "Autumn", "2026-04-14 09:30", "agent", "Any news?"]]
    table = delimited([["Ticket ID", "Campaign", "Timestamp", "Speaker", "Text"], *rows])
    assert [call.split_off for call in load(table).calls] == [False, True]
    assert spoken(load(table, keep_rows_together=True)) == [[*ONE_CALL, "Any news?"]]


def test_rows_in_any_order_and_in_any_piece_of_a_large_file(load, monkeypatch):
    monkeypatch.setattr("auditors.readers.tables.cutting._CALLS_IN_A_CHUNK", 3)
    rows = [row for month in (1, 2, 3) for n in range(10) for row in call_rows(n, f"2026-0{month}-14 09:3{{}}")[:month]]
    random.Random(1).shuffle(rows)
    result = load(delimited([["call id", "Timestamp", "Speaker", "Text"], *rows]))
    assert sorted(spoken(result)) == sorted([ONE_CALL[:1], ONE_CALL[:2], ONE_CALL] * 10)
    assert len({(call.call_id, call.started_at) for call in result.calls}) == 30


@pytest.mark.parametrize("header", ["started_at", "Call start", "Date", "Created", "When"])
def test_a_start_time_on_each_turn_dates_the_call(load, header):
    result = load(delimited([["id", header, "Speaker", "Text"], *call_rows("a", "2026-03-14T09:30:0{}Z")[::-1]]))
    assert (result.turns, result.call.started_at) == (TURNS, START)


@pytest.mark.parametrize("units", [["", "s", "", ""], ["-", "(seconds)", "", ""], ["", "mm:ss", "", ""]])
def test_a_row_of_units_is_no_call(load, units):
    assert load(delimited([["id", "Duration", "Speaker", "Text"], units, *call_rows("a", 64)])).turns == TURNS


@pytest.mark.parametrize("saving", ["csv", "title and gaps", "workbook"])
@pytest.mark.parametrize(
    ("header", "ticket"), [(["Team", "Ticket"], "{}"), (["Squad", "Job"], "J-{}"), (["Team ID", "Ref"], "{}")]
)
def test_the_column_that_tells_most_calls_apart_is_the_id(load, saving, header, ticket):
    rows = [row for n in range(40) for row in call_rows("North" if n < 20 else "South", ticket.format(n))]
    result = load(SAVINGS[saving]([[*header, "Who", "Words"], *rows]))
    assert result.ids == [ticket.format(n) for n in range(40)]
    assert [call.fields for call in result.calls[19:21]] == [{header[0]: "North"}, {header[0]: "South"}]


def test_a_score_is_no_id_and_spelling_does_not_lose_a_field(load):
    rows = [
        row for score, ticket in enumerate(["7.0", "8.0", "9.0"]) for row in call_rows(float(score), "North", ticket)
    ]
    rows[1][1] = "NORTH "
    result = load(delimited([["CSAT", "Team", "Ticket", "Who", "Words"], *rows]))
    assert (result.ids, result.calls[0].fields) == (["7", "8", "9"], {"CSAT": "0", "Team": "North"})


def test_tickets_are_found_when_interleaved_or_written_once(load):
    rows = [row for n in range(6) for row in call_rows("North", f"T-{n}")]
    once = [row if row[3] == HELLO else ["", "", *row[2:]] for row in rows]
    for body in (once, sorted(rows, key=lambda row: ONE_CALL.index(row[3]))):
        assert spoken(load(delimited([["Team", "Ticket", "Who", "Words"], *body]))) == [ONE_CALL] * 6


def test_a_team_is_no_id_unless_the_user_says_so(load):
    table = delimited([["Team", "Who", "Words"], *call_rows("North") * 2, *call_rows("South") * 2])
    result = load(table)
    assert (result.calls, "--column call_id=HEADER" in result.skipped[0].cause) == ([], True)
    assert not preview_table(Upload("a.csv", table.encode())).clear
    assert load(table, columns=Columns(call_id="Team")).ids == ["North", "South"]


def test_without_ids_turn_one_opens_a_call(load):
    rows = [*call_rows("{}"), *call_rows("{}")[:2]]
    assert spoken(load(delimited([["Turn", "Speaker", "Text"], *rows]))) == [ONE_CALL, ONE_CALL[:2]]


@pytest.mark.parametrize("header", ["Phone", "Mobile No", "Caller ID", "From"])
@pytest.mark.parametrize("chosen", [False, True])
def test_a_person_who_calls_twice_is_two_calls(load, header, chosen):
    ann, bob = "3035550172", "2125550172"
    options = {"columns": Columns(call_id=header)} if chosen and header != "From" else {}
    undated = [*call_rows(ann), *call_rows(bob), *call_rows(ann)[:2]]
    result = load(delimited([[header, "Speaker", "Text"], *undated]), "a.csv", **options)
    assert spoken(result) == [ONE_CALL, ONE_CALL, ONE_CALL[:2]]
    assert [list(call.fields.values()) for call in result.calls] == [[ann], [bob], [ann]]
    assert not {ann, bob} & set(result.ids)

    timed = [
        *call_rows(ann, "2026-03-14 09:3{}"),
        *call_rows(bob, "2026-03-14 09:3{}"),
        *call_rows(ann, "2026-03-14 10:0{}"),
    ]
    for body in (timed, sorted(timed, key=lambda row: row[1]), sorted(timed, key=lambda row: row[0])):
        result = load(delimited([[header, "Time", "Speaker", "Text"], *body]), **options)
        assert (spoken(result), len(set(result.ids))) == ([ONE_CALL] * 3, 3)


@pytest.mark.parametrize("phone", ["3035550172", "555 0172", "030/1234-0172"])
@pytest.mark.parametrize("columns", [Columns(), Columns(call_id="Phone")])
def test_a_phone_column_never_shows(phone, columns):
    for rows in (
        [["Phone", "Speaker", "Text"], *call_rows(phone)],
        [["Phone", "Transcript"], [phone, written("Agent", "User")]],
    ):
        upload, options = Upload("a.csv", delimited(rows).encode()), ReadOptions(columns=columns)
        (call,), _ = first_calls(upload, options)
        assert "0172" not in repr((preview_table(upload, options), grader_for(None).grade(call)))


def test_each_sheet_is_read_by_its_own_headers_or_named(load):
    first = [["id", "Speaker", "Text"], *call_rows("a")]
    second = [["Ref", "What happened"], ["b", written("AI", "User")]]
    unclear = [["k", "x", "y"], ["c", HELLO, "It is a note."], ["d", NEED, "So is this."]]
    book = workbook(first, second, unclear, [["Total", "Share"], [4, 0.5]])
    result = load(book)
    assert (len(result.calls), [skipped.place for skipped in result.skipped]) == (2, ["sheet Sheet3"])
    preview = preview_table(Upload("a.xlsx", book))
    assert (preview.sheet, preview.clear) == ("Sheet3", False)
    assert spoken(load(book, columns=Columns(text="x"))) == [ONE_CALL, ONE_CALL, [HELLO], [NEED]]
    assert "no column 'z'" in load(book, columns=Columns(text="z")).skipped[0].cause


def test_a_chosen_date_column_asks_for_its_order_and_is_previewed_as_it_is(load):
    table = delimited([["id", "Rung", "Transcript"], *([n, "01/11/2026", written("AI", "User")] for n in "ab")])
    upload, columns = Upload("a.csv", table.encode()), Columns(started_at="Rung")
    assert not preview_table(upload).ambiguous_dates
    preview = preview_table(upload, ReadOptions(columns=columns))
    assert (preview.ambiguous_dates, preview.rows[0][1]) == (True, "01/11/2026")
    assert "--day-first" in load(table, columns=columns).skipped[0].cause
    assert load(table, columns=columns, day_first=True).calls[0].started_at == datetime(2026, 11, 1, tzinfo=UTC)


def test_other_columns_are_the_calls_fields_and_its_recording(load):
    link = "https://example.com/a.mp3"
    header = ["id", "Team", "CSAT", "Recording", "Mood"]
    turns = [[*header, "Speaker", "Text"], *call_rows("a", "North", 4, link, "mood {}")]
    calls = [[*header, "Transcript"], ["a", "North", 4, link, "", written("AI", "User")]]
    for rows in (turns, calls):
        call = load(delimited(rows)).call
        assert (call.fields, call.recording_url) == ({"Team": "North", "CSAT": "4"}, link)


@pytest.mark.parametrize(
    ("header", "stamps"),
    [
        ("Offset (ms)", [0, 1500, 4000]),
        ("Start", ["00:00", "00:01.5", "00:04"]),
        ("Timestamp", ["2026-03-14T09:30:00Z", "2026-03-14T09:30:01.5Z", "2026-03-14T09:30:04Z"]),
    ],
)
def test_turns_keep_their_speakers_names_and_their_offsets(load, header, stamps):
    rows = [["a", stamp, name, *turn] for stamp, name, turn in zip(stamps, ["Ida", "Dana", "Sam"], TURNS, strict=True)]
    call = load(delimited([["id", header, "Speaker name", "Role", "Text"], *rows[::-1]])).call
    assert [(turn.name, turn.at_seconds) for turn in call.turns] == [("Ida", 0), ("Dana", 1.5), ("Sam", 4)]
    assert call.fields == {}


def test_an_agents_column_that_changes_names_the_agents_turns(load):
    rows = [["a", name, *turn] for name, turn in zip(["Ida", "Ida", "Sam"], TURNS, strict=True)]
    call = load(delimited([["id", "Agent name", "Role", "Text"], *rows])).call
    assert (call.agent, [turn.name for turn in call.turns]) == ("Ida", ["Ida", None, "Sam"])


@pytest.mark.parametrize(
    ("header", "said", "noted"), [("Public", "TRUE", "FALSE"), ("Type", "message", "Private note")]
)
def test_a_private_note_is_no_turn(load, header, said, noted):
    rows = [["id", header, "Speaker", "Text"], *call_rows("a", said), ["a", noted, "agent", "Check the depot log."]]
    assert load(delimited(rows)).turns == TURNS
