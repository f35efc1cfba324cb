"""Matches, on the day that they finished."""

from collections import Counter

from django.db.models import Count, F, OuterRef, Q, Subquery

from collection.core.batches import BATCH_SIZE, batched, grouped
from matches.models import Ending, Format, Move, Opponent, Seat
from matches.state import MatchState

from ..models import Counts
from .days import Day, matches_between_people, matches_finished_on

RATED = "rated"


def count_matches(day: Day) -> Counts:
    """By kind and ending. The kind is `rated`, a bot's level, or else the way that the opponent was found."""
    level = Subquery(Seat.objects.filter(match=OuterRef("pk")).exclude(bot="").values("bot")[:1])
    rows = matches_finished_on(day).values_list("opponent", "rated", level, "ending").annotate(count=Count("pk"))
    counts: Counts = Counter()
    for opponent, rated, bot, ending, count in rows:
        counts[bot if opponent == Opponent.BOT else RATED if rated else opponent, ending] += count
    return counts


def count_first_mover(day: Day) -> Counts:
    """By mode, the games that were played and those that their first mover won."""
    counts: Counts = Counter()
    played_out = matches_between_people(day).filter(ending=Ending.BOARD)
    singles = played_out.filter(format=Format.SINGLE).values_list("mode")
    for mode, games, won in singles.annotate(games=Count("pk"), won=Count("pk", filter=Q(winner=F("first")))):
        counts[mode, "games"], counts[mode, "won"] = games, won
    # A duel stores only who won the two games together, so it is replayed.
    duels = played_out.filter(format=Format.DUEL).only("mode", "first", "deals", "release")
    for batch in batched(duels.iterator(BATCH_SIZE), BATCH_SIZE):
        moves = Move.objects.filter(match__in=batch).order_by("match", "ply")
        by_match = grouped(moves.values_list("match", "card", "sector"))
        for duel in batch:
            series = MatchState(duel, []).replay(by_match[duel.pk])
            for number, game in enumerate(series.games):
                counts[duel.mode, "games"] += 1
                counts[duel.mode, "won"] += game.score[series.first_in(number)] == max(game.score)
    return counts
