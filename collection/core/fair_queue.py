"""Due work that is shared out among those who asked for it, and not done first come, first served."""

import threading
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Generic

from django.db.models import F, Max, QuerySet, Subquery
from django.utils import timezone

from .due_work import BATCH, Row, attempt, claim


class FairQueue(Generic[Row]):
    """Owners take turns, one row each and the oldest row first.

    An owner's place in the line is the latest `due_at` among their due rows. It is kept in the database, so all
    workers follow the same order.
    """

    def __init__(
        self, rows: QuerySet[Row], owner: F | Subquery, work: Callable[[Row], Any], lease: timedelta, at_once: int
    ) -> None:
        self._rows, self._owner, self._work, self._lease = rows, owner, work, lease
        self._slots = threading.Semaphore(at_once)

    def process(self, most: int = BATCH) -> bool:
        """Work on up to `most` rows, as `process_due_rows` does. Return whether more may be due.

        If `at_once` threads of this process are at it already, return at once. So no thread is spent on waiting,
        and no row is chosen before its work can start.
        """
        if not self._slots.acquire(blocking=False):
            return False
        try:
            return all(self._process_next() for _ in range(most))
        finally:
            self._slots.release()

    def _process_next(self) -> bool:
        line = self._due().values_list("owner").annotate(place=Max("due_at")).order_by("place")
        while first := line.first():
            owner = first[0]
            row = self._due().filter(owner=owner).order_by("due_at").first()
            if row and claim(self._rows, row, self._lease):
                self._send_to_back(owner)  # for other workers, which choose while this row is worked on
                attempt(self._work, row)
                self._send_to_back(owner)  # behind those who came meanwhile
                return True
        return False

    def _due(self) -> QuerySet[Any]:
        return self._rows.filter(due_at__lte=timezone.now()).annotate(owner=self._owner)

    def _send_to_back(self, owner: object) -> None:
        if newest := self._due().filter(owner=owner).order_by("-due_at").values("pk", "due_at").first():
            # The filter on `due_at` leaves alone a row that someone has claimed since.
            self._rows.filter(**newest).update(due_at=timezone.now())
