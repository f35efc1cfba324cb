"""The queues, and Celery's tasks on them. Queues share no thread, so one cannot delay another."""

from typing import Any

from celery import current_app
from celery.contrib.django.task import DjangoTask
from django.db import close_old_connections

from .threads import PeriodicTask

# The number of threads that run each queue's jobs. Its periodic tasks have threads of their own.
QUEUES = {"clocks": 1, "bots": 4, "studies": 1, "reports": 1, "payments": 2, "errands": 2}
DEFAULT_QUEUE = "errands"
ROUTES = {
    "matches.tasks.move_bot": {"queue": "bots"},
    "matches.tasks.run_solver_job": {"queue": "studies"},
    "matches.tasks.make_report": {"queue": "reports"},
}


def route_periodic_task(name: str, *args: Any, **kwargs: Any) -> str | None:
    return getattr(current_app.tasks.get(name), "periodic_queue", None)


class DatabaseTask(DjangoTask):  # type: ignore[type-arg]
    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        """Threads keep their connections, and the database may have restarted since the last job."""
        if not self.request.is_eager:
            close_old_connections()


def periodic_tasks_of(queue: str) -> list[PeriodicTask]:
    """They run on threads and not through Celery's beat, so that clocks go on while Redis is down."""
    tasks: list[Any] = [task for task in current_app.tasks.values() if hasattr(task, "every")]
    if current_app.conf.beat_schedule:
        raise NotImplementedError("Nothing runs Celery's beat_schedule here. Use `periodic_task`.")
    if unknown := {task.periodic_queue for task in tasks} - QUEUES.keys():
        raise LookupError(f"A periodic task names a queue that is not in QUEUES: {min(unknown)}")
    return [PeriodicTask(task, task.every, task.after, task.thread) for task in tasks if task.periodic_queue == queue]
