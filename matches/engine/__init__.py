"""The rules: immutable values, the standard library only, no clock and no randomness."""

from .board import EMPTY_BOARD, NEIGHBOURS, SECTORS, Board, Clash, Placed, place, score
from .cards import HIGHEST_VALUE, HOSTILE, Card, Side
from .errors import CardNotInHandError, IllegalMoveError, SectorTakenError
from .game import HAND_SIZE, Game, Hand, Hands, Play
from .series import Series

__all__ = [
    "EMPTY_BOARD",
    "HAND_SIZE",
    "HIGHEST_VALUE",
    "HOSTILE",
    "NEIGHBOURS",
    "SECTORS",
    "Board",
    "Card",
    "CardNotInHandError",
    "Clash",
    "Game",
    "Hand",
    "Hands",
    "IllegalMoveError",
    "Placed",
    "Play",
    "SectorTakenError",
    "Series",
    "Side",
    "place",
    "score",
]
