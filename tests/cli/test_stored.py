"""The commands that use the store."""

import io
import json
import os
from types import SimpleNamespace

import pandas as pd
import pytest

from auditors.cli import storing
from auditors.output.exports import to_json
from auditors.store import Store, erasing
from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED, PHONE, plain, write_calls
from tests.store.making import later_release


@pytest.fixture(autouse=True)
def calls(run, tmp_path):
    path = write_calls(
        tmp_path / "calls.jsonl",
        plain(BALD, "a", campaign="Spring", started_at="2026-03-01T23:59:59Z"),
        plain(COURTEOUS, "b", campaign="Spring", started_at="2026-03-02T00:00:00Z"),
        plain(DEFLECTED, "b", campaign="=Autumn"),
    )
    assert run("import", path).stdout.startswith("3 calls added, 0 already there.\n1 added in doubt")
    return path


@pytest.fixture
def stored(cards):
    return lambda: [(card["call_id"], card["campaign"]) for card in cards("export")]


@pytest.fixture
def at_a_terminal(monkeypatch):
    terminal = SimpleNamespace(isatty=lambda: True, flush=lambda: None)
    monkeypatch.setattr(storing, "sys", SimpleNamespace(stdin=terminal, stdout=terminal))


def test_importing_again_changes_nothing(run, calls):
    assert run("import", calls).stdout == "0 calls added, 3 already there.\n"


def test_import_names_what_it_skips(run, calls):
    assert "absent.json" in run("import", calls, "absent.json", status=1).stderr
    run("import", "absent.json", status=2)


def test_export_gives_the_cards_of_analyze(run, cards, calls):
    assert cards("export") == cards("analyze", calls) == json.loads(run("export", "--format", "json").stdout)


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_a_table_holds_masked_calls_and_their_reviews(run, tmp_path, format):
    with Store.open() as store:
        store.review(store.keys_of(["a"])[0], politeness="COURTEOUS", note="Asked for by the caller")
    read = {"csv": pd.read_csv, "xlsx": lambda file: pd.read_excel(file, engine="openpyxl"), "parquet": pd.read_parquet}
    printed = read[format](io.BytesIO(run("export", "--format", format, "--campaign", "Spring").stdout_bytes))
    run("export", "--out", f"spring.{format}", "--campaign", "Spring")
    pd.testing.assert_frame_equal(printed, read[format](tmp_path / f"spring.{format}"))
    assert printed["call_id"].tolist() == ["a", "b"]
    first = printed.iloc[0]
    assert (first.politeness_verdict, first.reviewer_politeness_verdict) == ("MIXED", "COURTEOUS")
    assert (first.review, first.review_note) == ("overridden", "Asked for by the caller")
    assert first.transcript.endswith("callee: It is ##########77.")


def test_a_reviewed_card_carries_its_review(cards):
    with Store.open() as store:
        store.review(store.keys_of(["a"])[0], note="Fair")
    assert [card.get("review", {}).get("note") for card in cards("export")] == ["Fair", None, None]


