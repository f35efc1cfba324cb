"""Runs Django as WSGI on a small fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler would spend a thread on every open request. A general adapter crosses between
the event loop and a thread for each chunk; here bodies are whole both ways, so a request crosses once.
"""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler

from .asgi import Receive, Scope, Send
from .bodies import whole_body

Headers = list[tuple[bytes, bytes]]

_MULTIPART = re.compile(r"multipart/form-data; ?boundary=[^;]+")


class Bridge:
    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self._django = django
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="request")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await whole_body(scope, receive, send)) is None:
            return
        status, headers, content = await asyncio.get_running_loop().run_in_executor(self._pool, self._run, scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _run(self, scope: Scope, body: IO[bytes]) -> tuple[int, Headers, bytes]:
        started: list[Any] = []
        with body:
            response = self._django(_environ(scope, body), lambda *arguments: started.extend(arguments))  # type: ignore[arg-type]
            try:
                content = b"".join(response)
            finally:
                response.close()
        status, headers = started
        return (
            int(status[:3]),
            [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers],
            content,
        )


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
        # WSGI would take a client's own X_Forwarded_For for the proxy's X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}" if key in environ else text
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ["CONTENT_TYPE"] = _plain_type(environ.pop("HTTP_CONTENT_TYPE", ""))
    return environ


def _plain_type(declared: str) -> str:
    # Django trusts a type's parameters, and fails on such as charset=hex before any middleware can answer.
    return declared if _MULTIPART.fullmatch(declared) else declared.partition(";")[0]
