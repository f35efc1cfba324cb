"""Runs Django as WSGI on a small fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler would spend a thread on every open request. A general adapter crosses between
the event loop and a thread for each chunk; here bodies are whole both ways, so a request crosses once.
"""

import asyncio
import re
import sys
from concurrent.futures import Future
from contextlib import closing
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler

from collection.core.refusals import Unavailable

from .asgi import Receive, Scope, Send
from .bodies import read_body, send_problem
from .threads import WorkerPool

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]  # status, headers and content

MAX_WAIT_SECONDS = 20  # for a thread

_MULTIPART = re.compile(r"multipart/form-data; ?boundary=[^;]+")


class Bridge:
    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self._django, self._pool = django, WorkerPool("request", threads, backlog=0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await read_body(scope, receive, send)) is None:
            return
        answer: Future[Answer] = Future()
        # Only a request that still waits for a thread can be cancelled, as many do while the database hangs.
        self._pool.submit(self._answer, answer, scope, body)
        timer = asyncio.get_running_loop().call_later(MAX_WAIT_SECONDS, answer.cancel)
        try:
            status, headers, content = await asyncio.wrap_future(answer)
        except asyncio.CancelledError:  # by the timer, or by a server that is stopping
            await send_problem(scope, send, Unavailable)
            return
        finally:
            timer.cancel()
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _answer(self, answer: Future[Answer], scope: Scope, body: IO[bytes]) -> None:
        with body:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._run(scope, body))
                except BaseException as error:
                    answer.set_exception(error)

    def _run(self, scope: Scope, body: IO[bytes]) -> Answer:
        head: list[Any] = []
        response = self._django(_environ(scope, body), lambda *started: head.extend(started))  # type: ignore[arg-type]
        with closing(response):  # which sends `request_finished`
            content = b"".join(response)
        encoded = [(name.lower().encode(), text.strip().encode("latin-1")) for name, text in head[1]]
        return response.status_code, encoded, content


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
