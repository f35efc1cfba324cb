from typing import Any

from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.models import Player
from collection.accounts.serializers import EXAMPLE_PLAYER, PlayerSerializer, show_player
from collection.cards.holdings import completed_sets
from collection.catalog.models import CardSet
from collection.core.json import Json
from collection.core.throttling import AddressThrottle
from collection.core.views import PublicView
from collection.usernames.lookups import find_player

from ..ladder.records import record_of
from ..ladder.seasons import season_badges
from ..models import Mode
from .ladder import EXAMPLE_RECORD, RecordSerializer

_PROFILE = {
    **EXAMPLE_PLAYER,
    "record": EXAMPLE_RECORD,
    "badges": {
        "sets": [{"set": "winter", "name": "Winter Court"}],
        "seasons": [{"season": 3, "name": "March 2026", "mode": "basic", "place": 2}],
    },
}


class SetBadgeSerializer(serializers.Serializer[Any]):
    set = serializers.CharField(help_text="Its code.")
    name = serializers.CharField()


class SeasonBadgeSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(help_text="Its id.")
    name = serializers.CharField()
    mode = serializers.ChoiceField(Mode.choices)
    place = serializers.IntegerField()


class BadgesSerializer(serializers.Serializer[Any]):
    sets = SetBadgeSerializer(many=True, help_text="One for each expansion that the player has completed.")
    seasons = SeasonBadgeSerializer(many=True, help_text="One for each prize that the player has won, newest first.")


@extend_schema_serializer(examples=[OpenApiExample("Иван", _PROFILE)])
class ProfileSerializer(PlayerSerializer):
    record = RecordSerializer()
    badges = BadgesSerializer()


def _set_badges(player: Player) -> list[Json]:
    codes = completed_sets(player)
    sets = CardSet.objects.in_bulk(codes)
    return [{"set": code, "name": sets[code].name(get_language())} for code in codes]


@extend_schema(tags=["Players"])
class ProfileView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="get_profile", responses=ProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player's public profile

        The name may be in any case. A player's id does for it, and outlasts a change of name. A banned or erased
        player is `not_found`.
        """
        player = find_player(username, or_id=True)
        badges = {"sets": _set_badges(player), "seasons": season_badges(player)}
        return Response({**show_player(player), "record": record_of(player, keep_subtotal=True), "badges": badges})
