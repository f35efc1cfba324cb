from collections.abc import Iterator
from itertools import islice

from django.db.models import QuerySet

from collection.accounts.models import Player
from collection.core.json import Json

from .ladder.ranks import delete_ratings
from .ladder.records import record_of
from .ladder.seasons import season_records
from .models import Seat
from .state import load_matches
from .visibility import show_match

BATCH = 50


def export(player: Player) -> Json:
    return {"record": record_of(player), "seasons": season_records(player), "matches": _matches_of(player)}


def _matches_of(player: Player) -> Iterator[Json]:
    seats = player.seats.select_related("match").order_by("id").iterator(chunk_size=BATCH)
    while batch := list(islice(seats, BATCH)):
        for state in load_matches([seat.match for seat in batch]):
            yield show_match(state, state.seat_of(player))


def opponents_of(player: Player) -> QuerySet[Player]:
    seats = Seat.objects.filter(match__in=player.seats.values("match"))
    return Player.objects.filter(pk__in=seats.values("player")).exclude(pk=player.pk)


def erase(player: Player) -> None:
    """Takes the player off the leaderboard. The matches stay: they are the opponents' too."""
    delete_ratings(player.ratings.all())
    delete_ratings(player.season_ratings.all())
