"""How the ids and tokens of a copied pair of players follow from the originals' and the copy's number."""

import hashlib
from typing import TypedDict
from uuid import UUID

# A row with an integer id has that id plus this for each step in the copy's number, which starts at 1.
ID_STRIDE = 10_000
PASSWORD = "a benchmark's"


class Original(TypedDict):
    """What the pair that is copied holds. Lists of two are by player, which is also by seat."""

    tokens: list[str]
    collections: list[dict[str, object]]
    sealed: list[str]  # boosters' ids
    match: str  # a duel with no moves made
    moves: list[tuple[int, str, int]]  # seat, card and sector of 18 legal ones


def cloned_id(original: object, number: int) -> UUID:
    return UUID(bytes=hashlib.md5(f"{original}{number}".encode()).digest())


def cloned_token(original: str, number: int) -> str:
    return f"{original}{number}"
