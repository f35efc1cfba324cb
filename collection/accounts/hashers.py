import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

from collection.core.pools import PARALLEL_HASHES

_slots = threading.Semaphore(PARALLEL_HASHES)


class BoundedArgon2Hasher(Argon2PasswordHasher):
    """Argon2id with the costs that OWASP advises, and only a few hashes at a time in each process."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        with _slots:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _slots:
            return super().verify(password, encoded)

    def must_update(self, encoded: str) -> bool:
        """A stronger hash is kept: replacing it would end the account's admin sessions and reset links."""
        stored = self.decode(encoded)
        return bool(stored["memory_cost"] < self.memory_cost or stored["time_cost"] < self.time_cost)
