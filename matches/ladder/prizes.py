"""Who wins what in a season. Changes nothing."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db.models import QuerySet

from ..models import Award, Mode, Prize, Season, SeasonRating
from ..models.seasons import OPPONENTS_FOR_A_PRIZE


def prizes_by_place(prizes: Iterable[Prize], mode: str) -> dict[int, Prize]:
    offered = (prize for prize in prizes if prize.mode in ("", mode))
    return {place: prize for prize in offered for place in range(prize.first_place, prize.last_place + 1)}


def qualified(season: Season) -> QuerySet[SeasonRating]:
    """The ratings of those who have met enough opponents, the best first."""
    return season.ratings.filter(opponents__gte=OPPONENTS_FOR_A_PRIZE).order_by("-points", "id")


def winners_of(season: Season, left_out: Collection[UUID] = ()) -> list[Award]:
    """The awards, not saved, if the season ended now. Places are counted among those who can win."""
    prizes = list(season.prizes.all())
    can_win = qualified(season).filter(player__banned_at=None, player__is_staff=False, player__is_superuser=False)
    ratings = can_win.exclude(player__in=left_out).select_related("player")
    return [
        award
        for mode in Mode.values
        for award in _share_out(season, ratings.filter(mode=mode), prizes_by_place(prizes, mode))
    ]


def _share_out(season: Season, ratings: QuerySet[SeasonRating], prizes: dict[int, Prize]) -> Iterator[Award]:
    """Players who tie pool the prizes of the places that they fill, and take equal shares.

    Boosters that do not divide are turned into coins, and coins are rounded down.
    """
    if not prizes:
        return
    if last := ratings[max(prizes) - 1 :].first():
        ratings = ratings.filter(points__gte=last.points)
    place = 1
    for points, group in groupby(ratings, attrgetter("points")):
        tied = list(group)
        if pool := [prizes[each] for each in range(place, place + len(tied)) if each in prizes]:
            boosters, odd_boosters = divmod(sum(prize.boosters for prize in pool), len(tied))
            coins = (sum(prize.coins for prize in pool) + odd_boosters * season.booster_value) // len(tied)
            share = {"place": place, "points": points, "coins": coins, "boosters": boosters}
            yield from (Award(season=season, player=rating.player, mode=rating.mode, **share) for rating in tied)
        place += len(tied)
