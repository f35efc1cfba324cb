"""Receives each request's whole body, within its limit, before Django is called.

So a slow upload never holds a request thread, and a chunked body gets the Content-Length that Django needs.
"""

import asyncio
import io
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import APIException, ParseError

from collection.core.refusals import Unavailable

from ..api.middleware import language_for
from ..api.problems import MAX_BODY_BYTES, TooLarge, problem_response
from .asgi import Receive, Scope, Send, header, send_response
from .threads import run_logging_errors

MAX_STAFF_BODY_BYTES = 128 * 1024 * 1024  # a curator uploads many pictures at once
SILENCE_SECONDS = 30
LINGER_SECONDS = 2


class _Stalled(ParseError):
    default_detail = _("The rest of the request's body did not come.")


class _ClientGoneError(Exception):
    pass


async def read_body(scope: Scope, receive: Receive, send: Send) -> IO[bytes] | None:
    """Return the body in a file, which the caller closes. None if the request was refused or its client has gone."""
    declared = int(header(scope, b"content-length") or 0)
    limit = MAX_STAFF_BODY_BYTES if declared > MAX_BODY_BYTES and await _is_for_staff(scope) else MAX_BODY_BYTES
    body: IO[bytes] = io.BytesIO() if limit == MAX_BODY_BYTES else tempfile.TemporaryFile()  # noqa: SIM115
    try:
        if declared > limit:
            raise TooLarge(limit)
        if declared or header(scope, b"transfer-encoding"):
            await _receive_into(body, receive, limit)
        return body
    except TooLarge:
        await _refuse(scope, receive, send, limit)
    except TimeoutError:
        await send_problem(scope, send, _Stalled)
    except asyncio.CancelledError:  # the server is stopping, and its grace period is over
        await send_problem(scope, send, Unavailable)
    except _ClientGoneError:
        pass
    body.close()
    return None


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


def _problem(scope: Scope, refuse: Callable[[], APIException]) -> HttpResponse:
    """The refusal is built here because its message is translated when it is created."""
    with translation.override(language_for(header(scope, b"accept-language"))):
        return problem_response(refuse())


async def send_problem(scope: Scope, send: Send, refusal: type[APIException]) -> None:
    """Answer without Django. Left unanswered, a request would get a 500 from uvicorn."""
    response = _problem(scope, refusal)
    response["Connection"] = "close"
    await send_response(send, response)


async def _refuse(scope: Scope, receive: Receive, send: Send, limit: int) -> None:
    await send_response(send, _problem(scope, lambda: TooLarge(limit)), more_body=True)
    # The whole answer has been sent. If the client is still sending, closing now would give it a reset in
    # place of the answer, so its data is read and dropped for a moment.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


async def _is_for_staff(scope: Scope) -> bool:
    if not scope["path"].startswith("/admin/"):
        return False
    session_key = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    return bool(await asyncio.to_thread(run_logging_errors, _is_signed_in, session_key))


def _is_signed_in(session_key: str | None) -> bool:
    """Sessions are the admin's alone, so only staff have one."""
    try:
        return SESSION_KEY in SessionStore(session_key)
    finally:
        connection.close()
