"""Receives each request's body, within its limit, before Django is called.

So a slow or endless upload never holds one of the few threads, and a chunked body gets the
length without which Django would take it for empty.
"""

import asyncio
import re
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import parse_cookie
from django.utils import translation

from ..api.lane import language_for
from ..api.problems import TooLarge, problem_response
from .asgi import Application, Message, Receive, Scope, Send, header, send_response
from .threads import attempt

LIMIT = 64 * 1024
STAFF_LIMIT = 128 * 1024 * 1024  # a curator uploads many pictures at once
CHUNK = 256 * 1024
SILENCE_SECONDS = 30
LINGER_SECONDS = 2

_MULTIPART = re.compile(r"multipart/form-data; ?boundary=[^;]+")


class _ClientGoneError(Exception):
    pass


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.application(scope, receive, send)
        limit = STAFF_LIMIT if await _is_staff_upload(scope) else LIMIT
        with SpooledTemporaryFile(CHUNK) as body:
            try:
                if int(header(scope, b"content-length") or 0) > limit:
                    raise TooLarge(limit)
                await _receive_into(body, receive, limit)
            except TooLarge:
                return await _refuse(scope, receive, send, limit)
            except (_ClientGoneError, TimeoutError):
                return None
            return await self.application(_describing(scope, body.tell()), _replaying(body), send)


async def _receive_into(body: IO[bytes], receive: Receive, limit: int) -> None:
    more = True
    while more:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise _ClientGoneError
        body.write(message.get("body", b""))
        if body.tell() > limit:
            raise TooLarge(limit)
        more = message.get("more_body", False)


async def _refuse(scope: Scope, receive: Receive, send: Send, limit: int) -> None:
    with translation.override(language_for(header(scope, b"accept-language"))):
        response = problem_response(TooLarge(limit))
    await send_response(send, response, more_body=True)
    # The answer is out whole. Closing now would show a client that is still sending a reset in
    # its place, so what else arrives is thrown away for a moment.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


async def _is_staff_upload(scope: Scope) -> bool:
    if not scope["path"].startswith("/admin/") or int(header(scope, b"content-length") or 0) <= LIMIT:
        return False
    session_key = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    return bool(await asyncio.to_thread(attempt, _is_signed_in, session_key))


def _is_signed_in(session_key: str | None) -> bool:
    """Sessions are the admin's alone, so only staff have one."""
    try:
        return SESSION_KEY in SessionStore(session_key)
    finally:
        connection.close()


def _describing(scope: Scope, length: int) -> Scope:
    # Django trusts a type's parameters, and fails on such as charset=hex before any middleware can answer.
    declared = header(scope, b"content-type")
    content_type = declared if _MULTIPART.fullmatch(declared) else declared.partition(";")[0]
    described = {b"content-length": b"%d" % length, b"content-type": content_type.encode("latin-1")}
    others = [pair for pair in scope["headers"] if pair[0] not in (*described, b"transfer-encoding")]
    return {**scope, "headers": [*others, *described.items()]}


def _replaying(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> Message:
        return {"type": "http.request", "body": body.read(CHUNK), "more_body": body.tell() < length}

    return receive
