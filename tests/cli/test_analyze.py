import csv
import io
import json

import pytest

from auditors.grader import Grader
from auditors.readers import reading
from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED, PHONE, REPAIRED, plain, write_calls

FORMATS = ["card", "jsonl", "csv"]


@pytest.fixture
def calls(tmp_path):
    return write_calls(tmp_path / "calls.jsonl", COURTEOUS, BALD, DEFLECTED, REPAIRED, [])


def test_jsonl_is_a_card_a_line_in_input_order(cards, calls):
    assert [
        (card["call_id"], card["politeness"]["verdict"], card["not_graded"]) for card in cards("analyze", calls)
    ] == [
        ("c0", "COURTEOUS", None),
        ("c1", "MIXED", None),
        ("c2", "NO_AGENT_REQUESTS", None),
        ("c3", "NO_AGENT_REQUESTS", None),
        ("c4", "NO_AGENT_REQUESTS", "no_speech"),
    ]


def test_csv_is_a_row_a_call(run, calls):
    rows = list(csv.DictReader(io.StringIO(run("analyze", calls, "--format", "csv").stdout_bytes.decode("utf-8-sig"))))
    assert [row["bald_sentences"] for row in rows] == ["", "Give me your phone number.", "", "", ""]
    assert rows[2]["apology_verdict"] == "NON_APOLOGY"


def test_the_card_shows_verdicts_and_the_words_behind_them(run, calls):
    text = run("analyze", calls).stdout
    for expected in (
        "Some bare orders (MIXED)",
        "Bare order: “Give me your phone number.”",
        "Softened: “Could you”, “please”",
        "Deflecting apology (NON_APOLOGY)",
        "✓ Owns the fault",
        "No speech",
        "Judges English wording only",
    ):
        assert expected in text
    assert max(map(len, text.splitlines())) <= 110


def test_a_path_may_be_an_option_or_standard_input(cards, calls):
    def ids(*arguments, **options):
        return [card["call_id"] for card in cards("analyze", *arguments, **options)]

    assert ids("--transcript", calls) == ids("-", input=calls.read_bytes()) == ["c0", "c1", "c2", "c3", "c4"]


def test_a_call_in_two_files_is_one_call(cards, tmp_path):
    assert len(cards("analyze", write_calls(tmp_path / "a.jsonl", BALD), write_calls(tmp_path / "b.jsonl", BALD))) == 1


@pytest.mark.parametrize("format", FORMATS)
def test_several_processes_print_what_one_does(run, tmp_path, monkeypatch, format):
    monkeypatch.setattr(reading, "CHUNKS_IN_A_BATCH", 10)
    (many := tmp_path / "many").mkdir()
    for number in range(50):
        write_calls(many / f"{number:02}.json", plain((BALD, REPAIRED)[number % 2], f"c{number}"))
    alone, together = (run("analyze", many, "--format", format, "--jobs", jobs).stdout_bytes for jobs in (1, 2))
    assert b"c49" in alone
    assert alone == together


@pytest.mark.parametrize("format", FORMATS)
def test_output_is_masked_and_cannot_steer_a_terminal(run, tmp_path, format):
    steering = "\x1b[2J\x9b31m\x07\x08"
    call = plain([*BALD, ("agent", f"Read{steering} it.")], f"id{steering}", campaign=steering, agent=steering)
    text = run("analyze", write_calls(tmp_path / "calls.jsonl", call), "--format", format, color=True).stdout
    assert "##########77" in text
    assert not any(character in text for character in "\x1b\x9b\x07\x08")


def test_a_bad_line_is_named_and_the_rest_is_done(run, calls):
    with calls.open("a") as file:
        file.write(f'{{"transcript": "{PHONE}\n')
    result = run("analyze", calls, "absent\x1b.json", "--format", "jsonl", status=1)
    assert len(result.stdout.splitlines()) == 5
    assert "calls.jsonl" in result.stderr and "line 6" in result.stderr and "absent" in result.stderr
    assert PHONE not in result.stderr and "\x1b" not in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        [""],
        ["absent.json"],
        ["calls.jsonl", "--jobs", "0"],
        ["calls.jsonl", "--format", "xml"],
        ["calls.jsonl", "--profile", "absent"],
        ["calls.jsonl", "--settings", "calls.jsonl"],
        ["calls.jsonl", "--column", "colour=Red"],
        ["calls.jsonl", "--time-zone", "Nowhere/Land"],
    ],
)
def test_a_wrong_call_prints_nothing_and_says_why(run, calls, arguments):
    result = run("analyze", *arguments, status=2)
    assert result.stdout == ""
    assert "Error" in result.stderr and "fault in this program" not in result.stderr


def test_a_misspelt_command_gets_a_suggestion(run):
    assert "Did you mean 'analyze'?" in run("analyse", status=2).stderr


def test_spaces_around_a_campaign_are_no_part_of_it(cards, calls):
    assert cards("analyze", calls, "--campaign", " Spring ")[0]["campaign"] == "Spring"


def test_an_unforeseen_error_shows_neither_its_message_nor_a_traceback(run, calls, monkeypatch):
    monkeypatch.setattr(Grader, "grade_many", lambda self, call: {}[PHONE])
    message = run("analyze", calls, status=2).stderr
    assert "KeyError in test_analyze.py" in message
    assert PHONE not in message and "Traceback" not in message


def test_the_readers_options_reach_the_readers(cards, tmp_path):
    (tmp_path / "turns.csv").write_text("ref,who,said,at\n7,Kim,Hello.,03/04/2026 10:00\n7,Lou,Hi.,03/04/2026 10:00\n")
    columns = [f"--column={choice}" for choice in ("call_id=ref", "speaker=who", "text=said", "started_at=at")]
    options = ["turns.csv", *columns, "--agent-label", "Lou", "--campaign", "Spring", "--time-zone", "Asia/Tokyo"]
    (card,) = cards("analyze", *options, "--day-first")
    assert (card["call_id"], card["campaign"], card["started_at"]) == ("7", "Spring", "2026-04-03T01:00:00Z")
    assert [turn["speaker"] for turn in card["turns"]] == ["callee", "agent"]
    (card,) = cards("analyze", *options, "--month-first", "--swap-sides")
    assert card["started_at"] == "2026-03-04T01:00:00Z"
    assert [turn["speaker"] for turn in card["turns"]] == ["agent", "callee"]


def test_a_profile_outranks_the_settings_file(cards, calls, tmp_path):
    (tmp_path / "settings.toml").write_text('[campaign_profiles]\nSpring = "tutoring"\n')
    options = ["analyze", calls, "--campaign", "Spring", "--settings", "settings.toml"]
    assert cards(*options)[0]["weight"]["profile"] == "tutoring"
    assert cards(*options, "--profile", "healthcare")[0]["weight"]["profile"] == "healthcare"


@pytest.mark.parametrize("scenario", ["softened-requests", "apology-protocol"])
def test_craft_prints_the_inputs_of_a_plan(run, scenario):
    plan = json.loads(run("craft", "--scenario", scenario).stdout)
    assert list(plan) == ["scenario", "language", "goal", "notes"]
    assert plan["scenario"] == scenario
