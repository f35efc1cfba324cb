import json

import pytest

from matches.engine import Series
from matches.solver.analysis import analyse
from matches.solver.search.values import move_values
from matches.solver.view import record_of
from tests.matches.solver.examples import random_series

OPENING = random_series(seed=4, moves=0)  # seat 0 moves first, and wins with perfect play


def analysis_of(series, forfeited_by=None):
    return analyse(json.loads(json.dumps(record_of(series, forfeited_by))))


def played(mistakes: set[int], moves: int = 9) -> Series:
    """Perfect play, but for the mildest move that throws away a win at each ply of `mistakes`."""
    series = OPENING
    for ply in range(moves):
        values = move_values(series.game)
        options = [move for move in values if ply not in mistakes or values[move] < 5]
        card, sector = max(options, key=values.get)
        series = series.play(card.code, sector)
    return series


def test_perfect_play_keeps_all_and_no_move_loses():
    series = played(mistakes=set())

    analysis = analysis_of(series)

    assert [move["value"] for move in analysis["moves"]] == [series.score[ply % 2] for ply in range(9)]
    for move, play in zip(analysis["moves"], series.plays, strict=True):
        assert move["value"] == move["best_value"]
        assert {"card": play.card.code, "sector": play.sector} in move["best"]
    assert analysis["losing_plies"] == [None]


def test_the_move_that_threw_away_the_win_lost_the_game():
    series = played(mistakes={2})

    analysis = analysis_of(series)

    mistake, play = analysis["moves"][2], series.plays[2]
    assert analysis["losing_plies"] == [2]
    assert mistake["value"] == series.score[0] < mistake["best_value"]
    assert {"card": play.card.code, "sector": play.sector} not in mistake["best"]


def test_a_win_that_was_handed_back_is_not_the_losing_move():
    assert analysis_of(played(mistakes={2, 3}))["losing_plies"] == [3]


@pytest.mark.parametrize(("resigned", "losing_ply"), [(0, 2), (1, None)])
def test_in_a_resigned_game_only_the_loser_is_blamed(resigned, losing_ply):
    assert analysis_of(played(mistakes={2}, moves=4), resigned)["losing_plies"] == [losing_ply]


def test_a_match_given_up_before_any_move_has_nothing_to_show():
    assert analysis_of(OPENING, forfeited_by=0) == {"moves": [], "losing_plies": [None]}


def test_a_duel_counts_plies_through_both_games_and_sectors_within_each():
    series = random_series(seed=5, moves=18, games=2)

    moves = analysis_of(series)["moves"]

    assert [move["ply"] for move in moves] == list(range(18))
    assert (moves[8]["value"], moves[17]["value"]) == (series.games[0].score[1], series.games[1].score[0])
