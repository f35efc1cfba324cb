from collection.core.due_work import periodic_task, process_due_rows

from ...runtime.gil import short_switch_interval
from .actions import count_next_day, start_counting
from .models import Dashboard


@periodic_task("errands", every=2, thread="dashboard")
def keep_daily_totals() -> bool:
    """Counts one day if any is due, so that filling in the past can stop at any moment and go on later."""
    if not Dashboard.objects.exists():
        start_counting()
    counted: list[bool] = []

    def count(dashboard: Dashboard) -> None:
        with short_switch_interval():
            counted.append(count_next_day(dashboard))

    process_due_rows(Dashboard.objects.all(), count, Dashboard.LEASE)
    return any(counted)
