import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher

from collection.core.pools import PARALLEL_HASHES

Result = TypeVar("Result")

_slots = threading.Semaphore(PARALLEL_HASHES)


def _hash(function: Callable[[str, str], Result], password: str, other: str) -> Result:
    """Runs on a thread of its own, because a thread cannot raise its priority again."""
    with _slots, ThreadPoolExecutor(1, initializer=_lower_priority) as thread:
        return thread.submit(function, password, other).result()


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere this would apply to the whole process
        os.nice(10)


class BoundedArgon2Hasher(Argon2PasswordHasher):
    """Argon2id with the costs that OWASP advises, and only a few hashes at a time, at a low priority."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        return _hash(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _hash(super().verify, password, encoded)

    def must_update(self, encoded: str) -> bool:
        """A stronger hash is kept: replacing it would end the account's admin sessions and reset links."""
        stored = self.decode(encoded)
        return bool(stored["memory_cost"] < self.memory_cost or stored["time_cost"] < self.time_cost)
