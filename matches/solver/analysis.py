"""Compares each move of a finished match with the best move in that position."""

from matches.engine import SECTORS, Game, Series

from .messages import AnalysedMove, Analysis, MoveJson, Record, read_cards
from .search.values import best_moves, move_values

MAJORITY = len(SECTORS) // 2 + 1


def analyse(record: Record) -> Analysis:
    deals = [(read_cards(first), read_cards(second)) for first, second in record["deals"]]
    played = [(move["card"], move["sector"]) for move in record["moves"]]
    series = Series.replay(deals, record["first"], played)

    analysis = Analysis(moves=[], losing_plies=[])
    for number, game in enumerate(series.games):
        position = Game(deals[number], series.first_in(number))
        loser = int(game.score[0] >= MAJORITY) if game.is_over else record["forfeited_by"]
        losing_ply = None
        for ply, play in enumerate(game.plays, start=number * len(SECTORS)):
            values = move_values(position)
            value, best_value = values[play.card, play.sector], max(values.values())
            best = [MoveJson(card=card.code, sector=sector) for card, sector in best_moves(values)]
            analysis["moves"].append(AnalysedMove(ply=ply, value=value, best_value=best_value, best=best))
            # A win that was thrown away and then handed back did not lose the game.
            if value < MAJORITY <= best_value:
                losing_ply = ply if play.seat == loser else None
            position = position.play(play.card, play.sector)
        analysis["losing_plies"].append(losing_ply)
    return analysis
