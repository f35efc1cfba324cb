"""Starts and stops a web process's background threads."""

import asyncio

from collection.core.backends import get_backend
from collection.events.hub import hub
from matches.api import streams

from .asgi import Application, Receive, Scope, Send
from .threads import PeriodicTask, Sweeper


class Lifespan:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await self.application(scope, receive, send)
            return
        await receive()
        heartbeats = asyncio.create_task(hub.run())
        sweeper = Sweeper("streams", [PeriodicTask(streams.keep_tickets_alive, 2), PeriodicTask(streams.catch_up, 5)])
        sweeper.start()
        get_backend().start()
        await send({"type": "lifespan.startup.complete"})

        await receive()
        get_backend().stop()
        sweeper.stop()
        heartbeats.cancel()
        await send({"type": "lifespan.shutdown.complete"})
