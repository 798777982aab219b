import pytest

from auditors.errors import InputError
from auditors.readers import ReadOptions
from auditors.readers.fields.times import instant, seconds, with_clock
from tests.readers.exports import EPOCH, START


@pytest.mark.parametrize(
    "spelling",
    [
        *(EPOCH * 10**power for power in (0, 3, 6, 9)),
        str(EPOCH * 1000),
        f"{EPOCH}.0",
        "2026-03-14T09:30:00Z",
        "2026-03-14 11:30+02:00",
        "20260314T093000Z",
        "20260314093000",
        "2026/03/14 09:30",
        "14/03/2026 09:30",
        "3/14/26 9:30 AM",
        "14.03.2026 09:30",
        "14-Mar-26 09:30",
        "Saturday, March 14th, 2026 at 5:30 am EDT",
        "Sat Mar 14 2026 10:30:00 GMT+0100 (Central European Standard Time)",
        46095 + 9.5 / 24,
    ],
)
def test_spellings_give_the_same_instant(spelling):
    assert instant(spelling, ReadOptions()) == START


@pytest.mark.parametrize("spelling", [None, "", "n/a", 0, 12.5, "00:04", "9:30 AM", "0001-01-01T00:00:00Z"])
def test_no_date_is_invented(spelling):
    assert instant(spelling, ReadOptions()) is None


@pytest.mark.parametrize("spelling", ["March 14", "2026-02-30", "yesterday", "14 March 2026 9:30 IST", "03/04/2026"])
def test_a_partial_broken_or_ambiguous_date_is_refused(spelling):
    with pytest.raises(InputError):
        instant(spelling, ReadOptions())


def test_day_and_month_follow_the_user_and_are_never_swapped():
    assert instant("03/04/2026", ReadOptions(day_first=True)).month == 4
    assert instant("03/04/2026", ReadOptions(day_first=False)).month == 3
    assert instant("2026/03/04", ReadOptions(day_first=True)).month == 3
    with pytest.raises(InputError, match="cannot have the day first"):
        instant("03/14/2026", ReadOptions(day_first=True))


def test_the_time_zone_applies_only_to_times_without_one():
    options = ReadOptions(time_zone="Asia/Tokyo")
    assert instant("2026-03-14 18:30", options) == instant("2026-03-14 09:30Z", options) == START
    with pytest.raises(InputError, match="not a time zone"):
        ReadOptions(time_zone="Mars/Base")


@pytest.mark.parametrize("spelling", [90, "90", "90,0", "1:30", "00:01:30", "1m 30s", "1.5 minutes", "PT1M30S"])
def test_durations(spelling):
    assert seconds(spelling) == 90


@pytest.mark.parametrize(
    "spelt",
    ["Monday, May 04, 2026, 10:15:00 (+0100)", "4 May 2026 10:15 (GMT+01:00)", "4 May 2026 10:15 GMT+0100 (BST)"],
)
def test_an_offset_may_stand_in_brackets(spelt):
    assert instant(spelt, ReadOptions()).isoformat() == "2026-05-04T09:15:00+00:00"


def test_a_spreadsheets_count_of_days_takes_a_clock():
    assert instant(with_clock(46095, "09:30:00"), ReadOptions()).isoformat() == "2026-03-14T09:30:00+00:00"
