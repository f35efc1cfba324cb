"""Waits in the queue, on the day that they ended."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import F

from matches.models import Match, Opponent, Status

from ..models import Counts
from .days import Day, has_staff, matches_open_on

# In seconds. The totals are stored under these limits, so a change would leave the earlier days out.
LIMITS = (5, 15, 30, 60, 120)


def count_waits(day: Day, filled_in_at: datetime | None) -> Counts:
    """A duel's first player waited from its creation. The second came with a ticket of their own, or did not wait."""
    counts: Counts = Counter()

    def add(wait: timedelta) -> None:
        seconds = max(wait.total_seconds(), 0)
        counts["under", next((limit for limit in LIMITS if seconds < limit), None)] += 1
        counts["milliseconds",] += round(1000 * seconds)

    duels = 0
    for matches in matches_open_on(day):
        started = matches.filter(day.has("started_at"), ~has_staff(), opponent=Opponent.QUEUE)
        for wait in started.values_list(F("started_at") - F("created_at"), flat=True).iterator():
            duels += 1
            add(wait)

    tickets = Match.objects.filter(day.has("ended_at"), opponent=Opponent.QUEUE, status=Status.CANCELLED, first=None)
    moved = tickets.filter(~has_staff("moved_to"), moved_to__started_at__isnull=False)
    for wait in moved.values_list(F("ended_at") - F("created_at"), flat=True).iterator():
        duels -= 1
        add(wait)
    # In each remaining duel the second player had no ticket, and so did not wait.
    counts["under", LIMITS[0]] += max(duels, 0)

    # Before the upgrade only those who left are known, and they alone would look like everyone.
    left = tickets.filter(~has_staff(), moved_to=None, ended_at__gte=filled_in_at or day.start)
    counts["left",] = left.count()
    return counts
