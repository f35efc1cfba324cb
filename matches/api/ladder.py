from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.serializers import EXAMPLE_PLAYER, PlayerSerializer, show_player
from collection.accounts.views import PlayerView
from collection.core.json import Json
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle, PlayerThrottle
from collection.core.views import GameView

from ..ladder.ranks import around, listed, with_ranks
from ..ladder.records import leaderboard, record_of
from ..models import Mode, Rating, SeasonRating
from .seasons import AwardSerializer, find_season, season_columns

_LEADER = {"rank": 1, "player": EXAMPLE_PLAYER, "rating": 1874}
EXAMPLE_RECORD = {
    "modes": {
        "basic": {"rating": 1312, "rank": 17, "wins": 6, "draws": 2, "losses": 3},
        "extended": {"rating": 1000, "rank": None, "wins": 0, "draws": 0, "losses": 0},
    },
    "total": {"wins": 15, "draws": 2, "losses": 9},
}


class LeaderboardQuerySerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(Mode.choices, default=Mode.BASIC.value)
    season = serializers.CharField(
        required=False, help_text="A season's id, or `current` for the running one. Without it, the lifetime table."
    )


@extend_schema_serializer(examples=[OpenApiExample("The leader", _LEADER)])
class LeaderSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = PlayerSerializer()
    rating = serializers.IntegerField()
    opponents = serializers.IntegerField(
        required=False, help_text="In a season: different ones met, counted up to its `opponents_needed`."
    )
    prize = AwardSerializer(required=False, allow_null=True, help_text="In a season: null until it is finished.")


@extend_schema_serializer(examples=[OpenApiExample("The only one rated", {"results": [_LEADER]})])
class OwnRanksSerializer(serializers.Serializer[Any]):
    results = LeaderSerializer(many=True, help_text="The best first.")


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


def _find_table(mode: str, season: str | None = None) -> QuerySet[Any]:
    return leaderboard(mode) if season is None else listed(find_season(season).ratings.filter(mode=mode))


def _show_ranks(ratings: Sequence[Rating | SeasonRating]) -> list[Json]:
    in_season = season_columns([rating for rating in ratings if isinstance(rating, SeasonRating)])
    return [
        {"rank": rank, "player": show_player(rating.player), "rating": rating.points, **in_season.get(rating.pk, {})}
        for rank, rating in with_ranks(ratings)
    ]


@extend_schema(tags=["Ratings"])
class LeaderboardView(GameView):
    permission_classes = ()
    throttle_classes = [PlayerThrottle, AddressThrottle]

    @extend_schema(
        operation_id="list_leaders", parameters=[LeaderboardQuerySerializer], responses=LeaderSerializer(many=True)
    )
    @refuses(NotFound)
    def get(self, request: Request) -> Response:
        """The leaderboard

        Everyone who has been rated in the mode, the best first. Equal ratings share a rank. It needs no token.
        """
        ratings = _find_table(**self.validated_query(LeaderboardQuerySerializer))
        return self.get_paginated_response(_show_ranks(self.paginate_queryset(ratings) or []))


@extend_schema(tags=["Ratings"])
class OwnRanksView(PlayerView):
    @extend_schema(operation_id="get_own_ranks", parameters=[LeaderboardQuerySerializer], responses=OwnRanksSerializer)
    @refuses(NotFound)
    def get(self, request: Request) -> Response:
        """The ranks around your own

        Your row of the leaderboard, with up to five above it and five below. Empty until you have been rated.
        """
        ratings = _find_table(**self.validated_query(LeaderboardQuerySerializer))
        own = ratings.filter(player=self.player).first()
        return Response({"results": _show_ranks(around(ratings, own)) if own else []})


@extend_schema(tags=["Ratings"])
class RecordView(PlayerView):
    @extend_schema(operation_id="get_record", responses=RecordSerializer)
    def get(self, request: Request) -> Response:
        """Your ratings and results"""
        return Response(record_of(self.player))
