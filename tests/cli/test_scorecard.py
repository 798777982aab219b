import csv
import io

import pytest

from auditors.settings import Settings
from auditors.store import Store
from tests.scripted_calls import BALD, COURTEOUS, plain, write_calls

INSULT = [("callee", "Where is my order?"), ("agent", "You are a stupid idiot.")]


@pytest.fixture
def rows(run, tmp_path):
    kinds = [("Ann", "North", COURTEOUS)] * 9 + [("Ann", "North", BALD)] * 3 + [("=Bo", "South", INSULT)]
    calls = [plain(turns, f"c{n}", agent=agent, fields={"team": team}) for n, (agent, team, turns) in enumerate(kinds)]
    run("import", write_calls(tmp_path / "calls.jsonl", *calls, plain([], "silent", agent="Ann")), "--jobs", 1)
    with Store.open() as store:
        store.save_settings(Settings(targets={"bald": 0.1, "abusive": 0}))

    def rows(*options):
        printed = run("scorecard", "--format", "csv", *options).stdout_bytes
        return list(csv.DictReader(io.StringIO(printed.decode("utf-8-sig"))))

    return rows


def test_the_name_the_calls_then_each_count_and_rate(rows):
    bo, ann = rows("--by", "agent")
    assert list(ann)[:4] == ["agent", "calls", "bald_calls", "bald_rate"]
    assert list(ann.values())[:4] == ["Ann", "13", "3", "0.25"]
    assert (ann["graded_total"], ann["effective_rate"], ann["missed_targets"]) == ("12", "", "bald")
    assert (bo["agent"], bo["abusive_calls"], bo["abusive_rate"], bo["missed_targets"]) == ("'=Bo", "1", "1.0", "")
    assert "abusive" in bo["too_few"].split()


def test_by_a_field_and_under_filters(rows):
    assert [row["team"] for row in rows("--by", "Team")] == ["North", "South", "(no team)"]
    assert [row["agent"] for row in rows("--field", "team=South")] == ["'=Bo"]


def test_an_unknown_field_lists_the_known_ones(rows, run):
    assert "team" in run("scorecard", "--by", "squad", status=2).stderr


def test_text_marks_a_missed_target_and_too_few_calls(rows, run):
    lines = {line.split()[0]: line for line in run("scorecard", "--format", "text").stdout.splitlines() if line}
    assert "at most 10%" in lines["Target"]
    assert "!25.0%" in lines["Ann"]
    assert "(100.0%)" in lines["=Bo"]
