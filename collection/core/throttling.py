"""Rate limits, as DRF throttles. docs/limits.md lists them all.

DRF's own throttles read a count and then write it, so parallel requests can slip past. These count a request in one
step before it runs. `api_middleware` takes it back afterwards if its status is not one that counts.
"""

import hashlib
import math
import time
from http import HTTPStatus
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework.permissions import SAFE_METHODS
from rest_framework.throttling import BaseThrottle

from .counters import counters
from .refusals import Refusal

MINUTE = 60
HOUR = 60 * MINUTE

# A guess under a spent Idempotency-Key is tried before it gets 422, so its timing could tell a right code.
GUESS_STATUSES = (404, 422)

_COUNTED = "morigard.counted"  # the key in `request.META` of the throttles that have counted the request


class Throttle(BaseThrottle):
    """Allows `limit` requests in `period` seconds from the first, for each value of `get_key`."""

    scope: str
    limit: int
    period: int
    title: StrOrPromise
    counted_statuses: tuple[int, ...] = ()  # if set, only requests that get one of these answers count
    writes_only = False

    def get_key(self, request: HttpRequest) -> str | None:
        raise NotImplementedError

    def applies_to(self, method: str | None) -> bool:
        return not (self.writes_only and method in SAFE_METHODS)

    def allow_request(self, request: HttpRequest, view: Any) -> bool:
        """Raises in place of returning False, so that the answer can name the limit."""
        if settings.RATE_LIMITS and self.applies_to(request.method) and (key := self.get_key(request)):
            key = f"{self.scope}:{key}"
            request.META.setdefault(_COUNTED, []).append((self, key))
            if counters().incr(key, self.period) > self.limit:
                wait = max(math.ceil(counters().get_expiry(key) - time.time()), 1)
                refund_throttles(request, status=None)
                raise RateLimited(self, wait)
        return True


class PlayerThrottle(Throttle):
    """The limit on all of a player's requests, and the base of the others that go by player."""

    scope, limit, period = "requests", 12_000, MINUTE
    title = _("Requests by one player")

    def get_key(self, request: HttpRequest) -> str | None:
        return str(request.user.pk) if request.user.is_authenticated else None


class AddressThrottle(Throttle):
    """The limit on public routes, and the base of the others that go by the client's address."""

    scope, limit, period = "public_requests", 12_000, MINUTE
    title = _("Requests from one address")

    def get_key(self, request: HttpRequest) -> str:
        return hashed(household(request.META.get("REMOTE_ADDR", "")))


class RateLimited(Refusal):
    status_code = 429
    default_code = "rate_limited"
    default_detail = _("%(title)s: the limit is %(most)d in %(minutes)d min. Try again in %(wait)s.")

    def __init__(self, throttle: Throttle, wait: int) -> None:
        self.wait = wait
        spoken = _("%d s") % wait if wait < 2 * MINUTE else _("%d min") % math.ceil(wait / MINUTE)
        words = {"title": throttle.title, "most": throttle.limit, "minutes": throttle.period // MINUTE, "wait": spoken}
        facts = {"rule": throttle.scope, "limit": throttle.limit, "period": throttle.period, "retry_after": wait}
        super().__init__(str(self.default_detail) % words, **facts)


def household(address: str) -> str:
    """An IPv4 address, or the /64 of an IPv6 one: a household has all of that."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def hashed(text: str) -> str:
    """For keys, so that Redis never holds a name or an address."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def refund_throttles(request: HttpRequest, status: int | None) -> None:
    """Take the request back from the throttles that do not count this status, or from all if it never ran."""
    never_ran = status in (None, HTTPStatus.METHOD_NOT_ALLOWED)
    for throttle, key in request.META.pop(_COUNTED, ()):
        uncounted = never_ran or (throttle.counted_statuses and status not in throttle.counted_statuses)
        # A count below zero means that the period ended meanwhile. The next one must start from zero.
        if uncounted and counters().incr(key, throttle.period, -1) < 0:
            counters().incr(key, throttle.period)
