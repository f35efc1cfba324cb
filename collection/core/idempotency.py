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
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.status import is_success

from .json import to_json
from .models import MAX_KEY_LENGTH, IdempotencyKey
from .prepared import insert, update
from .refusals import Refusal

KEY_LIFE = timedelta(days=1)


class IdempotencyKeyReused(Refusal):
    status_code = 422
    default_code = "idempotency_key_reused"
    default_detail = _("This Idempotency-Key was used for another request. Make a new key for each request.")


class _KeyTakenError(Exception):
    pass


def idempotent(handler: Callable[..., Response]) -> Callable[..., HttpResponse]:
    """Run a view's handler once for each Idempotency-Key, and give a retry the first answer.

    Locks the key, before anything that the handler locks. The answer is stored, so it must not hold a token.
    """

    @wraps(handler)
    def wrapper(*args: Any, **kwargs: Any) -> HttpResponse:
        request = next(arg for arg in args if isinstance(arg, Request))
        if not (key := read_idempotency_key(request)):
            return handler(*args, **kwargs)
        if not request.user.is_authenticated:  # keys are each player's own
            raise NotAuthenticated
        whose, fingerprint = {"player_id": request.user.pk, "key": key}, _fingerprint(request)
        while True:
            with suppress(_KeyTakenError):
                return _run(IdempotencyKey(**whose, fingerprint=fingerprint), partial(handler, *args, **kwargs))
            earlier = IdempotencyKey.objects.filter(**whose)
            if record := earlier.filter(created_at__gt=timezone.now() - KEY_LIFE).first():
                return _replay(record, fingerprint)
            earlier.filter(created_at__lte=timezone.now() - KEY_LIFE).delete()

    wrapper.is_idempotent = True  # type: ignore[attr-defined]
    return wrapper


def read_idempotency_key(request: HttpRequest) -> str:
    """Empty if the request has none."""
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not re.fullmatch(rf"[ -~]{{1,{MAX_KEY_LENGTH}}}", key):
        complaint = _("A key is from 1 to %d printable ASCII characters.") % MAX_KEY_LENGTH
        raise ValidationError({"Idempotency-Key": [complaint]})
    return key or ""


@transaction.atomic
def _run(record: IdempotencyKey, handle: Callable[[], Response]) -> Response:
    try:
        # A parallel request with the same key waits here, on the unique index, until this one commits or fails.
        insert(record)
    except IntegrityError:
        raise _KeyTakenError from None
    response = handle()
    if is_success(response.status_code):
        record.status, record.answer = response.status_code, b"" if response.data is None else to_json(response.data)
        update(record, "status", "answer")
    else:
        transaction.set_rollback(True)
    return response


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
