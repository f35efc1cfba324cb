"""Checks that every kind of proof shares. A saved draw is untrusted input, so nothing about it is assumed."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from .stream import PROOF_VERSION, Contribution, commitment_to

Value = TypeVar("Value")

_JSON_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number", bool: "true or false"}


class ProofError(ValueError):
    """A saved draw is malformed, or is not what its proof gives."""


def part(whole: Any, key: str, kind: type[Value]) -> Value:
    value = whole.get(key) if isinstance(whole, dict) else None
    if type(value) is not kind:
        raise ProofError(f'"{key}" is missing or is not {_JSON_NAMES[kind]}')
    return value


def codes_of(cards: Any) -> list[str]:
    """Cards are saved whole, as the API gives them, or as bare codes."""
    if not isinstance(cards, list):
        raise ProofError("a list of cards is missing")
    return [card if isinstance(card, str) else part(card, "code", str) for card in cards]


def expect(what: str, saved: object, recomputed: object) -> None:
    if saved != recomputed:
        raise ProofError(f"{what}: the file has {saved!r}, but the proof gives {recomputed!r}")


def expect_sorted(what: str, codes: Sequence[str]) -> None:
    # Whoever could choose the order could choose the cards.
    if list(codes) != sorted(set(codes)):
        raise ProofError(f"the {what} is not a list of different cards sorted by code")


def read_contributions(proof: dict[str, Any], most: int) -> list[Contribution]:
    if part(proof, "version", int) != PROOF_VERSION:
        raise ProofError(f"proofs of version {proof['version']} are unknown to this release")
    revealed = part(proof, "contributions", list)
    if not 1 <= len(revealed) <= most:
        raise ProofError(f"this kind of draw cannot have {len(revealed)} contributions")
    return [_read_contribution(contribution) for contribution in revealed]


def _read_contribution(revealed: Any) -> Contribution:
    secret, nonce = part(revealed, "secret", str), part(revealed, "nonce", str)
    if not re.fullmatch(r"[0-9a-f]{64}", secret):
        raise ProofError("a secret is not 64 lower-case hexadecimal digits")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,64}", nonce):
        raise ProofError("a nonce is not up to 64 of A-Z, a-z, 0-9, _ and -")
    expect("a secret's commitment", part(revealed, "commitment", str), commitment_to(secret))
    return Contribution(secret, nonce)


def expect_draw_input(contributions: Sequence[Contribution], commitment: str | None, nonce: str | None) -> None:
    """Check a proof against the commitment and the nonce that the player knew before the draw."""
    if commitment is not None:
        contributions = [c for c in contributions if commitment_to(c.secret) == commitment.strip().lower()]
        if not contributions:
            raise ProofError("the draw did not use the commitment that you gave")
    if nonce is not None and all(contribution.nonce != nonce for contribution in contributions):
        raise ProofError("the draw did not use the nonce that you gave")
