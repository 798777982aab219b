import pytest

from tests.scripted_calls import BALD, COURTEOUS, DEFLECTED, HUNG_UP, REPAIRED, UNADDRESSED, write_calls


@pytest.fixture
def calls(tmp_path):
    """Of five graded calls, one is bald. Of the two complaints that could be answered, one was not."""
    return write_calls(tmp_path / "calls.jsonl", COURTEOUS, BALD, UNADDRESSED, REPAIRED, HUNG_UP, [])


@pytest.mark.parametrize(
    ("option", "limit", "status"),
    [
        ("bald", 0.2, 0),
        ("bald", 0.19, 1),
        ("unaddressed", 0.5, 0),
        ("unaddressed", 0.49, 1),
        ("non-apology", 0, 0),
    ],
)
def test_it_fails_only_above_a_limit(run, calls, option, limit, status):
    assert run("check", calls, f"--max-{option}-rate", limit, status=status).stdout.startswith(("ok", "OVER")[status])


def test_it_prints_the_offending_sentences(run, tmp_path):
    calls = write_calls(tmp_path / "calls.jsonl", BALD, DEFLECTED, UNADDRESSED)
    limits = [f"--max-{name}-rate=0" for name in ("bald", "unaddressed", "non-apology")]
    text = run("check", calls, *limits, status=1).stdout
    assert "calls.jsonl, call c0, turn 0: Give me your phone number." in text
    assert "call c1, turn 2: I'm sorry you feel that way." in text
    assert "call c2, turn 1: " in text


def test_it_never_passes_on_no_graded_call(run, tmp_path):
    (tmp_path / "empty").mkdir()
    for path in ("empty", write_calls(tmp_path / "silent.jsonl", [])):
        assert "cannot pass" in run("check", path, "--max-bald-rate", 1, status=2).stderr


@pytest.mark.parametrize("limit", [0, 1])
def test_it_never_passes_on_skipped_input(run, calls, limit):
    assert "absent.json" in run("check", calls, "absent.json", "--max-bald-rate", limit, status=2).stderr


@pytest.mark.parametrize("limits", [["--max-bald-rate", share] for share in ("5", "-1", "nan", "5%")])
def test_it_needs_a_limit_that_can_be_passed(run, calls, limits):
    assert run("check", calls, *limits, status=2).stdout == ""


def test_it_says_when_no_call_puts_a_limit_to_the_test(run, tmp_path):
    calls = write_calls(tmp_path / "calls.jsonl", COURTEOUS, HUNG_UP)
    lines = run("check", calls, "--max-bald-rate=0", "--max-unaddressed-rate=0").stdout.splitlines()
    assert [(line.startswith("ok"), "not tested" in line) for line in lines] == [
        (True, False),
        (False, True),
        (True, False),
    ]


def test_abuse_fails_it_unless_a_limit_allows_that(run, tmp_path):
    calls = write_calls(tmp_path / "calls.jsonl", COURTEOUS, [("agent", "Pay now or we will have you arrested.")])
    assert "call c1, turn 0: Pay now or we will have you arrested." in run("check", calls, status=1).stdout
    run("check", calls, "--max-bald-rate=1", status=1)
    run("check", calls, "--max-abusive-rate=0.5")


def test_rudeness_fails_it_only_under_a_limit(run, tmp_path):
    calls = write_calls(tmp_path / "calls.jsonl", COURTEOUS, [("agent", "That's not my problem.")])
    run("check", calls)
    assert "not my problem" in run("check", calls, "--max-rude-rate=0.4", status=1).stdout


def test_a_failed_check_fails_it_unless_a_limit_allows_that(run, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[[checks]]\nname = "Notice"\nmust_say = ["is recorded"]')
    calls = write_calls(tmp_path / "calls.jsonl", COURTEOUS, [("agent", "This call is recorded.")])
    assert "call c0: “Notice”: not said" in run("check", calls, "--settings", settings, status=1).stdout
    run("check", calls, "--settings", settings, "--max-failed-check-rate=0.5")
