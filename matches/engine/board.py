"""The nine sectors, and what happens when a card lands on one.

0 1 2
3 4 5
6 7 8
"""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import Card, Side
from .errors import IllegalMoveError, SectorTakenError

SECTORS = range(9)


class Placed(NamedTuple):
    card: Card
    owner: int


class Clash(NamedTuple):
    """The played card against one of the opponent's, which lies on `sector`."""

    sector: int
    attack: int  # without the bonus
    bonus: int
    defence: int

    @property
    def captured(self) -> bool:
        return self.attack + self.bonus > self.defence


Board = tuple[Placed | None, ...]

EMPTY_BOARD: Board = (None,) * len(SECTORS)


def _neighbours(sector: int) -> Iterator[tuple[int, Side, Side]]:
    row, column = divmod(sector, 3)
    if row > 0:
        yield sector - 3, Side.TOP, Side.BOTTOM
    if column > 0:
        yield sector - 1, Side.LEFT, Side.RIGHT
    if column < 2:
        yield sector + 1, Side.RIGHT, Side.LEFT
    if row < 2:
        yield sector + 3, Side.BOTTOM, Side.TOP


# For each sector: its neighbours in reading order, with its own touching side and the neighbour's.
NEIGHBOURS = tuple(tuple(_neighbours(sector)) for sector in SECTORS)


def place(board: Board, card: Card, sector: int, seat: int) -> tuple[Board, tuple[Clash, ...]]:
    """Put `card` on `sector` for `seat`. Return the next board and every comparison made."""
    if sector not in SECTORS:
        raise IllegalMoveError(f"there is no sector {sector}")
    if board[sector] is not None:
        raise SectorTakenError(f"sector {sector} is taken")

    after = list(board)
    after[sector] = Placed(card, seat)
    clashes = []
    for neighbour, side, facing in NEIGHBOURS[sector]:
        placed = board[neighbour]
        if placed is None or placed.owner == seat:
            continue
        clash = Clash(neighbour, card.values[side], card.bonus(side, placed.card), placed.card.values[facing])
        clashes.append(clash)
        if clash.captured:
            after[neighbour] = Placed(placed.card, seat)
    return tuple(after), tuple(clashes)


def score(board: Board) -> tuple[int, int]:
    """The sectors that each seat owns."""
    owners = [placed.owner for placed in board if placed]
    return owners.count(0), owners.count(1)
