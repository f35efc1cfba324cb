"""The dates of a monthly season. They keep to the calendar of the site's time zone."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from zoneinfo import ZoneInfo

from django.conf import settings


def months_later(time: datetime, months: int, *, keep_last_day: bool = False) -> datetime:
    """The same day and hour, or the last day of a month that has no such day."""
    local = time.astimezone(ZoneInfo(settings.STAFF_TIME_ZONE))
    year, month = divmod(local.year * 12 + local.month - 1 + months, 12)
    last_day = monthrange(year, month + 1)[1]
    is_last = keep_last_day and local.day == monthrange(local.year, local.month)[1]
    return local.replace(year, month + 1, last_day if is_last else min(local.day, last_day)).astimezone(UTC)


def monthly_dates(start: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
    """The start and end in each later month. An end on a month's last day stays on the last day."""
    for months in count(1):
        later_start = months_later(start, months)
        later_end = min(months_later(end, months, keep_last_day=True), months_later(start, months + 1))
        if later_start < later_end:  # a season from the 29th to the 30th has no days in February
            yield later_start, later_end
