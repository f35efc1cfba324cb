from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.core.rules import MAX_DIVINE_IN_QUEUE

from ..ladder.seasons import running_season
from ..models.formats import NO_FORMAT

_FORMAT = {"season": 3, "season_name": "Winter Cup", "sets": ["base"], "budget": 100, "max_divine": 1}


@extend_schema_serializer(examples=[OpenApiExample("In a season", _FORMAT)])
class QueueFormatSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(allow_null=True, help_text="The running season's id.")
    season_name = serializers.CharField(allow_null=True)
    sets = serializers.ListField(child=serializers.CharField(), help_text="The sets allowed; empty allows them all.")
    budget = serializers.IntegerField(allow_null=True, help_text="The most that a hand's twenty values may add up to.")
    max_divine = serializers.IntegerField(help_text="Divine cards in a hand, with or without a season.")


@extend_schema(tags=["Hands"])
class QueueFormatView(PlayerView):
    @extend_schema(operation_id="get_queue_format", responses=QueueFormatSerializer)
    def get(self, request: Request) -> Response:
        """The hands that the extended queue takes now

        A dealt hand is always taken, and matches with bots and friends take any hand.
        """
        season = running_season(timezone.now())
        hand_format = season.hand_format if season else NO_FORMAT
        return Response(
            {
                "season": season and season.pk,
                "season_name": season and season.name,
                **hand_format._asdict(),
                "max_divine": MAX_DIVINE_IN_QUEUE,
            }
        )
