"""A bot's move, from nothing but what its seat can see."""

from collections.abc import Callable
from random import Random

from ..messages import Level, MoveJson, View
from ..search.values import Move
from .hard import hard_move
from .lookahead import pick
from .seat import Seat

EASY_ATTENTION = 0.3  # the share of its moves on which the easy bot looks for captures


def choose_move(level: Level, view: View, seed: int) -> MoveJson:
    """The same level, view and seed always give the same move."""
    card, sector = PLAYERS[level](Seat(view), Random(seed))
    return MoveJson(card=card.code, sector=sector)


def _easy_move(seat: Seat, random: Random) -> Move:
    return _greedy_move(seat, random) if random.random() < EASY_ATTENTION else random.choice(seat.moves)


def _greedy_move(seat: Seat, random: Random) -> Move:
    slot, sector = pick(seat.captures(), random.random())
    return seat.hand[slot], sector


def _normal_move(seat: Seat, random: Random) -> Move:
    slot, sector = pick(seat.net_captures(), random.random())
    return seat.hand[slot], sector


PLAYERS: dict[Level, Callable[[Seat, Random], Move]] = {
    "easy": _easy_move,
    "greedy": _greedy_move,
    "normal": _normal_move,
    "hard": hard_move,
}
