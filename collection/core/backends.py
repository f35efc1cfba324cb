from functools import cache
from typing import Any, Protocol

from celery import Task
from django.conf import settings
from django.utils.module_loading import import_string


class Backend(Protocol):
    """How jobs and events travel. Both kinds are in morigard_site/runtime/backends.py."""

    def start(self) -> None:
        """Called once in each web process."""

    def stop(self) -> None: ...

    def enqueue(self, task: "Task[..., Any]", args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        """Like `task.apply_async`, but never waits and never raises. The job may be lost."""

    def publish(self, event: Any) -> None:
        """Bring an event to its players' streams. Never waits, and the event may be lost."""


@cache
def get_backend() -> Backend:
    backend: Backend = import_string(settings.RUNTIME_BACKEND)()
    return backend
