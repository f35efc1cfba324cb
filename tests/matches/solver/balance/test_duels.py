from random import Random

import numpy as np

from matches.engine import Series
from matches.solver.balance.duels import Duels
from matches.solver.bots.lookahead import pick, play_games
from matches.solver.bots.seat import Seat
from matches.solver.search.roster import Roster
from matches.solver.view import view_of
from tests.matches.solver.examples import CATALOG, STARTERS, dealt


def played_on_the_engine(hands, luck):
    series = Series.replay([hands], first=0)
    for chance in luck:
        seat = Seat(view_of(series, CATALOG, extended=False, open_hands=False))
        slot, sector = pick(seat.net_captures(), chance)
        series = series.play(seat.hand[slot].code, sector)
    return series.score[0]


def test_compiled_games_end_as_the_normal_bot_ends_them_on_the_engine():
    deals = [dealt(Random(seed)) for seed in range(60)]
    luck = np.random.default_rng(1).random((len(deals), 9))
    roster = Roster(STARTERS)
    deck = roster.numbers(STARTERS)
    numbered = np.array([[roster.numbers(hand) for hand in hands] for hands in deals])

    sectors = play_games(roster.beats, numbered, (deck, deck), True, luck)

    assert sectors.tolist() == list(map(played_on_the_engine, deals, luck))


def test_a_duel_is_won_with_ten_sectors_and_drawn_with_nine():
    duels = Duels(moving_first=np.array([6, 5, 7]), moving_second=np.array([4, 4, 1]))

    assert duels.points.tolist() == [1, 0.5, 0]
