"""How far the players who arrived on a day have got by now."""

from collections import Counter
from datetime import date

from django.db.models import Count, DateField, Exists, OuterRef, Q
from django.db.models.functions import Cast

from boosters.models import Booster
from boosters.payments.models import Payment
from collection.catalog.releases import live_catalog
from matches.models import Seat

from ..models import Counts
from .days import Day, between, players

PLAYERS_PER_BATCH = 2000


def count_funnels(first: date, last: date) -> dict[date, Counts]:
    """By day of arrival. A sign-up has no stored time, so the steps are not dated."""
    player = Q(player=OuterRef("pk"))
    opened = Booster.objects.filter(player, opened_at__isnull=False)
    all_of_a_set = Q()
    for code, card_set in live_catalog().sets.items():
        all_of_a_set |= Q(set=code, count=card_set.booster_count)
    steps = {
        "arrived": Q(),
        "played": Exists(Seat.objects.filter(player, match__first__isnull=False)),
        "opened": Exists(opened),
        "signed_up": Q(is_guest=False),
        "paid": Exists(Payment.objects.filter(player, paid_at__isnull=False, test=False)),
        "completed": Exists(opened.values("set").annotate(count=Count("pk")).filter(all_of_a_set)),
    }
    arrivals = players().filter(between("joined_at", Day(first).start, Day(last).end))
    # Connections are in UTC, so the cast gives the UTC day.
    cohorts = arrivals.values_list(Cast("joined_at", DateField()))
    rows = cohorts.annotate(**{step: Count("pk", filter=Q(taken)) for step, taken in steps.items()})
    return {day: Counter({(step,): count for step, count in zip(steps, counts, strict=True)}) for day, *counts in rows}


def last_cohort_of_batch(first: date) -> date | None:
    """The day by which a batch of players had arrived, counting from the `first`. None if fewer have arrived since."""
    arrivals = players().filter(joined_at__gte=Day(first).start).order_by("joined_at")
    last = arrivals.values_list("joined_at", flat=True)[PLAYERS_PER_BATCH - 1 :].first()
    return last.date() if last else None
