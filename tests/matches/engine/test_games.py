import ast
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core import rules
from collection.draws import stream
from matches import engine
from matches.engine import HOSTILE, Card, CardNotInHandError, Game, Series
from tests.support.boards import even

faces = st.tuples(st.sampled_from(sorted(HOSTILE)), st.tuples(*[st.integers(1, 9)] * 4) | st.just((10,) * 4))
hand = st.lists(faces, min_size=5, max_size=5).map(
    lambda faces: tuple(Card(f"card{number}", *face) for number, face in enumerate(faces))
)
hands = st.tuples(hand, hand)


@st.composite
def whole_games(draw):
    """Every position of a game, from the empty board to the full one."""
    positions = [Game(draw(hands), turn=draw(st.integers(0, 1)))]
    while not positions[-1].is_over:
        positions.append(positions[-1].play(*draw(st.sampled_from(positions[-1].legal_moves()))))
    return positions


def adjacent(one, other):
    return abs(one // 3 - other // 3) + abs(one % 3 - other % 3) == 1


@given(whole_games())
def test_a_game_is_nine_moves_in_turn_and_has_a_winner(positions):
    first, last = positions[0].turn, positions[-1]

    assert [play.seat for play in last.plays] == [(first + ply) % 2 for ply in range(9)]
    assert (len(last.hands[first]), len(last.hands[1 - first])) == (0, 1)
    assert sum(last.score) == 9


@given(whole_games())
def test_a_move_changes_only_the_owners_of_adjacent_cards_that_it_beats(positions):
    for before, after in pairwise(positions):
        play = after.plays[-1]
        met = {
            sector
            for sector, placed in enumerate(before.board)
            if placed and placed.owner != play.seat and adjacent(sector, play.sector)
        }
        captured = {clash.sector for clash in play.clashes if clash.captured}

        assert {clash.sector for clash in play.clashes} == met
        assert after.board[play.sector] == (play.card, play.seat)
        for sector, placed in enumerate(before.board):
            if placed:
                assert after.board[sector] == (placed.card, play.seat if sector in captured else placed.owner)


@given(whole_games())
def test_a_divine_card_is_never_captured(positions):
    last = positions[-1]

    for play in last.plays:
        if play.card.values == (10,) * 4:
            assert last.board[play.sector].owner == play.seat


@given(whole_games())
def test_turning_the_table_turns_the_game(positions):
    def turned_card(card):
        top, right, bottom, left = card.values
        return card._replace(values=(left, top, right, bottom))

    turned_sector = [2, 5, 8, 1, 4, 7, 0, 3, 6]
    game = Game(tuple(tuple(map(turned_card, hand)) for hand in positions[0].hands), positions[0].turn)
    for play in positions[-1].plays:
        game = game.play(turned_card(play.card), turned_sector[play.sector])

    assert [game.board[sector].owner for sector in turned_sector] == [placed.owner for placed in positions[-1].board]


def five(race, value):
    return tuple(even(race, value)._replace(code=f"{race}{number}") for number in range(5))


def fill(series):
    while not series.is_over:
        card, sector = series.game.legal_moves()[0]
        series = series.play(card.code, sector)
    return series


def test_the_move_tree_has_the_size_that_counting_gives():
    def count(game, depth):
        return 1 if depth == 0 else sum(count(game.play(*move), depth - 1) for move in game.legal_moves())

    assert count(Game((five("humans", 5), five("elves", 5)), turn=0), 3) == (5 * 9) * (5 * 8) * (4 * 7)


def test_only_an_unplayed_card_of_the_mover_can_be_played():
    humans, elves = five("humans", 5), five("elves", 5)
    game = Game((humans, elves), turn=0).play(humans[0], 0).play(elves[0], 1)

    for card in (humans[0], elves[1]):
        with pytest.raises(CardNotInHandError):
            game.play(card, 2)


def test_in_a_duel_each_seat_moves_first_once_and_nine_all_is_a_draw():
    deal = (five("humans", 5), five("elves", 5))

    duel = fill(Series.replay([deal, deal], first=1))

    assert [game.score for game in duel.games] == [(4, 5), (5, 4)]
    assert (duel.score, duel.leader, len(duel.plays)) == ((9, 9), None, 18)


def test_the_engine_imports_only_the_standard_library_and_two_modules_that_do_so_too():
    for source in [*Path(engine.__file__).parent.glob("*.py"), Path(rules.__file__), Path(stream.__file__)]:
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                assert all(alias.name.split(".")[0] in sys.stdlib_module_names for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                assert node.level == 0
                assert node.module.split(".")[0] in sys.stdlib_module_names or node.module in (
                    rules.__name__,
                    stream.__name__,
                )
