"""A player's results, and the leaderboard."""

from django.db.models import QuerySet

from collection.accounts.models import Player
from collection.core.json import Json

from ..models import Mode, Rating
from .ranks import listed, rank_of
from .totals import total_of


def leaderboard(mode: str) -> QuerySet[Rating]:
    return listed(Rating.objects.filter(mode=mode))


def record_of(player: Player, *, keep_subtotal: bool = False) -> Json:
    ratings = {rating.mode: rating for rating in player.ratings.all()}
    return {
        "modes": {mode: _standing(ratings.get(mode) or Rating()) for mode in Mode.values},
        "total": total_of(player, keep_subtotal=keep_subtotal),
    }


def _standing(rating: Rating) -> Json:
    rank = rank_of(rating) if rating.pk else None
    return {"rating": rating.points, "rank": rank, "wins": rating.wins, "draws": rating.draws, "losses": rating.losses}
