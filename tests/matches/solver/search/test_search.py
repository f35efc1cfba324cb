import json
import tracemalloc

from hypothesis import given, settings
from hypothesis import strategies as st

from matches.engine import HOSTILE, Card, Game
from matches.solver.positions import read_positions
from matches.solver.search.values import move_values, value_grid
from tests.matches.solver.examples import POSITIONS, random_series

# Values that lie close together make ties, where the hostile bonus and its cap decide.
values = st.sampled_from([1, 4, 5, 6, 9, 10])
cards = st.builds(Card, st.just(""), st.sampled_from(list(HOSTILE)), st.tuples(*[values] * 4))
hands = st.tuples(*[cards] * 5)


@st.composite
def endgames(draw):
    game = Game((draw(hands), draw(hands)), turn=draw(st.integers(0, 1)))
    for _ in range(draw(st.integers(4, 8))):
        game = game.play(*draw(st.sampled_from(game.legal_moves())))
    return game


def minimax(game):
    if game.is_over:
        return game.score[game.turn]
    return max(9 - minimax(game.play(*move)) for move in game.legal_moves())


def test_every_vector_is_reproduced():
    expected = [json.loads(line)["values"] for line in POSITIONS.read_text().splitlines()]

    with POSITIONS.open("rb") as file:
        assert [value_grid(game) for game in read_positions(file)] == expected


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(endgames())
def test_the_search_agrees_with_playing_out_every_line(game):
    assert move_values(game) == {move: 9 - minimax(game.play(*move)) for move in game.legal_moves()}


def test_with_four_divine_cards_each_the_first_mover_gets_five():
    hand = (
        *(Card(race, race, (10, 10, 10, 10)) for race in HOSTILE),
        Card("peasant", "humans", (1, 1, 1, 1)),
    )

    assert max(move_values(Game((hand, hand), turn=0)).values()) == 5


def test_a_full_board_has_no_moves():
    assert value_grid(random_series(seed=1, moves=9).game) == [[None] * 9]


def test_a_search_stays_within_64_megabytes():
    opening = random_series(seed=1, moves=0).game
    move_values(opening)  # compiling is not searching

    tracemalloc.start()
    move_values(opening)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < 64e6
