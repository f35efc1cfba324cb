"""Expiring counters for the rate limits. They are in Redis while it answers, and otherwise in this process."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from limits.storage import RedisStorage
from redis import RedisError

from .redis import redis_client

logger = logging.getLogger(__name__)

TIDY_EVERY_SECONDS = 60
RETRY_REDIS_SECONDS = 5

Result = TypeVar("Result")


class ProcessCounters:
    """Used in place of the `MemoryStorage` of `limits`, which reads outside its lock and scans all keys constantly."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: dict[str, tuple[int, float]] = {}
        self._tidy_at = 0.0

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        """Add to a count and return it, in one step. A new count lasts `expiry` seconds."""
        with self._lock:
            now = time.time()
            if now >= self._tidy_at:
                self._counts = {name: held for name, held in self._counts.items() if held[1] > now}
                self._tidy_at = now + TIDY_EVERY_SECONDS
            count, ends_at = self._counts.pop(key, (0, now))
            if not now < ends_at <= now + expiry:  # it has ended, or the clock has gone back
                count, ends_at = 0, now + expiry
            if count := count + amount:
                self._counts[key] = count, ends_at
            return count

    def get_expiry(self, key: str) -> float:
        return self._counts.get(key, (0, time.time()))[1]


class SharedCounters:
    """Falls back to this process while Redis is down. Only one request every few seconds tries Redis again."""

    def __init__(self, shared: RedisStorage) -> None:
        self._shared, self._own = shared, ProcessCounters()
        self._lock = threading.Lock()
        self._retry_at: float | None = None  # None while Redis answers

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return self._ask(lambda counters: counters.incr(key, expiry, amount))

    def get_expiry(self, key: str) -> float:
        return self._ask(lambda counters: counters.get_expiry(key))

    def _ask(self, question: Callable[[ProcessCounters | RedisStorage], Result]) -> Result:
        if self._is_worth_trying():
            try:
                answer = question(self._shared)
            except RedisError as error:
                if self._retry_at is None:
                    logger.warning("Redis is unavailable, so this process counts its own rate limits: %s", error)
                self._retry_at = time.monotonic() + RETRY_REDIS_SECONDS
            else:
                self._retry_at = None
                return answer
        return question(self._own)

    def _is_worth_trying(self) -> bool:
        with self._lock:
            if (retry_at := self._retry_at) is None:
                return True
            if is_due := time.monotonic() >= retry_at:
                self._retry_at = time.monotonic() + RETRY_REDIS_SECONDS
            return is_due


_making = threading.Lock()


def counters() -> ProcessCounters | SharedCounters:
    # `cache` alone would let the first requests, arriving together, each make their own.
    with _making:
        return make_counters()


@cache
def make_counters() -> ProcessCounters | SharedCounters:
    if not settings.REDIS_URL:
        return ProcessCounters()
    pool = redis_client().connection_pool
    return SharedCounters(RedisStorage(settings.REDIS_URL, connection_pool=pool, key_prefix="morigard:rates"))
