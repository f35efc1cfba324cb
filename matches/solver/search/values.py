"""The exact value of moves: the sectors that the mover ends with if both play perfectly, hands open."""

from collections.abc import Sequence

import numpy as np

from matches.engine import SECTORS, Board, Card, Game, Hand

from . import exact
from .roster import Numbers, Roster, cards_on, sectors_of

Move = tuple[Card, int]


class Search:
    """One board and one hand to move, searched against any number of hands in the other seat."""

    def __init__(self, roster: Roster, board: Board, seat: int, hand: Hand) -> None:
        self.nodes = 0
        self._roster = roster
        self._board = roster.board(board)
        self._mine = sectors_of(board, seat)
        self._attacks = np.bitwise_count(roster.beats).sum(axis=1)
        self._hand = self._weakest_first(hand)
        self._slots = {roster.cards[number]: slot for slot, number in enumerate(self._hand)}

    def values(self, moves: Sequence[Move], other_hand: Hand) -> Numbers:
        memory = np.zeros(1, exact.MEMORY)[0]
        hands = self._hand, self._weakest_first(other_hand)
        bits = np.array([len(SECTORS) * self._slots[card] + sector for card, sector in moves], np.int64)
        values = np.empty_like(bits)
        exact.search(memory, self._roster.beats, self._board, self._mine, hands, bits, values)
        self.nodes += int(memory["nodes"])
        return values

    def _weakest_first(self, hand: Hand) -> Numbers:
        # Of two moves that look alike, the one that keeps the stronger card is likelier to be best.
        return np.array(sorted(self._roster.numbers(hand), key=lambda card: self._attacks[card]), np.int64)


def move_values(game: Game) -> dict[Move, int]:
    """The value of every legal move."""
    hand, other_hand = game.hands[game.turn], game.hands[1 - game.turn]
    roster = Roster([*hand, *other_hand, *cards_on(game.board)])
    moves = game.legal_moves()
    values = Search(roster, game.board, game.turn, hand).values(moves, other_hand)
    return dict(zip(moves, values.tolist(), strict=True))


def best_moves(values: dict[Move, int]) -> list[Move]:
    best = max(values.values())
    return [move for move, value in values.items() if value == best]


def value_grid(game: Game) -> list[list[int | None]]:
    """The values by card of the mover's hand and by sector, as `morigard solve` prints them."""
    values = move_values(game)
    return [[values.get((card, sector)) for sector in SECTORS] for card in game.hands[game.turn]]
