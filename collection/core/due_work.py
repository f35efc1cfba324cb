"""Work that the game owes is a row with a due time. A job is only a nudge to look now, and the sweep finds
what nudges missed. So any job may run twice, late or never.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from celery import current_app, shared_task
from django.db import models, transaction
from django.utils import timezone

logger = logging.getLogger(__name__)

BATCH = 100
MAX_BACK_OFF = timedelta(hours=1)

Work = TypeVar("Work", bound=Callable[..., Any])


def job(queue: str, **options: object) -> Callable[[Work], Work]:
    """Declare a task to `enqueue_on_commit`."""
    return shared_task(runs_on=queue, **options)  # type: ignore[call-overload, no-any-return]


def periodic_task(queue: str, every: float, after: float = 0) -> Callable[[Work], Work]:
    """Declare a task that the project runs `after` so many seconds from its start, and from then on `every` so many.

    One that returns True has more to do, and is run again at once.
    """
    return job(queue, every=every, after=after)


def enqueue_on_commit(task: str, *args: object) -> None:
    """Have a task run once this transaction commits. By name, because tasks import the actions that nudge them."""
    transaction.on_commit(lambda: current_app.tasks[task].delay(*args), robust=True)


class DueWork(models.Model):
    due_at = models.DateTimeField(null=True, editable=False)  # null while nothing is owed
    attempts = models.PositiveIntegerField(default=0, editable=False)  # made since the work fell due

    LEASE = timedelta(seconds=15)
    METRIC_KIND = ""  # the `kind` label in the metrics, if it is not the model's name

    class Meta:
        abstract = True

    def extend_lease(self, **changes: object) -> None:
        """Show, in the middle of long work, that it is still being done."""
        unsettled = type(self)._default_manager.filter(pk=self.pk, due_at__isnull=False)
        unsettled.update(due_at=timezone.now() + self.LEASE, **changes)

    def reschedule(self, at: datetime | None) -> tuple[str, str]:
        """Settle what was owed, and say when more is. Return the fields to save."""
        self.due_at, self.attempts = at, 0
        return "due_at", "attempts"


def back_off(first: timedelta, attempts: int) -> timedelta:
    return min(first * (1 << min(attempts, 16)), MAX_BACK_OFF)


def due_index(name: str) -> models.Index:
    return models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name=name)


Row = TypeVar("Row", bound=DueWork)


def process_due_rows(rows: models.QuerySet[Row], work: Callable[[Row], Any], lease: timedelta) -> bool:
    """Do `work` for a batch of the rows that are due, and return whether more may be.

    The work must end in `reschedule`. Until it does, the row is put off by `lease`, doubled with each attempt:
    so work that fails or is killed comes round again, ever more seldom, and blocks no other row.
    """
    due = list(rows.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH])
    for row in due:
        retry_at = timezone.now() + back_off(lease, row.attempts)
        # A job and several sweeps may all have read this row: the filter lets one of them have it.
        if rows.filter(pk=row.pk, due_at=row.due_at).update(due_at=retry_at, attempts=row.attempts + 1):
            row.due_at, row.attempts = retry_at, row.attempts + 1
            try:
                work(row)
            except Exception:
                logger.exception("Attempt %d on %s %s failed", row.attempts, row._meta.model_name, row.pk)
    return len(due) == BATCH
