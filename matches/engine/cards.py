from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple, Self

from collection.core.rules import MAX_VALUE

HOSTILE = {"humans": "undead", "undead": "humans", "elves": "mechanics", "mechanics": "elves"}


class Side(IntEnum):
    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3


class Card(NamedTuple):
    code: str
    race: str
    values: tuple[int, int, int, int]  # by Side

    @classmethod
    def from_json(cls, card: Mapping[str, Any]) -> Self:
        """Read a card that has been validated already. The code may be missing."""
        values = card["top"], card["right"], card["bottom"], card["left"]
        return cls(card.get("code", ""), card["race"], values)

    def bonus(self, side: Side, against: "Card") -> int:
        """What this card gains on `side` when it is played next to `against`."""
        return int(HOSTILE[self.race] == against.race and self.values[side] < MAX_VALUE)
