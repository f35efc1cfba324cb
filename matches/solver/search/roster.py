"""Cards as compiled code sees them: numbers, and a table of which beats which."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from collection.core.rules import MAX_VALUE
from matches.engine import HOSTILE, Board, Card, Side

Numbers = NDArray[np.int64]

NO_CARD = -1


class Roster:
    """Numbers the cards in order of first appearance.

    Bit `side` of `beats[played, lying]` says that the played card captures with that side.
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = list(dict.fromkeys(cards))
        self._numbers = {card: number for number, card in enumerate(self.cards)}

        values = np.array([card.values for card in self.cards])
        races = np.array([card.race for card in self.cards])
        enemies = np.array([HOSTILE[card.race] for card in self.cards])
        hostile = enemies[:, None, None] == races[None, :, None]
        attack = np.minimum(values[:, None] + hostile, MAX_VALUE)
        defence = values[:, [Side.BOTTOM, Side.LEFT, Side.TOP, Side.RIGHT]]
        self.beats: Numbers = (attack > defence) @ np.array([1 << side for side in Side], np.int64)

    def numbers(self, cards: Iterable[Card]) -> Numbers:
        return np.array([self._numbers[card] for card in cards], np.int64)

    def board(self, board: Board) -> Numbers:
        return np.array([self._numbers[placed.card] if placed else NO_CARD for placed in board], np.int64)


def sectors_of(board: Board, seat: int) -> int:
    """The sectors that `seat` owns, one bit each."""
    return sum(1 << sector for sector, placed in enumerate(board) if placed and placed.owner == seat)


def cards_on(board: Board) -> list[Card]:
    return [placed.card for placed in board if placed]
