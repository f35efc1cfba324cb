"""The time to go by for what cannot be undone, such as erasing a guest.

A clock that was set wrongly looks just like a site that was stopped for a while. So when the time jumps ahead, the
jump is left out of `trusted_now` until the site has run for as long again, or for a day if that is less.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from .models import ClockReading

MAX_PAUSE = timedelta(seconds=15)  # readings that are further apart mean an outage, or a jump of the clock
MAX_DOUBT = timedelta(days=1)


def trusted_now() -> datetime:
    """Never later than the clock. It stands still while no sweep records readings."""
    now = timezone.now()
    if (last := ClockReading.objects.first()) is None:  # a new site, with nothing old in it
        return now
    return min(now, last.at - timedelta(seconds=sum(length for length, _doubt in last.jumps)))


def record_reading(now: datetime) -> None:
    """Called every second, under the lock of the clocks' sweep."""
    last = ClockReading.objects.first() or ClockReading(at=now)
    step = (now - last.at).total_seconds()
    if step > MAX_PAUSE.total_seconds():
        last.jumps.append([step, min(step, MAX_DOUBT.total_seconds())])
    elif step < -MAX_PAUSE.total_seconds():
        last.jumps = _take_back(last.jumps, -step)
    else:
        last.jumps = [[length, doubt - step] for length, doubt in last.jumps if doubt > step]
    last.at = now
    last.save()


def _take_back(jumps: list[list[float]], seconds: float) -> list[list[float]]:
    """The jumps that are left once the clock has gone back by so much. The newest are undone first."""
    left: list[list[float]] = []
    for length, doubt in reversed(jumps):
        if length > seconds:
            left.insert(0, [length - seconds, min(doubt, length - seconds)])
        seconds = max(seconds - length, 0)
    return left
