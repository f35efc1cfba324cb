"""The queues, and the chores that sweep for each. Queues share no thread, so none can delay another.

Chores run on threads rather than through Celery's beat, so that they go on while Redis is away.
"""

from typing import Any

from ..celery import app
from .threads import PeriodicTask

# The threads that each queue has for nudges. Its chores have one more.
QUEUES = {"clocks": 1, "bots": 4, "studies": 1, "reports": 1, "payments": 2, "errands": 2}


def periodic_tasks_of(queue: str) -> list[PeriodicTask]:
    tasks: list[Any] = [task for task in app.tasks.values() if getattr(task, "runs_on", None) == queue]
    return [PeriodicTask(task, task.every, task.after) for task in tasks if hasattr(task, "every")]
