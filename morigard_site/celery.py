"""The apps declare Celery tasks. With REDIS_URL they run in workers, and otherwise in the web process."""

import os
from typing import Any

from celery import Celery
from celery.app.control import Control
from django.conf import settings
from kombu import Queue

from .runtime.embedded_celery import EmbeddedCelery, EmbeddedTask
from .runtime.jobs import DEFAULT_QUEUE, QUEUES, ROUTES, DatabaseTask, route_periodic_task

# Without these a frozen Redis would freeze whoever talks to it.
_TIME_OUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}


class NoControl(Control):
    def broadcast(self, command: str, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"Nothing listens for remote control here, so {command} would have no effect.")


# Celery prefers variables such as CELERY_BROKER_URL to its settings, and they can only be meant for another program.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]

_app_class, _task_class = (Celery, DatabaseTask) if settings.REDIS_URL else (EmbeddedCelery, EmbeddedTask)
# Celery's fix-up for Django would put the working folder first on the import path. `DatabaseTask` is its useful part.
app = _app_class(
    "morigard", broker=settings.REDIS_URL or "memory://", task_cls=_task_class, control=NoControl, fixups=[]
)
app.conf.update(
    broker_transport_options={**_TIME_OUTS, "global_keyprefix": "morigard:"},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_routes=[ROUTES, route_periodic_task],
    task_default_queue=DEFAULT_QUEUE,
    task_create_missing_queues=False,  # no worker would serve a queue with a mistyped name
    task_publish_retry=False,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
)
app.set_default()
