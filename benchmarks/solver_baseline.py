"""The search to beat: plain alpha-beta, captures first, no table, compiled like the solver.

It is given every cheap advantage: who beats whom is worked out beforehand, owners are bits, and
nothing is allocated while it searches.
"""

from typing import Any

import numpy as np

from matches.engine import NEIGHBOURS, SECTORS, Game
from matches.solver.search.compiling import compiled, inlined
from matches.solver.search.roster import Roster

NO_CARD = 10
OFF_BOARD = 9
AROUND = np.full((9, 4), OFF_BOARD)
for _sector in SECTORS:
    for _neighbour, _side, _ in NEIGHBOURS[_sector]:
        AROUND[_sector, _side] = _neighbour
COUNT = np.array([sectors.bit_count() for sectors in range(512)])

STATE = np.dtype([("beats", np.int64, (10, 11)), ("board", np.int64, (10,))])


@inlined
def _captured(state: Any, card: int, sector: int, theirs: int) -> int:
    captured = 0
    for side in range(4):
        neighbour = AROUND[sector, side]
        captured |= (state.beats[card, state.board[neighbour]] >> side & 1) << neighbour
    return captured & theirs


@compiled
def _alpha_beta(state: Any, mine: int, theirs: int, hand: int, other: int, alpha: int, beta: int) -> int:
    free = 511 & ~(mine | theirs)
    if not free:
        return int(COUNT[mine])
    for capturing in True, False:
        cards = hand
        while cards:
            card = COUNT[(cards & -cards) - 1]
            cards &= cards - 1
            sectors = free
            while sectors:
                sector = COUNT[(sectors & -sectors) - 1]
                sectors &= sectors - 1
                captured = _captured(state, card, sector, theirs)
                if (captured != 0) != capturing:
                    continue
                state.board[sector] = card
                won = mine | captured | 1 << sector
                reply = _alpha_beta(state, theirs ^ captured, won, other, hand ^ 1 << card, 9 - beta, 9 - alpha)
                alpha = max(alpha, 9 - reply)
                if alpha >= beta:
                    return alpha
    return alpha


def opening_values(game: Game) -> list[list[int]]:
    """The value of all 45 first moves, by card and sector."""
    cards = [*game.hands[game.turn], *game.hands[1 - game.turn]]
    roster = Roster(cards)
    numbers = roster.numbers(cards)
    state = np.zeros(1, STATE)[0]
    state["beats"][:, :NO_CARD] = roster.beats[np.ix_(numbers, numbers)]
    state["board"][:] = NO_CARD

    def value(card: int, sector: int) -> int:
        state["board"][sector] = card
        return 9 - _alpha_beta(state, 0, 1 << sector, 0b11111_00000, 0b11111 ^ 1 << card, 0, 9)

    return [[value(card, sector) for sector in SECTORS] for card in range(5)]
