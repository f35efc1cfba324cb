"""A request is counted before it runs, so parallel ones cannot slip past. One that should not count is given back."""

import hashlib
import io
import math
import time
from collections.abc import Callable, Iterable, Mapping
from ipaddress import IPv6Address, IPv6Network
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import ParseError

from collection.accounts.names import name_key
from collection.core.json import JsonParser
from collection.core.refusals import Refusal

from .counters import counters
from .table import MINUTE, Limit, Per

MAX_TYPED_LENGTH = 300  # more than any name or e-mail address

Answer = TypeVar("Answer", bound=HttpResponseBase)


class RateLimited(Refusal):
    status_code = 429
    default_code = "rate_limited"
    default_detail = _("%(title)s: the limit is %(most)d in %(minutes)d min. Try again in %(wait)s.")

    def __init__(self, limit: Limit, wait: int) -> None:
        self.wait = wait
        spoken = _("%d s") % wait if wait < 2 * MINUTE else _("%d min") % math.ceil(wait / MINUTE)
        words = {"title": limit.title, "most": limit.most, "minutes": limit.period // MINUTE, "wait": spoken}
        detail = str(self.default_detail) % words
        super().__init__(detail, rule=limit.name, limit=limit.most, period=limit.period, retry_after=wait)


class Caller(NamedTuple):
    request: HttpRequest
    player_id: UUID | None = None
    form: Mapping[str, Any] | None = None  # what was typed, unless that is the body as JSON

    def key_for(self, limit: Limit) -> str:
        if Per.PLAYER in limit.per:
            return f"{limit.name}:{self.player_id}"
        # Hashed, so that Redis holds no name or address as it was given.
        subject = "\n".join(self._subject(per) for per in limit.per).encode(errors="replace")
        return f"{limit.name}:{hashlib.blake2b(subject, digest_size=16).hexdigest()}"

    def _subject(self, per: Per) -> str:
        if per is Per.ADDRESS:
            return network_of(self.request.META.get("REMOTE_ADDR", ""))
        typed = self._form().get("username" if per is Per.USERNAME else "email", "")
        return name_key(str(typed).strip()[:MAX_TYPED_LENGTH])

    def _form(self) -> Mapping[str, Any]:
        try:
            return JsonParser().parse(io.BytesIO(self.request.body)) if self.form is None else self.form
        except ParseError:
            return {}


def network_of(address: str) -> str:
    """With IPv6 one household has a whole /64."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def metered(
    limits: Iterable[Limit],
    caller: Caller,
    run: Callable[[], Answer],
    status_of: Callable[[Answer], int] = lambda answer: answer.status_code,
) -> Answer:
    """Run a request within its limits, or raise `RateLimited`. One that is refused counts towards none of them."""
    if not settings.RATE_LIMITS:
        return run()
    counts = counters()
    counted: list[tuple[Limit, str]] = []
    for limit in limits:
        key = caller.key_for(limit)
        counted.append((limit, key))
        if counts.incr(key, limit.period) > limit.most:
            wait = max(math.ceil(counts.get_expiry(key) - time.time()), 1)
            _give_back(counted)
            raise RateLimited(limit, wait)
    status = None
    try:
        answer = run()
        status = status_of(answer)
        return answer
    finally:
        _give_back((limit, key) for limit, key in counted if limit.only and status not in limit.only)


def _give_back(counted: Iterable[tuple[Limit, str]]) -> None:
    for limit, key in counted:
        # Below zero, the count ran out in between, and the next period is owed nothing.
        if counters().incr(key, limit.period, -1) < 0:
            counters().incr(key, limit.period)
