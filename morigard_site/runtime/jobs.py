from typing import Any

from celery import Task
from django.db import close_old_connections

from . import backends


class Job(Task):  # type: ignore[type-arg]
    """The class of every task. Sending one never blocks and never fails, and gives no result to wait for."""

    def apply_async(self, args: Any = None, *_others: Any, **_options: Any) -> Any:
        backends.current.enqueue_on_commit(self, tuple(args or ()))

    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        """In a worker only. Its threads keep their connections, and the database may have restarted since."""
        close_old_connections()
