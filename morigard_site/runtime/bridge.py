"""Runs Django as WSGI on a small fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler would spend a thread on every open request. A general adapter crosses between
the event loop and a thread for each chunk; here bodies are whole both ways, so a request crosses once.
"""

import asyncio
import queue
import re
import sys
import threading
import time
from contextlib import closing, suppress
from typing import IO, Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler

from collection.core.refusals import Unavailable

from .asgi import Receive, Scope, Send
from .bodies import read_body, send_problem

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]  # status, headers and content

MAX_WAIT_SECONDS = 20  # for a thread

_MULTIPART = re.compile(r"multipart/form-data; ?boundary=[^;]+")


class _Request(NamedTuple):
    scope: Scope
    body: IO[bytes]
    answer: asyncio.Future[Answer]
    since: float


class Bridge:
    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self._django = django
        # An executor would add a second future, with its locks, to every request.
        self._waiting: queue.SimpleQueue[_Request] = queue.SimpleQueue()
        self._unstarted = threads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await read_body(scope, receive, send)) is None:
            return
        if self._unstarted:
            self._start()
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.put(_Request(scope, body, answer, time.monotonic()))
        try:
            status, headers, content = await answer
        except asyncio.CancelledError:  # cancelled by `_drop_overdue`, or by a server that is stopping
            await send_problem(scope, send, Unavailable)
            return
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _start(self) -> None:
        while self._unstarted:
            self._unstarted -= 1
            threading.Thread(target=self._serve, name="request", daemon=True).start()
        self._drop_overdue()

    def _drop_overdue(self) -> None:
        """Refuse requests that have waited too long for a thread, as they do when the database hangs."""
        asyncio.get_running_loop().call_later(1, self._drop_overdue)
        waiting = []
        with suppress(queue.Empty):
            while True:
                waiting.append(self._waiting.get_nowait())
        for request in waiting:
            if time.monotonic() - request.since < MAX_WAIT_SECONDS:
                self._waiting.put(request)
            else:
                request.body.close()
                request.answer.cancel()

    def _serve(self) -> None:
        while True:
            scope, body, answer, _since = self._waiting.get()
            outcome: Answer | BaseException
            try:
                outcome = self._run(scope, body)
            except BaseException as error:
                outcome = error
            with suppress(RuntimeError):  # the server has stopped
                answer.get_loop().call_soon_threadsafe(_hand_over, answer, outcome)

    def _run(self, scope: Scope, body: IO[bytes]) -> Answer:
        head: list[Any] = []
        with body:
            response = self._django(_environ(scope, body), lambda *started: head.extend(started))  # type: ignore[arg-type]
            with closing(response):  # which sends `request_finished`
                content = b"".join(response)
        encoded = [(name.lower().encode(), text.strip().encode("latin-1")) for name, text in head[1]]
        return response.status_code, encoded, content


def _hand_over(answer: asyncio.Future[Answer], outcome: Answer | BaseException) -> None:
    if answer.cancelled():
        return
    if isinstance(outcome, BaseException):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "CONTENT_LENGTH": str(body.tell()),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": scope["scheme"],
        "asgi.scope": scope,
    }
    body.seek(0)
    for name, value in scope["headers"]:
        # Headers with underscores are dropped, or a client's X_Forwarded_For would pass for X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}" if key in environ else text
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ["CONTENT_TYPE"] = _plain_type(environ.pop("HTTP_CONTENT_TYPE", ""))
    return environ


def _plain_type(declared: str) -> str:
    # Parameters are dropped, because Django fails on one such as charset=hex before any middleware can answer.
    return declared if _MULTIPART.fullmatch(declared) else declared.partition(";")[0]
