"""Finding seasons, and a player's part in them."""

from datetime import datetime

from django.db.models import QuerySet

from collection.accounts.models import Player
from collection.core.json import Json

from ..models import Award, Match, Season, SeasonRating, Seat
from ..models.seasons import OPPONENTS_FOR_A_PRIZE
from ..models.stakes import CREDITED, is_walkover
from ..state import MatchState
from .ratings import rate_in


def running_season(now: datetime) -> Season | None:
    return Season.objects.filter(starts_at__lte=now, ends_at__gt=now, confirmed_at=None).first()


def seasons_between(start: datetime, end: datetime) -> QuerySet[Season]:
    """Those that run at any moment of that period."""
    return Season.objects.filter(starts_at__lt=end, ends_at__gt=start)


def running_duels(season: Season) -> QuerySet[Match]:
    return season.matches.filter(ended_at=None)


def rate_in_season(state: MatchState) -> None:
    """Rate a finished duel in the season in which it began, if any. The caller holds the players' locks."""
    if state.match.season_id is None:
        return
    for _before, rating in rate_in(state, SeasonRating, season_id=state.match.season_id):
        if rating.opponents < OPPONENTS_FOR_A_PRIZE and not is_walkover(state.match):
            rating.opponents = min(_opponents_met(rating), OPPONENTS_FOR_A_PRIZE)
            rating.save(update_fields=["opponents"])


def _opponents_met(rating: SeasonRating) -> int:
    # The season's duels are the player's newest. With the season in the filter, SQLite would read everyone's.
    own = Seat.objects.filter(CREDITED, player=rating.player_id, match__mode=rating.mode).order_by("-id")
    newest = own.values_list("match", "match__season")[: rating.wins + rating.draws + rating.losses]
    seats = Seat.objects.filter(match__in=[match for match, season in newest if season == rating.season_id])
    return seats.exclude(player=rating.player_id).values("player").distinct().count()


def show_award(award: Award) -> Json:
    return {"place": award.place, "coins": award.coins, "boosters": award.boosters}


def season_records(player: Player) -> list[Json]:
    """The player's standing in each mode of each season that they were rated in, the newest first."""
    won = {(award.season_id, award.mode): show_award(award) for award in player.awards.all()}
    return [
        {
            "season": rating.season_id,
            "name": rating.season.name,
            "mode": rating.mode,
            "rating": rating.points,
            **{name: getattr(rating, name) for name in ("wins", "draws", "losses", "opponents")},
            "prize": won.get((rating.season_id, rating.mode)),
        }
        for rating in player.season_ratings.select_related("season").order_by("-season__starts_at", "mode")
    ]


def season_badges(player: Player) -> list[Json]:
    """One for each prize that the player has won, the newest first."""
    awards = player.awards.select_related("season").order_by("-season__starts_at", "mode")
    return [
        {"season": award.season_id, "name": award.season.name, "mode": award.mode, "place": award.place}
        for award in awards
    ]