def test_a_failed_export_leaves_the_earlier_file(run, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/cards.jsonl").write_text("earlier")
    monkeypatch.setattr(to_json, "json_line", lambda value: 1 / 0)
    run("export", "--out", "out/cards.jsonl", status=2)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["earlier"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_an_export_is_private(run, tmp_path):
    run("export", "--out", "cards.jsonl")
    assert (tmp_path / "cards.jsonl").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("command", [["export"], ["erase"], ["report", "--out", "report.html"]])
def test_a_misspelt_campaign_is_an_error(run, command):
    assert "=Autumn, Spring" in run(*command, "--campaign", "Sprung", status=2).stderr


def test_erase_lists_every_match_and_does_not_ask_a_script(run, stored):
    lines = run("erase", "b").stdout.splitlines()
    assert [line.split("\t")[:2] for line in lines] == [["b", "Spring"], ["b", "=Autumn"], ["Erased 2 calls."]]
    assert stored() == [("a", "Spring")]


@pytest.mark.parametrize(
    ("conditions", "left"),
    [
        (["--campaign", "Spring"], [("b", "=Autumn")]),
        (["--search", "furious"], [("a", "Spring"), ("b", "Spring")]),
        (["--before", "2026-03-02"], [("b", "Spring"), ("b", "=Autumn")]),
        (["b", "--campaign", "Spring"], [("a", "Spring"), ("b", "=Autumn")]),
        (["b", "--dry-run"], [("a", "Spring"), ("b", "Spring"), ("b", "=Autumn")]),
    ],
)
def test_erase_takes_the_calls_that_meet_every_condition(run, stored, conditions, left):
    run("erase", *conditions)
    assert stored() == left


@pytest.mark.parametrize("arguments", [[], ["--yes"], [""], ["--campaign", ""], ["--search", " "], ["--search", "*"]])
def test_an_empty_condition_erases_nothing(run, stored, arguments):
    run("erase", *arguments, status=2)
    assert len(stored()) == 3


def test_an_unknown_id_is_reported_masked(run, stored):
    assert PHONE not in run("erase", PHONE, status=2).stderr
    assert "id z" in run("erase", "a", "z", status=1).stderr
    assert len(stored()) == 2


def test_erasing_again_finishes_an_erasure_that_was_cut_short(run, tmp_path, monkeypatch):
    def on_disk():
        return any(b"furious" in file.read_bytes() for file in (tmp_path / "store").iterdir())

    with Store.open():  # as a dashboard would, which keeps the log from being folded in
        run("import", write_calls(tmp_path / "more.jsonl", DEFLECTED))
        with monkeypatch.context() as interrupted:
            interrupted.setattr(erasing, "wipe_remains", lambda database: None)
            run("erase", "--search", "furious")
        assert on_disk()
        run("erase", "--search", "furious", status=2)
        assert not on_disk()


def test_erase_asks_at_a_terminal(run, stored, at_a_terminal):
    assert "Erase 1 call for good?" in run("erase", "a", input="n\n", status=130).stderr
    assert len(stored()) == 3
    run("erase", "a", input="y\n")
    assert len(stored()) == 2


def test_restore_replaces_calls_only_when_told_to(run, stored, monkeypatch, tmp_path):
    assert run("backup", "calls.backup").stdout == "Backed up 3 calls.\n"
    run("erase", "b")
    assert "--yes" in run("restore", "calls.backup", status=2).stderr
    assert len(stored()) == 1
    assert run("restore", "calls.backup", "--yes").stdout.startswith("Restored 3 calls.")
    monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / "new"))
    run("restore", "calls.backup")
    assert len(stored()) == 3


def test_regrade_takes_new_settings(run, cards):
    assert run("regrade").stdout == "Regraded 0 calls.\n"
    assert run("regrade", "--profile", "healthcare", "--dry-run").stdout == "3 calls would change.\n"
    assert cards("export")[0]["weight"]["profile"] == "default"
    assert run("regrade", "--profile", "healthcare").stdout == "Regraded 3 calls.\n"
    assert cards("export")[0]["weight"]["profile"] == "healthcare"


@pytest.mark.slow
def test_report_is_one_page_of_the_chosen_calls(run, tmp_path):
    run("report", "--out", "report.html", "--campaign", "Spring", "--from", "2026-03-01", "--to", "2026-03-01")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Give me your phone number." in page
    assert "Autumn" not in page


@pytest.mark.parametrize("option", ["--agent", "--prompt-version"])
def test_a_misspelt_name_is_not_left_out_of_a_report_in_silence(run, tmp_path, option):
    run("import", write_calls(tmp_path / "more.jsonl", plain(BALD, "c", agent="Ida", version="Ida")))
    assert "store: Ida." in run("report", "--out", "report.html", option, "Ida", option, "Iad", status=2).stderr


@pytest.mark.parametrize("command", [["export", "--format", "csv"], ["report"]])
def test_no_result_is_written_over_the_store(run, stored, command):
    assert "overwrite the store" in run(*command, "--out", "store/../store/calls.sqlite", status=2).stderr
    assert len(stored()) == 3


@pytest.mark.parametrize(
    ("command", "status"), [(["export"], 0), (["backup", "b"], 0), (["report", "--out", "r"], 2), (["erase", "a"], 2)]
)
def test_an_empty_store_is_named(run, tmp_path, monkeypatch, command, status):
    monkeypatch.setenv("AUDITORS_STORE", str(tmp_path / "stoer"))
    assert "stoer is empty" in run(*command, status=status).stderr


def test_a_backup_needs_a_file(run, tmp_path):
    run("backup", "-", status=2)
    assert not (tmp_path / "-").exists()


def test_a_report_of_no_calls_is_an_error(run, tmp_path):
    run("report", "--out", "report.html", "--from", "2030-01-01", status=2)
    assert not (tmp_path / "report.html").exists()


def test_importing_under_another_key_stops_and_offers_a_new_one(run, stored, tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITORS_KEY", "another")
    more = write_calls(tmp_path / "more.jsonl", plain(BALD, "c"))
    assert "add --new-key" in run("import", more, status=2).stderr
    assert len(stored()) == 3
    run("import", more, "--new-key")
    assert len(stored()) == 4


def test_a_restored_backup_of_older_rules_is_regraded(run):
    run("backup", "calls.backup")
    with later_release():
        assert "Regraded 3 stored calls" in run("restore", "calls.backup", "--yes").stderr
