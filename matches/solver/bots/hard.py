"""The hard bot. It runs the exact search against many random hands that the opponent could hold."""

from random import Random

import numpy as np

from matches.engine import SECTORS, Game, Hand

from ..search.roster import Numbers
from ..search.values import Move, Search, best_moves, move_values
from .guesses import sample_hand
from .lookahead import Floats
from .seat import Seat

# Work is counted in positions and not in seconds, so that a seed gives one move on any machine.
NODES_PER_ROUND = 1_000_000
HANDS_PER_ROUND = 80
CONTENDERS = (24, 12, 6, 3)  # the moves that are searched in each round
SECTOR_WORTH = 0.5  # in the last game, where a win is 1 and a loss -1
CAPTURE_WORTH = 0.3


def hard_move(seat: Seat, random: Random) -> Move:
    if all(guess.unknown == 0 for guess in seat.guesses):
        return _against_known_hand(seat, seat.guesses[0].certain, random)
    return _against_hidden_hand(seat, random)


def _against_known_hand(seat: Seat, other: Hand, random: Random) -> Move:
    """A perfect move: the one that leaves the opponent most ways to go wrong."""
    game = Game((other, seat.hand) if seat.number else (seat.hand, other), seat.number, seat.board)
    moves = best_moves(move_values(game))
    random.shuffle(moves)
    return max(moves, key=lambda move: _mistakes(game.play(*move)))


def _mistakes(game: Game) -> tuple[int, int]:
    """How many of the mover's moves give something away, and how many sectors in all."""
    values = move_values(game).values()
    losses = [max(values) - value for value in values]
    return sum(loss > 0 for loss in losses), sum(losses)


def _against_hidden_hand(seat: Seat, random: Random) -> Move:
    """The best move on average. Poor moves are dropped early, which leaves more time for the close ones."""
    search = Search(seat.roster, seat.board, seat.number, seat.hand)
    moves = seat.moves
    random.shuffle(moves)
    # The search assumes that the opponent sees this hand and never errs. A real one does neither,
    # so immediate captures get some extra weight.
    net_captures = seat.net_captures()
    at_once = CAPTURE_WORTH * np.array([net_captures[seat.hand.index(card), sector] for card, sector in moves])
    totals, hands = np.zeros(len(moves)), 0
    ranking = np.argsort(-at_once, kind="stable")

    for contenders in CONTENDERS:
        ranking = ranking[:contenders]
        searched = [moves[number] for number in ranking]
        budget = search.nodes + NODES_PER_ROUND
        for _ in range(HANDS_PER_ROUND):
            totals[ranking] += _worth(search.values(searched, sample_hand(seat.guesses, random)), seat.lead)
            hands += 1
            if search.nodes >= budget:
                break
        ranking = ranking[np.argsort(-(totals / hands + at_once)[ranking], kind="stable")]
    return moves[int(ranking[0])]


def _worth(sectors: Numbers, lead: int | None) -> Floats:
    """Until the last game every sector counts alike. In it, the result counts most."""
    if lead is None:
        return sectors.astype(float)
    worth: Floats = np.sign(2 * sectors - len(SECTORS) + lead) + SECTOR_WORTH * sectors
    return worth
