"""Times by the viewer's clock."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from auditors.analytics import Filters
from auditors.analytics.days import FIRST_DAY, LAST_DAY, day_text
from dashboard.components.address import viewer_zone


def moment_text(moment: datetime | None) -> str:
    """The day and the minute, or nothing where there is no usable time."""
    if not moment or not FIRST_DAY <= moment.date() <= LAST_DAY:
        return ""
    local = moment.astimezone(ZoneInfo(viewer_zone()))
    return f"{day_text(local)}, {local:%H:%M}"


def days_text(first: date | None, last: date | None) -> str:
    """A stretch of days, worded as the filters word it."""
    return Filters(start=first, end=last).describe()
