from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.batches import batched
from collection.core.json import Json, each_serialized

from .history import challenges_to
from .ladder.ranks import delete_ratings
from .ladder.records import record_of
from .ladder.seasons import season_records
from .models import Block, Match, Seat, Status, Subtotal
from .state import load_matches
from .visibility import show_block, show_match

BATCH = 50


class ExportedChallengeSerializer(serializers.Serializer[Any]):
    """One that was sent to the player."""

    id = serializers.CharField()
    created_at = serializers.DateTimeField()
    status = serializers.ChoiceField(Status.choices)


def export(player: Player) -> Json:
    return {
        "record": record_of(player),
        "seasons": season_records(player),
        "matches": _matches_of(player),
        "challenges": each_serialized(ExportedChallengeSerializer(), challenges_to(player.pk).order_by("created_at")),
        "blocks": map(show_block, player.blocks.select_related("blocked").order_by("pk")),
    }


def _matches_of(player: Player) -> Iterator[Json]:
    seats = player.seats.select_related("match").order_by("id").iterator(chunk_size=BATCH)
    for batch in batched(seats, BATCH):
        for state in load_matches([seat.match for seat in batch]):
            yield show_match(state, state.seat_of(player))


def opponents_of(player: Player) -> QuerySet[Player]:
    """Everyone who has sat at a table with the player, or has challenged them."""
    matches = player.seats.values("match").union(Match.objects.filter(challenged=player).values("pk"), all=True)
    seats = Seat.objects.filter(match__in=matches)
    return Player.objects.filter(pk__in=seats.values("player")).exclude(pk=player.pk)


def erase(player: Player) -> None:
    """Takes the player off the leaderboard. The matches stay: they are the opponents' too."""
    delete_ratings(player.ratings.all())
    delete_ratings(player.season_ratings.all())
    Subtotal.objects.filter(player=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
