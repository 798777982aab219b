"""Erasing by phone number, the retention period, and what a backup is safe from and brings back."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from auditors.cli import storing
from auditors.store import Store
from tests.scripted_calls import plain, write_calls

EVERY_CALL = ["spoken", "##########34", "field", "other", "old"]


def call(call_id, says="Fine.", days_ago=1, **details):
    started_at = (datetime.now(UTC) - timedelta(days_ago)).isoformat()
    return plain([("agent", "What is your phone number?"), ("callee", says)], call_id, started_at=started_at, **details)


@pytest.fixture(autouse=True)
def backed_up(run, tmp_path):
    calls = [
        call("spoken", "It is 415-555-0134."),
        call("+14155550134"),
        call("field", fields={"phone": "(415) 555-0134"}),
        call("other", "It is 415-555-0199."),
        call("old", days_ago=90),
    ]
    run("import", write_calls(tmp_path / "calls.jsonl", *calls))
    run("backup", "calls.backup")


def stored():
    with Store.open() as store:
        return list(store.call_ids(store.select()).values())


def listed(result):
    return [line.split("\t")[0] for line in result.stdout.splitlines() if "\t" in line]


def test_a_persons_calls_are_listed_and_erased_by_their_number_which_is_never_repeated(run):
    assert listed(run("erase", "--phone", "415.555.0134", "--dry-run")) == EVERY_CALL[:3]
    assert stored() == EVERY_CALL
    result = run("erase", "--phone", "+1 (415) 555-0134")
    assert result.stdout.endswith("Erased 3 calls.\n") and "0134" not in result.output
    assert stored() == ["other", "old"]


def test_a_number_is_one_condition_among_others(run):
    assert listed(run("erase", "spoken", "other", "--phone", "4155550134")) == ["spoken"]


@pytest.mark.parametrize("typed", ["", "555", "Ms Okafor", "555-0134", "415-555-0134 x12"])
def test_part_of_a_number_erases_nothing_and_is_not_taken_to_mean_that_there_is_nothing(run, typed):
    assert "area code" in run("erase", "--phone", typed, status=2).stderr
    assert stored() == EVERY_CALL


def test_a_period_that_erases_at_once_needs_a_yes(run):
    assert "erases 1 call at once" in run("retention", "--days", 30, status=2).stderr
    assert (run("retention").stdout, stored()) == ("Calls are kept until someone erases them.\n", EVERY_CALL)
    assert run("retention", "--days", 365).stdout == "Calls are erased once they are 365 days old.\n"
    assert run("retention", "--days", 30, "--yes").stdout.startswith("Erased 1 call.\n")
    assert ("30 days" in run("retention").stdout, stored()) == (True, EVERY_CALL[:4])
    assert "until someone erases them" in run("retention", "--off").stdout


def test_a_period_is_asked_about_at_a_terminal(run, monkeypatch):
    terminal = SimpleNamespace(isatty=lambda: True, flush=lambda: None)
    monkeypatch.setattr(storing, "sys", SimpleNamespace(stdin=terminal, stdout=terminal))
    run("retention", "--days", 30, input="n\n", status=130)
    assert stored() == EVERY_CALL
    run("retention", "--days", 30, input="y\n")
    assert stored() == EVERY_CALL[:4]


@pytest.mark.parametrize("options", [["--days", 0], ["--days", -5], ["--days", 10**9], ["--days", 30, "--off"]])
def test_a_senseless_period_changes_nothing(run, options):
    run("retention", *options, "--yes", status=2)
    assert ("until someone" in run("retention").stdout, stored()) == (True, EVERY_CALL)


@pytest.mark.parametrize("command", [["export", "--format", "csv"], ["report"]])
def test_no_result_is_written_over_a_backup(run, tmp_path, command):
    before = (tmp_path / "calls.backup").read_bytes()
    assert "is a backup or a database" in run(*command, "--out", "calls.backup", status=2).stderr
    assert (tmp_path / "calls.backup").read_bytes() == before
    with Store.open() as store:
        assert [each.action for each in store.activity()] == ["backed up"]


def test_a_restore_lists_the_erased_calls_that_it_brings_back_but_not_those_past_the_period(run):
    run("erase", "--phone", "4155550134")
    run("retention", "--days", 30, "--yes")
    assert "brings back" in run("restore", "calls.backup", status=2).stderr
    result = run("restore", "calls.backup", "--yes")
    assert "That erased 1 call of these" in result.stdout and "brought back 3 calls" in result.stdout
    assert listed(result) == EVERY_CALL[:3]
    assert run("erase", "--phone", "4155550134").stdout.endswith("Erased 3 calls.\n")


def test_a_restore_that_brings_back_no_erased_call_raises_no_alarm(run):
    assert run("restore", "calls.backup", "--yes").stdout == "Restored 5 calls.\n"


def test_a_restore_into_another_store_cannot_tell_what_was_erased_and_warns(run, tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / "new"))
    run("import", "calls.jsonl")
    run("erase", "old")
    result = run("restore", "calls.backup", "--yes")
    assert "brings back any calls that were erased" in result.stdout and not listed(result)
