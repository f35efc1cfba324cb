"""Idempotency-Key: the key, the request's fingerprint, the effect and the answer commit together."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial, wraps
from typing import Any

import orjson
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.status import is_success

from .clock import trusted_now
from .json import JsonRenderer
from .models import MAX_KEY_LENGTH, IdempotencyKey
from .prepared import insert
from .refusals import Refusal
from .round_trips import batched_atomic

KEY_LIFE = timedelta(days=1)


class IdempotencyKeyReused(Refusal):
    status_code = 422
    default_code = "idempotency_key_reused"
    default_detail = _("This Idempotency-Key was used for another request. Make a new key for each request.")


def idempotent(handler: Callable[..., Response]) -> Callable[..., HttpResponse]:
    """Run a view's handler once for each Idempotency-Key, and give a retry the first answer.

    A retry runs the handler again and is then rolled back, so the handler must change nothing outside the database
    before the commit. The answer is stored, so it must not hold a token.
    """

    @wraps(handler)
    def wrapper(*args: Any, **kwargs: Any) -> HttpResponse:
        request = next(arg for arg in args if isinstance(arg, Request))
        if not (key := read_idempotency_key(request)):
            return handler(*args, **kwargs)
        if not request.user.is_authenticated:  # keys are each player's own
            raise NotAuthenticated
        record = IdempotencyKey(player_id=request.user.pk, key=key, fingerprint=_fingerprint(request))
        return _run_or_replay(record, partial(handler, *args, **kwargs))

    wrapper.is_idempotent = True  # type: ignore[attr-defined]
    return wrapper


def read_idempotency_key(request: HttpRequest) -> str:
    """Empty if the request has none."""
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return ""
    key = _unquote(key)
    if not re.fullmatch(rf"[ -~]{{1,{MAX_KEY_LENGTH}}}", key):
        complaint = _("A key is from 1 to %d printable ASCII characters.") % MAX_KEY_LENGTH
        raise ValidationError({"Idempotency-Key": [complaint]})
    return key


def _unquote(key: str) -> str:
    """The header's IETF draft writes a key as a quoted string, and most clients send it bare. Both are the same key."""
    quoted = re.fullmatch(r'"((?:[^"\\]|\\["\\])*)"', key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


def _run_or_replay(record: IdempotencyKey, handle: Callable[[], Response], tries: int = 2) -> HttpResponse:
    """The key is stored last, with the handler's writes, and looked for only if something goes wrong.

    A parallel request with the same key waits for the handler's locks or on the unique index, and then fails.
    """
    outcome: Response | Exception
    try:
        with batched_atomic():
            outcome = handle()
            if is_success(outcome.status_code):
                record.status, record.answer = outcome.status_code, JsonRenderer().render(outcome.data)
                insert(record)
                return outcome
            transaction.set_rollback(True)
    except Exception as error:
        outcome = error
    expired_at = trusted_now() - KEY_LIFE
    same_key = IdempotencyKey.objects.filter(player=record.player_id, key=record.key)
    if earlier := same_key.filter(created_at__gt=expired_at).first():
        return _replay(earlier, record.fingerprint)
    if isinstance(outcome, IntegrityError) and tries > 1:  # the key may be over a day old, and so free again
        same_key.filter(created_at__lte=expired_at).delete()
        return _run_or_replay(record, handle, tries - 1)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _replay(record: IdempotencyKey, fingerprint: str) -> HttpResponse:
    if record.fingerprint != fingerprint:
        raise IdempotencyKeyReused
    headers = {"Content-Type": "application/json", "Idempotent-Replayed": "true"}
    return HttpResponse(bytes(record.answer), status=record.status, headers=headers)


def _fingerprint(request: HttpRequest) -> str:
    """The same for two bodies that differ only in spacing or in the order of their keys."""
    body = request.body or b"{}"
    with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
        body = orjson.dumps(orjson.loads(body), option=orjson.OPT_SORT_KEYS)
    return hashlib.sha256(request.path_info.removesuffix("/").encode() + b"\n" + body).hexdigest()
