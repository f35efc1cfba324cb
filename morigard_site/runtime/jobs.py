from typing import Any

from celery import Task

from . import forms


class Job(Task):  # type: ignore[type-arg]
    """The class of every task. Sending one never blocks and never fails, and gives no result to wait for."""

    def apply_async(self, args: Any = None, *_others: Any, **_options: Any) -> Any:
        forms.current.nudge(self, tuple(args or ()))
