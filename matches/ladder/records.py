"""A player's results, and the leaderboard."""

from django.db.models import Count, QuerySet

from collection.accounts.models import Player
from collection.core.json import Json

from ..models import Mode, Outcome, Rating
from .ranks import listed, rank_of


def leaderboard(mode: str) -> QuerySet[Rating]:
    return listed(Rating.objects.filter(mode=mode))


def record_of(player: Player) -> Json:
    ratings = {rating.mode: rating for rating in player.ratings.all()}
    outcomes = dict(player.seats.values_list("outcome").annotate(Count("pk")))
    return {
        "modes": {mode: _standing(ratings.get(mode) or Rating()) for mode in Mode.values},
        "total": {
            "wins": outcomes.get(Outcome.WIN, 0),
            "draws": outcomes.get(Outcome.DRAW, 0),
            "losses": outcomes.get(Outcome.LOSS, 0),
        },
    }


def _standing(rating: Rating) -> Json:
    rank = rank_of(rating) if rating.pk else None
    return {"rating": rating.points, "rank": rank, "wins": rating.wins, "draws": rating.draws, "losses": rating.losses}
