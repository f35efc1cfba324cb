"""Keeping the daily totals. A day is counted from a snapshot with no lock held, and then stored in a few rows."""

import time
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from collection.core.clock import trusted_now

from ..snapshot import snapshot
from .counting import count_day
from .counting.days import ONE_DAY, Day, players
from .counting.funnel import count_funnels, last_cohort_of_batch
from .models import DailyTotal, Dashboard

# A transaction that began before midnight may commit a little after it.
CLOSES_AFTER = timedelta(minutes=5)
MIN_PAUSE = timedelta(minutes=1)
# A busy day is counted less often, so that counting takes about a twentieth of a core at most.
PAUSE_PER_SECOND = timedelta(seconds=20)


def start_counting() -> None:
    """Begin with the day on which the first player arrived."""
    now = timezone.now()
    first_arrival = players().aggregate(at=Min("joined_at"))["at"]
    days = dict.fromkeys(["first_day", "first_open_day", "next_day", "next_cohort"], (first_arrival or now).date())
    Dashboard.objects.get_or_create(defaults={**days, "due_at": now, "filled_in_at": now if first_arrival else None})


def count_soon() -> None:
    """End the pause, unless a count is under way or is waiting to be tried again."""
    now = timezone.now()
    Dashboard.objects.filter(attempts=0, due_at__gt=now).update(due_at=now)


def count_next_day(dashboard: Dashboard) -> bool:
    """Count a day for the worker that has claimed the row, and return whether another is due. Locks that row."""
    began, now, lease = time.monotonic(), timezone.now(), dashboard.due_at
    today = now.date()
    _follow_the_clock_back(dashboard, today)
    day = Day(dashboard.next_day)
    # A clock that has jumped ahead must not close days that are yet to come.
    if day.date == dashboard.first_open_day and day.end + CLOSES_AFTER <= trusted_now():
        dashboard.first_open_day += ONE_DAY

    with snapshot():
        totals = count_day(day, dashboard.filled_in_at)
        outdated = list(DailyTotal.objects.filter(day=day.date).values_list("pk", flat=True))
        if day.date == today:
            _renew_funnels(dashboard, today, totals, outdated)

    if day.date < today:
        dashboard.next_day += ONE_DAY
        dashboard.reschedule(now)
    else:
        dashboard.next_day, dashboard.counted_at = dashboard.first_open_day, now
        dashboard.reschedule(timezone.now() + max(MIN_PAUSE, (time.monotonic() - began) * PAUSE_PER_SECOND))
    with transaction.atomic():
        # If the lease ran out meanwhile, another worker has the row, and that worker's count is the newer one.
        if not Dashboard.objects.select_for_update().filter(due_at=lease).exists():
            return False
        DailyTotal.objects.filter(pk__in=outdated).delete()
        DailyTotal.objects.bulk_create(totals)
        dashboard.save()
    return day.date < today


def _follow_the_clock_back(dashboard: Dashboard, today: date) -> None:
    dashboard.first_day = min(dashboard.first_day, today)
    dashboard.first_open_day = min(dashboard.first_open_day, today)
    if dashboard.next_day > today:
        dashboard.next_day = dashboard.first_open_day


def _renew_funnels(dashboard: Dashboard, today: date, totals: list[DailyTotal], outdated: list[int]) -> None:
    """Add the funnels that have changed in the next batch of earlier cohorts, whose players go on taking steps."""
    first = dashboard.next_cohort if dashboard.next_cohort < today else dashboard.first_day
    last = min(last_cohort_of_batch(first) or today, today - ONE_DAY)
    fresh = count_funnels(first, last)
    for stored in DailyTotal.objects.filter(topic=DailyTotal.Topic.FUNNEL, release=0, day__range=(first, last)):
        if stored.counts == fresh.get(stored.day):
            del fresh[stored.day]
        else:
            outdated.append(stored.pk)
    totals += [DailyTotal.of(DailyTotal.Topic.FUNNEL, day, counts) for day, counts in fresh.items()]
    dashboard.next_cohort = last + ONE_DAY if last + ONE_DAY < today else dashboard.first_day
