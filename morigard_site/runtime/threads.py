"""Background threads. All are daemons, because their work is stored in due rows and survives being cut off."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db import InterfaceError, OperationalError, close_old_connections, connections
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

logger = logging.getLogger(__name__)

BACKLOG = 1000
QUIET_SECONDS = 30

_last_warning: dict[str, float] = {}


def run_logging_errors(work: Callable[..., Any], *args: Any) -> Any:
    """Call `work` on a usable database connection, and log any failure in place of raising it."""
    try:
        close_old_connections()
        return work(*args)
    except (OperationalError, InterfaceError) as error:
        _warn_unavailable("The database", error)
    except (RedisError, BrokerError) as error:
        _warn_unavailable("Redis", error)
    except Exception:
        logger.exception("%s failed", getattr(work, "__name__", work))
    return None


def _warn_unavailable(server: str, error: Exception) -> None:
    if time.monotonic() - _last_warning.get(server, -QUIET_SECONDS) >= QUIET_SECONDS:
        _last_warning[server] = time.monotonic()
        logger.warning("%s is unavailable: %s", server, " ".join(str(error).split()))


class WorkerPool:
    """A few threads that work through a bounded backlog."""

    def __init__(self, name: str, threads: int, backlog: int = BACKLOG) -> None:
        self._backlog: queue.Queue[tuple[Any, ...]] = queue.Queue(backlog)  # 0 is no limit
        self._name, self._vacancies = name, threading.Semaphore(threads)

    def submit(self, work: Callable[..., Any], *args: Any) -> bool:
        """Never waits. Returns False, and drops the work, if the backlog is full."""
        try:
            self._backlog.put_nowait((work, *args))
        except queue.Full:
            return False
        # Made only now: on Python 3.13.0 a thread that was made before a fork cannot be started after it.
        if self._vacancies.acquire(blocking=False):
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
        return True

    def _work(self) -> None:
        while True:
            run_logging_errors(*self._backlog.get())


class PeriodicTask(NamedTuple):
    work: Callable[[], Any]  # returns True to be called again at once
    every: float  # seconds
    after: float = 0
    thread: str = ""  # tasks that name different threads cannot delay each other


class Sweeper:
    """Runs periodic tasks, each when it is due. Those that name the same thread run one at a time."""

    def __init__(self, name: str, tasks: Iterable[PeriodicTask]) -> None:
        self._stopping = threading.Event()
        by_thread: dict[str, list[PeriodicTask]] = {}
        for task in tasks:
            by_thread.setdefault(f"sweep-{name}-{task.thread}".rstrip("-"), []).append(task)
        self._threads = [
            threading.Thread(target=self._run, args=[own], name=thread, daemon=True)
            for thread, own in by_thread.items()
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def _run(self, tasks: list[PeriodicTask]) -> None:
        due = {task: time.monotonic() + task.after for task in tasks}
        while True:
            task = min(due, key=due.__getitem__)
            if self._stopping.wait(due[task] - time.monotonic()):
                break
            began = time.monotonic()
            due[task] = began if run_logging_errors(task.work) is True else began + task.every
        connections.close_all()
