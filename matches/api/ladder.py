from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.serializers import EXAMPLE_PLAYER, PlayerSerializer, show_player
from collection.accounts.views import PlayerView

from ..ladder.ranks import with_ranks
from ..ladder.records import leaderboard, record_of
from ..models import Mode

EXAMPLE_RECORD = {
    "modes": {
        "basic": {"rating": 1312, "rank": 17, "wins": 6, "draws": 2, "losses": 3},
        "extended": {"rating": 1000, "rank": None, "wins": 0, "draws": 0, "losses": 0},
    },
    "total": {"wins": 15, "draws": 2, "losses": 9},
}


class LeaderboardQuerySerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(Mode.choices, default=Mode.BASIC.value)


@extend_schema_serializer(
    examples=[OpenApiExample("The leader", {"rank": 1, "player": EXAMPLE_PLAYER, "rating": 1874})]
)
class LeaderSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = PlayerSerializer()
    rating = serializers.IntegerField()


class TallySerializer(serializers.Serializer[Any]):
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class StandingSerializer(TallySerializer):
    rating = serializers.IntegerField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null before the first rated duel.")


@extend_schema_serializer(examples=[OpenApiExample("Record", EXAMPLE_RECORD)])
class RecordSerializer(serializers.Serializer[Any]):
    modes = serializers.DictField(child=StandingSerializer(), help_text="Rated duels, by mode.")
    total = TallySerializer(help_text="All finished matches, rated or not.")


@extend_schema(tags=["Ratings"])
class LeaderboardView(PlayerView):
    @extend_schema(
        operation_id="list_leaders", parameters=[LeaderboardQuerySerializer], responses=LeaderSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The leaderboard

        Everyone who has played a rated duel in the mode, the best first.
        """
        ratings = self.paginate_queryset(leaderboard(self.validated_query(LeaderboardQuerySerializer)["mode"])) or []
        return self.get_paginated_response(
            [
                {"rank": rank, "player": show_player(rating.player), "rating": rating.points}
                for rank, rating in with_ranks(ratings)
            ]
        )


@extend_schema(tags=["Ratings"])
class RecordView(PlayerView):
    @extend_schema(operation_id="get_record", responses=RecordSerializer)
    def get(self, request: Request) -> Response:
        """Your ratings and results"""
        return Response(record_of(self.player))
