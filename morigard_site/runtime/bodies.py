"""Receives each request's whole body, within its limit, before Django is called.

So a slow upload never holds a request thread, and a chunked body gets the Content-Length that Django needs.
"""

import asyncio
import io
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.http import HttpResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import APIException, ParseError

from collection.core.refusals import Unavailable

from ..api.middleware import API_PREFIX, language_for
from ..api.problems import MAX_BODY_BYTES, TooLarge, problem_response
from .asgi import SILENCE_SECONDS, Receive, Scope, Send, header, send_response
from .environ import wsgi_environ
from .threads import run_logging_errors

MAX_STAFF_BODY_BYTES = 128 * 1024 * 1024  # a curator uploads many pictures at once
# A dispute's evidence may have 150,000 characters, and the event for a change has both the old and the new.
MAX_STRIPE_EVENT_BYTES = 2 * 1024 * 1024
LINGER_SECONDS = 2


class _Stalled(ParseError):
    default_detail = _("The rest of the request's body did not come.")


class _ClientGoneError(Exception):
    pass


async def read_body(scope: Scope, receive: Receive, send: Send) -> IO[bytes] | None:
    """Return the body in a file, which the caller closes. None if the request was refused or its client has gone."""
    declared = int(header(scope, b"content-length") or 0)
    limit = await _limit_for(scope, declared)
    body: IO[bytes] = io.BytesIO() if limit == MAX_BODY_BYTES else tempfile.SpooledTemporaryFile(MAX_BODY_BYTES)  # noqa: SIM115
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


async def _limit_for(scope: Scope, declared: int) -> int:
    if settings.STRIPE_WEBHOOK_SECRET and scope["path"].removesuffix("/") == f"{API_PREFIX}webhooks/stripe":
        return MAX_STRIPE_EVENT_BYTES
    return MAX_STAFF_BODY_BYTES if declared > MAX_BODY_BYTES and await _is_for_staff(scope) else MAX_BODY_BYTES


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
        response = problem_response(refuse())
    if settings.CORS_ALLOW_ALL_ORIGINS or settings.CORS_ALLOWED_ORIGINS:
        CorsMiddleware(lambda request: response).add_response_headers(
            WSGIRequest(wsgi_environ(scope, io.BytesIO())), response
        )
    return response


async def send_problem(scope: Scope, send: Send, refusal: type[APIException]) -> None:
    """Answer without Django. Left unanswered, a request would get a 500 from the server."""
    response = _problem(scope, refusal)
    response["Connection"] = "close"
    await send_response(send, response)


async def _refuse(scope: Scope, receive: Receive, send: Send, limit: int) -> None:
    # The server closes the connection once the answer is complete, and a client that is still sending would get a
    # reset in place of it. So the answer's last byte is held back for a moment, while its data is read and dropped.
    await send_response(send, _problem(scope, lambda: TooLarge(limit)), held_back=1)
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await asyncio.wait_for(receive(), LINGER_SECONDS / 4)).get("more_body"):
                pass
    await send({"type": "http.response.body", "body": b"\n"})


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
