"""The random stream of version 1 draws. Saved proofs depend on every byte of it: never change it."""

import hashlib
import hmac
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

PROOF_VERSION = 1

Item = TypeVar("Item")


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class Contribution(NamedTuple):
    """What one seat puts into a draw."""

    secret: str  # 32 bytes, in hex
    nonce: str

    def reveal(self) -> dict[str, str]:
        return {"commitment": commitment_to(self.secret), "secret": self.secret, "nonce": self.nonce}


class Stream:
    def __init__(self, kind: str, contributions: Iterable[Contribution]) -> None:
        key = hashlib.sha256()
        for secret, nonce in contributions:
            key.update(bytes.fromhex(secret) + hashlib.sha256(nonce.encode()).digest())
        self._words = self._read(key.digest(), kind)

    @staticmethod
    def _read(key: bytes, kind: str) -> Iterator[int]:
        for index in itertools.count():
            block = hmac.digest(key, f"morigard/{PROOF_VERSION}/{kind}/{index}".encode(), "sha256")
            for start in range(0, len(block), 4):
                yield int.from_bytes(block[start : start + 4], "big")

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour small results.
        limit = 2**32 - 2**32 % bound
        return next(word for word in self._words if word < limit) % bound

    def take(self, items: list[Item], count: int) -> list[Item]:
        """Remove `count` items from the list, and return them in the order taken."""
        return [items.pop(self.below(len(items))) for _ in range(count)]
