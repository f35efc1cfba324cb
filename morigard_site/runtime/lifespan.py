"""Starts and stops the background of a web process."""

import asyncio

from matches.live import upkeep
from matches.live.hub import hub

from . import backends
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
        streams = Sweeper("streams", [PeriodicTask(upkeep.keep_tickets_alive, 2), PeriodicTask(upkeep.catch_up, 5)])
        streams.start()
        backends.current.start()
        await send({"type": "lifespan.startup.complete"})

        await receive()
        backends.current.stop()
        streams.stop()
        heartbeats.cancel()
        await send({"type": "lifespan.shutdown.complete"})
