"""Starts and stops a web process's background threads, and drains its requests when it is told to stop."""

import asyncio
import gc
import signal
import threading
from collections.abc import Sequence
from functools import partial
from types import FrameType
from typing import Any

from collection.core.backends import get_backend
from collection.events.hub import hub
from matches.actions.outages import record_web_process
from matches.api.streams import keep_tickets_alive

from ..api.streams import catch_up, watch_markers
from . import open_files
from .asgi import Application, Receive, Scope, Send
from .processes import STOPS
from .threads import PeriodicTask, Sweeper

DRAIN_SECONDS = 10


class Lifespan:
    def __init__(self, application: Application, tasks: Sequence[PeriodicTask] = ()) -> None:
        """`tasks` are the apps' own, for each web process to run. A thread keeps a connection, so they share one."""
        self.application, self._tasks = application, tasks
        self._requests: set[Any] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            self._requests.add(task := asyncio.current_task())
            try:
                await self.application(scope, receive, send)
            finally:
                self._requests.discard(task)
            return
        await receive()
        gc.freeze()  # what has been loaded stays for good, and need not be searched for garbage
        self._drain_on_stop_signals()
        Sweeper("files", [PeriodicTask(open_files.warn_if_running_out, open_files.CHECK_SECONDS)]).start()
        heartbeats = asyncio.create_task(hub.run())
        tasks = [PeriodicTask(keep_tickets_alive, 2), PeriodicTask(catch_up, 5), PeriodicTask(watch_markers, 1)]
        sweeper = Sweeper("streams", [*tasks, *self._tasks, PeriodicTask(record_web_process, 1, thread="alive")])
        sweeper.start()
        get_backend().start()
        await send({"type": "lifespan.startup.complete"})

        await receive()
        get_backend().stop()
        sweeper.stop()
        heartbeats.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _drain_on_stop_signals(self) -> None:
        """A server announces its shutdown only once every answer has ended, and a stream never ends by itself."""
        loop = asyncio.get_running_loop()

        def handle(servers_own: Any, number: int, frame: FrameType | None) -> None:
            servers_own(number, frame)
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._drain)

        for number in STOPS:
            if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(number)):
                signal.signal(number, partial(handle, signal.getsignal(number)))

    def _drain(self) -> None:
        hub.close_all()
        asyncio.get_running_loop().call_later(DRAIN_SECONDS, lambda: [task.cancel() for task in self._requests])
