from collection.core.due_work import periodic_task, process_due_rows

from .models import FarmingScan
from .scanning import scan_next_matches, start_scanning


@periodic_task("errands", every=15)
def look_for_farming() -> bool:
    if not FarmingScan.objects.exists():
        start_scanning()
    more: list[bool] = []
    process_due_rows(FarmingScan.objects.all(), lambda scan: more.append(scan_next_matches(scan)), FarmingScan.LEASE)
    return any(more)
