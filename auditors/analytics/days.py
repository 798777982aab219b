"""The day, week or month of each call in a viewer's time zone."""

from datetime import date, timedelta
from typing import Literal, get_args
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from auditors.analytics.fact_arrays import FactArrays
from auditors.analytics.facts import Integers

Grain = Literal["day", "week", "month"]
GRAINS: tuple[Grain, ...] = get_args(Grain)
Days = NDArray[np.datetime64]

# Inside Python's range of dates by enough for any time zone, week or month.
FIRST_DAY, LAST_DAY = date(1000, 1, 1), date(9998, 12, 31)


def quarter_hours(facts: FactArrays) -> tuple[Integers, Days]:
    """For each call, a position among the distinct quarter hours in which calls began; then those quarter hours.

    Every time zone's midnight falls on a quarter hour, so only these few need converting, however many the calls.
    """

    def work() -> tuple[Integers, Days]:
        codes, distinct = pd.factorize(facts["started_at"].astype("datetime64[15m]").view(np.int64))
        return codes.astype(np.int32), np.asarray(distinct).view("datetime64[15m]").astype("datetime64[s]")

    return facts.remember("quarter hours", work)


def local_days(facts: FactArrays, timezone: str) -> Days:
    """The local date of each of the distinct `quarter_hours`, which is NaT for calls without a time."""

    def work() -> Days:
        limits = np.datetime64(FIRST_DAY), np.datetime64(LAST_DAY)
        moments = pd.DatetimeIndex(quarter_hours(facts)[1].clip(*limits), tz="UTC")
        return moments.tz_convert(ZoneInfo(timezone)).tz_localize(None).to_numpy().astype("datetime64[D]").clip(*limits)

    return facts.remember(("days", timezone), work)


def period_starts(days: Days, grain: Grain) -> Days:
    """The first day of the period that holds each day. Weeks begin on Monday."""
    if grain == "week":
        return np.busday_offset(days, 0, roll="backward", weekmask="Mon")
    return days.astype("datetime64[M]").astype("datetime64[D]") if grain == "month" else days


def period_end(start: date, grain: Grain) -> date:
    """The last day of the period that begins on `start`."""
    if grain == "month":
        return (start + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    return start + timedelta(days=6 if grain == "week" else 0)


def day_text(day: date) -> str:
    """A date that reads the same in every country, as in 5 Oct 2026."""
    return f"{day.day} {day:%b %Y}"


def span_text(start: date, end: date) -> str:
    """A range of dates, as in 5 Oct to 1 Nov 2026."""
    if start == end:
        return day_text(start)
    first = f"{start.day} {start:%b}" if start.year == end.year else day_text(start)
    return f"{first} to {day_text(end)}"
