"""The two ways that jobs and events travel. `settings.RUNTIME_BACKEND` names the one in use."""

import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

import orjson
from celery import Task
from celery.exceptions import OperationalError

from collection.core.redis import events_channel, redis_client
from collection.events.hub import hub
from collection.events.sending import Event

from .embedded_celery import pools
from .jobs import QUEUES, periodic_tasks_of
from .threads import BACKLOG, Sweeper, WorkerPool, run_logging_errors

JOB_LIFE_SECONDS = 60  # by then the sweep has done the job's work
# Events that come this soon after a message go together in the next one. A message costs every web process a wake-up.
PAUSE_SECONDS = 0.02


class EmbeddedBackend:
    """Jobs, periodic tasks and events all stay in the one web process."""

    def __init__(self) -> None:
        self._sweepers: list[Sweeper] = []

    def start(self) -> None:
        pools.update({name: WorkerPool(name, threads) for name, threads in QUEUES.items()})
        self._sweepers = [Sweeper(name, periodic_tasks_of(name)) for name in QUEUES]
        for sweeper in self._sweepers:
            sweeper.start()

    def stop(self) -> None:
        pools.clear()
        for sweeper in self._sweepers:
            sweeper.stop()

    def enqueue(self, task: "Task[..., Any]", args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        with suppress(OperationalError):  # the queue is full, or this is a command: the server's sweep finds the row
            task.apply_async(args, kwargs)

    def publish(self, event: Event) -> None:
        hub.deliver(event)


class RedisBackend:
    """Jobs and periodic tasks run in `morigard worker`. Only background threads wait for Redis, never a request."""

    def __init__(self) -> None:
        self._jobs, self._events = WorkerPool("jobs", 1), WorkerPool("events", 1, backlog=1)
        self._unsent: deque[Event] = deque(maxlen=BACKLOG)
        self._listening = True

    def start(self) -> None:
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def stop(self) -> None:
        self._listening = False

    def enqueue(self, task: "Task[..., Any]", args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._jobs.submit(lambda: task.apply_async(args, kwargs, expires=JOB_LIFE_SECONDS))

    def publish(self, event: Event) -> None:
        hub.deliver(event)  # this process's streams get it at once, and ignore the copy from Redis
        self._unsent.append(event)
        self._events.submit(self._send_events)

    def _send_events(self) -> None:
        if lines := [orjson.dumps(self._unsent.popleft()._asdict()) for _ in range(len(self._unsent))]:
            redis_client().publish(events_channel(), b"\n".join(lines))
            time.sleep(PAUSE_SECONDS)

    def _listen(self) -> None:
        while self._listening:
            run_logging_errors(self._relay)
            time.sleep(0.5)

    def _relay(self) -> None:
        with redis_client().pubsub(ignore_subscribe_messages=True) as subscription:
            subscription.subscribe(events_channel())
            while self._listening:
                if message := subscription.get_message(timeout=1):
                    for line in message["data"].splitlines():
                        hub.deliver(Event(**orjson.loads(line)))
