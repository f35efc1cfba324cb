"""Who wins what in a season. Changes nothing."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from ..models import Award, Mode, Prize, Season, SeasonRating
from ..models.seasons import OPPONENTS_FOR_A_PRIZE
from .seasons import running_duels

# Staff set the prizes and confirm the winners. An erased player has no rating.
MAY_WIN = Q(player__banned_at=None, player__is_staff=False, player__is_superuser=False)


class Share(NamedTuple):
    coins: int
    boosters: int


def prizes_by_place(prizes: Iterable[Prize], mode: str) -> dict[int, Prize]:
    offered = (prize for prize in prizes if prize.mode in ("", mode))
    return {place: prize for prize in offered for place in range(prize.first_place, prize.last_place + 1)}


def qualified(season: Season) -> QuerySet[SeasonRating]:
    """The ratings of those who have met enough opponents, the best first."""
    return season.ratings.filter(opponents__gte=OPPONENTS_FOR_A_PRIZE).order_by("-points", "id")


def has_contenders(season: Season) -> bool:
    """Whether anyone has met enough opponents in a mode that has prizes."""
    modes = {mode for prize in season.prizes.all() for mode in ([prize.mode] if prize.mode else Mode.values)}
    return qualified(season).filter(mode__in=modes).exists()


def unconfirmed_seasons() -> list[Season]:
    """Those that wait for staff, and for nothing else."""
    ended = Season.objects.filter(ends_at__lte=timezone.now(), confirmed_at=None).order_by("ends_at")
    return [season for season in ended if not running_duels(season).exists() and has_contenders(season)]


def winners_of(season: Season, left_out: Collection[UUID] = ()) -> list[Award]:
    """The awards, not saved, if the season ended now. Places are counted among those who can win."""
    prizes = list(season.prizes.all())
    ratings = qualified(season).filter(MAY_WIN).exclude(player__in=left_out).select_related("player")
    return [
        award
        for mode in Mode.values
        for award in _share_out(season, ratings.filter(mode=mode), prizes_by_place(prizes, mode))
    ]


def _share_out(season: Season, ratings: QuerySet[SeasonRating], prizes: dict[int, Prize]) -> Iterator[Award]:
    if not prizes:
        return
    if last := ratings[max(prizes) - 1 :].first():
        ratings = ratings.filter(points__gte=last.points)
    place = 1
    for points, group in groupby(ratings, attrgetter("points")):
        tied = list(group)
        if share := share_of(prizes, place, len(tied), season.booster_value):
            terms = {"place": place, "points": points, **share._asdict()}
            yield from (Award(season=season, player=rating.player, mode=rating.mode, **terms) for rating in tied)
        place += len(tied)


def share_of(prizes: dict[int, Prize], place: int, tied: int, booster_value: int) -> Share | None:
    """Players who tie pool the prizes of the places that they fill, and take equal shares. None if those have none.

    Boosters that do not divide are turned into coins, and coins are rounded down.
    """
    if not (pool := [prizes[each] for each in range(place, place + tied) if each in prizes]):
        return None
    boosters, odd_boosters = divmod(sum(prize.boosters for prize in pool), tied)
    return Share((sum(prize.coins for prize in pool) + odd_boosters * booster_value) // tied, boosters)
