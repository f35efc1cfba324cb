"""The rules: immutable values, no framework, no clock and no randomness."""

from .board import EMPTY_BOARD, NEIGHBOURS, SECTORS, Board, Clash, Placed, place, score
from .cards import HOSTILE, Card, Side
from .errors import CardNotInHandError, IllegalMoveError, SectorTakenError
from .game import Game, Hand, Hands, Play
from .series import Series
