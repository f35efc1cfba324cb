from random import Random

import pytest

from matches.engine import Series
from matches.solver.bots.guesses import guesses, sample_hand
from matches.solver.view import view_of
from tests.matches.solver.examples import BOOSTERS, CATALOG, STARTERS, played_at_random, random_series


def guesses_in(series, *, extended):
    return guesses(view_of(series, CATALOG, extended=extended, open_hands=False))


def after_showing(card):
    """Seat 1 holds five booster cards, and has seen `card`."""
    return Series.replay([((card, *STARTERS[-4:]), BOOSTERS[:5])], 0, [(card.code, 4)])


@pytest.mark.parametrize("moves", [0, 3, 8, 9, 14])
def test_in_basic_mode_it_is_the_deck_less_the_own_deal_and_the_cards_seen(moves):
    series = random_series(seed=3, moves=moves, games=2)
    game = series.game

    (guess,) = guesses_in(series, extended=False)

    assert set(guess.candidates) == set(STARTERS) - {*game.hands[game.turn], *(p.card for p in game.plays)}
    assert guess.unknown == len(game.hands[1 - game.turn])


def test_a_booster_card_shows_a_chosen_hand_which_may_repeat_the_bots_cards():
    (guess,) = guesses_in(after_showing(BOOSTERS[0]), extended=True)

    assert len(guess.candidates) == len(CATALOG) - 1
    assert set(BOOSTERS[1:5]) < set(guess.candidates)


def test_a_starter_card_makes_a_dealt_hand_likelier():
    dealt, chosen = guesses_in(after_showing(STARTERS[0]), extended=True)

    assert set(dealt.candidates) == set(STARTERS[1:])
    assert dealt.likelihood == pytest.approx(3 * chosen.likelihood)


def test_a_chosen_hand_is_remembered_in_the_second_game_of_a_duel():
    hands = BOOSTERS[:5], BOOSTERS[5:10]
    series = played_at_random(Series.replay([hands, hands], first=0), 11, Random(1))

    imagined = sample_hand(guesses_in(series, extended=True), Random(1))

    assert sorted(imagined) == sorted(series.game.hands[0])


def test_cards_that_no_hand_could_hold_are_refused():
    with pytest.raises(ValueError, match="no dealt or chosen hand"):
        guesses_in(after_showing(BOOSTERS[0]), extended=False)
