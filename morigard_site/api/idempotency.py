"""Idempotency-Key: the key, the request's fingerprint, the effect and the answer commit together."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import orjson
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.status import is_success

from collection.accounts.views import PlayerView
from collection.core.prepared import insert, update
from collection.core.refusals import Refusal

from .models import MAX_KEY_LENGTH, IdempotencyKey

KEY_LIFE = timedelta(days=1)

_KEY = re.compile(rf"[ -~]{{1,{MAX_KEY_LENGTH}}}")


class IdempotencyKeyReused(Refusal):
    status_code = 422
    default_code = "idempotency_key_reused"
    default_detail = _("This Idempotency-Key was used for another request. Make a new key for each request.")


class _KeyTakenError(Exception):
    pass


def is_replayable(view: type) -> bool:
    return issubclass(view, PlayerView) and view.replayable


def answer_once(request: HttpRequest, run_view: Callable[[], HttpResponse]) -> HttpResponse:
    """Run the view, unless this key has had its answer. Locks the key, before anything that the view locks."""
    token = request.token  # type: ignore[attr-defined]
    if token is None:
        raise NotAuthenticated
    key = request.META["HTTP_IDEMPOTENCY_KEY"]
    if not _KEY.fullmatch(key):
        complaint = _("A key is from 1 to %d printable ASCII characters.") % MAX_KEY_LENGTH
        raise ValidationError({"Idempotency-Key": [complaint]})

    fingerprint = _fingerprint(request)
    while True:
        with suppress(_KeyTakenError):
            return _run(IdempotencyKey(player_id=token.user_id, key=key, fingerprint=fingerprint), run_view)
        earlier = IdempotencyKey.objects.filter(player=token.user, key=key)
        if record := earlier.filter(created_at__gt=timezone.now() - KEY_LIFE).first():
            return _replay(record, fingerprint)
        earlier.filter(created_at__lte=timezone.now() - KEY_LIFE).delete()


@transaction.atomic
def _run(record: IdempotencyKey, run_view: Callable[[], HttpResponse]) -> HttpResponse:
    try:
        # A twin that arrives meanwhile waits here, on the unique index, until this one commits or fails.
        insert(record)
    except IntegrityError:
        raise _KeyTakenError from None
    response = run_view()
    if is_success(response.status_code):
        record.status, record.answer = response.status_code, response.content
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
