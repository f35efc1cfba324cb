"""Gives each request an id, logs it, and counts it in the metrics.

This runs outside Django, so the time includes the wait for a thread, and requests refused before Django count too.
Only a route's pattern is ever recorded: a path or a query may hold an invite, a share code or a reset code.
"""

import logging
import random
import re
from dataclasses import dataclass
from functools import cache
from time import perf_counter

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from ..api.middleware import Handler
from .asgi import Application, Message, Receive, Scope, Send
from .logs import request_id
from .metrics import OPEN_STREAMS, count_request
from .streams import PATHS as STREAM_PATHS

logger = logging.getLogger("morigard.requests")

SCOPE_KEY = "morigard.request"  # the key in an ASGI scope
METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
PROBES = frozenset(("/healthz", "/readyz", "/metrics"))

_VALID_ID = re.compile(rb"[A-Za-z0-9._-]{8,64}")
_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@dataclass(slots=True)
class RequestInfo:
    """The middleware fills in the route and the player, which only Django knows."""

    id: str
    route: str = "other"
    player: object = None


class RequestLog:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.application(scope, receive, send)
        began, streaming = perf_counter(), False
        info = scope[SCOPE_KEY] = RequestInfo(_id_for(scope))

        async def send_and_record(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", info.id.encode())]
                _record(info, scope["method"], message["status"], perf_counter() - began)
                if streaming := message["status"] == 200 and info.route in STREAM_PATHS:
                    OPEN_STREAMS.inc()
            await send(message)

        earlier = request_id.set(info.id)
        try:
            await self.application(scope, receive, send_and_record)
        finally:
            request_id.reset(earlier)
            if streaming:
                OPEN_STREAMS.dec()


def _id_for(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _VALID_ID.fullmatch(value):
            return str(value, "ascii")
    return random.randbytes(8).hex()


def _record(info: RequestInfo, method: str, status: int, seconds: float) -> None:
    method = method if method in METHODS else "OTHER"
    count_request(method, info.route, status, seconds)
    level = logging.WARNING if status >= 500 else logging.INFO
    if logger.isEnabledFor(level) and not (status == 200 and info.route in PROBES):
        ms = round(seconds * 1000, 1)
        facts = {"method": method, "route": info.route, "status": status, "ms": ms, "player": info.player}
        logger.log(level, "request", extra={"facts": facts})


def request_log_middleware(get_response: Handler) -> Handler:
    """Passes the request's id to Django's thread, and the route and the player back to `RequestLog`."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        info: RequestInfo | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
        if info is None:
            return get_response(request)
        request_id.set(info.id)
        response = get_response(request)
        info.route = _route_of(request)
        # DRF leaves the token there, or a server key, which is no player's.
        info.player = getattr(getattr(request, "auth", None), "user_id", None)
        return response

    return middleware


def _route_of(request: HttpRequest) -> str:
    if request.resolver_match:
        return _readable(request.resolver_match.route)
    if (path := request.path_info.removesuffix("/")) in PROBES:
        return path
    return "/static/{file}" if path.startswith(settings.STATIC_URL) else "other"


@cache
def _readable(pattern: str) -> str:
    """Spell a URL pattern as the OpenAPI document does."""
    named = _PARAMETER.sub(lambda found: f"{{{found[1] or found[2]}}}", pattern)
    return "/" + re.sub(r"/\?|[\^$\\]", "", named)
