from collections.abc import Iterator

from .counting.days import ONE_DAY, days_between
from .models import DailyTotal, Dashboard


def audit_daily_totals() -> Iterator[str]:
    """The dashboard has totals for every day that it has closed."""
    if dashboard := Dashboard.objects.first():
        counted = set(DailyTotal.objects.filter(topic=DailyTotal.Topic.PLAYERS).values_list("day", flat=True))
        for day in days_between(dashboard.first_day, dashboard.first_open_day - ONE_DAY):
            if day not in counted:
                yield f"{day} has no totals"
