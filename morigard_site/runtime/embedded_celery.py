"""Celery without a broker: `delay` and `apply_async` run the task on a thread of the web process."""

import threading
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from celery import Celery, Task, uuid
from celery.exceptions import OperationalError, Retry
from celery.result import AsyncResult
from kombu.utils import json

from .jobs import DatabaseTask
from .threads import WorkerPool

# Celery adds these options itself, and they change nothing here.
_INTERNAL = {"ignore_result", "is_eager", "origin", "parent_id", "result_cls", "root_id", "serializer", "task_type"}
_SUPPORTED = {"countdown", "eta", "expires", "headers", "queue", "retries", "task_id"}
_WORKER_ONLY = ("rate_limit", "on_failure", "on_retry", "after_return")

pools: dict[str, WorkerPool] = {}  # by queue, while the server runs


class EmbeddedTask(DatabaseTask):
    def retry(self, *args: Any, throw: bool = True, **options: Any) -> Retry:
        """A task that is run by `apply` would retry at once. This queues the retry, as a worker does."""
        retry: Any = super().retry(*args, **options | {"throw": False})
        retry.sig.apply_async()
        if throw:
            raise retry
        return Retry()


class EmbeddedCelery(Celery):
    def send_task(self, name: str, args: Any = None, kwargs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        """Raises for anything that it cannot do as a Celery worker would."""
        task, given = self.tasks[name], {option: value for option, value in options.items() if value or value == 0}
        unsupported = [option for option, value in given.items() if value and option not in _INTERNAL | _SUPPORTED]
        unsupported += [name for name in _WORKER_ONLY if getattr(type(task), name) is not getattr(Task, name)]
        if unsupported:
            raise NotImplementedError(f"Without REDIS_URL, a task cannot use {', '.join(unsupported)}.")
        queue = self.amqp.router.route(dict(given), name, args, kwargs)["queue"].name
        if queue not in pools:
            raise OperationalError("Without REDIS_URL, a task can be queued only inside the running server.")

        task_id = given.setdefault("task_id", uuid())
        args, kwargs = json.loads(json.dumps([args or (), kwargs or {}]))  # as they would come through a broker
        expires_at = _timestamp(given.get("expires", float("inf")))

        def run() -> None:
            with suppress(Retry):
                if time.time() < expires_at:
                    task.apply(args, kwargs, throw=True, exchange="", routing_key=queue, **given)

        run.__name__ = name  # for the log, if it fails
        if (delay := _timestamp(given.get("eta", given.get("countdown", 0))) - time.time()) > 0:
            timer = threading.Timer(delay, pools[queue].submit, [run])
            timer.daemon = True
            timer.start()
        elif not pools[queue].submit(run):
            raise OperationalError(f"The queue {queue!r} is full.")
        return AsyncResult(task_id, app=self)


def _timestamp(when: datetime | float) -> float:
    """Celery takes either a moment or a number of seconds from now."""
    return when.timestamp() if isinstance(when, datetime) else time.time() + when
