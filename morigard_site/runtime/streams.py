"""Keeps `GET /events` open as plain ASGI, holding neither a thread nor a database connection.

The request first goes through Django like any other, so it is authenticated, limited and refused
in the same way. If the view admits it, the answer is not ended here but carried on.
"""

import asyncio

from collection.events.hub import SCOPE_KEY, Listener, hub

from .asgi import Application, Message, Receive, Scope, Send, disconnection

PATHS = ("/api/v1/events", "/api/v1/events/")


class EventStreams:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in PATHS or scope["method"] != "GET":
            return await self.application(scope, receive, send)
        admitted: list[Listener] = []
        try:
            if await self._begin({**scope, SCOPE_KEY: admitted}, receive, send):
                await _stream(admitted[0], receive, send)
        finally:
            for listener in admitted:
                hub.dismiss(listener)

    async def _begin(self, scope: Scope, receive: Receive, send: Send) -> bool:
        streaming = False

        async def leave_open(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start" and message["status"] == 200:
                streaming = True
                message["headers"] = [pair for pair in message["headers"] if pair[0] != b"content-length"]
            elif streaming:
                message = {"body": b"", **message, "more_body": True}
            await send(message)

        await self.application(scope, receive, leave_open)
        return streaming


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    leaving = asyncio.ensure_future(disconnection(receive))
    leaving.add_done_callback(lambda _task: listener.close())
    try:
        while chunk := await listener.next_chunk():
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        leaving.cancel()
