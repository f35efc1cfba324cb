"""Ranks in any leaderboard, read from `RatingCount`. Equal ratings share a rank, and the banned have none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum

from collection.accounts.models import Player

from ..models import BaseRating, NamedLock, Rating, RatingCount, SeasonRating

AnyRating = TypeVar("AnyRating", bound=BaseRating)
Range = tuple[str, int, int]  # a leaderboard, a width and the lowest points

RATING_MODELS: list[type[Rating] | type[SeasonRating]] = [Rating, SeasonRating]
BAND = 50  # the width of the wider ranges, in points
NEIGHBOURS = 5  # on each side
MERGED_AT_ONCE = 500


def listed(ratings: QuerySet[AnyRating]) -> QuerySet[AnyRating]:
    """One leaderboard's ratings as it lists them: the best first, and among equals whoever was rated first."""
    return ratings.filter(player__banned_at=None).select_related("player").order_by("-points", "id")


def rank_of(rating: BaseRating) -> int:
    """One more than the number of higher ratings: those in the rest of its band, and in the bands above."""
    next_band = rating.points - rating.points % BAND + BAND
    in_band = Q(leaderboard=rating.leaderboard, width=1, points__gt=rating.points, points__lt=next_band)
    above = Q(leaderboard=rating.leaderboard, width=BAND, points__gte=next_band)
    return int(RatingCount.objects.filter(in_band | above).aggregate(ahead=Sum("players", default=0))["ahead"]) + 1


def with_ranks(ratings: Sequence[AnyRating]) -> list[tuple[int, AnyRating]]:
    """Consecutive rows of a leaderboard, each with its rank, in at most two queries."""
    ranks: dict[int, int] = {}
    first_place = 0
    for at, rating in enumerate(ratings):
        # The first row may be in the middle of a tie, so counting can go on only from the first with fewer points.
        if rating.points not in ranks and len(ranks) < 2:
            first_place = rank_of(rating) - at
        ranks.setdefault(rating.points, first_place + at)
    return [(ranks[rating.points], rating) for rating in ratings]


def around(down: QuerySet[AnyRating], own: AnyRating) -> list[AnyRating]:
    """A player's row of a `listed` leaderboard, between its neighbours."""
    up = down.reverse()
    # Equals are read apart from the rest, so that each query starts at the right place in the index.
    above = [*up.filter(points=own.points, id__lt=own.pk)[:NEIGHBOURS], *up.filter(points__gt=own.points)[:NEIGHBOURS]]
    below = [
        *down.filter(points=own.points, id__gt=own.pk)[:NEIGHBOURS],
        *down.filter(points__lt=own.points)[:NEIGHBOURS],
    ]
    return [*reversed(above[:NEIGHBOURS]), own, *below[:NEIGHBOURS]]


def save_ratings(ratings: Sequence[BaseRating]) -> None:
    """Store new or changed ratings together with their counts. The caller holds the players' locks."""
    owners = Player.objects.filter(pk__in=[rating.player_id for rating in ratings])
    banned = set(owners.exclude(banned_at=None).values_list("pk", flat=True))
    changes = _removal_of(ratings)
    for rating in ratings:
        rating.counted_points = None if rating.player_id in banned else rating.points
        changes.update(ranges_of(rating.leaderboard, rating.counted_points))
        rating.save()
    _add_counts(changes)


def delete_ratings(ratings: QuerySet[Any]) -> None:
    """The caller holds the players' locks."""
    _add_counts(_removal_of(ratings))
    ratings.delete()


def relist_player(player: Player, **_signal: object) -> None:
    """Take a banned player out of every leaderboard's counts, or put one back. The caller holds the player's lock."""
    save_ratings([rating for model in RATING_MODELS for rating in model.objects.filter(player=player)])


@transaction.atomic
def merge_counts() -> bool:
    """Add the changes into the one merged row of each range. True if more are left. Locks the counts."""
    if not RatingCount.objects.filter(merged=False).exists():
        return False
    NamedLock.lock("counts")
    pending = list(RatingCount.objects.filter(merged=False).order_by("pk")[:MERGED_AT_ONCE])
    changes: Counter[Range] = Counter()
    for row in pending:
        changes[row.leaderboard, row.width, row.points] += row.players
    for (leaderboard, width, points), players in changes.items():
        merged = {"leaderboard": leaderboard, "width": width, "points": points, "merged": True}
        if players and not RatingCount.objects.filter(**merged).update(players=F("players") + players):
            RatingCount.objects.create(players=players, **merged)
    RatingCount.objects.filter(pk__in=[row.pk for row in pending]).delete()
    return len(pending) == MERGED_AT_ONCE


def counts_from_ratings() -> Counter[Range]:
    """What the counts should add up to. This reads every rating."""
    counts: Counter[Range] = Counter()
    for model in RATING_MODELS:
        groups = model.objects.filter(player__banned_at=None).values(*model.LEADERBOARD_FIELDS, "points")
        for group in groups.annotate(players=Count("pk")).iterator():
            players = group.pop("players")
            counts.update(dict.fromkeys(ranges_of(model(**group).leaderboard, group["points"]), players))
    return counts


@transaction.atomic
def recount() -> None:
    """Make the counts afresh, after ratings were written in bulk. Nothing else may change a rating meanwhile."""
    for model in RATING_MODELS:
        model.objects.update(counted_points=F("points"))
        model.objects.exclude(player__banned_at=None).update(counted_points=None)
    RatingCount.objects.all().delete()
    _add_counts(counts_from_ratings(), merged=True)


def ranges_of(leaderboard: str, points: int | None) -> Iterator[Range]:
    if points is not None:
        yield from ((leaderboard, width, points - points % width) for width in (1, BAND))


def _removal_of(ratings: Iterable[BaseRating]) -> Counter[Range]:
    """The changes that take these ratings out of the counts."""
    changes: Counter[Range] = Counter()
    for rating in ratings:
        changes.subtract(ranges_of(rating.leaderboard, rating.counted_points))
    return changes


def _add_counts(changes: Counter[Range], *, merged: bool = False) -> None:
    RatingCount.objects.bulk_create(
        RatingCount(leaderboard=leaderboard, width=width, points=points, players=players, merged=merged)
        for (leaderboard, width, points), players in changes.items()
        if players
    )
