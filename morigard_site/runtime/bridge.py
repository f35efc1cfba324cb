"""Runs Django as WSGI on small fixed pools of threads.

Django's own ASGI handler would spend a thread and a database connection on every open request. Here a request waits for
a thread only once it has arrived whole, and holds none while a client reads its answer, unless the view streams it.
"""

import asyncio
import queue
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import IO, Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler
from django.http import FileResponse

from collection.core.refusals import Unavailable

from .asgi import SILENCE_SECONDS, Receive, Scope, Send, disconnection
from .bodies import read_body, send_problem
from .environ import wsgi_environ
from .pools import Pools

MAX_WAIT_SECONDS = 20  # for a thread
MAX_STREAMING_SECONDS = 600
BLOCK_BYTES = 64 * 1024


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes | FileResponse | None  # None if the request's thread makes it chunk by chunk


class _Request:
    """`run` is called on a thread. It hands each result to the event loop through the future `result`."""

    def __init__(self, django: WSGIHandler, scope: Scope, body: IO[bytes]) -> None:
        self._django, self._scope, self._body = django, scope, body
        self._loop, self._taken = asyncio.get_running_loop(), threading.Lock()
        self.result: asyncio.Future[Any] = self._loop.create_future()
        self.wants_more: queue.SimpleQueue[bool] = queue.SimpleQueue()

    def give_up(self) -> None:
        """Cancel the request unless a thread has taken it. Many wait in vain while the database hangs."""
        if self._taken.acquire(blocking=False):
            self._body.close()
            self.result.cancel()

    async def next_chunk(self) -> bytes | None:
        self.result = self._loop.create_future()
        self.wants_more.put(True)
        chunk: bytes | None = await self.result
        return chunk

    def run(self) -> None:
        if self._taken.acquire(blocking=False):
            try:
                with self._body:
                    self._answer()
            except BaseException as error:
                self._hand_over(error)

    def _answer(self) -> None:
        head: list[Any] = []
        response: Any = self._django(wsgi_environ(self._scope, self._body), lambda *started: head.extend(started))  # type: ignore[arg-type]
        headers = [(name.lower().encode(), text.strip().encode("latin-1")) for name, text in head[1]]
        if getattr(response, "file_to_stream", None) and int(response.get("Content-Length", 0)) > BLOCK_BYTES:
            return self._hand_over(_Answer(response.status_code, headers, response))
        with closing(response):  # which sends `request_finished`
            if response.streaming and not response.has_header("Content-Length"):
                self._hand_over(_Answer(response.status_code, headers, None))
                return self._stream(iter(response if self._scope["method"] != "HEAD" else ()))
            content = b"".join(response)
        return self._hand_over(_Answer(response.status_code, headers, content))

    def _stream(self, chunks: Iterator[bytes]) -> None:
        chunk: bytes | None = b""
        while chunk is not None and self.wants_more.get():
            self._hand_over(chunk := next(chunks, None))

    def _hand_over(self, outcome: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._resolve, outcome)

    def _resolve(self, outcome: object) -> None:
        if not self.result.done():
            (self.result.set_exception if isinstance(outcome, BaseException) else self.result.set_result)(outcome)  # type: ignore[arg-type]


class Bridge:
    def __init__(self, django: WSGIHandler) -> None:
        self._django, self._pools = django, Pools()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await read_body(scope, receive, send)) is None:
            return
        request = _Request(self._django, scope, body)
        self._pools.submit(scope, request.run)
        timer = asyncio.get_running_loop().call_later(MAX_WAIT_SECONDS, request.give_up)
        try:
            status, headers, content = await request.result
        except asyncio.CancelledError:  # by the timer, or by a server that is stopping
            request.give_up()
            request.wants_more.put(False)
            await send_problem(scope, send, Unavailable)
            return
        finally:
            timer.cancel()
        try:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            if isinstance(content, bytes):
                await send({"type": "http.response.body", "body": content})
            else:
                await _send_in_chunks(request, content, receive, send)
        finally:
            request.wants_more.put(False)
            if isinstance(content, FileResponse):
                content.close()


async def _send_in_chunks(request: _Request, file: Any, receive: Receive, send: Send) -> None:
    """The next chunk is made only when the client has room for it, and not at all once the client has gone."""
    gone = asyncio.ensure_future(disconnection(receive))
    try:
        async with asyncio.timeout(MAX_STREAMING_SECONDS):
            while not gone.done():
                chunk = (file.file_to_stream.read(BLOCK_BYTES) or None) if file else await request.next_chunk()
                async with asyncio.timeout(SILENCE_SECONDS):
                    await send({"type": "http.response.body", "body": chunk or b"", "more_body": chunk is not None})
                if chunk is None:
                    break
    except (TimeoutError, asyncio.CancelledError):
        pass  # the client is too slow, or the server is stopping: the answer is cut short
    finally:
        gone.cancel()
