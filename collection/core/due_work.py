"""Background work is stored as a row with a `due_at`, which is the source of truth.

A queued job is only a hint to look at a row now. A periodic task, the sweep, finds the rows that no job reached.
So any job may run twice, late or never.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from celery import current_app, shared_task
from django.apps import apps
from django.db import models, transaction
from django.db.models.functions import Greatest
from django.utils import timezone

from .backends import get_backend

logger = logging.getLogger(__name__)

BATCH = 100
MAX_BACK_OFF = timedelta(hours=1)

Work = TypeVar("Work", bound=Callable[..., Any])


def periodic_task(queue: str, every: float, after: float = 0, thread: str = "") -> Callable[[Work], Work]:
    """Declare a Celery task that runs `after` seconds from the start, and then once `every` so many seconds.

    A task that returns True has more to do, and runs again at once. A queue's periodic tasks share one thread, except
    for those that name another `thread`.
    """
    return shared_task(periodic_queue=queue, every=every, after=after, thread=thread)  # type: ignore[call-overload, no-any-return]


def enqueue_on_commit(name: str, *args: object, **kwargs: object) -> None:
    """Queue a task once this transaction commits. It is named by its path, because tasks import the actions."""
    task = current_app.tasks[name]
    transaction.on_commit(lambda: get_backend().enqueue(task, args, kwargs), robust=True)


class DueWork(models.Model):
    due_at = models.DateTimeField(null=True, editable=False)  # null while there is nothing to do
    attempts = models.PositiveIntegerField(default=0, editable=False)  # made since the work fell due

    LEASE = timedelta(seconds=15)
    METRIC_KIND = ""  # the `kind` label in the metrics, if it is not the model's name

    class Meta:
        abstract = True

    def extend_lease(self, **changes: object) -> None:
        """Call this during long work, so that no sweep takes the row over."""
        unsettled = type(self)._default_manager.filter(pk=self.pk, due_at__isnull=False)
        unsettled.update(due_at=timezone.now() + self.LEASE, **changes)

    def reschedule(self, at: datetime | None) -> tuple[str, str]:
        """Mark the work as done, and set when more is due. Return the fields to save."""
        self.due_at, self.attempts = at, 0
        return "due_at", "attempts"


def back_off(first: timedelta, attempts: int) -> timedelta:
    return min(first * (1 << min(attempts, 16)), MAX_BACK_OFF)


def due_index(name: str) -> models.Index:
    return models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name=name)


def bring_due_rows_back(by: timedelta, but_for: type[DueWork]) -> None:
    """Make work fall due earlier, after the clock has gone back. Work that is under way keeps a lease."""
    for model in apps.get_models():
        if issubclass(model, DueWork) and model is not but_for and not model._meta.proxy:
            soon = timezone.now() + model.LEASE
            later = model._default_manager.filter(due_at__gt=soon)
            later.update(due_at=Greatest(models.F("due_at") - by, models.Value(soon)))


Row = TypeVar("Row", bound=DueWork)


def process_due_rows(rows: models.QuerySet[Row], work: Callable[[Row], Any], lease: timedelta) -> bool:
    """Call `work` for a batch of the rows that are due. Return whether more may be due.

    Each row is first claimed by moving `due_at` ahead by `lease`, doubled with each attempt. The work must end by
    saving `reschedule`, or deleting the row. So work that fails or is killed is tried again, and blocks no other row.
    """
    due = list(rows.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH])
    for row in due:
        if claim(rows, row, lease):
            attempt(work, row)
    return len(due) == BATCH


def claim(rows: models.QuerySet[Row], row: Row, lease: timedelta) -> bool:
    retry_at = timezone.now() + back_off(lease, row.attempts)
    # A job and several sweeps may all have read this row: the filter lets one of them have it.
    if not rows.filter(pk=row.pk, due_at=row.due_at).update(due_at=retry_at, attempts=row.attempts + 1):
        return False
    row.due_at, row.attempts = retry_at, row.attempts + 1
    return True


def attempt(work: Callable[[Row], Any], row: Row) -> None:
    try:
        work(row)
    except Exception:
        logger.exception("Attempt %d on %s %s failed", row.attempts, row._meta.model_name, row.pk)
