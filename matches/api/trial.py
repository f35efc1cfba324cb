"""Trying one move on any board, so that a client never has to write the rules again."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.catalog.card import Tier
from collection.catalog.serializers import CardFaceSerializer
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle
from collection.core.views import PublicView

from ..actions.play import SectorTaken
from ..engine import SECTORS, Card, Placed, SectorTakenError, place
from ..visibility import show_clashes
from . import examples
from .serializers import BoardField, ClashSerializer, sector_field


def _label() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, help_text="Echoed.")


class TrialCardSerializer(CardFaceSerializer):
    code = _label()
    name = _label()
    lore = _label()
    art = _label()
    art_png = _label()
    set = _label()
    tier = serializers.ChoiceField(Tier.choices, required=False)


class TrialPlacedSerializer(serializers.Serializer[Any]):
    card = TrialCardSerializer()
    owner = serializers.IntegerField(min_value=0, max_value=1)


class TrialBoardSerializer(serializers.Serializer[Any]):
    board = BoardField(child=TrialPlacedSerializer(allow_null=True), min_length=len(SECTORS), max_length=len(SECTORS))


@extend_schema_serializer(examples=[OpenApiExample("The rule book's example", examples.TRIAL)])
class TrialSerializer(TrialBoardSerializer):
    card = TrialCardSerializer()
    sector = sector_field()
    seat = serializers.IntegerField(min_value=0, max_value=1)


@extend_schema_serializer(examples=[OpenApiExample("The rule book's example", examples.TRIAL_OUTCOME)])
class TrialOutcomeSerializer(TrialBoardSerializer):
    clashes = ClashSerializer(many=True)


@extend_schema(tags=["Matches"])
class TrialView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="try_move", request=TrialSerializer, responses=TrialOutcomeSerializer)
    @refuses(SectorTaken)
    def post(self, request: Request) -> Response:
        """Try a move on any board

        Takes any whole cards, not only the catalog's, and stores nothing.
        """
        trial = self.validated_body(TrialSerializer)
        before = tuple(spot and Placed(Card.from_json(spot["card"]), spot["owner"]) for spot in trial["board"])
        try:
            after, clashes = place(before, Card.from_json(trial["card"]), trial["sector"], trial["seat"])
        except SectorTakenError:
            raise SectorTaken from None
        board = [
            placed and {"card": (spot or trial)["card"], "owner": placed.owner}
            for placed, spot in zip(after, trial["board"], strict=True)
        ]
        return Response({"board": board, "clashes": show_clashes(clashes)})
