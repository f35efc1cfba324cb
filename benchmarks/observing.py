"""What the request id, the metrics, the log line and CORS add to one request, in microseconds of CPU.

python benchmarks/observing.py 2>/tmp/requests.log
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import django
from django.http import HttpRequest, HttpResponse
from django.test import RequestFactory
from django.urls import resolve

ROUNDS, REQUESTS = 15, 2000
ORIGIN = "https://app.example.com"


def cost(application: Callable[..., Any], scope: dict[str, Any]) -> float:
    async def discard(message: object) -> None:
        pass

    async def one_round() -> float:
        began = time.process_time()
        for _ in range(REQUESTS):
            await application(scope, None, discard)
        return (time.process_time() - began) / REQUESTS * 1e6

    return min(asyncio.run(one_round()) for _ in range(ROUNDS))


def main(folder: str) -> None:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="morigard_site.settings",
        MORIGARD_CORS_ORIGINS=ORIGIN,
        MORIGARD_LOG_FORMAT="json",
        MORIGARD_LOG_REQUESTS="on",
        PROMETHEUS_MULTIPROC_DIR=folder,  # as with --workers, the dearer way
    )
    django.setup()
    request_log = import_module("morigard_site.runtime.request_log")
    cors = import_module("corsheaders.middleware").CorsMiddleware
    scope = {"type": "http", "method": "GET", "headers": [(b"accept", b"*/*")] * 6}
    request = RequestFactory().get("/api/v1/collection", headers={"Origin": ORIGIN}, **{"asgi.scope": scope})
    request.resolver_match = resolve(request.path)

    def view(request: HttpRequest) -> HttpResponse:
        return HttpResponse()

    def serving(handler: Callable[[HttpRequest], HttpResponse]) -> Callable[..., Any]:
        async def application(scope: object, receive: object, send: Callable[..., Any]) -> None:
            vars(request).pop("headers", None)  # a real request parses its own
            handler(request)
            await send({"type": "http.response.start", "status": 200, "headers": []})

        return application

    bare, observed = (
        cost(serving(view), scope),
        request_log.RequestLog(serving(request_log.request_log_middleware(view))),
    )
    with_line = cost(observed, scope)
    request_log.logger.setLevel("WARNING")
    without_line = cost(observed, scope)
    print(f"id and metrics {without_line - bare:5.1f}")
    print(f"log line       {with_line - without_line:5.1f}")
    print(f"CORS, when set {cost(serving(cors(view)), scope) - bare:5.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
