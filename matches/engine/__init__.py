"""The rules: immutable values, no framework, no clock and no randomness."""

from .board import EMPTY_BOARD, NEIGHBOURS, SECTORS, Board, Clash, Placed, place, score
from .cards import HOSTILE, Card, Side
from .errors import CardNotInHandError, IllegalMoveError, SectorTakenError
from .game import Game, Hand, Hands, Play
from .series import Series

__all__ = [
    "EMPTY_BOARD",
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
