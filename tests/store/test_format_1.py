"""format_1/ was written by the first release. Every later one must open it whole: never write it again."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from auditors.settings import Settings
from auditors.store import Store, regrade
from auditors.store.sqlite import FILE_NAME
from tests.store.making import BALD, COURTEOUS, DEFLECTING, START, bytes_under, call

FIXTURE = Path(__file__).parent / "format_1" / FILE_NAME
SETTINGS = Settings(add={"strategy.please": ["be a star"]}, campaign_profiles={"arctic": "healthcare"})
DETAILS = {"started_at": START, "agent": "Ana", "version": "v2", "duration_seconds": 61.5, "outcome": "booked"}

# As they arrived. Then "north" was renamed, the third was swapped, two were reviewed and the last was erased.
CALLS = [
    call("full", COURTEOUS, campaign="north", post_summary="Zoë’s number is 555-010-4477.", **DETAILS),
    call("bald", BALD, campaign="south", sides="guessed"),
    call("swapped", BALD, campaign="south"),
    call("+15550104477", DEFLECTING),
    call("waiting", [], finished=False),
    call("dialled", [("unknown", "Hello there.")], stub_id="task"),
    call("erased"),
]


@pytest.fixture(params=["opened", "restored"])
def old(request, tmp_path):
    (tmp_path / "old").mkdir()
    copy = shutil.copyfile(FIXTURE, tmp_path / "old" / FILE_NAME)
    with Store.open(tmp_path / ("old" if request.param == "opened" else "new")) as store:
        if request.param == "restored":
            store.restore(copy)
        yield store


def test_calls_and_edits_are_whole(old):
    calls = dict(old.calls())
    assert [each.call_id for each in calls.values()] == [
        "full",
        "bald",
        "swapped",
        "##########77",
        "waiting",
        "dialled",
    ]
    assert calls[1] == call("full", campaign="arctic", post_summary="Zoë’s number is ##########77.", **DETAILS)
    assert (calls[2], calls[3]) == (CALLS[1], CALLS[2].swapped())
    assert [calls[key].turns for key in (4, 5, 6)] == [each.turns for each in CALLS[3:6]]
    assert old.settings() == SETTINGS
    assert len(old.imports()) == 6


def test_reviews_are_whole(old):
    second, first = old.review_history(2)
    assert (first.overridden, first.reviewer, first.note) == (False, "ana@example.org", "Agreed.")
    assert (second.machine_politeness, second.politeness, second.note) == ("MIXED", "COURTEOUS", "On second thoughts.")
    assert datetime(2026, 1, 1, tzinfo=UTC) < first.reviewed_at < second.reviewed_at
    assert old.review_of(4).apology == "PARTIAL_APOLOGY"


def test_the_stored_grades_read_as_they_were_written_and_can_be_made_again(old):
    for _ in ("as written", "regraded"):
        facts = old.facts()
        assert facts["machine_politeness"][:3].tolist() == ["COURTEOUS", "MIXED", "COURTEOUS"]
        assert facts["politeness"][1] == "COURTEOUS"
        assert facts.loc[3, ["machine_apology", "apology"]].tolist() == ["NON_APOLOGY", "PARTIAL_APOLOGY"]
        assert facts["not_graded"][4:].tolist() == ["no_speech", "no_known_agent"]
        assert facts["sides"][:3].tolist() == ["stated", "guessed", "chosen"]
        assert facts.loc[0, [*DETAILS, "modal", "please", "bald"]].tolist() == [*DETAILS.values(), 1, 1, 0]
        assert old.findings()[["key", "kind"]].to_numpy().tolist() == [[2, "bald"], [4, "deflection"]]
        regrade(old)
    assert old.stale_count() == 0


def test_its_calls_are_known_when_they_come_again(old):
    for again in (*CALLS[:6], call("task", [], finished=False)):
        assert old.save(again).status == "already_there"
    assert old.save(CALLS[6]).key == 8
    assert old.save(call("waiting")).key == 5


def test_it_can_be_searched_and_erased(old):
    assert list(old.search('zoe "your postcode"')) == [1]
    assert old.erase([1, *old.keys_of(["+15550104477"])]) == 2
    stored = bytes_under(Path(old.location))
    assert [word for word in (b"postcode", b"furious", b"surname") if word in stored] == [b"surname"]
