import json
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from matches.engine import Series
from matches.solver.bots.levels import PLAYERS, choose_move
from matches.solver.search.values import best_moves, move_values
from matches.solver.view import view_of
from tests.matches.solver.examples import BOOSTERS, CATALOG, DIVINE, STARTERS, dealt, random_series


def bot_move(level, series, seed=1, *, extended=False, open_hands=False):
    view = view_of(series, CATALOG, extended=extended, open_hands=open_hands)
    move = choose_move(level, json.loads(json.dumps(view)), seed)
    return series.game.held(move["card"]), move["sector"]


def play_out(levels, series, **options):
    while not series.is_over:
        card, sector = bot_move(levels[series.game.turn], series, len(series.plays), **options)
        series = series.play(card.code, sector)
    return series


def captures(game, move):
    return sum(clash.captured for clash in game.play(*move).plays[-1].clashes)


@pytest.mark.parametrize("level", PLAYERS)
@pytest.mark.parametrize("open_hands", [False, True])
@pytest.mark.parametrize("rivals", [(STARTERS[:5], STARTERS[3:8]), ((*DIVINE, BOOSTERS[0]),) * 2])
def test_every_level_finishes_an_extended_duel(level, open_hands, rivals):
    series = Series.replay([(BOOSTERS[:5], rival) for rival in rivals], first=1)

    assert sum(play_out((level, "easy"), series, extended=True, open_hands=open_hands).score) == 18


@pytest.mark.parametrize("level", PLAYERS)
@pytest.mark.parametrize("extended", [False, True])
def test_changing_the_hidden_cards_does_not_change_the_move(level, extended):
    moves = [(STARTERS[5].code, 0), (STARTERS[0].code, 4), (STARTERS[6].code, 5)]
    chosen = set()
    for hidden in 10, 15, 20:
        now = STARTERS[:5], (*STARTERS[5:7], *STARTERS[hidden : hidden + 3])
        series = Series.replay([now, dealt(Random(hidden))], 1, moves)
        chosen.add(bot_move(level, series, extended=extended))

    assert len(chosen) == 1


def test_the_seed_varies_the_move():
    opening = random_series(seed=1, moves=0)

    assert len({bot_move("easy", opening, seed) for seed in range(10)}) > 5


@pytest.mark.parametrize("moves", range(1, 9))
def test_greedy_captures_all_it_can(moves):
    for seed in range(10):
        series = random_series(seed, moves)
        most = max(captures(series.game, move) for move in series.game.legal_moves())

        assert captures(series.game, bot_move("greedy", series)) == most


def test_normal_weighs_its_captures_against_the_best_reply_of_every_possible_hand():
    def net_captures(game, move, unseen):
        after = game.play(*move)
        replies = {}
        for card in unseen:
            holding = after._replace(hands=((card,), (card,)))
            replies[card] = max(captures(holding, reply) for reply in holding.legal_moves())
        hands = combinations(unseen, len(after.hands[after.turn]))
        return captures(game, move) - mean(max(replies[card] for card in hand) for hand in hands)

    for seed in range(12):
        series = random_series(seed, moves=4 + seed % 4)
        game = series.game
        unseen = set(STARTERS) - {*game.hands[game.turn], *(play.card for play in game.plays)}
        scores = {move: net_captures(game, move, unseen) for move in game.legal_moves()}

        assert scores[bot_move("normal", series)] == pytest.approx(max(scores.values()))


@pytest.mark.parametrize("moves", range(1, 8))
def test_with_open_hands_hard_is_perfect_and_sets_the_most_traps(moves):
    series = random_series(seed=moves, moves=moves)

    def ways_to_go_wrong(move):
        replies = move_values(series.game.play(*move))
        return len(replies) - len(best_moves(replies))

    best = best_moves(move_values(series.game))
    move = bot_move("hard", series, open_hands=True)

    assert move in best
    assert ways_to_go_wrong(move) == max(map(ways_to_go_wrong, best))


@pytest.mark.parametrize(
    ("stronger", "weaker", "duels"), [("greedy", "easy", 40), ("normal", "greedy", 40), ("hard", "greedy", 6)]
)
def test_the_levels_are_in_order(stronger, weaker, duels):
    results = [play_out((stronger, weaker), random_series(seed, 0, games=2)).leader for seed in range(duels)]

    assert results.count(0) > 2 * results.count(1)


def test_the_view_tells_the_lead_once_the_last_game_has_begun():
    def lead(series):
        return view_of(series, CATALOG, extended=False, open_hands=False)["lead"]

    second_game = random_series(seed=2, moves=9, games=2)
    mine = second_game.games[0].score[second_game.game.turn]

    assert lead(random_series(seed=2, moves=0)) == 0
    assert lead(random_series(seed=2, moves=0, games=2)) is None
    assert lead(second_game) == mine - (9 - mine)
