"""Money and coins, by the UTC day on which the site learned of them."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import DateField, Q, Sum
from django.db.models.functions import Cast
from django.utils import timezone

from collection.wallet.models import Entry, Reason

from .models import Step


class RevenueKey(NamedTuple):
    """Amounts are added up only within one currency, and test payments apart from real ones."""

    test: bool
    currency: str


class DailyTotals(NamedTuple):
    days: list[date]
    revenue: dict[RevenueKey, Counter[date]]  # less refunds and disputes
    issued: Counter[date]
    spent: Counter[date]
    taken_back: Counter[date]


def daily_totals(period: int) -> DailyTotals:
    """The totals of the last `period` days, today included."""
    start = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=period - 1)
    # Connections are in UTC. On SQLite, `TruncDate` would call into Python for every row.
    day = Cast("created_at", DateField())

    revenue: defaultdict[RevenueKey, Counter[date]] = defaultdict(Counter)
    steps = Step.objects.filter(created_at__gte=start).exclude(money=0).annotate(day=day)
    for row in steps.values("day", "payment__test", "payment__received_currency").annotate(total=Sum("money")):
        revenue[RevenueKey(row["payment__test"], row["payment__received_currency"])][row["day"]] = row["total"]

    days = [start.date() + timedelta(days=number) for number in range(period)]
    totals = DailyTotals(days, dict(sorted(revenue.items())), Counter(), Counter(), Counter())
    sales = Q(reason=Reason.BOOSTER)
    sums = {
        "issued": Sum("amount", filter=Q(amount__gt=0), default=0),
        "spent": Sum("amount", filter=sales, default=0),
        "taken_back": Sum("amount", filter=Q(amount__lt=0) & ~sales, default=0),
    }
    by_day = Entry.objects.filter(created_at__gte=start).annotate(day=day).values("day").annotate(**sums)
    for on, issued, spent, taken_back in by_day.values_list("day", *sums):
        totals.issued[on], totals.spent[on], totals.taken_back[on] = issued, -spent, -taken_back
    return totals
