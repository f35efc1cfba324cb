"""The two sizes of the product, behind one interface: jobs, the sweep and events."""

import threading
import time
from typing import Any, Protocol

import orjson
from celery import Task
from django.conf import settings
from django.dispatch import receiver

from collection.core.redis import redis_client
from matches.live.events import Event, event_sent
from matches.live.hub import hub

from .schedule import QUEUES, periodic_tasks_of
from .threads import Sweeper, WorkerPool, run_logging_errors

CHANNEL = "morigard:events"
NUDGE_LIFE_SECONDS = 60  # by then the sweep has been there


class Form(Protocol):
    def start(self) -> None:
        """Called once in each web process."""

    def stop(self) -> None: ...

    def enqueue_on_commit(self, task: "Task[..., Any]", args: tuple[Any, ...]) -> None:
        """Have a task run soon, somewhere. May be lost; must not wait."""

    def publish(self, event: Event) -> None:
        """Bring an event to its players' streams, wherever they are. May be lost; must not wait."""


class EmbeddedBackend:
    """Everything in the one web process."""

    def __init__(self) -> None:
        self._lanes: dict[str, WorkerPool] = {}
        self._sweepers: list[Sweeper] = []

    def start(self) -> None:
        self._lanes = {name: WorkerPool(name, threads) for name, threads in QUEUES.items()}
        self._sweepers = [Sweeper(name, periodic_tasks_of(name)) for name in QUEUES]
        for sweeper in self._sweepers:
            sweeper.start()

    def stop(self) -> None:
        self._lanes = {}
        for sweeper in self._sweepers:
            sweeper.stop()

    def enqueue_on_commit(self, task: "Task[..., Any]", args: tuple[Any, ...]) -> None:
        # A command has no lanes. What it leaves owing, the server's sweep finds.
        if lane := self._lanes.get(task.runs_on):  # type: ignore[attr-defined]
            lane.submit(task, *args)

    def publish(self, event: Event) -> None:
        hub.deliver(event)


class RedisBackend:
    """Jobs and the sweep in workers; nudges and events through Redis, from threads that no request waits for."""

    def __init__(self) -> None:
        self._nudges, self._events = WorkerPool("nudges", 1), WorkerPool("events", 1)
        self._listening = True

    def start(self) -> None:
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def stop(self) -> None:
        self._listening = False

    def enqueue_on_commit(self, task: "Task[..., Any]", args: tuple[Any, ...]) -> None:
        queue = task.runs_on  # type: ignore[attr-defined]
        self._nudges.submit(lambda: Task.apply_async(task, args, queue=queue, expires=NUDGE_LIFE_SECONDS))

    def publish(self, event: Event) -> None:
        hub.deliver(event)  # streams on this process need no Redis, and ignore its echo
        self._events.submit(redis_client().publish, CHANNEL, orjson.dumps(event._asdict()))

    def _listen(self) -> None:
        while self._listening:
            run_logging_errors(self._relay)
            time.sleep(0.5)

    def _relay(self) -> None:
        with redis_client().pubsub(ignore_subscribe_messages=True) as subscription:
            subscription.subscribe(CHANNEL)
            while self._listening:
                if message := subscription.get_message(timeout=1):
                    hub.deliver(Event(**orjson.loads(message["data"])))


current: Form = RedisBackend() if settings.REDIS_URL else EmbeddedBackend()


@receiver(event_sent)
def _publish(event: Event, **_others: Any) -> None:
    current.publish(event)
