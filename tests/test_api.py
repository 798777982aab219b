import subprocess
import sys

import pytest

import auditors
from tests.scripted_calls import BALD, COURTEOUS, PHONE, plain, write_calls


@pytest.fixture
def calls(tmp_path):
    return write_calls(tmp_path / "calls.jsonl", plain(BALD, "a", started_at="2026-03-01T10:00:00+02:00"), COURTEOUS)


@pytest.mark.slow
def test_grading_loads_no_heavy_library():
    program = "import auditors, sys; auditors.grade([('agent', 'Hello.')]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "sqlalchemy", "streamlit"}.intersection(loaded)


@pytest.mark.parametrize(
    "turns",
    [
        BALD,
        plain(BALD)["transcript"],
        [auditors.Turn(*turn) for turn in BALD],
        [[speaker.title(), text] for speaker, text in BALD],
    ],
)
def test_turns_are_graded_in_any_of_their_forms(turns):
    card = auditors.grade(turns)
    assert card.politeness.verdict == "MIXED"
    assert card.turns[1].text == "It is ##########77."


@pytest.mark.parametrize("turns", [f"Agent: {PHONE}", [("boss", PHONE)], [{"text": PHONE}], [("agent", None)]])
def test_what_is_no_turn_is_refused_unquoted(turns):
    with pytest.raises(auditors.AuditorsError, match=r"[Tt]urn 0|list of turns") as caught:
        auditors.grade(turns)
    assert PHONE not in str(caught.value)


def test_half_an_emoji_does_not_reach_the_card():
    assert auditors.grade([("agent", "Hello \ud83d")]).turns[0].text == "Hello \ufffd"


def test_analyze_is_read_then_grade(calls):
    assert list(auditors.analyze(calls)) == [auditors.grade(call) for call in auditors.read(calls)]


@pytest.mark.parametrize("function", [auditors.read, auditors.analyze])
def test_skipped_input_is_never_silent(function, calls, tmp_path):
    absent = tmp_path / "absent.json"
    with pytest.warns(auditors.SkippedInput, match="absent.json"):
        assert len(list(function(absent, calls))) == 2
    with pytest.warns(auditors.SkippedInput), pytest.raises(auditors.AuditorsError, match=r"absent\.json"):
        list(function(absent))
    skipped = []
    assert len(list(function([absent, calls], on_skipped=skipped.append))) == 2
    assert [each.source for each in skipped] == ["absent.json"]


def test_a_data_frame_has_the_same_types_with_or_without_rows(calls):
    frame = auditors.to_dataframe(auditors.analyze(calls))
    assert frame["bald"].tolist() == [1, 0]
    assert [str(time) for time in frame["started_at"]] == ["2026-03-01 08:00:00+00:00", "NaT"]
    assert frame["typology"].isna().all()
    assert frame.dtypes.equals(auditors.to_dataframe([]).dtypes)


@pytest.mark.parametrize("call", ["Give me your name.", {"transcript": []}])
def test_grade_points_to_analyze_for_what_is_no_list_of_turns(call):
    with pytest.raises(auditors.AuditorsError, match="analyze"):
        auditors.grade(call)
