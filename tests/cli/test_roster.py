"""The roster, and the filters that `export` and `report` share."""

import pytest

from tests.scripted_calls import BALD, COURTEOUS, plain, write_calls


@pytest.fixture(autouse=True)
def calls(run, tmp_path):
    path = write_calls(
        tmp_path / "calls.jsonl",
        plain(BALD, "a", agent="ag_1", version="v1", started_at="2026-03-01T23:30:00Z"),
        plain(COURTEOUS, "b", agent="ag_2", version="v2", started_at="2026-03-02T12:00:00Z", fields={"csat": 5}),
    )
    run("import", path)
    (tmp_path / "roster.csv").write_text("agent,name,team\nag_1,Ida,Day\nag_2,=Tom,Night\n")
    assert run("roster", "roster.csv").stdout == "Saved 2 rows by agent.\n"


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("--agent Ida", "a"),
        ("--agent ag_2", "b"),
        ("--field Team=Day --field team=Night", "ab"),
        ("--field team=Day --field csat=5", ""),
        ("--field csat=", "a"),
        ("--prompt-version v2", "b"),
        ("--to 2026-03-01", "a"),
        ("--from 2026-03-02 --time-zone Asia/Tokyo", "ab"),
    ],
)
def test_export_takes_the_reports_filters(cards, filters, expected):
    assert [card["call_id"] for card in cards("export", *filters.split())] == list(expected)


@pytest.mark.parametrize("command", [["export"], ["report", "--out", "report.html"]])
@pytest.mark.parametrize(
    ("field", "said"), [("team=Dya", "Day, Night"), ("queue=Sales", "csat, team"), ("team", "NAME=VALUE")]
)
def test_a_misspelt_field_is_refused_with_the_choices(run, command, field, said):
    assert said in run(*command, "--field", field, status=2).stderr


def test_the_printed_roster_can_be_added_again(run, cards, tmp_path):
    (tmp_path / "printed.csv").write_bytes(run("roster").stdout_bytes)
    run("roster", "printed.csv", "--clear", "agents")
    assert [(card["agent"], card["fields"]["team"]) for card in cards("export")] == [("Ida", "Day"), ("=Tom", "Night")]


def test_a_merge_can_be_undone_and_a_bad_file_clears_nothing(run, cards, tmp_path):
    run("roster", "--rename", "ag_2", "Ida")
    assert "Those in the store: Ida" in run("roster", "--rename", "Ad", "Tom", status=2).stderr
    (tmp_path / "bad.csv").write_text("who,team\nIda,Day\n")
    run("roster", "bad.csv", "--clear", "agents", status=2)
    assert [card["agent"] for card in cards("export")] == ["Ida", "Ida"]
    run("roster", "--reset", "ag_2")
    assert [card["agent"] for card in cards("export")] == ["Ida", "ag_2"]


def test_rows_that_are_left_out_are_named(run, tmp_path):
    (tmp_path / "survey.csv").write_text("call id,csat\na,2\n,3\nc,4\n")
    result = run("roster", "survey.csv", status=1)
    assert ("No stored call matches 1" in result.stdout, result.stderr) == (True, "Row 3 has no call id.\n")
